"""Shots, throws and falls, on the ladder of ranges and drops."""

from fractions import Fraction

from msgspec import Struct

from rules.games.explore.ladders import RANGE, Rung, Shift, shift
from rules.measures import read_length

STANDARD_SHOT = RANGE.nearest(Fraction(20))
SHORTEST_FALL = RANGE.nearest(Fraction(10))


class Shot(Struct, frozen=True):
    distance: Fraction
    rung: Rung
    attack: int


class Fall(Struct, frozen=True):
    rung: Rung
    kill: int | None  # Rolled against unarmoured thresholds. None: too short a fall for a roll.


def measure_shot(distance: str, prone: bool) -> Shot:
    """-1 to attack for each rank beyond 20'. Each rank closer is +1, but only against a prone target."""
    feet = read_length(distance)
    rung = RANGE.rounded_down(feet)
    ranks_closer = STANDARD_SHOT.rank - rung.rank
    return Shot(feet, rung, ranks_closer if prone else min(ranks_closer, 0))


def shot_bonus(distance: str, prone: bool) -> int:
    return measure_shot(distance, prone).attack


def measure_throw(usual_range: str, kill: int) -> Shift:
    """A Kill modifier that is not from size moves a weapon's range by as many ranks."""
    return shift(RANGE, read_length(usual_range), kill)


def measure_fall(height: str) -> Fall:
    """+1 Kill for each rank past 10'."""
    rung = RANGE.rounded_down(read_length(height))
    ranks_past = rung.rank - SHORTEST_FALL.rank
    return Fall(rung, ranks_past if ranks_past >= 0 else None)
