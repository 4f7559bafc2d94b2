"""Turn order in many fights at once. It restates rules.encounter.turns, and a test holds it to that."""

import numpy as np

from rules.encounter.state import MAX_INITIATIVE, SIDES, Combatant, Fight
from rules.games.registry import GAMES
from rules.odds.forecast_tables import Array

_LEAD = MAX_INITIATIVE + 1  # What `Fight.slot_of` adds for the side that leads.


class TurnOrder:
    """Gives ranks: a row for each combatant, and a column for each fight. The highest acts first; 0 never.

    A place is an initiative, raised so that 0 can stand for none. A rank also counts surprise and tie-breaks.
    """

    def __init__(self, fight: Fight, cast: list[Combatant], fights: int, rng: np.random.Generator) -> None:
        self._fight, self._rng = fight, rng
        self._form = form = GAMES[fight.system].initiative(fight.rules)
        self.by_side, self.in_turn = form.by_side, form.ties == "in turn"
        self._in_party = np.array([[combatant.side == "party"] for combatant in cast])
        bonuses = [form.bonus(combatant) for combatant in cast]
        added = [0 if form.by_side else bonus for bonus in bonuses]
        known = [c.initiative for c in cast if c.initiative is not None]
        self._raise = 1 - min(1, *known, *(1 + bonus for bonus in added))
        highest = max(*known, *map(fight.side_initiative, SIDES), form.die + max(added)) + self._raise
        self._ranks_a_slot = len(cast) if self.in_turn else 1
        self._kind = np.min_scalar_type((highest + _LEAD + 1) * self._ranks_a_slot)
        self._added = self._column([bonus + self._raise for bonus in added])
        last_first = sorted(range(len(cast)), key=lambda row: (bonuses[row], -row))
        self._tie_breaks = self._column(np.argsort(last_first).tolist())
        places = [0 if c.initiative is None else c.initiative + self._raise for c in cast]
        self._places = self._column(places).repeat(fights, axis=1)
        self._unsettled = np.full(fights, not fight.sides_have_order)

    def under_way(self) -> Array:
        """Gives the ranks in the round that the fight is in."""
        leading = self._fight.leading
        ranks: Array = self._ranks(self._in_party == (leading == "party"), bool(leading)) * (self._places > 0)
        return ranks

    def start_round(self, round_: int) -> Array:
        """Rolls initiative, and gives the ranks of those who have a turn."""
        leading = self._fight.leader_in(round_)
        ahead = self._in_party == (leading == "party")
        if self.by_side:
            self._place_sides(round_, ahead if leading else None)
        elif self._form.every_round:
            self._places = self._roll(self._places.shape) + self._added
        elif round_ == self._fight.round + 1:
            self._places += (self._roll(self._places.shape) + self._added) * (self._places == 0)
        ranks = self._ranks(ahead, bool(leading))
        return ranks * ahead if leading and round_ <= self._fight.free_rounds else ranks

    def slots(self, ranks: Array) -> Array:
        """Gives numbers that are equal for those who tied."""
        return ranks // self._ranks_a_slot

    def keep(self, fights: Array) -> None:
        self._places, self._unsettled = self._places.take(fights, axis=1), self._unsettled.take(fights)

    def _place_sides(self, round_: int, ahead: Array | None) -> None:
        fight, fights = self._fight, len(self._unsettled)
        if ahead is not None:
            self._places[:] = 1 + ahead
            self._unsettled[:] = not fight.surprise_leads
            return
        if round_ == fight.round + 1:  # A place that the GM set lasts for its own round.
            self._places[:] = np.where(self._in_party, *map(fight.side_initiative, SIDES))
        rolling = self._unsettled | self._form.every_round
        if rolling.any():
            if self._form.ties == "again":  # That leaves an even chance.
                party = self._roll((fights,), 2)
                monsters = 3 - party
            else:
                party, monsters = self._roll((2, fights))
            self._places = np.where(rolling, np.where(self._in_party, party, monsters), self._places)
            self._unsettled = rolling & (party == monsters)

    def _ranks(self, ahead: Array, leads: bool) -> Array:
        slots = self._places + self._kind.type(_LEAD) * ahead if leads else self._places
        return slots * self._ranks_a_slot + self._tie_breaks if self.in_turn else slots

    def _roll(self, shape: tuple[int, ...], die: int = 0) -> Array:
        return self._rng.integers(1, (die or self._form.die) + 1, shape, np.uint16).astype(self._kind)

    def _column(self, values: list[int]) -> Array:
        return np.array(values).astype(self._kind)[:, None]
