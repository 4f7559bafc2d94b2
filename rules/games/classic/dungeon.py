"""Monsters' levels."""

from bisect import bisect_right

from rules.games.classic.stats import ClassicStats

_FEWEST_HIT_DICE = (1, 2, 3, 5, 7, 10)  # For monster levels I to VI.


def monster_level(stats: ClassicStats) -> int:
    """Which of levels I to VI its hit dice put a monster in."""
    return bisect_right(_FEWEST_HIT_DICE, stats.level)
