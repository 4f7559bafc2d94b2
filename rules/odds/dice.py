"""The odds of any roll: exact where that fits the budget, and otherwise sampled from the live roller."""

from math import sqrt

import numpy as np
from msgspec import Struct

from rules.dice.limits import expected_dice
from rules.dice.roll import roll
from rules.dice.source import Dice
from rules.dice.tree import Chain, Negated, Node, Parsed, Pool, pools
from rules.errors import Refusal
from rules.odds.blow import Spread
from rules.odds.budget import Spent
from rules.odds.distribution import Distribution
from rules.odds.distribution_pool import pool_distribution
from rules.odds.distribution_work import BUDGET, Work

FEWEST_SAMPLES = 1_000
MAX_SAMPLES = 100_000
_NO_TOTAL = "That all but always divides by zero, so it has no odds. Use a divisor that cannot be 0."


class DiceOdds(Struct, frozen=True):
    parsed: Parsed
    totals: Distribution  # Of one repeat, among the rolls that have a total.
    no_total: float = 0.0  # The chance that a repeat is refused, as when it divides by zero.
    samples: int = 0  # The rolls behind an estimate. 0 means that the odds are exact.

    @property
    def chance(self) -> float | None:
        """That one repeat passes the roll's test, if it has one."""
        return self.totals.chance(self.parsed.test) if self.parsed.test else None

    @property
    def successes(self) -> Distribution | None:
        """How many of the repeats pass the test."""
        if (chance := self.chance) is None:
            return None
        return Work().repeat(Distribution.from_run(0, np.array([1 - chance, chance])), self.parsed.repeats)

    @property
    def margin(self) -> float:
        """How far off a sampled chance may be, at most, 19 times in 20."""
        return 0.98 / sqrt(self.samples) if self.samples else 0.0


def dice_odds(parsed: Parsed, dice: Dice) -> DiceOdds:
    """May take a second or two, so keep it off the event loop. `dice` are rolled only to sample."""
    solver = _Solver()
    try:
        totals = solver.solve(parsed.expression)
    except Spent:
        return _sampled(parsed, dice)
    return DiceOdds(parsed, totals, 1 - solver.has_total)


def exact_spread(expression: Node) -> Spread:
    try:
        totals = _Solver().solve(expression)
    except Spent:
        raise Refusal("Those dice are too many to work out. Use plainer ones.") from None
    return Spread(int(totals.values[0]), tuple(totals.run.tolist()))


class _Solver(Work):
    has_total = 1.0

    def solve(self, node: Node) -> Distribution:
        if isinstance(node, Pool):
            return pool_distribution(self, node)
        if isinstance(node, int):
            return Distribution.certain(node)
        if not isinstance(node, Chain):
            return self.solve(node.inner).negated() if isinstance(node, Negated) else self.solve(node.inner)
        total = self.solve(node.first)
        for sign, term in node.rest:
            other = self.solve(term)
            if sign in "+-":
                total = self.add(total, other if sign == "+" else other.negated())
            elif sign == "*":
                total = self.combine(total, other, np.multiply)
            else:
                total = self.combine(total, self.without_zero(other), np.floor_divide)
        return total

    def without_zero(self, divisor: Distribution) -> Distribution:
        usable = divisor.values != 0
        if usable.all():
            return divisor
        chance = float(divisor.chances[usable].sum())
        self.has_total *= chance
        if self.has_total < 1e-4:  # What is left would be mostly the error of the cut tails.
            raise Refusal(_NO_TOTAL)
        return Distribution(divisor.values[usable], divisor.chances[usable] / chance)


def _sampled(parsed: Parsed, dice: Dice) -> DiceOdds:
    price = 4000 + 300 * len(parsed.echo)
    for pool in pools(parsed.expression):
        thrown = expected_dice(pool)
        price += int(3000 + 400 * thrown + 2000 * (thrown - pool.count))
    tries = min(BUDGET // price, MAX_SAMPLES)
    if tries < FEWEST_SAMPLES:
        raise Refusal("That roll is too large to solve, or even to sample. Use fewer dice or explosions.")
    once, totals = Parsed(parsed.expression), []
    for _ in range(tries):
        try:
            totals.append(roll(once, dice).outcomes[0].total)
        except Refusal:
            continue
    if not totals:
        raise Refusal(_NO_TOTAL)
    sample = Distribution.gathered(np.array(totals), np.full(len(totals), 1 / len(totals)))
    return DiceOdds(parsed, sample, 1 - len(totals) / tries, len(totals))
