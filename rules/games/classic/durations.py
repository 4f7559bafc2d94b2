"""Lengths of game time, read as people type them: `3 days`, `1h30`, `an hour and a half`."""

import re
from fractions import Fraction

from msgspec import Struct

from rules.errors import Refusal, quoted
from rules.text import NUMBER_WORDS, plain

MINUTE = Fraction(1)
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY

_UNITS = {
    spelling: minutes
    for spellings, minutes in {
        "s sec secs second seconds": MINUTE / 60,
        "m min mins minute minutes": MINUTE,
        "h hr hrs hour hours": HOUR,
        "d day days": DAY,
        "w wk wks week weeks": WEEK,
        "fortnight fortnights": 2 * WEEK,
        "month months": 30 * DAY,
    }.items()
    for spelling in spellings.split()
}
_NUMBER_WORDS = NUMBER_WORDS | {"a": "1", "an": "1"}
# Each way of saying a half or of leaving out `minutes`, as plain figures.
_REWORDINGS = (
    (r"(?<![0-9])([0-9]+) (?:and 1 half|1/2)", r"\1.5"),
    (r"(?<![0-9])([0-9]+) ?([a-z]+) and 1 half$", r"\1.5 \2"),
    (r"^(?:1 )?(?:half|1/2)(?: of)?(?: 1\b|-)?", "0.5 "),
    (r"(?<![a-z])(h|hrs?|hours?) ?([0-5][0-9])$", r"\1 \2 min"),
)
_PART = re.compile(
    r"([0-9]{1,3}(?:,[0-9]{3})+|[0-9]*[.,]?[0-9]+)(?:-(?=[a-z])| *)([a-z]*)(?:\.(?![0-9]))?(?:,? and |, ?| )?"
)


class Duration(Struct, frozen=True):
    minutes: Fraction
    turn: Fraction  # The shortest unit that it was told in, which is taken as the game's turn.


def read_duration(text: str, bare_unit: Fraction) -> Duration:
    """A number with no unit counts `bare_unit`s."""
    words = plain(text.replace("½", " 1/2")).lower().split()
    line = " ".join(_NUMBER_WORDS.get(word, word) for word in words)
    for pattern, replacement in _REWORDINGS:
        line = re.sub(pattern, replacement, line)
    line = line.strip()
    parts = list(_PART.finditer(line))
    units = [_UNITS.get(part[2]) if part[2] or parts[1:] else bare_unit for part in parts]
    known = [unit for unit in units if unit]
    falling = units == sorted(set(known), reverse=True)
    if not parts or "".join(part[0] for part in parts) != line or not falling:
        raise Refusal(
            f"I could not read {quoted(text)} as a time. Type it like 5 min, 3 hours, 2 days or 1 week."
        )
    minutes = sum((_number(part[1]) * unit for part, unit in zip(parts, known, strict=True)), Fraction())
    if not minutes:
        raise Refusal(f"A time must be more than zero, and {quoted(text)} is not.")
    return Duration(minutes, known[-1])


def _number(text: str) -> Fraction:
    return Fraction(re.sub(",(?=[0-9]{3})", "", text).replace(",", "."))
