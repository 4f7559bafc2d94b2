"""Many copies of one fight, played together. Each array has a column for each fight that is still going."""

import numpy as np

from rules.encounter.state import SIDES, Combatant, Fight, Side, other_side
from rules.odds.attack import wounds_in_slot
from rules.odds.blow import Spread
from rules.odds.budget import Budget
from rules.odds.forecast_order import TurnOrder
from rules.odds.forecast_tables import FELLS, KILLS, Array, BlowTable, RoundTables

STANDING, DOWN, DEAD = range(3)

STEP_PRICE = 60_000  # For one blow, in however many fights.
STRIKE_PRICE = 50  # For each of those fights.
CELL_PRICE = 2  # For each combatant of each fight, in each slot.


class Batch:
    def __init__(
        self,
        fight: Fight,
        cast: list[Combatant],
        hit_points: list[Spread],
        fights: int,
        rng: np.random.Generator,
        budget: Budget,
    ) -> None:
        self._fight, self._cast, self._rng, self._budget = fight, cast, rng, budget
        self._order = TurnOrder(fight, cast, fights, rng)
        self._has_hit_points = bool(hit_points)
        self.work = 0  # The part of the price that grows with the number of fights.

        def for_all(values: list[int], kind: type) -> Array:
            return np.array(values, kind)[:, None].repeat(fights, axis=1)

        self.state = for_all([DOWN if c.felled else STANDING for c in cast], np.int8)
        # Wounds since the slot that is open now began; or hit points, as a debt that fells at 0.
        self.harm = for_all([wounds_in_slot(c) for c in cast], np.int16)
        for row, hp in enumerate(hit_points):
            rolled = rng.choice(len(hp.chances), fights, p=hp.chances) if hp.most > hp.least else 0
            self.harm[row] = -hp.least - rolled
        # The first `left` of a side's line are those who stand.
        lines = {side: [i for i, c in enumerate(cast) if c.side == side and not c.felled] for side in SIDES}
        self._lines = {side: for_all(line, np.int8) for side, line in lines.items()}
        self.left = {side: np.full(fights, len(line), np.int8) for side, line in lines.items()}

    def finish_round(self, tables: RoundTables) -> None:
        """Plays the rest of the round that is under way."""
        fight, cast = self._fight, self._cast
        now = np.array([[fight.is_up(combatant)] for combatant in cast])
        later = np.array([[fight.has_turn_left(combatant)] for combatant in cast]) & ~now
        self._slot(now.repeat(self.state.shape[1], axis=1), np.zeros_like(self.harm), tables, resumes=True)
        self._slots(self._order.ranks * later, tables, resumes=True)

    def play_round(self, round_: int, tables: RoundTables) -> None:
        self._slots(self._order.start_round(round_), tables, resumes=False)

    def keep(self, fights: Array) -> None:
        self._order.keep(fights)
        self.state, self.harm = self.state.take(fights, axis=1), self.harm.take(fights, axis=1)
        self._lines = {side: line.take(fights, axis=1) for side, line in self._lines.items()}
        self.left = {side: left.take(fights) for side, left in self.left.items()}

    def _slots(self, ranks: Array, tables: RoundTables, resumes: bool) -> None:
        """Each fight opens the highest slot that it has left, until none has any."""
        while (ranks := ranks * (self.state == STANDING)).any():
            # Who acts, and the wounds that blows find, are fixed as the slot opens.
            up = (ranks == ranks.max(axis=0)) & (ranks > 0)
            self._slot(up, self.harm.copy(), tables, resumes)
            ranks *= ~up

    def _slot(self, up: Array, stood: Array, tables: RoundTables, resumes: bool) -> None:
        self._pay(STEP_PRICE // 2, CELL_PRICE * up.size)
        for actor in np.flatnonzero(up.any(axis=1)).tolist():
            combatant = self._cast[actor]
            foes = other_side(combatant.side)
            fights = (up[actor] & (self.left[foes] > 0)).nonzero()[0]
            routine = tables.routines[actor][combatant.blows_used if resumes else 0 :]
            self._turn(routine, tables, fights, foes, stood)

    def _turn(
        self, routine: list[BlowTable], tables: RoundTables, fights: Array, foes: Side, stood: Array
    ) -> None:
        """The blows stay on one random foe until it falls."""
        line, left = self._lines[foes], self.left[foes]
        picks = self._luck(len(fights)) if len(line) > 1 else None
        for table in routine:
            self._pay(STEP_PRICE, STRIKE_PRICE * len(fights))
            if not len(fights):
                return
            if picks is None:
                fell = self._strike(table, tables, fights, line[0, :1].astype(np.intp), stood)
                left[fights.take(fell)] = 0
            else:
                places = (picks * left.take(fights)).astype(np.intp) * len(left) + fights
                fell = self._strike(table, tables, fights, line.take(places).astype(np.intp), stood)
                thinned = fights.take(fell)
                left[thinned] = last = left.take(thinned) - 1
                line.ravel()[places.take(fell)] = line.take(last.astype(np.intp) * len(left) + thinned)
            if table is not routine[-1]:
                going = left.take(fights).nonzero()[0]
                fights = fights.take(going)
                if picks is not None:
                    picks[fell] = self._luck(len(fell))
                    picks = picks.take(going)

    def _strike(
        self, table: BlowTable, tables: RoundTables, fights: Array, targets: Array, stood: Array
    ) -> Array:
        """One blow in each of `fights`. Gives the places among them where the target fell."""
        cells = targets * self.harm.shape[1] + fights
        if self._has_hit_points:
            cases = np.zeros(len(cells), np.intp)
        else:
            cases = np.multiply(stood.take(cells), tables.kinds, dtype=np.intp)
        cases += tables.kind_of.take(targets)
        results = table.draw(cases, self._rng, self._budget)
        if self._has_hit_points:
            harm = np.minimum(self.harm.take(cells) + results, 0)  # FELLS is more than anyone has.
            falls = harm == 0
        else:
            falls = results >= FELLS
            harm = self.harm.take(cells) + results * ~falls
        self.harm.ravel()[cells] = harm
        fell: Array = falls.nonzero()[0]
        self.state.ravel()[cells.take(fell)] = np.int8(DOWN) + (results.take(fell) == KILLS)
        return fell

    def _luck(self, count: int) -> Array:
        return self._rng.random(count, np.float32)

    def _pay(self, fixed: int, growing: int) -> None:
        self.work += growing
        self._budget.spend(fixed + growing)
