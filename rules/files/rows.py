"""What every kind of file is read into: rows of named fields."""

import re
from typing import Any

from msgspec import Struct

from rules.errors import Refusal, quoted
from rules.text import excess, plain

MAX_FILE_BYTES = 1024 * 1024
MAX_PASTE = 4000  # The most that a form's box takes.
MAX_WORD_LENGTH = 100  # A heading, an XP figure or the name of a game.

_WHOLE = re.compile(r"(?i)\+?([0-9]{1,15}|[1-9][0-9]{0,2}(?:[, '][0-9]{3}){1,4})(?:[.,]0{1,2})?(?: ?xp)?")


class Row(Struct, frozen=True):
    place: str  # Such as `Line 4`.
    fields: dict[str, Any]
    fault: str = ""
    after: str = ""  # What a book says between this entry and the next.


class Rows(Struct, frozen=True):
    rows: list[Row]
    passed_over: list[str]  # Titles and columns that hold nothing of ours.
    is_a_book: bool = False  # It may use a name twice.


def check_short(text: str, what: str) -> None:
    """Refuses a long text where a word or a number belongs."""
    if length := excess(text, MAX_WORD_LENGTH):
        raise Refusal(f"{what} can have {MAX_WORD_LENGTH} characters, and that has {length}.")


def whole_number(text: str, what: str) -> int | None:
    """`1,200`, `1 200` or `8.0`. `1.200` might be a fraction, so it is refused."""
    check_short(text, what)
    if not (typed := plain(text)):
        return None
    if not (match := _WHOLE.fullmatch(typed)):
        raise Refusal(f"{what} is a whole number, 0 or more, such as 1200. That is {quoted(typed)}.")
    return int(re.sub("[^0-9]", "", match[1]))
