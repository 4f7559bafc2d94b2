"""The buttons that a fight needs now, or still needs once it has ended."""

from collections.abc import Collection, Iterable
from typing import Literal

from bot.store.encounters import Encounter
from bot.transport.reply import Button, Row, in_lots, route
from bot.transport.text import shortened
from rules.encounter.game import Care, aftercare
from rules.encounter.morale import morale_due
from rules.encounter.repertoire import repertoire
from rules.encounter.state import Combatant
from rules.games.registry import GAMES
from rules.house import QUEUE_ATTACKS

FIT_ACROSS_A_PHONE = 4
BETWEEN_FIGHTS = 0  # In a route, in place of a fight's id.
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
        on = [Button("Go on", route("delve_card", fight.delve_of), "primary")] * bool(fight.delve_of)
        return [row for row in (_aftermath(encounter), on + undo) if row]
    awaited = fight.awaited()
    players = []
    if awaited or (QUEUE_ATTACKS.of(fight.rules) and fight.round):
        players.append(Button("Attack", route("attack", id_, turn), "danger"))
    # A monster's powers are under More, since this button would say that it has some.
    if any(combatant.side == "party" and _can_cast(combatant) for combatant in awaited):
        players.append(Button("Cast", route("cast", id_, turn), "primary"))
    if awaited:
        players += [Button("More", route("more", id_, turn)), Button("Pass", route("pass", id_, turn))]
    join = Button("Join", route("join", id_), "secondary" if fight.round else "success")
    gm = []
    if fight.awaits_ruling:
        gm.append(Button("Resolve", route("resolve", id_), "primary"))
    if morale_due(fight):
        gm.append(Button("Morale", route("morale", id_, encounter.step), "primary"))
    if any(combatant.player_id is None for combatant in awaited):
        gm.append(Button("Auto", route("auto", id_, turn), "primary"))
    if not fight.round and fight.party_waits:
        gm.append(Button("Bring the party", route("bring", id_), "success"))
    if not (fight.round or fight.delve_of) and fight.standing("party") and fight.standing("monsters"):
        gm.append(Button("Surprise", route("surprise", id_, encounter.step)))
    decided = fight.is_decided
    if decided:
        gm.append(Button("End", route("end", id_, encounter.step), "primary"))
    gm.append(Button("Next", route("next", id_, turn), "secondary" if awaited or decided else "primary"))
    gm += undo
    (players if len(players) < FIT_ACROSS_A_PHONE else gm).append(join)
    if len(players + gm) <= FIT_ACROSS_A_PHONE:
        return [players + gm]
    return [players, *in_lots(gm, FIT_ACROSS_A_PHONE)]


def _can_cast(creature: Combatant) -> bool:
    return any(
        each.is_ready and not each.power.blow for each in repertoire(creature, GAMES[creature.system].powers)
    )


def advance_buttons(ready: Iterable[tuple[int, str, str]]) -> list[Row]:
    """For each sheet's id, name and game, a button that offers its level or its skill points."""
    buttons = [
        Button(f"{careers.advancing}: {shortened(name, 20)}", route("advances", id_), "success")
        for id_, name, system in ready
        if (careers := GAMES[system].careers)
    ]
    return list(in_lots(buttons[: 2 * FIT_ACROSS_A_PHONE], FIT_ACROSS_A_PHONE))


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
    needs = {care for character in characters for care in aftercare(game, character)}
    can_cast = any(can_help(character) for character in characters)
    return care_buttons(encounter.id, needs) + [Button("Cast", route("cast", BETWEEN_FIGHTS, ""))] * can_cast


def can_help(creature: Combatant) -> bool:
    known = repertoire(creature, GAMES[creature.system].powers)
    return creature.able and any(each.is_ready and not each.power.is_hostile for each in known)
