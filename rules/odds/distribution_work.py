"""Arithmetic on distributions. Each step is priced before it is taken, which bounds time and memory."""

from collections.abc import Callable, Iterable

import numpy as np

from rules.odds.budget import SECOND, Budget, Spent
from rules.odds.distribution import Chances, Distribution, Values

BUDGET = SECOND
STEP_PRICE = 20_000
VALUE_PRICE = 100
MAX_VALUES = 2**21


class Work:
    """The budget of one question, and the sums that spend it."""

    def __init__(self) -> None:
        self._budget = Budget(BUDGET)

    def spend(self, price: float, values: int = 0) -> None:
        """Pays for a step whose largest array holds `values`."""
        self._budget.spend(price + STEP_PRICE)
        if values > MAX_VALUES:
            raise Spent

    def add(self, first: Distribution, second: Distribution) -> Distribution:
        """The sum of two independent rolls, by whichever of three ways is cheapest."""
        pairs = len(first.values) * len(second.values)
        if pairs in (len(first.values), len(second.values)):
            self.spend(10 * pairs)
            return Distribution(first.values + second.values, first.chances * second.chances)
        spans = first.span, second.span
        span = sum(spans) - 1
        if pairs < span:
            return self.combine(first, second, np.add)
        direct, transformed = spans[0] * spans[1] / 4 + 20 * span, VALUE_PRICE * (span + 500)
        self.spend(min(direct, transformed), span)
        convolve = np.convolve if direct < transformed else _convolve_by_transform
        return Distribution.from_run(int(first.values[0] + second.values[0]), convolve(first.run, second.run))

    def repeat(self, die: Distribution, count: int) -> Distribution:
        """The sum of `count` independent rolls, by doubling."""
        if count <= 1:
            return die if count else Distribution.certain(0)
        half = self.repeat(die, count // 2)
        doubled = self.add(half, half)
        return self.add(doubled, die) if count % 2 else doubled

    def combine(
        self, first: Distribution, second: Distribution, operator: Callable[[Values, Values], Values]
    ) -> Distribution:
        """`operator` on every pair of values."""
        pairs = len(first.values) * len(second.values)
        self.spend(2 * VALUE_PRICE * pairs, 2 * pairs)
        values = operator(first.values[:, None], second.values)
        return Distribution.gathered(values.ravel(), (first.chances[:, None] * second.chances).ravel())

    def mix(self, cases: Iterable[tuple[float, Distribution]]) -> Distribution:
        """One of several rolls, each with its chance of being the one."""
        values: list[Values] = []
        chances: list[Chances] = []
        held = 0
        for chance, case in cases:
            held += len(case.values)
            self.spend(VALUE_PRICE * len(case.values), held)
            values.append(case.values)
            chances.append(chance * case.chances)
        return Distribution.gathered(np.concatenate(values), np.concatenate(chances))


def _convolve_by_transform(first: Chances, second: Chances) -> Chances:
    span = len(first) + len(second) - 1
    size = 1 << (span - 1).bit_length()
    spectrum = np.fft.rfft(first, size)
    spectrum *= spectrum if second is first else np.fft.rfft(second, size)
    chances = np.fft.irfft(spectrum, size)[:span]
    # Rounding noise would make impossible totals possible.
    chances[chances < 1e-15 * chances.max()] = 0
    return chances
