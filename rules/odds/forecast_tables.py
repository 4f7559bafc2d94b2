"""The exact odds of each blow in a fight, laid out for sampling many at once."""

from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate
from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rules.odds.blow import BlowOdds, Spread
from rules.odds.budget import BLOW_PRICE, Budget

Array = NDArray[Any]

# A blow's result is the harm that it deals, or one of these.
MISSES, FELLS, KILLS = -2, 20_000, 20_001
_UNSURE = -1
_BYTE_EDGES = np.minimum(np.arange(257) / 256, 1 - 1e-12)  # No luck is as much as 1.
_SPACE_PRICE = 20  # For each byte kept. It is far more than the time taken, so that memory is bounded too.


def luck(rng: np.random.Generator, count: int, kind: type[np.unsignedinteger[Any]]) -> Array:
    """Gives so many numbers with every bit random."""
    numbers: Array = rng.bit_generator.random_raw(count * np.dtype(kind).itemsize // 8 + 1).view(kind)
    return numbers[:count]


class BlowTable:
    """One blow of one attacker, with a case for each defender that it may find.

    The result rises with the luck drawn, so a first byte of luck nearly always settles it, by one look-up.
    Otherwise more luck is drawn. A case is worked out when a fight first needs it.
    """

    def __init__(self, odds_of: Callable[[int], BlowOdds], tells_misses: bool = False) -> None:
        self._odds_of = odds_of
        self._miss = MISSES if tells_misses else 0
        # Entry 0 is for all the cases that are not worked out, and the last case is always one of them.
        self._entries = np.zeros(1, np.int32)  # By case, as the place where its row of `_by_byte` starts.
        self._by_byte = np.full((1, 256), _UNSURE, np.int16)
        self._odds = np.zeros((1, 4))  # The luck that hits and kills, a scale, and its harm's start.
        self._harms: dict[Spread, int] = {}
        # Each harm has a stretch of one scale: a miss lies below its start, and FELLS a unit above.
        self._running = np.zeros(0)  # Where each of `_amounts` ends on that scale.
        self._amounts = np.zeros(0, np.int16)

    def draw(self, cases: Array, rng: np.random.Generator, budget: Budget) -> Array:
        entries = self._entries.take(cases, mode="clip")
        if not entries.min():
            self._work_out(np.bincount(cases.compress(entries == 0)).nonzero()[0], budget)
            entries = self._entries.take(cases)
        entries += luck(rng, len(cases), np.uint8)
        results: Array = self._by_byte.take(entries)
        if len(unsure := (results == _UNSURE).nonzero()[0]):
            places = entries.take(unsure)
            results[unsure] = self._results(places >> 8, ((places & 255) + rng.random(len(unsure))) / 256)
        return results

    def _results(self, entries: Array, drawn: Array) -> Array:
        hits, kills, scale, start = self._odds.take(entries, axis=0).T
        share = np.minimum(np.maximum((drawn - hits) * scale, -0.5), 1.5)
        results: Array = self._amounts.take(self._running.searchsorted(start + share, side="right"))
        results[drawn >= kills] = KILLS
        return results

    def _work_out(self, cases: Array, budget: Budget) -> None:
        more = max(int(cases[-1]) + 2 - len(self._entries), 0)
        budget.spend(BLOW_PRICE * (len(cases) + 3) + _SPACE_PRICE * 4 * more + self._by_byte.size // 4)
        found, running, amounts = [], [self._running], [self._amounts]
        for case in cases.tolist():
            odds = self._odds_of(case)
            if (harm := odds.harm) not in self._harms:
                budget.spend(_SPACE_PRICE * 10 * len(harm.chances))
                self._harms[harm] = start = 3 * len(self._harms)
                ends = (min(total, 1) for total in accumulate(harm.chances[:-1]))
                running.append(start + np.array([0, *ends, 1, 2]))
                amounts.append(np.array([self._miss, *range(harm.least, harm.most + 1), FELLS], np.int16))
            scale = 1 / max(odds.hits - odds.fells, 1e-15)
            found.append((1 - odds.hits, 1 - odds.kills, scale, self._harms[harm]))
        entries = np.arange(len(self._odds), len(self._odds) + len(cases))
        self._entries = np.concatenate([self._entries, np.zeros(more, np.int32)])
        self._entries[cases] = entries << 8
        self._odds = np.vstack([self._odds, found])
        self._running, self._amounts = np.concatenate(running), np.concatenate(amounts)
        edges = self._results(entries.repeat(257), np.tile(_BYTE_EDGES, len(entries))).reshape(-1, 257)
        settled = np.where(edges[:, :-1] == edges[:, 1:], edges[:, 1:], _UNSURE)
        self._by_byte = np.vstack([self._by_byte, settled], dtype=np.int16)


def sample(spread: Spread, count: int, rng: np.random.Generator) -> Array:
    """Draws so many numbers from a spread."""
    return _sure_blow(spread).draw(np.zeros(count, np.intp), rng, Budget(inf))


@lru_cache(maxsize=128)
def _sure_blow(harm: Spread) -> BlowTable:
    return BlowTable(lambda _: BlowOdds(1.0, 0.0, 0.0, harm))


class ChanceTable:
    """One chance for each case, worked out when a fight first needs it."""

    def __init__(self, chance_of: Callable[[int], float]) -> None:
        self._chance_of = chance_of
        self._chances = np.full(1, np.nan, np.float32)  # The last is never worked out.

    def draw(self, cases: Array, rng: np.random.Generator, budget: Budget) -> Array:
        """Says for each whether it came about."""
        chances = self._chances.take(cases, mode="clip")
        if (unknown := np.isnan(chances)).any():
            new = np.unique(cases[unknown])
            more = max(int(new[-1]) + 2 - len(self._chances), 0)
            budget.spend(BLOW_PRICE * len(new) + _SPACE_PRICE * 4 * more)
            self._chances = np.concatenate([self._chances, np.full(more, np.nan, np.float32)])
            self._chances[new] = [self._chance_of(case) for case in new.tolist()]
            chances = self._chances.take(cases)
        happens: Array = rng.random(len(cases), np.float32) < chances
        return happens
