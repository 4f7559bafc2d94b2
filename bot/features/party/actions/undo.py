"""Undo and redo of the moves made between fights, which come before those of the fight that they follow."""

from msgspec.structs import replace

from bot.context import Context
from bot.features.fight.actions.moves import UNDO_DEPTH, Played
from bot.features.fight.actions.undo import rewind
from bot.features.party.actions.moves import Applied, last_fight_move, write_sheets
from bot.features.party.actions.targets import Reach, reach_of
from bot.store import encounters, party_journal
from bot.store.journal import Entry
from bot.store.payloads import Payload
from rules.encounter.events import PowerUsed, Struck
from rules.encounter.history import reversal, with_changes
from rules.errors import Refusal
from rules.games.registry import GAMES


def rewind_latest(ctx: Context, redo: bool = False) -> Applied | Played:
    """Takes the latest move between fights that is the caller's to take, or else the fight's own."""
    encounter = encounters.newest(ctx.tx, ctx.channel_id)
    if not encounter or encounter.fight.ended:
        reach = reach_of(ctx)
        for entry in party_journal.to_rewind(ctx, last_fight_move(encounter), redo, UNDO_DEPTH):
            if entry.user_id == ctx.user_id or _is_theirs(ctx, reach, entry):
                return rewind_entry(ctx, entry.number, redo)
    return rewind(ctx, redo)


def rewind_entry(ctx: Context, id_: int, redo: bool = False) -> Applied:
    if not (found := party_journal.entry(ctx.tx, ctx.guild_id, id_)):
        raise Refusal(Payload.if_gone)
    (entry, is_undone), reach = found, reach_of(ctx)
    if is_undone and not redo:
        raise Refusal("That has been undone already.")
    if not _is_theirs(ctx, reach, entry):
        raise Refusal(
            "That changed a character who has left the party, so it stands."
            if entry.user_id == ctx.user_id
            else "Only the party's GM can undo that, or the player who did it."
        )
    changes, before, cast = entry.changes if redo else reversal(entry.changes), [], {}
    reached = {target.creature.character_id: target for target in reach.targets.values()}
    for subject in dict.fromkeys(change.subject for change in changes):
        target = reached[subject]
        game, theirs = GAMES[target.creature.system], [c for c in changes if c.subject == subject]
        blows = [event for event in entry.events if isinstance(event, Struck) and event.whom == subject]
        as_left = target.creature
        if blows:
            as_left = replace(as_left, health=blows[-1].health, state=blows[-1].state)
        expected = with_changes(game, as_left, reversal(theirs))
        if not target.sheet or target.fights_elsewhere or target.creature != expected:
            verb = "redone" if redo else "undone"
            raise Refusal(f"{target.name}'s sheet has changed since, so that can no longer be {verb}.")
        before.append(target.sheet)
        cast[subject] = with_changes(game, target.creature, theirs)
    party_journal.mark(ctx.tx, id_, None if redo else ctx.id)
    first = entry.events[0]
    cause = first.power if isinstance(first, PowerUsed) else first.cause if isinstance(first, Struck) else ""
    told = [Struck(each.id, (), "", each.health, each.state) for each in cast.values()]
    return write_sheets(
        ctx.tx, reach, before, Applied(f"{'Redone' if redo else 'Undone'}: {cause}", told, cast)
    )


def _is_theirs(ctx: Context, reach: Reach, entry: Entry) -> bool:
    """Says whether the caller is GM of all that it changed, or made it and can still reach them."""
    reached = {
        t.creature.character_id for t in reach.targets.values() if t.led or entry.user_id == ctx.user_id
    }
    return all(change.subject in reached for change in entry.changes)
