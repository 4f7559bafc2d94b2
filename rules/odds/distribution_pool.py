"""The exact distribution of one pool of dice: rerolled, exploded or opened, kept, and counted."""

from collections.abc import Iterator
from functools import cache
from itertools import count
from math import comb, exp, lgamma, log

import numpy as np

from rules.dice.tree import COMPARE, Pool
from rules.odds.distribution import NEGLIGIBLE, Distribution, Values
from rules.odds.distribution_keep import kept_sum
from rules.odds.distribution_work import VALUE_PRICE, Work


def pool_distribution(work: Work, pool: Pool) -> Distribution:
    work.spend(1.5 * VALUE_PRICE * pool.sides)
    die = _standing_face(pool)
    if pool.kind == "open":
        die = _opened(work, die)
    elif pool.grows and pool.selects:
        return work.mix(_grown_and_kept(work, pool, die))
    elif pool.grows:  # Nothing is dropped, so each face can be scored before its chain is added up.
        return work.repeat(_chain(work, pool, die, _scores(pool, die.values)), pool.count)
    elif pool.explode:
        die = _chain(work, pool, die, die.values)
    if pool.selects or pool.success:
        return _kept(work, pool, die, pool.count, pool.kept(pool.count))
    return work.repeat(die, pool.count)


def _standing_face(pool: Pool) -> Distribution:
    """One face, after any rerolls. An open die's 0 is among them."""
    lowest = pool.faces.stop - pool.sides
    chances = np.full(pool.sides, 1 / pool.sides)
    if not (rerolled := pool.rerolled_faces):
        return Distribution(np.arange(lowest, lowest + pool.sides), chances)
    share = len(rerolled) / pool.sides
    chances[rerolled.start - lowest : rerolled.stop - lowest] = 0
    if pool.reroll_once:
        return Distribution.from_run(lowest, chances + share / pool.sides)
    return Distribution.from_run(lowest, chances / chances.sum())


def _opened(work: Work, face: Distribution) -> Distribution:
    """A total comes from its own face, or from a 0 and two open dice with smaller totals."""
    longest = 4096  # Enough for the likeliest 0 that rerolls allow, 1 in 3.
    zero, chances = face.chances[0], np.zeros(longest)
    chances[face.values[1:]] = face.chances[1:]
    for total in range(2, longest):
        chances[total] += zero * chances[1:total].dot(chances[total - 1 : 0 : -1])
        if total % 32 == 0 and chances[total - 9 : total].sum() < NEGLIGIBLE / 100:
            break
    work.spend(3000 * total)
    return Distribution.from_run(0, chances[:total] / chances[:total].sum())


def _scores(pool: Pool, values: Values) -> Values:
    """What a die adds: its value, or with `cs` a 1 or a 0."""
    if not pool.success:
        return values
    return np.asarray(COMPARE[pool.success.sign](values, pool.success.target), dtype=np.int64)


def _chain(work: Work, pool: Pool, face: Distribution, scores: Values) -> Distribution:
    """A face that stands, after any number that explode.

    That number's binary digits are independent, so it is made of 1, 2, 4... explosions, each there or not.
    """
    explodes = (face.values >= pool.exploding_faces.start) & (face.values < pool.exploding_faces.stop)
    chance = float(face.chances[explodes].sum())
    chain = Distribution.gathered(scores[~explodes], face.chances[~explodes] / face.chances[~explodes].sum())
    if not chance:  # Every exploding face is rerolled away.
        return chain
    run = Distribution.gathered(scores[explodes], face.chances[explodes] / chance)
    nothing = Distribution.certain(0)
    while True:
        chain = work.add(chain, work.mix([(1 / (1 + chance), nothing), (chance / (1 + chance), run)]))
        chance *= chance
        if chance < NEGLIGIBLE:
            return chain
        run = work.add(run, run)


def _kept(work: Work, pool: Pool, die: Distribution, dice: int, kept: range) -> Distribution:
    scores, chances = _scores(pool, die.values), die.chances
    if pool.success:  # Neighbouring faces that score alike are as good as one face.
        starts = np.flatnonzero(np.diff(scores, prepend=-1))
        scores, chances = scores[starts], np.add.reduceat(chances, starts)
    return kept_sum(work, scores, chances, dice, kept)


def _grown_and_kept(work: Work, pool: Pool, face: Distribution) -> Iterator[tuple[float, Distribution]]:
    """With `!` the pool ends as its own number of dice that stood, and some that exploded.

    Sorted, they are three blocks: below the exploding faces, on them, and above. Given each block's size,
    the blocks are independent, and each holds a known part of the kept places.
    """
    start, stop = face.values.searchsorted([pool.exploding_faces.start, pool.exploding_faces.stop])
    blocks = [slice(0, start), slice(start, stop), slice(stop, None)]
    shares = [float(face.chances[block].sum()) for block in blocks]
    low_share = shares[0] / (shares[0] + shares[2])

    @cache
    def block_sum(index: int, dice: int, kept: range) -> Distribution:
        die = Distribution(face.values[blocks[index]], face.chances[blocks[index]] / shares[index])
        work.spend(VALUE_PRICE * len(die.values) / 2)
        return _kept(work, pool, die, dice, kept)

    splits = [
        (low, comb(pool.count, low) * low_share**low * (1 - low_share) ** (pool.count - low))
        for low in (range(pool.count + 1) if 0 < low_share < 1 else [pool.count if low_share else 0])
    ]
    for exploded, chance in _explosions(pool.count, shares[1]):
        kept = pool.kept(pool.count + exploded)
        work.spend(100 * len(splits))
        for low, split_chance in splits:
            if chance * split_chance < NEGLIGIBLE / 100:
                continue
            total, below = Distribution.certain(0), 0
            for index, dice in enumerate((low, exploded, pool.count - low)):
                if part := range(max(kept.start - below, 0), min(kept.stop - below, dice)):
                    total = work.add(total, block_sum(index, dice, part))
                below += dice
            yield chance * split_chance, total


def _explosions(dice: int, share: float) -> Iterator[tuple[int, float]]:
    """Each number of explosions before `dice` dice have stood, with its chance (a negative binomial)."""
    if not share:
        yield 0, 1.0
        return
    for exploded in count():
        ways = lgamma(dice + exploded) - lgamma(dice) - lgamma(exploded + 1)
        chance = exp(ways + exploded * log(share) + dice * log(1 - share))
        if chance < NEGLIGIBLE / 100 and exploded > dice * share / (1 - share):
            return
        yield exploded, chance
