"""Who fights for each side in many fights at once, so that a foe can be picked at random."""

import numpy as np

from rules.encounter.state import Combatant
from rules.encounter.tactics import depth, most_in_front
from rules.odds.forecast_tables import Array

_WORD = 64
_HALVES = ((32, np.uint32), (16, np.uint16), (8, np.uint8))
# For each byte, the places of its set bits, lowest first.
_SET_BITS = np.argsort(~np.arange(256)[:, None] >> np.arange(8) & 1, kind="stable").astype(np.uint8)


class Line:
    """One side's fighters, as a bit for each who may ever fight for it. The nearest has the lowest.

    Rows are given one for each of `fights`, or as a single number that stands for them all.
    """

    def __init__(self, cast: list[Combatant], rows: list[int], fighting: Array, fights: int) -> None:
        self.rows = np.array(sorted(rows, key=lambda row: depth(cast[row])), np.intp)
        kind = np.min_scalar_type(2 ** min(len(rows), _WORD) - 1)
        self._bits = np.zeros((-(-len(rows) // _WORD), len(cast)), kind)  # By word and row.
        for place, row in enumerate(self.rows.tolist()):
            self._bits[place // _WORD, row] = 1 << place % _WORD
        self._words = self._bits_of(fighting)[:, None].repeat(fights, axis=1)
        self._has_ranks = len({depth(cast[row]) for row in rows}) > 1
        if self._has_ranks:
            ranks = np.array([depth(combatant)[0] for combatant in cast])
            self._same_rank = np.stack([self._bits_of(ranks == rank) for rank in ranks], axis=1)
            self._most_in_front = np.array([most_in_front(combatant) for combatant in cast], np.uint8)

    def holds(self) -> Array:
        """Says for each fight whether anyone is in it."""
        holds: Array = (self._words[0] if len(self._words) == 1 else self._words[0] | self._words[1]) != 0
        return holds

    def pick(self, fights: Array, shoots: bool, rng: np.random.Generator) -> Array:
        """Gives a random foe's row. Where the line is empty, it means nothing."""
        if len(self.rows) == 1:
            return self.rows.reshape(())
        words = self._words.take(fights, axis=1)
        if self._has_ranks and not shoots:
            nearest = self._nth(words, np.zeros(len(fights), np.uint8))
            abreast = _count(words & self._same_rank.take(nearest, axis=1))
            among = np.minimum(abreast, self._most_in_front.take(nearest))
        else:
            among = _count(words)
        return self._nth(words, (rng.random(len(fights), np.float32) * among).astype(np.uint8))

    def drop(self, rows: Array, fights: Array) -> None:
        """Takes one out of each of `fights`, which must all differ."""
        for word, bits in zip(self._words, self._bits, strict=True):
            word[fights] = word.take(fights) & ~bits.take(rows)

    def put(self, rows: Array, fights: Array, fighting: Array) -> None:
        """Puts each in the line or out of it. Several may be of one fight, but none may come twice."""
        for word, bits in zip(self._words, self._bits, strict=True):
            own = bits.take(rows)
            np.add.at(word, fights, own * fighting - (word.take(fights) & own))

    def keep(self, fights: Array) -> None:
        self._words = self._words.take(fights, axis=1)

    def _bits_of(self, which: Array) -> Array:
        bits: Array = np.bitwise_or.reduce(self._bits * which, axis=1)
        return bits

    def _nth(self, words: Array, nth: Array) -> Array:
        """Gives the row of each fight's `nth` set bit, by halving its bits until a byte is left."""
        word, place = words[0], np.zeros(len(nth), np.uint8)

        def is_past(lower: Array) -> Array:
            below = np.bitwise_count(lower)
            past: Array = (nth >= below).view(np.uint8)
            np.subtract(nth, below * past, out=nth)
            return past

        if len(words) > 1:
            past = is_past(word)
            word, place = word ^ (word ^ words[1]) * past, past * _WORD
        for half, kind in _HALVES:
            if half < 8 * word.itemsize:
                shift = is_past(word.astype(kind)) * half
                word, place = (word >> shift).astype(kind), place + shift
        place += _SET_BITS.take(word.astype(np.uint16) * 8 + nth)
        return self.rows.take(place, mode="clip")


def _count(words: Array) -> Array:
    counts = np.bitwise_count(words)
    count: Array = counts[0] if len(counts) == 1 else counts[0] + counts[1]
    return count
