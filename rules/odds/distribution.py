"""The chance of each whole number."""

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from rules.dice.tree import COMPARE, Comparison

Values = NDArray[np.int64]
Chances = NDArray[np.float64]

NEGLIGIBLE = 1e-16  # Cut from a tail at each step. A thousand dice lose less than 1e-12 in all.


class Distribution(Struct, frozen=True, eq=False):
    """`values` rise, and each has a chance above zero. The arrays are shared: never write to them."""

    values: Values
    chances: Chances

    @classmethod
    def certain(cls, value: int) -> "Distribution":
        return cls(np.array([value]), np.ones(1))

    @classmethod
    def from_run(cls, lowest: int, chances: Chances) -> "Distribution":
        """From the chances of `lowest`, the next number and so on, without negligible tails."""
        if chances[0] < NEGLIGIBLE or chances[-1] < NEGLIGIBLE:
            start = int(chances.cumsum().searchsorted(NEGLIGIBLE))
            stop = len(chances) - int(chances[::-1].cumsum().searchsorted(NEGLIGIBLE))
            lowest, chances = lowest + start, chances[start:stop]
        possible = chances.nonzero()[0]
        return cls(possible + lowest, chances[possible])

    @classmethod
    def gathered(cls, values: Values, chances: Chances) -> "Distribution":
        """From values in any order, with the chances of equal ones added."""
        lowest = int(values.min())
        if int(values.max()) - lowest < 2 * len(values) + 1000:
            return cls.from_run(lowest, np.bincount(values - lowest, chances).astype(float, copy=False))
        distinct, places = np.unique(values, return_inverse=True)
        summed = np.bincount(places, chances).astype(float, copy=False)
        return cls(distinct[summed > 0], summed[summed > 0])

    @property
    def span(self) -> int:
        """How many numbers there are from the lowest value to the highest."""
        return int(self.values[-1] - self.values[0]) + 1

    @property
    def run(self) -> Chances:
        """The chance of every number in the span, impossible ones included."""
        if (span := self.span) == len(self.values):
            return self.chances
        chances = np.zeros(span)
        chances[self.values - self.values[0]] = self.chances
        return chances

    @property
    def mean(self) -> float:
        return float(self.values[0] + ((self.values - self.values[0]) * self.chances).sum())

    @property
    def deviation(self) -> float:
        """The standard deviation."""
        return float(np.sqrt(((self.values - self.mean) ** 2 * self.chances).sum()))

    @property
    def median(self) -> int:
        return self.percentile(50)

    def percentile(self, percent: float) -> int:
        """The lowest value that `percent` in 100 rolls do not pass."""
        so_far = self.chances.cumsum()
        return int(self.values[so_far.searchsorted(so_far[-1] * (percent / 100 - 1e-11))])

    def chance(self, test: Comparison) -> float:
        return min(float(self.chances[COMPARE[test.sign](self.values, test.target)].sum()), 1.0)

    def at_least(self, value: int) -> float:
        return self.chance(Comparison(">=", value))

    def negated(self) -> "Distribution":
        return Distribution(-self.values[::-1], self.chances[::-1])
