"""The sum of the dice that are kept, without listing the ways that they can fall.

Go down the faces from the highest, and track only how many dice have shown that face or a higher one. The
kept sum is what the lowest face would give, plus each step up between faces times the kept dice above it.
So each face costs one matrix product, from "dice so far" to "dice so far", and one shift of each row.
"""

from math import lgamma

import numpy as np

from rules.odds.distribution import Chances, Distribution, Values
from rules.odds.distribution_work import STEP_PRICE, VALUE_PRICE, Work


def kept_sum(work: Work, scores: Values, chances: Chances, dice: int, kept: range) -> Distribution:
    """`scores` and `chances` are a die's faces from the lowest, and `kept` the places from the lowest."""
    work.spend(VALUE_PRICE * len(scores) / 2)
    if not kept or len(scores) == 1:
        return Distribution.certain(len(kept) * int(scores[0]))
    if len(kept) == dice:
        return work.repeat(Distribution.gathered(scores, chances), len(kept))
    if kept.stop < dice - kept.start:  # Nearer the bottom, so fewer dice need tracking from that end.
        scores, chances, kept = scores[::-1], chances[::-1], range(dice - kept.stop, dice - kept.start)
    at_most = chances.cumsum()
    at_most /= at_most[-1]
    if kept.start == dice - 1:
        highest = at_most**dice
        highest[1:] -= highest[:-1].copy()
        return Distribution.gathered(scores, highest)
    return _down_the_faces(work, scores, chances, at_most, dice, kept)


def _down_the_faces(
    work: Work, scores: Values, chances: Chances, at_most: Chances, dice: int, kept: range
) -> Distribution:
    depth = dice - kept.start  # Once this many dice have shown, the rest do not matter.
    work.spend(2 * STEP_PRICE * len(scores) + 20 * depth**2, depth**2)
    kept_of = [max(shown - (dice - kept.stop), 0) for shown in range(depth + 1)]
    steps = _plan(work, scores, at_most, dice, kept_of)

    shown = np.arange(depth + 1)
    log_ways = _log_ways(dice, depth)
    log_at_most = np.log(at_most)
    log_miss = log_at_most[:-1] - log_at_most[1:]  # A die that has not shown yet misses this face too.
    log_odds = np.log(chances[1:]) - log_at_most[:-1]

    state, before, lowest = np.ones((1, 1)), slice(0, 1), len(kept) * int(scores[0])
    for face, after, rise in steps:
        arrivals = shown[after, None] - shown[before]
        all_miss = (dice - shown[before]) * log_miss[face]
        moves = np.exp(log_ways[after, before] + arrivals * log_odds[face] + all_miss)
        moves[-1] = np.maximum(1 - moves[:-1].sum(axis=0), 0)  # The last row stands for that many or more.
        moved = moves @ state
        shifts = [count * rise for count in kept_of[after]]
        least, width = min(shifts), moved.shape[1]
        state = np.zeros((len(shifts), width + max(shifts) - least))
        for row, shift in enumerate(shifts):
            state[row, shift - least : shift - least + width] = moved[row]
        before, lowest = after, lowest + least
    return Distribution.from_run(lowest, state.sum(axis=0))


def _plan(
    work: Work, scores: Values, at_most: Chances, dice: int, kept_of: list[int]
) -> list[tuple[int, slice, int]]:
    """Pays for each step between faces, and gives the likely numbers of dice above it and its rise."""
    depth, steps = len(kept_of) - 1, []
    rows, width, price, largest = 1, 1, 0.0, 0
    for face in reversed(range(len(scores) - 1)):
        below, rise = at_most.item(face), scores.item(face + 1) - scores.item(face)
        expected = dice * (1 - below)
        spread = 14 + (196 + 84 * expected * below) ** 0.5  # Bernstein's bound: beyond it lies under 1e-18.
        fewest, most = min(max(int(expected - spread), 0), depth), min(int(expected + spread), depth)
        width += abs(rise) * (kept_of[most] - kept_of[fewest])
        rows_before, rows = rows, most - fewest + 1
        price += rows * (width * (3 + rows_before / 12) + 20 * rows_before + 600)
        largest = max(largest, rows * width)
        steps.append((face, slice(fewest, most + 1), rise))
    work.spend(price, largest)
    return steps


def _log_ways(dice: int, depth: int) -> Chances:
    """[after, before]: the ways to pick the newly shown dice from those not yet shown, as a logarithm."""
    left = np.array([lgamma(dice - shown + 1) for shown in range(depth + 1)])
    # A negative index lands on infinity: dice that have shown stay shown.
    arrived = np.array([lgamma(count + 1) for count in range(depth + 1)] + [np.inf] * depth)
    shown = np.arange(depth + 1)
    ways: Chances = left - left[:, None] - arrived[shown[:, None] - shown]
    return ways
