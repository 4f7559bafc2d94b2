"""What a hoard is worth, worked out from the tables. The silver standard changes only the unit."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from typing import TypeVar

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from rules.encounter.game import SILVER_IN_GOLD
from rules.games.classic.treasure import (
    GEM_RISES_IN_6,
    GEM_STEPS,
    GEMS,
    GOLD_PERCENT,
    JEWELRY,
    TREASURE,
    GemRule,
    Row,
    gem_value,
)
from rules.odds.blow import sum_of_dice
from rules.party.wandering import row_for

PERCENTILES = (10, 25, 50, 75, 90, 99)
_GRAIN = 10  # Every value in the tables is a multiple of this.
_ROUNDING = 1e-12

T = TypeVar("T")
Values = dict[int, Fraction]  # Each value, and its chance.


class Expectation(Struct, frozen=True):
    base_gem: float  # The mean gem before it rises.
    gem: float
    jewel: float
    mean: float
    mean_without_jewelry: float
    mean_with_jewelry: float
    jewelry_percent: int  # How many hoards in a hundred have any.
    jewelry_share: float  # Of the mean, from 0 to 1.
    percentiles: tuple[tuple[int, int], ...]  # That many hoards in a hundred are worth this or less.

    @property
    def median(self) -> int:
        return dict(self.percentiles)[50]


class _Part(Struct, frozen=True):
    """Something that a hoard may hold: a die's number of pieces, each with its own value."""

    chance: Fraction
    pieces: int
    values: Values

    @property
    def mean_if_found(self) -> Fraction:
        return Fraction(self.pieces + 1, 2) * _mean(self.values)

    @property
    def mean(self) -> Fraction:
        return self.chance * self.mean_if_found


def expect(level: int, gems: GemRule = "replace") -> Expectation:
    return _expect(row_for(level, TREASURE), gems)


@cache
def _expect(row: Row, rule: GemRule) -> Expectation:
    silver = _Part(Fraction(1), 1, _dice_values(1, 6, row.silver // SILVER_IN_GOLD))
    gold = _Part(Fraction(GOLD_PERCENT, 100), 1, _dice_values(1, 6, row.gold))
    gems = _Part(Fraction(row.percent, 100), row.pieces, _gem_values(rule))
    jewelry = _Part(Fraction(row.percent, 100), row.pieces, _jewel_values())
    without_jewelry = silver.mean + gold.mean + gems.mean
    mean = without_jewelry + jewelry.mean
    return Expectation(
        base_gem=float(_mean(dict(_d100(GEMS)))),
        gem=float(_mean(gems.values)),
        jewel=float(_mean(jewelry.values)),
        mean=float(mean),
        mean_without_jewelry=float(without_jewelry),
        mean_with_jewelry=float(without_jewelry + jewelry.mean_if_found),
        jewelry_percent=row.percent,
        jewelry_share=float(jewelry.mean / mean),
        percentiles=_percentiles([silver, gold, gems, jewelry], cells=int(4 * mean) // _GRAIN),
    )


def _mean(values: Values) -> Fraction:
    return sum((value * chance for value, chance in values.items()), Fraction())


def _dice_values(count: int, sides: int, times: int) -> Values:
    chances = enumerate(sum_of_dice(count, sides), count)
    return {total * times: Fraction(round(chance * sides**count), sides**count) for total, chance in chances}


def _d100(table: dict[int, T]) -> list[tuple[T, Fraction]]:
    faces = Counter(row_for(face, table) for face in range(1, 101))
    return [(row, Fraction(count, 100)) for row, count in faces.items()]


def _gem_values(rule: GemRule) -> Values:
    values: Values = defaultdict(Fraction)
    for base, reached in _d100(GEMS):
        first = GEM_STEPS.index(base)
        for last in range(first, len(GEM_STEPS)):
            rises = Fraction(GEM_RISES_IN_6, 6) if last < len(GEM_STEPS) - 1 else Fraction(0)
            values[gem_value(GEM_STEPS[first : last + 1], rule)] += reached * (1 - rises)
            reached *= rises
    return values


def _jewel_values() -> Values:
    values: Values = defaultdict(Fraction)
    for band, reached in _d100(JEWELRY):
        for value, chance in _dice_values(band.count, band.sides, band.times).items():
            values[value] += reached * chance
    return values


def _percentiles(parts: list[_Part], cells: int) -> tuple[tuple[int, int], ...]:
    """Values only add up, so the chances below a ceiling are exact without the long tail above it."""
    chances = np.zeros(cells)
    chances[0] = 1
    for part in parts:
        chances = _with_part(chances, part)
    places = np.searchsorted(np.cumsum(chances), np.array(PERCENTILES) / 100 - _ROUNDING)
    if places[-1] == cells:
        return _percentiles(parts, cells * 2)
    return tuple((percent, int(place) * _GRAIN) for percent, place in zip(PERCENTILES, places, strict=True))


def _with_part(chances: NDArray[np.float64], part: _Part) -> NDArray[np.float64]:
    shifts = [(value // _GRAIN, float(chance)) for value, chance in part.values.items()]
    total = chances * float(1 - part.chance)
    for _ in range(part.pieces):
        fewer, chances = chances, np.zeros_like(chances)
        for shift, chance in shifts:
            chances[shift:] += fewer[:-shift] * chance
        total += chances * float(part.chance / part.pieces)
    return total
