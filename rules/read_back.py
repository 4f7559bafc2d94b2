"""The guard that both games put on a stat line: what is saved must read back the same."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from rules.errors import Refusal
from rules.text import excess

MAX_LINE_LENGTH = 1000

T = TypeVar("T")


def check_length(text: str, spare: int = 0) -> None:
    """Refuses a line that is too long. `spare` is room for what has yet to be taken out of it."""
    if length := excess(text, MAX_LINE_LENGTH + spare):
        raise Refusal(f"A stat line can have {MAX_LINE_LENGTH:,} characters, and that has {length}.")


def read_for_keeping(text: str, read: Callable[[str], T], write: Callable[[T], str], if_not: str) -> T:
    """Refuses with `if_not` where, say, a weapon's name holds a label, figures or a stray `or`."""
    check_length(text)
    stats = read(text)
    written = write(stats)
    if len(written) > MAX_LINE_LENGTH:
        raise Refusal(
            f"Written out, that stat line passes {MAX_LINE_LENGTH:,} characters. Shorten its words."
        )
    with suppress(Refusal):
        if written == text or read(written) == stats:
            return stats
    raise Refusal(if_not)
