"""Who fights for each side in many fights at once, so that a foe can be picked at random."""

import numpy as np

from rules.encounter.state import Combatant
from rules.encounter.tactics import depth, most_in_front
from rules.odds.forecast_tables import Array

_WORD = 64
# For each byte, the places of its set bits, lowest first.
_SET_BITS: Array = np.argsort(~np.arange(256)[:, None] >> np.arange(8) & 1, kind="stable").astype(np.uint8)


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
        self._words = self._bits_of(fighting).repeat(fights, axis=1)
        ranks = np.array([depth(combatant)[0] for combatant in cast])
        widths = np.array([most_in_front(combatant) for combatant in cast])
        fronts = dict.fromkeys((ranks[row], widths[row]) for row in self.rows[::-1])  # The nearest last.
        self._heads = np.stack([self._bits_of((ranks == rank) & (widths == width)) for rank, width in fronts])
        self._ranks = np.stack([self._bits_of(ranks == rank) for rank, _ in fronts])
        self._widths = np.array([[width] for _, width in fronts], np.uint8)
        self.has_ranks = len({depth(cast[row]) for row in rows}) > 1
        if self.has_ranks:
            self._front = self._in_front(self._words[:, :1]).repeat(fights)

    def holds(self) -> Array:
        """Says for each fight whether anyone is in it."""
        holds: Array = (self._words[0] if len(self._words) == 1 else self._words[0] | self._words[1]) != 0
        return holds

    def pick(self, fights: Array, shoots: bool, rng: np.random.Generator) -> Array:
        """Gives a random foe's row. Where the line is empty, it means nothing."""
        if len(self.rows) == 1:
            return self.rows.reshape(())
        words = self._words.take(fights, axis=1)
        among = self._front.take(fights) if self.has_ranks and not shoots else _count(words)
        return self._nth(words, (rng.random(len(fights), np.float32) * among).astype(np.uint8))

    def drop(self, rows: Array, fights: Array) -> None:
        """Takes one out of each of `fights`, which must all differ."""
        for word, bits in zip(self._words, self._bits, strict=True):
            word[fights] = word.take(fights) & ~bits.take(rows)
        self._close_ranks(fights)

    def put(self, rows: Array, fights: Array, fighting: Array) -> None:
        """Puts each in the line or out of it. Several may be of one fight, but none may come twice."""
        for word, bits in zip(self._words, self._bits, strict=True):
            own = bits.take(rows)
            np.add.at(word, fights, own * fighting - (word.take(fights) & own))
        self._close_ranks(fights)

    def keep(self, fights: Array) -> None:
        self._words = self._words.take(fights, axis=1)
        if self.has_ranks:
            self._front = self._front.take(fights)

    def _close_ranks(self, fights: Array) -> None:
        if self.has_ranks:
            self._front[fights] = self._in_front(self._words.take(fights, axis=1))

    def _bits_of(self, which: Array) -> Array:
        bits: Array = np.bitwise_or.reduce(self._bits * which, axis=1, keepdims=True)
        return bits

    def _in_front(self, words: Array) -> Array:
        """Counts the nearest, whom a blow can reach."""
        abreast = np.minimum(_count(words & self._ranks), self._widths)
        among: Array = abreast[0]
        for nearer, is_held in zip(abreast[1:], _count(words & self._heads[1:]) > 0, strict=True):
            among += (nearer - among) * is_held
        return among

    def _nth(self, words: Array, nth: Array) -> Array:
        """Gives the row of each fight's `nth` set bit, counting from 0."""
        if len(words) == 1:
            places = _nth_bit(words[0], nth)
        else:
            first, second = words
            in_first = np.bitwise_count(first)
            past = (nth >= in_first).view(np.uint8)
            places = past * _WORD + _nth_bit(first ^ (first ^ second) * past, nth - in_first * past)
        return self.rows.take(places, mode="clip")


def _nth_bit(words: Array, nth: Array) -> Array:
    """Gives the place of each word's `nth` set bit, counting from 0."""
    if words.itemsize == 1:
        return _SET_BITS.take(words.astype(np.uint16) * 8 + nth, mode="clip")
    # With a 1 in each byte, all of a word's bytes are worked on at once.
    ones = words.dtype.type(256**words.itemsize // 255)
    tops = ones * 128
    running = np.bitwise_count(words.view(np.uint8)).view(words.dtype) * ones  # The set bits up to each byte.
    skipped = np.bitwise_count(((nth * ones | tops) - running) & tops) * 8
    shift = skipped.astype(words.dtype)
    byte, below = (words >> shift).astype(np.uint8), (running << 8 >> shift).astype(np.uint8)
    places: Array = skipped + _nth_bit(byte, nth - below)
    return places


def _count(words: Array) -> Array:
    """Counts the set bits in each fight's words."""
    count: Array = np.add.reduce(np.bitwise_count(words), axis=-2, dtype=np.uint8)
    return count
