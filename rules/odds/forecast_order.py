"""Turn order in many fights at once. It restates rules.encounter.turns, and a test holds it to that."""

from math import prod

import numpy as np

from rules.encounter.state import MAX_INITIATIVE, SIDES, Combatant, Fight, Side
from rules.games.registry import GAMES
from rules.odds.forecast_tables import Array, luck

_LEAD = MAX_INITIATIVE + 1  # What `Fight.slot_of` adds for the side that leads.


class TurnOrder:
    """Gives ranks: a row for each combatant, and a column for each fight or one for them all.

    The highest acts first, and 0 never.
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
        self._fights = fights
        # These two have a single column for as long as it serves every fight.
        self._places = self._column(places)
        self._unsettled = np.full(1, not fight.sides_have_order)

    def under_way(self) -> Array:
        """Gives the ranks in the round that the fight is in."""
        ranks: Array = self._ranks(self._places, self._fight.leading) * (self._places > 0)
        return ranks

    def start_round(self, round_: int) -> Array:
        """Rolls initiative, and gives the ranks of those who have a turn."""
        leading = self._fight.leader_in(round_)
        places = self._place_sides(round_, leading) if self.by_side else self._place_each(round_)
        if not self._form.every_round:
            self._places = places
        ranks = self._ranks(places, leading)
        return ranks * self._is_on(leading) if leading and round_ <= self._fight.free_rounds else ranks

    def slots(self, ranks: Array) -> Array:
        """Gives numbers that are equal for those who tied."""
        return ranks // self._ranks_a_slot

    def keep(self, fights: Array) -> None:
        self._fights = len(fights)
        self._places, self._unsettled = (
            each if each.shape[-1] == 1 else each.take(fights, axis=-1)
            for each in (self._places, self._unsettled)
        )

    def _place_each(self, round_: int) -> Array:
        if not self._form.every_round and round_ > self._fight.round + 1:
            return self._places
        places = self._roll((len(self._places), self._fights))
        places += self._added
        return places if self._form.every_round else np.where(self._places, self._places, places)

    def _place_sides(self, round_: int, leading: Side | None) -> Array:
        fight, form, kept = self._fight, self._form, self._places
        if leading:
            self._unsettled = np.full(1, not fight.surprise_leads)
            return np.where(self._is_on(leading), 2, 1).astype(self._kind)
        if round_ == fight.round + 1:  # A place that the GM set lasts for its own round.
            kept = np.where(self._in_party, *map(fight.side_initiative, SIDES)).astype(self._kind)
        if not (form.every_round or self._unsettled.any()):
            return kept
        if form.ties == "again":  # That leaves an even chance.
            party = self._roll((self._fights,), 2)
            monsters = 3 - party
        else:
            party, monsters = self._roll((2, self._fights))
        places: Array = party * self._in_party + monsters * ~self._in_party
        if not form.every_round:
            places = places * self._unsettled + kept * ~self._unsettled
            self._unsettled = self._unsettled & (party == monsters)
        return places

    def _ranks(self, places: Array, leading: Side | None) -> Array:
        slots = places + self._kind.type(_LEAD) * self._is_on(leading) if leading else places
        return slots * self._ranks_a_slot + self._tie_breaks if self.in_turn else slots

    def _is_on(self, side: Side) -> Array:
        return self._in_party if side == "party" else ~self._in_party

    def _roll(self, shape: tuple[int, ...], die: int = 0) -> Array:
        """Rolls dice as fairly as `Generator.integers` does, and several times as fast."""
        die, count = die or self._form.die, prod(shape)
        faces = luck(self._rng, count, np.uint16)
        faces //= 0xFFFF // die
        if len(cocked := (faces >= die).nonzero()[0]):
            faces[cocked] = self._rng.integers(die, size=len(cocked))
        faces += 1
        return faces.astype(self._kind, copy=False).reshape(shape)

    def _column(self, values: list[int]) -> Array:
        return np.array(values).astype(self._kind)[:, None]
