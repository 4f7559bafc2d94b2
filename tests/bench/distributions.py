"""Exact distributions beside icepool, with nothing cached: `python -m tests.bench.distributions`."""

import functools
import gc
import os
from time import perf_counter

import icepool

from rules.dice.notation import parse
from rules.dice.source import RandomDice
from rules.odds.dice import dice_odds


def d(sides):
    """A new die each time, since icepool keeps sums on the die that it shares."""
    return icepool.Die(range(1, sides + 1))


# icepool's explosions stop at the depth that leaves 1e-12.
CASES = {
    "3d6": lambda: 3 @ d(6),
    "4d6kh3": lambda: d(6).highest(4, 3),
    "100d6": lambda: 100 @ d(6),
    "100d100": lambda: 100 @ d(100),
    "10d10!": lambda: 10 @ d(10).explode(depth=12),
    "20d20kh10": lambda: d(20).highest(20, 10),
    "50d10kh25": lambda: d(10).highest(50, 25),
    "40d20kh20": lambda: d(20).highest(40, 20),
    "2d20kh1+5": lambda: d(20).highest(2) + 5,
    "30d12kl8": lambda: d(12).lowest(30, 8),
    "21d20dl5dh5": lambda: d(20).middle(21, 11),
    "8d10!!kh4": lambda: d(10).explode(depth=12).highest(8, 4),
    "60d8ro<3": lambda: 60 @ d(8).reroll([1, 2], depth=1),
    "200d10cs>=7": lambda: 200 @ (d(10) >= 7),
    "10d20*10d20": lambda: (10 @ d(20)) * (10 @ d(20)),
}
DICE = RandomDice(os.urandom)


def ours(text):
    odds = dice_odds(parse(text), DICE)
    assert not odds.samples
    return odds.totals


def best(solve, caches):
    """The best time of up to 200 tries in about a second, and the answer."""
    times = []
    while sum(times) < 1 and len(times) < 200:
        for cache in caches:
            cache.cache_clear()
        icepool.math.comb_row_cache.clear()
        vars(icepool.evaluator.sum_evaluator).pop("_cache", None)
        started = perf_counter()
        answer = solve()
        times.append(perf_counter() - started)
    return min(times), answer


def main():
    cached = type(functools.cache(len))
    caches = [
        item
        for item in gc.get_objects()
        if type(item) is cached and item.__module__.startswith(("icepool", "rules"))
    ]
    print(f"{'':14}{'ours, ms':>10}{'icepool, ms':>13}{'ratio':>10}")
    for text, rival in CASES.items():
        mine, totals = best(functools.partial(ours, text), caches)
        theirs, die = best(rival, caches)
        assert abs(totals.mean - die.mean()) < 1e-6
        print(f"{text:14}{mine * 1000:10.3f}{theirs * 1000:13.3f}{theirs / mine:9.1f}x")


if __name__ == "__main__":
    main()
