"""Undo and redo."""

from msgspec.structs import replace

from bot.context import Context
from bot.features.fight.actions.access import check_has_a_gm, newest_encounter
from bot.features.fight.actions.moves import UNDO_DEPTH, Played, new_entry, pushed, record
from bot.store import encounters, journal
from bot.store.journal import Entry
from rules.encounter.events import Ended, Rewound, RoundBegan, actor_of
from rules.encounter.history import FIGHT, apply_changes, has_moved_on, reversal
from rules.encounter.play import Result
from rules.encounter.roster import check_names
from rules.encounter.state import Combatant, Fight
from rules.encounter.stats import UnreadStats
from rules.errors import Refusal
from rules.games.registry import GAMES


def rewind(ctx: Context, redo: bool = False) -> Played:
    encounter = newest_encounter(ctx)
    check_has_a_gm(encounter.fight)
    is_gm = ctx.user_id in encounter.fight.gm_ids
    source, destination = (encounter.redo, encounter.undo) if redo else (encounter.undo, encounter.redo)
    # Players and public buttons pass over secret moves, as if they had never been made.
    marks = [mark for mark in source if not mark.secret or (is_gm and ctx.stamp is None)]
    if not marks:
        raise Refusal(
            "There is nothing to redo."
            if redo
            else f"There is nothing to undo. Undo goes {UNDO_DEPTH} actions deep."
        )
    recalled = journal.entry(ctx.tx, encounter.id, marks[-1].number)
    if not is_gm and not _is_wholly_theirs(recalled, encounter.fight, ctx.user_id):
        raise Refusal(
            f"Players can {'redo' if redo else 'undo'} only their own action, while it is the latest."
        )
    hides_or_reveals = any(change.field == "hidden" for change in recalled.changes)
    if hides_or_reveals and any(mark.secret and mark.number > recalled.number for mark in encounter.undo):
        raise Refusal(
            "Hidden changes have come since, and this would show them. /encounter undo takes them back."
        )
    game = GAMES[encounter.fight.system]
    touched = {change.subject for change in recalled.changes} - {FIGHT} - encounter.fight.combatants.keys()
    absent = encounters.absent_by_id(ctx.tx, encounter.id, touched)
    changes = recalled.changes if redo else reversal(recalled.changes)
    for combatant in (absent | dict(encounter.fight.combatants)).values():
        if combatant.hidden and has_moved_on(combatant, changes):
            raise _overtaken(combatant)
    after, cast = apply_changes(game, encounter.fight, absent, changes)
    check_names(after)
    for combatant in after.combatants.values():
        is_read = not isinstance(combatant.stats, UnreadStats)
        if is_read and combatant.weapon and combatant.weapon >= len(combatant.stats.choices):
            raise _overtaken(combatant)
    entry = new_entry(encounter, ctx, Result(after, (Rewound(recalled.number, redo),), changes), cast)
    source, destination = tuple(mark for mark in source if mark != marks[-1]), pushed(destination, marks[-1])
    encounter = replace(encounter, undo=destination if redo else source, redo=source if redo else destination)
    entry = replace(entry, secret=recalled.secret)
    played = record(ctx, encounter, after, cast, entry)
    if isinstance(recalled.events[0], Ended):
        cast = encounters.absent(ctx.tx, encounter.id, brief=True) | cast
    return replace(played, cast=cast, recalled=recalled)


def _overtaken(combatant: Combatant) -> Refusal:
    """Only a GM's move touches the hidden, so no player is told this."""
    return Refusal(
        f"That also touched {combatant.name}, who has had a hidden change since. "
        "/encounter undo takes back hidden changes too, the latest first."
    )


def _is_wholly_theirs(entry: Entry, fight: Fight, user_id: int) -> bool:
    """Once self-running play has followed it, a player's action is no longer the latest."""
    theirs = {None, *(c.id for c in fight.combatants.values() if c.owner_id == user_id)}
    return entry.user_id == user_id and not any(
        isinstance(event, RoundBegan) or actor_of(event) not in theirs for event in entry.events
    )
