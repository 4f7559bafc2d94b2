"""The XP for a scaled creature: the project's rule, since the blog gives a figure only for the kobold."""

from rules.bestiary import MAX_XP
from rules.games.explore.stats import ExploreStats

POINTS_TO_DOUBLE = 6


def scaled_xp(known: ExploreStats, known_xp: int, scaled: ExploreStats) -> int:
    """A known creature's XP, doubled for each 6 points that the scaled one has over it."""
    return min(round(known_xp * 2 ** ((_points(scaled) - _points(known)) / POINTS_TO_DOUBLE)), MAX_XP)


def _points(stats: ExploreStats) -> int:
    weapon = stats.weapons[0]
    return weapon.parry + weapon.attack + weapon.kill + stats.thresholds[-1]
