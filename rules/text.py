"""Text as phones and spreadsheets produce it, made plain for the parsers."""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby

_PLAIN_MARKS = str.maketrans(
    {
        **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"),
        **dict.fromkeys("\u2018\u2019\u2032\u00b4", "'"),
        **dict.fromkeys("\u201c\u201d\u2033", '"'),
        **dict.fromkeys("\0\u200b\u2060\ufeff"),
    }
)
_SHORT = 64
_RUN_OF_MARKS = re.compile(rf"(?<![^\w\s])[^\w\s]{{{_SHORT},}}")
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
NUMBER_WORDS = {word: str(number) for number, word in enumerate(_NUMBERS.split(), 1)}
_FIRST_CELL = re.compile(r"(?m)^([^\d|\n:]{2,30}?|THAC0):? ?\| ?")


def plain(text: str) -> str:
    """ASCII dashes, quotes and digits, on one line with single spaces."""
    if not text.isascii():
        text = _normalised(text)
    return " ".join(text.split())


def plain_lines(text: str) -> str:
    """As `plain`, but it keeps the line breaks, and drops empty lines."""
    return "\n".join(filter(None, map(plain, text.splitlines())))


def excess(text: str, most: int) -> str:
    """Its length, in words for a refusal, if that passes `most` as typed or once normalised."""
    if len(text) > most:
        return f"{len(text):,}"
    if not text.isascii() and (length := len(plain(text))) > most:
        return f"{length:,} with its symbols spelt out"
    return ""


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


@lru_cache(maxsize=8)  # Several parsers try the same text in turn.
def _normalised(text: str) -> str:
    text = text.translate(_PLAIN_MARKS)
    if len(text) > _SHORT and not unicodedata.is_normalized("NFKC", text):
        # Python puts a run of accents in order in quadratic time, unless they already are.
        pieces = (unicodedata.normalize("NFKD", text[at : at + _SHORT]) for at in range(0, len(text), _SHORT))
        text = _RUN_OF_MARKS.sub(_in_order, "".join(pieces))
    return unicodedata.normalize("NFKC", text)


def _in_order(marks: re.Match[str]) -> str:
    runs = groupby(marks[0], lambda mark: unicodedata.combining(mark) > 0)
    return "".join(mark for _, run in runs for mark in sorted(run, key=unicodedata.combining))


def cells_as_labels(text: str) -> str:
    """Writes each row of a two-column table, such as `Hit Dice | 3`, as `Hit Dice: 3`."""
    return _FIRST_CELL.sub(r"\1: ", text)
