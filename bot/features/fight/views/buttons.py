"""The buttons that a fight needs now, or still needs once it has ended."""

from collections.abc import Collection
from typing import Literal

from bot.store.encounters import Encounter
from bot.transport.reply import Button, Row, route
from rules.encounter.game import Care, aftercare
from rules.games.registry import GAMES
from rules.house import QUEUE_ATTACKS

FIT_ACROSS_A_PHONE = 4
_CARE_BUTTONS: dict[Care, tuple[str, Literal["success", "primary", "danger"]]] = {
    "tend": ("Tend", "success"),
    "patch": ("Patch", "primary"),
    "leave": ("Left behind", "danger"),
}


def fight_buttons(encounter: Encounter) -> list[Row]:
    """The players' row, then the GM's."""
    fight, id_ = encounter.fight, encounter.id
    turn = fight.turn
    can_undo = any(not mark.secret for mark in reversed(encounter.undo))
    undo = [Button("Undo", route("undo", id_, encounter.step))] if can_undo else []
    if fight.ended:
        return [row for row in (_aftermath(encounter), undo) if row]
    awaited = fight.awaited()
    players = []
    if awaited or (QUEUE_ATTACKS.of(fight.rules) and fight.round):
        players.append(Button("Attack", route("attack", id_, turn), "danger"))
    if awaited:
        players.append(Button("Pass", route("pass", id_, turn)))
    players.append(Button("Join", route("join", id_), "secondary" if fight.round else "success"))
    gm = []
    if any(combatant.owner_id is None for combatant in awaited):
        gm.append(Button("Auto", route("auto", id_, turn), "primary"))
    decided = fight.is_decided
    if decided:
        gm.append(Button("End", route("end", id_, encounter.step), "primary"))
    gm.append(Button("Next", route("next", id_, turn), "secondary" if awaited or decided else "primary"))
    gm += undo
    return [players + gm] if len(players + gm) <= FIT_ACROSS_A_PHONE else [players, gm]


def care_buttons(encounter_id: int, needs: Collection[Care]) -> list[Button]:
    return [
        Button(label, route("care", encounter_id, care), style)
        for care, (label, style) in _CARE_BUTTONS.items()
        if care in needs
    ]


def _aftermath(encounter: Encounter) -> list[Button]:
    """As the fight ends. Only characters have a life after it."""
    game = GAMES[encounter.fight.system]
    characters = [c for c in encounter.fight.combatants.values() if c.character_id is not None]
    return care_buttons(
        encounter.id, {care for character in characters for care in aftercare(game, character)}
    )
