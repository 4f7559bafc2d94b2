"""Lengths in feet and weights in pounds, read as people type them and printed as the blog does."""

import re
import unicodedata
from fractions import Fraction

from msgspec import Struct

from rules.errors import Refusal, quoted
from rules.text import excess, plain

MAX_MEASURE_LENGTH = 60
MAX_WEIGHTS = 20

INCH = Fraction(1, 12)
METRE = 1 / Fraction("0.3048")
OUNCE = Fraction(1, 16)
KILOGRAM = 1 / Fraction("0.45359237")


class _Kind(Struct, frozen=True):
    name: str
    examples: str
    units: dict[str, Fraction]  # Each spelling, without a plural s, in feet or pounds.
    small_unit: Fraction  # What the 6 means in `4 ft 6` or `7 lb 6`.


def _spellings(units: dict[str, Fraction | int]) -> dict[str, Fraction]:
    return {spelling: Fraction(size) for spellings, size in units.items() for spelling in spellings.split()}


_LENGTH = _Kind(
    "length",
    "4'6\", 90 ft, 30 yd, 1.8 m or 40 cm",
    _spellings(
        {
            "' ft foot feet": 1,
            "\" '' in inch inche": INCH,
            "yd yard": 3,
            "mi mile": 5280,
            "mm millimetre millimeter": METRE / 1000,
            "cm centimetre centimeter": METRE / 100,
            "m metre meter": METRE,
            "km kilometre kilometer": METRE * 1000,
        }
    ),
    INCH,
)
_WEIGHT = _Kind(
    "weight",
    "1.5 lb, 7 lb 6 oz, 3 kg or 500 g",
    _spellings(
        {
            "lb pound": 1,
            "oz ounce": OUNCE,
            "g gram gramme": KILOGRAM / 1000,
            "kg kilo kilogram kilogramme": KILOGRAM,
            "tonne": KILOGRAM * 1000,
        }
    ),
    OUNCE,
)

_THOUSANDS = r"[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9])(?:\.[0-9]+)?"
_PART = re.compile(
    rf"(?:(?:(?P<whole>[0-9]+) )?(?P<fraction>[0-9]+/[1-9][0-9]*)|(?P<thousands>{_THOUSANDS})"
    r"|(?P<decimal>[0-9]+(?:[.,][0-9]+)?|\.[0-9]+))"
    r" ?(?:(?P<unit>''|['\"]|[a-z]+)(?:\.(?![0-9]))?(?:,? and |, |-| )?)?"
)
_LIST_SEPARATOR = re.compile(r"[;+&]|\band\b|(?<![0-9]),|,(?![0-9])")


def read_length(text: str) -> Fraction:
    """In feet, which is also what a bare number means."""
    return _read(text, _LENGTH)


def read_weight(text: str) -> Fraction:
    """In pounds, which is also what a bare number means."""
    return _read(text, _WEIGHT)


def read_weights(text: str) -> tuple[Fraction, ...]:
    """A list such as `16, 3 and 1 lb`."""
    pieces = _LIST_SEPARATOR.split(_tidy(text.replace("\n", ";")))
    entries = [entry.strip() for piece in pieces for entry in _split_at_commas(piece) if entry.strip()]
    if len(entries) > MAX_WEIGHTS:
        raise Refusal(f"A list can have {MAX_WEIGHTS} weights, and that has {len(entries)}.")
    weights = tuple(read_weight(entry) for entry in entries or [text])
    bare = [entry for entry in entries if not re.search("[a-z]", entry)]
    units = {_unit(word, _WEIGHT) for entry in entries for word in re.findall("[a-z]+", entry)[:1]}
    if bare and units - {1, None}:
        raise Refusal(f"{quoted(bare[0])} has no unit, and the list is not all in pounds. Give each a unit.")
    return weights


def write_length(feet: Fraction) -> str:
    whole, inches = _whole_and_small(feet, INCH)
    return (f"{whole:,}'" if whole else "") + (f'{inches:g}"' if inches or not whole else "")


def write_weight(pounds: Fraction) -> str:
    whole, ounces = _whole_and_small(pounds, OUNCE)
    if not whole:
        return f"{ounces:g} oz"
    if ounces == 8:
        return f"{whole:,}.5 lb"
    return f"{whole:,} lb {ounces:g} oz" if ounces else f"{whole:,} lb"


def _whole_and_small(measure: Fraction, small_unit: Fraction) -> tuple[int, float]:
    whole, small = divmod(round(measure / small_unit, 2 if measure >= 1 else 4), 1 / small_unit)
    return whole, float(small)


def _tidy(text: str) -> str:
    # Without the space, `plain` would turn one and a half into eleven halves.
    spaced = "".join(f" {char}" if unicodedata.category(char) == "No" else char for char in text)
    return plain(spaced).lower().replace("\N{FRACTION SLASH}", "/")


def _split_at_commas(piece: str) -> list[str]:
    """Commas between digits: `1,000` is one weight and `16,3,1` is three, but `1,5` could be either."""
    commas = re.sub(rf"(?<![0-9,]){_THOUSANDS}(?!,)", "0", piece).count(",")
    if commas and (commas == 1 or commas < piece.count(",")):
        raise Refusal(
            f"{quoted(piece.strip())} could be a decimal or a list. "
            "Use a point for a decimal (1.5) and a space after each comma in a list (1, 5)."
        )
    return piece.split(",") if commas else [piece]


def _read(text: str, kind: _Kind) -> Fraction:
    if length := excess(text, MAX_MEASURE_LENGTH):
        raise Refusal(f"A {kind.name} can have {MAX_MEASURE_LENGTH} characters, and that has {length}.")
    line = _tidy(text)
    unsigned = line.lstrip("+- ")
    parts = list(_PART.finditer(unsigned))
    unreadable = Refusal(f"I could not read {quoted(text)} as one {kind.name}. Type it like {kind.examples}.")
    if not parts or "".join(part[0] for part in parts) != unsigned:
        raise unreadable
    total = Fraction(0)
    larger: Fraction | None = None
    for part in parts:
        if part["unit"]:
            unit = _unit(part["unit"], kind)
        elif len(parts) == 1:
            unit = Fraction(1)
        else:
            unit = kind.small_unit if larger == 1 else None
        # Each part must be small change from the one before: `4 ft 6 in`, but not `4 ft 60` or `3 lb 1 lb`.
        if unit is None or (larger is not None and max(_number(part), Fraction(1)) * unit >= larger):
            raise unreadable
        total += _number(part) * unit
        larger = unit
    if not total or "-" in line.removesuffix(unsigned):
        raise Refusal(f"A {kind.name} must be more than zero, and {quoted(text)} is not.")
    return total


def _unit(word: str, kind: _Kind) -> Fraction | None:
    return kind.units.get(word.removesuffix("s"))


def _number(part: re.Match[str]) -> Fraction:
    if part["fraction"]:
        return int(part["whole"] or 0) + Fraction(part["fraction"])
    if part["thousands"]:
        return Fraction(part["thousands"].replace(",", ""))
    return Fraction(part["decimal"].replace(",", "."))
