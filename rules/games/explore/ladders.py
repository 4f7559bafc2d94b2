"""Explore's ranks: four ladders on which each step up is about the same ratio."""

from bisect import bisect_right
from collections.abc import Callable
from fractions import Fraction

from msgspec import Struct

from rules.errors import Refusal
from rules.measures import write_length, write_weight


class Rung(Struct, frozen=True):
    rank: int
    value: Fraction  # Feet, pounds, or pounds a cubic foot.
    text: str


class Ladder(Struct, frozen=True):
    name: str
    steps: tuple[float, ...]  # As the blog lists them.
    rank_zero: float
    doubles_every: int
    ranks: range  # The limit.
    write: Callable[[Fraction], str]

    def at(self, rank: int) -> Rung:
        if rank not in self.ranks:
            lowest, highest = self.at(self.ranks[0]), self.at(self.ranks[-1])
            raise Refusal(
                f"That is too {'small' if rank < lowest.rank else 'large'} for the {self.name} ladder, which "
                f"runs from {lowest.text} (rank {lowest.rank:+}) to {highest.text} (rank {highest.rank:+})."
            )
        value = self._value(rank)
        return Rung(rank, value, self.write(value))

    def nearest(self, measure: Fraction) -> Rung:
        """For a thing's own measure. Nearest is by ratio."""
        below = self._rank_below(measure)
        is_nearer_above = measure / self._value(below) > self._value(below + 1) / measure
        return self.at(below + 1 if is_nearer_above else below)

    def rounded_down(self, distance: Fraction) -> Rung:
        """For a distance in play."""
        return self.at(self._rank_below(distance))

    def _rank_below(self, measure: Fraction) -> int:
        # Searches past each end, so that `at` can refuse what lies there.
        ranks = range(self.ranks.start - 1, self.ranks.stop + 1)
        return ranks.start + bisect_right(ranks, measure, key=self._value) - 1

    def _value(self, rank: int) -> Fraction:
        """Beyond the blog's list, a ladder goes on by doubling or halving."""
        step = self.steps.index(self.rank_zero) + rank
        if step < 0:
            return self._value(rank + self.doubles_every) / 2
        if step >= len(self.steps):
            return self._value(rank - self.doubles_every) * 2
        return Fraction(self.steps[step])


WEIGHT = Ladder(
    name="weight",
    steps=(1, 1.5, 2, 3, 4, 6, 8, 12, 16, 24, 32, 45, 64, 90, 125, 180),
    rank_zero=180,
    doubles_every=2,
    ranks=range(-40, 41),
    write=write_weight,
)
HEIGHT = Ladder(
    name="height and length",
    steps=(3, 3.5, 4, 4.5, 5, 6, 7, 8, 9, 10, 12),
    rank_zero=6,
    doubles_every=5,
    ranks=range(-40, 41),
    write=write_length,
)
DENSITY = Ladder(
    name="density",
    steps=(50, 75, 100, 150, 200, 300),
    rank_zero=50,
    doubles_every=2,
    ranks=range(-10, 11),
    write=lambda density: f"{float(density):,g} lb/cu ft",
)
RANGE = Ladder(
    name="range and drop",
    steps=(10, 15, 20, 30, 40, 60, 80, 120, 160, 240, 320, 480, 640, 960),
    rank_zero=10,
    doubles_every=2,
    ranks=range(-10, 21),
    write=write_length,
)


class Shift(Struct, frozen=True):
    """A thing's own measure, the rung nearest to it, and the rung that it was moved to."""

    measure: Fraction
    start: Rung
    end: Rung


def shift(ladder: Ladder, measure: Fraction, ranks: int) -> Shift:
    start = ladder.nearest(measure)
    return Shift(measure, start, ladder.at(start.rank + ranks))
