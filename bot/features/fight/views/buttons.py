"""The buttons that a fight needs now, or still needs once it has ended."""

from collections.abc import Collection, Iterable, Sequence
from typing import Literal

from bot.store.encounters import Encounter
from bot.transport.reply import BUTTONS_IN_A_ROW, OPTIONS_IN_A_MENU, Button, Menu, Option, Row, in_lots, route
from bot.transport.text import shortened, shortened_apart
from rules.encounter.game import Care, aftercare
from rules.encounter.morale import morale_due
from rules.encounter.repertoire import repertoire
from rules.encounter.state import Combatant
from rules.encounter.tactics import nearness
from rules.games.registry import GAMES
from rules.house import QUEUE_ATTACKS

FIT_ACROSS_A_PHONE = 4
FOES_ACROSS_A_PHONE, FOE_ROWS = 3, 2
BETWEEN_FIGHTS = 0  # In a route, in place of a fight's id.
CAST_BETWEEN_FIGHTS = Button("Cast", route("cast", BETWEEN_FIGHTS, ""))
_CARE_BUTTONS: dict[Care, tuple[str, Literal["success", "primary", "danger"]]] = {
    "tend": ("Tend", "success"),
    "patch": ("Patch", "primary"),
    "leave": ("Left behind", "danger"),
}


def fight_buttons(encounter: Encounter) -> list[Row]:
    """The foes, then the rest of a turn, then the GM's."""
    fight, id_, step = encounter.fight, encounter.id, encounter.step
    turn = fight.turn
    can_undo = any(not mark.secret for mark in reversed(encounter.undo))
    undo = [Button("Undo", route("undo", id_, step))] if can_undo else []
    details = Button("Details", route("details", id_))
    if fight.is_solo:
        return _solo_buttons(encounter, details)
    if fight.ended:
        on = [Button("Go on", route("delve_card", fight.delve_of), "primary")] * bool(fight.delve_of)
        return [row for row in (_aftermath(encounter), on + undo) if row]
    if not fight.round:
        buttons = [join_button(encounter)]
        buttons += [Button("Bring the party", route("bring", id_), "success")] * fight.party_waits
        if not fight.delve_of and fight.standing("party") and fight.standing("monsters"):
            buttons.append(Button("Surprise", route("surprise", id_, step)))
        return list(
            in_lots(
                [*buttons, Button("Next", route("next", id_, turn), "primary"), *undo], FIT_ACROSS_A_PHONE
            )
        )
    awaited, gm = fight.awaited(), []
    players = [*_turn_buttons(encounter, awaited), details]
    if fight.awaits_ruling:
        gm.append(Button("Resolve", route("resolve", id_), "primary"))
    if morale_due(fight):
        gm.append(Button("Morale", route("morale", id_, step), "primary"))
    if any(combatant.player_id is None for combatant in awaited):
        gm.append(Button("Auto", route("auto", id_, turn), "primary"))
    decided = fight.is_decided and fight.has_both_sides
    gm.append(Button("Next", route("next", id_, turn), "secondary" if awaited or decided else "primary"))
    gm += [*undo, Button("End", route("end", id_, step), "primary" if decided else "secondary")]
    rows = (
        [players + gm]
        if len(players + gm) <= FIT_ACROSS_A_PHONE
        else [players, *in_lots(gm, FIT_ACROSS_A_PHONE)]
    )
    if awaited and not any(combatant.stats.can_attack for combatant in awaited):
        return [[Button("Done", route("pass", id_, turn), "primary"), *deal_buttons(id_, turn)], *rows]
    return [*_foe_rows(encounter, awaited), *rows]


def _solo_buttons(encounter: Encounter, details: Button) -> list[Row]:
    fight, id_ = encounter.fight, encounter.id
    if fight.ended:
        return [[Button("Go on", route("solo_after", fight.delve_of, id_), "primary"), details]]
    awaited = fight.awaited()
    party = [
        Button("Auto", route("solo_auto", id_, encounter.step)),
        Button("Flee", route("solo_flee", id_, fight.turn)),
    ]
    rows = in_lots([*_turn_buttons(encounter, awaited), *party, details], FIT_ACROSS_A_PHONE - 1)
    return [*_foe_rows(encounter, awaited), *rows]


def _turn_buttons(encounter: Encounter, awaited: Sequence[Combatant]) -> list[Button]:
    stamp = encounter.id, encounter.fight.turn
    # A monster's powers are under More, since Cast would say that it has some.
    can_cast = any(combatant.side == "party" and _can_cast(combatant) for combatant in awaited)
    can_attack = any(combatant.stats.can_attack for combatant in awaited)
    return [
        *[Button("Cast", route("cast", *stamp), "primary")] * can_cast,
        *[Button("More", route("more", *stamp))] * bool(awaited),
        *[Button("Pass", route("pass", *stamp))] * can_attack,
    ]


def deal_buttons(encounter_id: int, turn: str) -> list[Button]:
    return [
        Button("Damage", route("deal", encounter_id, turn, "damage"), "danger"),
        Button("Heal", route("deal", encounter_id, turn, "heal"), "success"),
    ]


def join_button(encounter: Encounter) -> Button:
    return Button("Join", route("join", encounter.id), "secondary" if encounter.fight.round else "success")


def _foe_rows(encounter: Encounter, awaited: Sequence[Combatant]) -> list[Row]:
    """The foes of the players who are up, or else of the monsters that are up and of any who may queue."""
    fight = encounter.fight.visible()
    actors = [combatant for combatant in awaited if combatant.player_id is not None]
    if not actors and QUEUE_ATTACKS.of(fight.rules):
        actors = [*(c for c in fight.combatants.values() if c.player_id is not None and c.able), *awaited]
    by_side = {actor.fights_for: actor for actor in actors or awaited}
    foes = sorted({foe.id: foe for a in by_side.values() for foe in fight.foes_of(a)}.values(), key=nearness)
    foes.sort(key=lambda foe: foe.side == "party")
    if len(foes) > FOE_ROWS * OPTIONS_IN_A_MENU:
        return [[Button("Attack", route("attack", encounter.id, fight.turn), "danger")]]
    action = route("foe", encounter.id, fight.turn, encounter.step)
    numbers = {id_: number for number, id_ in enumerate(encounter.seen, 1)}
    if len(foes) > FOE_ROWS * BUTTONS_IN_A_ROW:
        lots = in_lots([Option(foe.name, str(numbers[foe.id])) for foe in foes], OPTIONS_IN_A_MENU)
        return [
            Menu(f"Attack {lot[0].label} to {lot[-1].label}", route(action, n), lot)
            for n, lot in enumerate(lots)
        ]
    names = shortened_apart(tuple([foe.name for foe in foes]), 20)
    buttons = [
        Button(
            name, route(action, "", numbers[foe.id]), "danger" if foe.side == foes[0].side else "secondary"
        )
        for foe, name in zip(foes, names, strict=True)
    ]
    return list(in_lots(buttons, max(FOES_ACROSS_A_PHONE, -(-len(buttons) // FOE_ROWS))))


def _can_cast(creature: Combatant) -> bool:
    return any(each.can_be_cast for each in repertoire(creature, GAMES[creature.system].powers))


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
    return care_buttons(encounter.id, needs) + [CAST_BETWEEN_FIGHTS] * can_cast


def can_help(creature: Combatant) -> bool:
    known = repertoire(creature, GAMES[creature.system].powers)
    return creature.able and any(each.is_ready and not each.power.is_hostile for each in known)
