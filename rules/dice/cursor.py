"""A place in a roll's text, shared by the parts of the parser."""

import re
import unicodedata

from rules.dice.limits import MAX_TEXT_LENGTH
from rules.dice.tree import Comparison
from rules.errors import Refusal, quoted
from rules.text import plain

SIGN = r"(>=|<=|=>|=<|==|[<>=≥≤])"
_SAME_SIGN = {"=>": ">=", "≥": ">=", "=<": "<=", "≤": "<=", "==": "="}
_MAX_QUOTED = 60  # On each side of a correction, so that advice fits in a message.


def pattern(source: str) -> re.Pattern[str]:
    """Notation ignores letter case, but only ASCII letters and digits are notation."""
    return re.compile(source, re.IGNORECASE | re.ASCII)


def comparison(sign: str, target: int) -> Comparison:
    return Comparison(_SAME_SIGN.get(sign, sign), target)


def within_length(typed: str) -> str:
    """The text made plain, or a refusal if it is too long for a roll."""
    if len(typed) > MAX_TEXT_LENGTH:
        raise Refusal(f"That roll has {len(typed):,} characters. A roll can have {MAX_TEXT_LENGTH}.")
    text = plain(typed)
    if len(text) > MAX_TEXT_LENGTH:  # One symbol can stand for 18 characters.
        raise Refusal(
            f"With its symbols spelt out, that roll has {len(text):,} characters. "
            f"A roll can have {MAX_TEXT_LENGTH}."
        )
    return text


class Cursor:
    def __init__(self, typed: str) -> None:
        self.text = within_length(typed)
        self.at = 0
        if not typed.isascii():
            for index, char in enumerate(typed):
                if unicodedata.category(char) == "No":  # Made plain, 1d6² would be 1d62.
                    raise Refusal(
                        f"{quoted(char)} cannot be read. A roll has only ordinary digits, and no powers. "
                        "For a half, type /2.",
                        (typed, index),
                    )

    def take(self, token: re.Pattern[str]) -> re.Match[str] | None:
        if match := token.match(self.text, self.at):
            self.at = match.end()
        return match

    def mended(self, start: int, end: int, correction: str) -> str:
        """The whole roll with one part corrected, so that advice can be typed as it stands."""
        before, after = self.text[:start], self.text[end:]
        if len(before) > _MAX_QUOTED:
            before = f"…{before[-_MAX_QUOTED:]}"
        if len(after) > _MAX_QUOTED:
            after = f"{after[:_MAX_QUOTED]}…"
        return before + correction + after

    def refusal(self, message: str, at: int | None = None) -> Refusal:
        """A refusal that points at the next thing to be read, or at `at`."""
        at = self.at if at is None else at
        return Refusal(message, (self.text, at + self.text.startswith(" ", at)))
