"""A place in a roll's text, shared by the parts of the parser."""

import re
import unicodedata

from rules.dice.limits import LONGEST_TEXT
from rules.dice.tree import Comparison
from rules.errors import Refusal, quoted
from rules.text import plain

SIGN = r"(>=|<=|=>|=<|==|[<>=≥≤])"
_SAME_SIGN = {"=>": ">=", "≥": ">=", "=<": "<=", "≤": "<=", "==": "="}


def pattern(source: str) -> re.Pattern[str]:
    """Notation ignores letter case, but only ASCII letters and digits are notation."""
    return re.compile(source, re.IGNORECASE | re.ASCII)


def comparison(sign: str, target: int) -> Comparison:
    return Comparison(_SAME_SIGN.get(sign, sign), target)


class Cursor:
    def __init__(self, typed: str) -> None:
        self.text = typed if len(typed) > LONGEST_TEXT else plain(typed)
        self.at = 0
        if len(self.text) > LONGEST_TEXT:
            raise Refusal(f"That roll has {len(self.text):,} characters. A roll can have {LONGEST_TEXT}.")
        if not typed.isascii():
            for index, char in enumerate(typed):
                if unicodedata.category(char) == "No":  # Made plain, 1d6² would be 1d62.
                    raise Refusal(f"{quoted(char)} cannot be read. Use ordinary digits.", (typed, index))

    def take(self, token: re.Pattern[str]) -> re.Match[str] | None:
        if match := token.match(self.text, self.at):
            self.at = match.end()
        return match

    def refusal(self, message: str, at: int | None = None) -> Refusal:
        """A refusal that points at the next thing to be read, or at `at`."""
        at = self.at if at is None else at
        return Refusal(message, (self.text, at + self.text.startswith(" ", at)))
