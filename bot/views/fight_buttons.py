"""The buttons that a fight needs now."""

from bot.store.encounters import Encounter
from bot.views.aftermath import aftermath
from bot.views.reply import Button, Row, route

FIT_ACROSS_A_PHONE = 4


def fight_buttons(encounter: Encounter) -> list[Row]:
    """The players' row, then the GM's."""
    fight, id_ = encounter.fight, encounter.id
    turn = fight.turn
    can_undo = any(not mark.secret for mark in reversed(encounter.undo))
    undo = [Button("Undo", route("undo", id_, encounter.step))] if can_undo else []
    if fight.ended:
        return [row for row in (aftermath(encounter), undo) if row]
    awaited = fight.awaited()
    players = []
    if awaited or (fight.rules.queue_attacks and fight.round):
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
