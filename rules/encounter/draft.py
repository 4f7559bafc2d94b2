"""A fight while one move is being worked out."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from rules.dice.source import CountedDice, Dice
from rules.encounter.events import Event
from rules.encounter.game import Game
from rules.encounter.state import Combatant, Fight


class Draft:
    """A private copy for a move to change, so that a refused move leaves the fight as it was."""

    def __init__(
        self, fight: Fight, games: Mapping[str, Game], dice: Dice, live_dice: CountedDice | None = None
    ) -> None:
        self.combatants = dict(fight.combatants)
        self.fight = replace(fight, combatants=self.combatants)
        self.games, self.game = games, games[fight.system]
        self.dice = dice
        self.live_dice = live_dice or CountedDice(dice)  # For what no table rolls, such as a choice of foe.
        self.events: list[Event] = []
        self.newcomers: dict[int, Combatant] = {}  # As they arrived, before the move went on.

    def set(self, **fields: Any) -> None:
        self.fight = replace(self.fight, **fields)

    def update(self, combatant_id: int, **fields: Any) -> Combatant:
        self.combatants[combatant_id] = combatant = replace(self.combatants[combatant_id], **fields)
        return combatant
