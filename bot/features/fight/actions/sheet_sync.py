"""Keeps sheets and parties in step with a fight, whichever way it moves: forwards, undone or redone."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.context import Context
from bot.store import parties, sheets
from bot.store.encounters import Encounter
from bot.store.journal import Entry
from bot.store.sheets import Sheet
from rules.encounter.events import Rewound
from rules.encounter.history import PRESENT, reversal, with_changes
from rules.encounter.state import Combatant, Fight
from rules.encounter.stats import UnreadStats
from rules.errors import Refusal
from rules.games.registry import GAMES


def sync_sheets(
    ctx: Context, encounter: Encounter, before: Fight, cast: Mapping[int, Combatant], entry: Entry
) -> None:
    if not any(change.field in (PRESENT, "ended", "gm_ids") for change in entry.changes):
        return
    after = encounter.fight
    was, now = _characters(before), _characters(after)
    held_before, held_now = ({} if before.ended else was), ({} if after.ended else now)
    found = sheets.by_ids(ctx.tx, was.keys() | now.keys())
    for id_ in held_before.keys() - held_now.keys():
        if sheet := found.get(id_):
            combatant = cast[was[id_].id]
            released = replace(sheet, creature=carried_home(sheet, combatant), encounter_id=None)
            sheets.save(ctx.tx, replace(released, xp=sheet.xp + combatant.earned), by_fight=encounter.id)
    for id_ in held_now.keys() - held_before.keys():
        if isinstance(entry.events[0], Rewound):
            _check_unchanged(found.get(id_), _as_it_left(now[id_], entry), encounter.id)
        taken_back = was[id_].earned if id_ in was else 0
        sheets.save(ctx.tx, replace(found[id_], encounter_id=encounter.id, xp=found[id_].xp - taken_back))
    old_pairs = {(gm_id, id_) for gm_id in before.gm_ids for id_ in was if id_ in found}
    new_pairs = {(gm_id, id_) for gm_id in after.gm_ids for id_ in now if id_ in found}
    for gm_id, id_ in old_pairs - new_pairs:
        # One whom the GM takes out of the fight is still in the party.
        if gm_id not in after.gm_ids or found[id_].owner_id == ctx.user_id:
            parties.leave(ctx.tx, encounter.channel_id, id_, gm_id)
    for gm_id, id_ in new_pairs - old_pairs:
        parties.join(ctx.tx, encounter.channel_id, gm_id, id_)


def _as_it_left(combatant: Combatant, entry: Entry) -> Combatant:
    """The same entry that brings a character back may go on to hurt it."""
    theirs = [change for change in reversal(entry.changes) if change.subject == combatant.id]
    return with_changes(GAMES[combatant.system], combatant, theirs)


def _characters(fight: Fight) -> dict[int, Combatant]:
    return {c.character_id: c for c in fight.combatants.values() if c.character_id is not None}


def carried_home(sheet: Sheet, combatant: Combatant) -> Combatant:
    """Health, uses and lingering effects go back to the sheet. All else was for that fight only."""
    creature = sheet.creature
    is_unread = isinstance(creature.stats, UnreadStats)
    return replace(
        creature,
        health=(combatant if is_unread else GAMES[sheet.system].restat(combatant, creature.stats)).health,
        spent=combatant.spent,
        effects=tuple(effect for effect in combatant.effects if effect.lingers),
        state=combatant.state if combatant.felled else "standing",
        weapon=combatant.weapon if combatant.stats.line == creature.stats.line else 0,
    )


def _check_unchanged(sheet: Sheet | None, combatant: Combatant, encounter_id: int) -> None:
    if sheet is None:
        raise Refusal(f"That would bring back {combatant.name}, whose sheet has been deleted.")
    if sheet.encounter_id is not None:
        raise Refusal(f"That would bring back {combatant.name}, who is now in another fight.")
    if sheet.unchanged_since != encounter_id or carried_home(sheet, combatant) != sheet.creature:
        raise Refusal(
            f"That would bring back {combatant.name}, whose sheet has changed since. They can join anew."
        )
