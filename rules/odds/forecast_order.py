"""Turn order in many fights at once. It restates rules.encounter.turns, and a test holds it to that."""

import numpy as np

from rules.encounter.game import Initiative
from rules.encounter.state import SIDES, Combatant, Fight
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.house import HouseRules
from rules.odds.forecast_tables import Array


def plain_initiative(system: str, rules: HouseRules) -> Initiative:
    """Gives the game's initiative, and refuses a form that the odds do not restate."""
    form = GAMES[system].initiative(rules)
    if form.modifier or form.ties == "in turn" or not (form.every_round or form.ties == "again"):
        raise Refusal(f"I cannot work out a whole fight in {GAMES[system].title}.")
    return form


class TurnOrder:
    """`ranks` has a row for each combatant and a column for each fight. The highest acts first; 0 never."""

    def __init__(self, fight: Fight, cast: list[Combatant], fights: int, rng: np.random.Generator) -> None:
        self._fight, self._rng = fight, rng
        self._form = plain_initiative(fight.system, fight.rules)
        self.by_side = self._form.by_side
        self._in_party = np.array([[combatant.side == "party"] for combatant in cast])
        self._settled = fight.sides_have_order
        ranks = [0 if (rank := fight.slot_of(combatant)) is None else rank + 1 for combatant in cast]
        self.ranks: Array = np.array(ranks, np.uint8)[:, None].repeat(fights, axis=1)

    def start_round(self, round_: int) -> Array:
        """Rolls initiative, and gives the ranks of those who have a turn."""
        fight, shape = self._fight, self.ranks.shape
        free = round_ <= fight.free_rounds
        leading = fight.leader_in(round_)
        ahead = self._in_party == (leading == "party")
        if not self._form.by_side:
            self.ranks = self._roll(shape)
            if leading:
                self.ranks += np.uint8(self._form.die) * ahead
        elif leading:
            self.ranks = (np.uint8(1) + ahead).repeat(shape[1], axis=1)
            self._settled = fight.surprise_leads
        elif self._form.every_round or not self._settled:
            party, monsters = self._roll((2, shape[1]))
            if self._form.ties == "again":  # That leaves an even chance.
                monsters = self._form.die + 1 - party
            self.ranks = np.where(self._in_party, party, monsters)
            self._settled = True
        elif round_ == fight.round + 1:  # A place that the GM set lasts for its own round.
            party, monsters = (np.full(shape[1], fight.side_initiative(side), np.uint8) for side in SIDES)
            self.ranks = np.where(self._in_party, party, monsters)
        return self.ranks * ahead if free and leading else self.ranks

    def keep(self, fights: Array) -> None:
        self.ranks = self.ranks.take(fights, axis=1)

    def _roll(self, shape: tuple[int, ...]) -> Array:
        return self._rng.integers(1, self._form.die + 1, shape, np.uint16).astype(np.uint8)
