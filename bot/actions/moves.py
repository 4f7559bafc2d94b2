"""Makes a move in a fight and stores it: the state, the journal entry and the sheets, together."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from bot.actions.access import public_sight
from bot.actions.call import Call, dice_for
from bot.actions.sheet_sync import sync_sheets
from bot.store import encounters, journal
from bot.store.encounters import Encounter, Mark
from bot.store.journal import Entry
from bot.store.transaction import Tx
from rules.dice.source import Dice
from rules.encounter.history import FIGHT, PRESENT
from rules.encounter.play import Move, Result, play
from rules.encounter.state import Combatant, Fight
from rules.games import GAMES

UNDO_DEPTH = 50


class Played(Struct, frozen=True):
    before: Fight | None  # Unknown for a move that is told late.
    encounter: Encounter
    entry: Entry
    cast: Mapping[int, Combatant]  # Everyone that the entry may speak of, present or not.
    recalled: Entry | None = None  # The entry that was undone or redone.


def fight_dice(encounter: Encounter, call: Call, rolled: str | None) -> Dice:
    fight = encounter.fight
    return dice_for(call, rolled, call.user_id in fight.gm_ids or fight.rules.players_type_faces)


def make_move(
    tx: Tx, call: Call, encounter: Encounter, move: Move, dice: Dice | None = None, undoable: bool = True
) -> Played:
    before = encounter.fight
    result = play(before, GAMES[before.system], move, dice or call.dice, call.dice)
    cast = {**before.combatants, **result.fight.combatants}
    entry = new_entry(encounter, call, result, cast)
    if undoable:
        # A secret move must not take away a redo that players can see.
        redo = tuple(mark for mark in encounter.redo if entry.secret and not mark.secret)
        encounter = replace(
            encounter, undo=pushed(encounter.undo, Mark(entry.number, entry.secret)), redo=redo
        )
    return record(tx, call, encounter, result.fight, cast, entry)


def pushed(marks: tuple[Mark, ...], mark: Mark) -> tuple[Mark, ...]:
    """Hidden moves have a depth of their own, so that they never push out a player's."""
    alike = [index for index, other in enumerate(marks) if other.secret == mark.secret]
    if len(alike) < UNDO_DEPTH:
        return (*marks, mark)
    older = marks[: alike[0]] if mark.secret else ()
    return (*older, *marks[alike[0] + 1 :], mark)


def new_entry(encounter: Encounter, call: Call, result: Result, cast: Mapping[int, Combatant]) -> Entry:
    before = encounter.fight
    hidden_ids = tuple(
        id_
        for id_, combatant in cast.items()
        if combatant.hidden and before.combatants.get(id_, combatant).hidden
    )
    secret = False
    if hidden_ids:
        public = public_sight(result.fight)
        secret = not public.events(result.events, hidden_ids) and public.fight == before.visible()
    return Entry(encounter.version + 1, call.user_id, secret, hidden_ids, result.events, result.changes)


def record(
    tx: Tx, call: Call, encounter: Encounter, after: Fight, cast: Mapping[int, Combatant], entry: Entry
) -> Played:
    before = encounter.fight
    encounter = replace(
        encounter,
        fight=after,
        version=entry.number,
        step=encounter.step + (not entry.secret),
        next_id=max(encounter.next_id, max(cast, default=0) + 1),
    )
    if shown := {c.subject for c in entry.changes if c.field in (PRESENT, "hidden")} - set(encounter.seen):
        encounter = replace(
            encounter, seen=(*encounter.seen, *(i for i in sorted(shown) if not cast[i].hidden))
        )
    if call.channel_id != encounter.channel_id and not after.ended:  # The reply will not be seen there.
        encounter = replace(encounter, untold=(*encounter.untold, entry.number))
    sync_sheets(tx, call, encounter, before, cast, entry)
    changed = {change.subject for change in entry.changes} - {FIGHT}
    encounters.save(tx, encounter, [cast[id_] for id_ in changed])
    journal.append(tx, encounter.id, entry)
    return Played(before, encounter, entry, cast)
