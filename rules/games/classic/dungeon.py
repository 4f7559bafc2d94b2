"""Monsters' levels, and elevator rooms."""

from bisect import bisect_right

from rules.games.classic.stats import ClassicStats

BARS_IN_6 = 5
_FEWEST_HIT_DICE = (1, 2, 3, 5, 7, 10)  # For monster levels I to VI.


def monster_level(stats: ClassicStats) -> int:
    """Which of levels I to VI its hit dice put a monster in."""
    return bisect_right(_FEWEST_HIT_DICE, stats.level)


def elevator_descends(face: int) -> bool:
    """Otherwise, bars fall behind the party."""
    return face > BARS_IN_6
