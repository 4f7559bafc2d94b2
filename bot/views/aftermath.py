"""The buttons that are still needed after a fight."""

from collections.abc import Collection
from typing import Literal

from bot.store.encounters import Encounter
from bot.views.reply import Button, route
from rules.encounter.game import Care
from rules.games import GAMES

CARE_BUTTONS: dict[Care, tuple[str, Literal["success", "primary", "danger"]]] = {
    "tend": ("Tend", "success"),
    "patch": ("Patch", "primary"),
    "leave": ("Left behind", "danger"),
}


def aftermath(encounter: Encounter) -> list[Button]:
    """As the fight ends. Only characters have a life after it."""
    game = GAMES[encounter.fight.system]
    characters = [c for c in encounter.fight.combatants.values() if c.character_id is not None]
    return care_buttons(
        encounter.id, {care for character in characters for care in game.aftercare(character)}
    )


def care_buttons(encounter_id: int, needs: Collection[Care]) -> list[Button]:
    return [
        Button(label, route("care", encounter_id, care), style)
        for care, (label, style) in CARE_BUTTONS.items()
        if care in needs
    ]
