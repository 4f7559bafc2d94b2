"""Seeing and deleting one's own data."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from bot.actions.call import Call
from bot.actions.moves import make_move
from bot.store import encounters, journal, personal
from bot.store.transaction import Tx
from rules.encounter import roster
from rules.encounter.erasure import NOBODY, Eraser
from rules.games import GAMES


def export(tx: Tx, call: Call) -> dict[str, list[dict[str, Any]]]:
    return personal.rows_of(tx, call.user_id)


def delete_rows(tx: Tx, call: Call) -> None:
    """First, so that none of their characters can join a fight while the fights are being gone through."""
    personal.delete_rows(tx, call.user_id)


def fights_to_erase(tx: Tx, call: Call) -> list[tuple[int, int]]:
    return [(row.id, row.guild_id) for row in personal.fights_of(tx, call.user_id)]


def erase_from_fight(tx: Tx, call: Call, encounter_id: int) -> None:
    """Their characters leave it, and it goes on for everyone else."""
    encounter = encounters.by_id(tx, encounter_id)
    if encounter is None:
        return
    fight = encounter.fight
    leaving = [c for c in fight.combatants.values() if c.owner_id == call.user_id and c.character_id]
    if leaving and not fight.ended:
        encounter = make_move(tx, call, encounter, partial(roster.remove, combatants=leaving)).encounter
    entries = list(journal.entries(tx, encounter.id))
    cast = [*encounters.absent(tx, encounter.id).values(), *encounter.fight.combatants.values()]
    their_events = (event for entry in entries if entry.user_id == call.user_id for event in entry.events)
    eraser = Eraser(call.user_id, GAMES[fight.system], cast, their_events)
    erased = []
    for entry in entries:
        by_them = entry.user_id == call.user_id
        events = tuple(eraser.event(event, by_them) for event in entry.events)
        user_id = NOBODY if by_them else entry.user_id
        erased.append(replace(entry, user_id=user_id, events=events, changes=eraser.changes(entry.changes)))
    personal.rewrite_journal(tx, encounter.id, erased)
    encounter = replace(
        encounter, fight=eraser.fight(encounter.fight), undo=(), redo=(), step=encounter.step + 1
    )
    encounters.save(tx, encounter, map(eraser.combatant, cast))
