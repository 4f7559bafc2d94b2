"""Who fights for each side in many fights at once, so that a foe can be picked at random."""

import numpy as np

from rules.encounter.state import SIDES, Combatant, Side
from rules.encounter.tactics import depth, most_in_front
from rules.odds.forecast_tables import Array


class Lines:
    """A side's line has a column for each fight. Its first `left` fight, and the nearest come first.

    Where lines only ever shorten, and have no ranks, `drop` keeps them. Otherwise they are formed again.
    """

    def __init__(self, cast: list[Combatant], fights: int, may_change_sides: bool) -> None:
        nearest_first = sorted(range(len(cast)), key=lambda row: depth(cast[row]))
        self._rows = {
            side: np.array(
                [row for row in nearest_first if may_change_sides or cast[row].side == side], np.intp
            )
            for side in SIDES
        }
        self._depths = np.array([depth(combatant)[0] for combatant in cast], np.int8)
        self._most_in_front = np.array([most_in_front(combatant) for combatant in cast], np.int8)
        self.has_ranks = any(len({depth(cast[row]) for row in rows}) > 1 for rows in self._rows.values())
        self._lines = {side: np.zeros((len(rows), fights), np.int8) for side, rows in self._rows.items()}
        self.left = {side: np.zeros(fights, np.int8) for side in SIDES}
        self._front = {side: np.zeros(fights, np.int8) for side in SIDES} if self.has_ranks else {}

    def form(self, side: Side, fights: Array | slice, fighting: Array) -> None:
        """`fighting` has a row for each combatant, and a column for each of `fights` or one for them all."""
        rows = self._rows[side]
        fighting = fighting.take(rows, axis=0)
        line = np.zeros(fighting.shape, np.int8)
        places, columns = fighting.nonzero()
        line[fighting.cumsum(axis=0, dtype=np.int8)[places, columns] - 1, columns] = rows.take(places)
        self._lines[side][:, fights] = line
        self.left[side][fights] = fighting.sum(axis=0, dtype=np.int8)
        if self.has_ranks:
            in_front = self._depths.take(rows)[:, None] == self._depths.take(line[0])
            alike = (fighting & in_front).sum(axis=0, dtype=np.int8)
            self._front[side][fights] = np.minimum(alike, self._most_in_front.take(line[0]))

    def pick(self, side: Side, fights: Array, shoots: bool, rng: np.random.Generator) -> tuple[Array, Array]:
        """Gives a random foe's place in the line, for `drop`, and its row."""
        line = self._lines[side]
        if len(line) == 1:
            return fights, np.full(len(fights), self._rows[side][0])
        among = (self._front if self.has_ranks and not shoots else self.left)[side].take(fights)
        places = (rng.random(len(fights), np.float32) * among).astype(np.intp) * line.shape[1] + fights
        return places, line.take(places).astype(np.intp)

    def drop(self, side: Side, fights: Array, places: Array) -> None:
        line, left = self._lines[side], self.left[side]
        left[fights] = last = left.take(fights) - 1
        if len(line) > 1:
            line.ravel()[places] = line.take(last.astype(np.intp) * len(left) + fights)

    def keep(self, fights: Array) -> None:
        self._lines = {side: line.take(fights, axis=1) for side, line in self._lines.items()}
        self.left = {side: left.take(fights) for side, left in self.left.items()}
        self._front = {side: front.take(fights) for side, front in self._front.items()}
