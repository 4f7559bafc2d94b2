"""Finding the rolls in a text: those parted by `;`, and those in `[[ ]]` within prose."""

import re

from rules.dice.label import ANY_DICE
from rules.dice.saved import NameBook
from rules.errors import Refusal

_TAG_OR_MARK = re.compile(r"\[[^\[\]]*+\]|[@;]|$")
_LEFT, _RIGHT = r"\[\uff3b", r"\]\uff3d"  # Prose is kept as typed, so its brackets may be full-width.
_WORDS = rf"[^{_LEFT}{_RIGHT}]"
_OPENING = re.compile(rf"[{_LEFT}]{{2}}(?![{_LEFT}])")
_INSIDE = re.compile(rf"((?:{_WORDS}|[{_LEFT}]{_WORDS}*+[{_RIGHT}])*+)[{_RIGHT}]{{2}}")


def split_rolls(text: str, names: NameBook) -> list[str]:
    """The rolls in a plain text. What follows a `;` is more label, unless it has dice or a known name."""
    spans: list[tuple[int, int]] = []
    start = at = 0
    has_name = False
    while at <= len(text) and (mark := _TAG_OR_MARK.search(text, at)):
        at = mark.end()
        if mark[0] == "@":
            if end := names.end_of(text, mark.start()):
                at, has_name = end, True  # A name may have a ; in it.
        elif mark[0] in (";", ""):
            end = mark.start()
            if not spans or has_name or ANY_DICE.search(text, start, end):
                spans.append((start, end))
            elif text[start:end].strip():
                spans[-1] = spans[-1][0], end
            start = at = end + 1
            has_name = False
    return [text[start:end].strip() for start, end in spans]


def has_inline_dice(text: str) -> bool:
    return bool(_OPENING.search(text))


def split_prose(text: str) -> tuple[list[str], list[str]]:
    """The words before, between and after the `[[ ]]`s, and what is in each."""
    words, rolls, at = [], [], 0
    while opening := _OPENING.search(text, at):
        place = text, opening.start()
        if not (inside := _INSIDE.match(text, opening.end())):
            raise Refusal("This [[ is never closed. Put ]] after its dice, as in [[1d20+5]].", place)
        if not inside[1].strip():
            raise Refusal("This [[ ]] is empty. Put dice in it, as in [[1d20+5]].", place)
        words.append(text[at : opening.start()])
        rolls.append(inside[1])
        at = inside.end()
    return [*words, text[at:]], rolls
