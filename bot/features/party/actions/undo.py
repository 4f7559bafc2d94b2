"""Undo and redo of the moves made between fights, which come before those of the fight that they follow."""

from collections.abc import Sequence

from msgspec import convert, to_builtins
from msgspec.structs import replace

from bot.context import Context
from bot.features.fight.actions.moves import UNDO_DEPTH, Played
from bot.features.fight.actions.undo import rewind
from bot.features.party.actions.moves import (
    SHEET_FIELDS,
    THE_PARTY,
    Applied,
    last_fight_move,
    save_sheets,
    with_needs,
)
from bot.features.party.actions.targets import Reach, reach_of
from bot.store import encounters, parties, party_journal, sheets
from bot.store.parties import Party
from bot.store.party_journal import PartyEntry
from bot.store.payloads import Payload
from bot.store.sheets import Sheet
from rules.encounter.events import Struck
from rules.encounter.history import Change, are_alike, reversal, with_changes
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.party.state import PartyState


def rewind_latest(ctx: Context, redo: bool = False) -> Applied | Played:
    """Takes the latest move between fights that is the caller's to take, or else the fight's own."""
    encounter = encounters.newest(ctx.tx, ctx.channel_id)
    if not encounter or encounter.fight.ended:
        reach = reach_of(ctx)
        for entry in party_journal.to_rewind(ctx, last_fight_move(encounter), redo, UNDO_DEPTH):
            if entry.user_id == ctx.user_id or _is_theirs(ctx, reach, entry):
                return rewind_entry(ctx, entry.id, redo)
    return rewind(ctx, redo)


def rewind_entry(ctx: Context, id_: int, redo: bool = False) -> Applied:
    if not (entry := party_journal.entry(ctx.tx, ctx.guild_id, id_)):
        raise Refusal(Payload.if_gone)
    reach, verb = reach_of(ctx), "redone" if redo else "undone"
    if entry.is_undone and not redo:
        raise Refusal("That has been undone already.")
    if entry.cause == party_journal.ADVANCE and not _is_theirs(ctx, reach, replace(entry, user_id=0)):
        raise Refusal("Only the party's GM can take back a level or a skill.")
    if not _is_theirs(ctx, reach, entry):
        raise Refusal(
            "That changed a character who has left the party, so it stands."
            if entry.user_id == ctx.user_id
            else "Only the party's GM can undo that, or the player who did it."
        )
    by_subject: dict[int, list[Change]] = {}
    for change in entry.changes if redo else reversal(entry.changes):
        by_subject.setdefault(change.subject, []).append(change)
    party = next((each for each in reach.parties if each.id == entry.party_id), None)
    if party and THE_PARTY in by_subject:
        parties.save(ctx.tx, party := _rewound_party(party, by_subject.pop(THE_PARTY), verb))
    before = sheets.by_ids(ctx.tx, by_subject)
    if not redo and any(change.field == "sheet_xp" for change in entry.changes):
        for spender in party_journal.advanced_since(ctx.tx, ctx.guild_id, id_) & before.keys():
            raise Refusal(f"{before[spender].name} has spent that XP. /encounter undo takes that back first.")
    after = {id_: _rewound_sheet(before[id_], theirs, entry, verb) for id_, theirs in by_subject.items()}
    party_journal.mark(ctx.tx, id_, None if redo else ctx.id)
    touched = [s.creature for s in after.values() if s.creature != before[s.id].creature]
    told = [Struck(each.id, (), "", each.health, each.state) for each in touched]
    saved = save_sheets(ctx.tx, list(before.values()), after)
    if party:
        saved = {sheet.id: sheet for sheet in parties.members(ctx.tx, party)} | saved
    return with_needs(
        ctx.tx, reach, Applied(f"{verb.title()}: {entry.cause}", told, saved, party, reach.rules)
    )


def _rewound_party(party: Party, changes: Sequence[Change], verb: str) -> Party:
    stored = to_builtins(party.state)
    if not all(are_alike(stored[change.field], change.old) for change in changes):
        raise Refusal(
            f"The party has moved on since, so that can no longer be {verb}. Undo the later moves first."
        )
    return replace(
        party, state=convert(stored | {change.field: change.new for change in changes}, PartyState)
    )


def _rewound_sheet(sheet: Sheet, changes: Sequence[Change], entry: PartyEntry, verb: str) -> Sheet:
    game, creature = GAMES[sheet.system], sheet.creature
    own = {SHEET_FIELDS[change.field]: change for change in changes if change.field in SHEET_FIELDS}
    theirs = [change for change in changes if change.field not in SHEET_FIELDS]
    blows = [event for event in entry.events if isinstance(event, Struck) and event.whom == sheet.id]
    as_left = replace(creature, health=blows[-1].health, state=blows[-1].state) if blows else creature
    is_as_left = not theirs or (
        not sheet.encounter_id and creature == with_changes(game, as_left, reversal(theirs))
    )
    if not is_as_left or any(getattr(sheet, field) != change.old for field, change in own.items()):
        raise Refusal(f"{sheet.name}'s sheet has changed since, so that can no longer be {verb}.")
    return replace(sheet, creature=with_changes(game, creature, theirs), **{f: c.new for f, c in own.items()})


def _is_theirs(ctx: Context, reach: Reach, entry: PartyEntry) -> bool:
    """Says whether the caller is GM of all that it changed, or made it and can still reach that."""
    made_it = entry.user_id == ctx.user_id
    reached = {target.creature.character_id for target in reach.targets.values() if target.led or made_it}
    if any(
        party.id == entry.party_id and (made_it or ctx.user_id in party.gm_ids) for party in reach.parties
    ):
        reached.add(THE_PARTY)
    return all(change.subject in reached for change in entry.changes)
