"""Keeps sheets and parties in step with a fight, whichever way it moves: forwards, undone or redone."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from bot.context import Context
from bot.store import parties, sheets
from bot.store.encounters import Encounter
from bot.store.journal import Entry
from bot.store.sheets import Sheet
from rules.encounter.erasure import NOBODY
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
    joined, left = (now.keys() - was.keys()) & found.keys(), (was.keys() - now.keys()) & found.keys()
    if joined or left or before.gm_ids != after.gm_ids:
        _sync_party(
            ctx, encounter, before, joined, [found[id_] for id_ in left], isinstance(entry.events[0], Rewound)
        )


def _sync_party(
    ctx: Context,
    encounter: Encounter,
    before: Fight,
    joined: Collection[int],
    left: list[Sheet],
    rewinds: bool,
) -> None:
    """To join a GM's fight is to join their party, and a fight's co-GM is one of the party's."""
    after = encounter.fight
    those = parties.at(ctx.tx, encounter.channel_id, encounter.home_id)
    led = [party for party in those if {*party.gm_ids} & {*(before.gm_ids or after.gm_ids)}]
    # One whom the GM takes out of the fight is still in the party.
    for sheet in (sheet for sheet in left if sheet.owner_id == ctx.user_id and not sheet.retainer_of):
        parties.leave(ctx.tx, led, sheet.id, encounter.id if rewinds else None)
    if led and before.gm_ids and before.gm_ids != after.gm_ids and ctx.user_id != NOBODY:
        kept = (gm_id for gm_id in led[0].gm_ids if gm_id in after.gm_ids or gm_id not in before.gm_ids)
        parties.save(ctx.tx, replace(led[0], gm_ids=tuple(dict.fromkeys((*kept, *after.gm_ids)))))
    newcomers = joined if before.gm_ids else _characters(after).keys()
    if after.gm_ids and (
        newcomers := [id_ for id_ in newcomers if all(id_ not in p.member_ids for p in led)]
    ):
        party = led[0] if led else parties.found(ctx, encounter.home_id, after.gm_ids)
        for id_ in sheets.by_ids(ctx.tx, newcomers):
            parties.join(ctx.tx, party, id_, encounter.id)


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
