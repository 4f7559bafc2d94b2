"""Splitting text at its top level, leaving what is in brackets alone."""

import re
from functools import lru_cache

from rules.errors import Refusal

_BRACKET = re.compile(r"([()\[\]])")


@lru_cache(maxsize=256)  # Each stage of reading asks again.
def mask(line: str) -> str:
    """Gives the line with whatever is in brackets blanked out."""
    depth = 0
    shown = []
    for part in _BRACKET.split(line):
        depth -= part in (")", "]")
        shown.append("_" * len(part) if depth else part)
        if depth < 0:
            break
        depth += part in ("(", "[")
    if depth:
        raise Refusal("A bracket has no partner. Add it, or take the odd one out.")
    return "".join(shown)


def split(text: str, joint: re.Pattern[str]) -> list[tuple[str, str]]:
    """Gives each part that holds something, after the joint that comes before it."""
    parts, before, start = [], "", 0
    for found in joint.finditer(mask(text)):
        parts.append((before, text[start : found.start()].strip()))
        before, start = found[0].strip().lower(), found.end()
    return [part for part in (*parts, (before, text[start:].strip())) if part[1]]


def groups(text: str) -> list[tuple[int, int]]:
    """Gives the span of each outermost pair of brackets."""
    return [found.span() for found in re.finditer(r"[(\[]_*[)\]]", mask(text))]
