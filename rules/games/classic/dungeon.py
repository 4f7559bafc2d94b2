"""Wandering monsters and elevator rooms."""

from bisect import bisect_right
from collections.abc import Mapping
from typing import TypeVar

from msgspec import Struct

from rules.dice.source import Dice
from rules.errors import Refusal
from rules.games.classic.stats import ClassicStats

NUMERALS = {1: "I", 2: "II", 3: "III", 4: "IV", 5: "V", 6: "VI"}
WANDERING_IN_6 = 1
BARS_IN_6 = 5

# From each dungeon level down: the monster level for each face of a d6.
_MONSTER_LEVELS = {
    1: (1, 1, 1, 2, 2, 3),
    2: (1, 1, 2, 2, 3, 4),
    3: (1, 2, 3, 3, 4, 5),
    4: (2, 3, 4, 4, 5, 6),
    6: (3, 4, 5, 5, 6, 6),
    8: (4, 5, 5, 6, 6, 6),
    10: (5, 5, 6, 6, 6, 6),
    13: (6, 6, 6, 6, 6, 6),
}
_FEWEST_HIT_DICE = (1, 2, 3, 5, 7, 10)  # For monster levels I to VI.

T = TypeVar("T")


class Wandering(Struct, frozen=True):
    """A d6 for whether a monster comes and, if one does, a d6 for its level."""

    check: int
    face: int | None = None
    monster_level: int | None = None


def row_for(number: int, table: Mapping[int, T]) -> T:
    """The row for a dungeon level or a face, in a table keyed by the first number of each row."""
    if number < 1:
        raise Refusal(f"Dungeon levels start at 1, and that is {number}.")
    return table[max(first for first in table if first <= number)]


def roll_wandering(dungeon_level: int, dice: Dice) -> Wandering:
    levels = row_for(dungeon_level, _MONSTER_LEVELS)
    check = dice.face(6)
    if check > WANDERING_IN_6:
        return Wandering(check)
    face = dice.face(6)
    return Wandering(check, face, levels[face - 1])


def monster_level(stats: ClassicStats) -> int:
    """Which of levels I to VI its hit dice put a monster in."""
    return bisect_right(_FEWEST_HIT_DICE, stats.level)


def elevator_descends(face: int) -> bool:
    """Otherwise, bars fall behind the party."""
    return face > BARS_IN_6
