"""Makes a move in a fight and stores it: the state, the journal entry and the sheets, together."""

import time
from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.context import Context
from bot.features.fight.actions.access import public_sight
from bot.features.fight.actions.sheet_sync import sync_sheets
from bot.store import encounters, journal
from bot.store.encounters import Encounter, Mark
from bot.store.journal import Entry
from rules.dice.source import Dice
from rules.encounter.draft import Draft
from rules.encounter.events import Ended, Forgotten, Said
from rules.encounter.history import FIGHT, PRESENT
from rules.encounter.play import Move, Result, play
from rules.encounter.state import Combatant, Fight
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.house import PLAYERS_TYPE_FACES, REMINDER

UNDO_DEPTH = 50
# Twenty moves a day for a year come to 7,300, and about 4 MB.
MAX_MOVES = 50_000
MAX_LOG_SIZE = 30_000_000
MAX_CAST = 2000


class Played(Struct, frozen=True):
    before: Fight | None  # Unknown for a move that is told late.
    encounter: Encounter
    entry: Entry
    cast: Mapping[int, Combatant]  # Everyone that the entry may speak of, present or not.
    recalled: Entry | None = None  # The entry that was undone or redone.
    left_out: Sequence[str] = ()  # For the caller: why some of the party did not come.


def fight_dice(encounter: Encounter, ctx: Context, rolled: str | None) -> Dice:
    fight = encounter.fight
    return ctx.dice_for(rolled, ctx.user_id in fight.gm_ids or PLAYERS_TYPE_FACES.of(fight.rules))


def saying(words: str | None, who: int, move: Move) -> Move:
    """Puts a player's own narration before the move."""

    def with_words(draft: Draft) -> None:
        draft.events.append(Said(who, said))
        move(draft)

    return with_words if (said := " ".join((words or "").split())) else move


def make_move(
    ctx: Context,
    encounter: Encounter,
    move: Move,
    dice: Dice | None = None,
    undoable: bool = True,
    winds_up: bool = False,
) -> Played:
    """A move that `winds_up` a fight is taken for a while after its log is full."""
    before = encounter.fight
    result = play(before, GAMES, move, dice or ctx.dice, ctx.dice)
    if not result.events:
        raise Refusal("That would change nothing.")
    cast = {**before.combatants, **result.fight.combatants}
    entry = new_entry(encounter, ctx, result, cast)
    if undoable:
        # A secret move must not take away a redo that players can see.
        redo = tuple(mark for mark in encounter.redo if entry.secret and not mark.secret)
        encounter = replace(
            encounter, undo=pushed(encounter.undo, Mark(entry.number, entry.secret)), redo=redo
        )
    return record(ctx, encounter, result.fight, cast, entry, winds_up)


def pushed(marks: tuple[Mark, ...], mark: Mark) -> tuple[Mark, ...]:
    """Hidden moves have a depth of their own, so that they never push out a player's."""
    alike = [index for index, other in enumerate(marks) if other.secret == mark.secret]
    if len(alike) < UNDO_DEPTH:
        return (*marks, mark)
    older = marks[: alike[0]] if mark.secret else ()
    return (*older, *marks[alike[0] + 1 :], mark)


def new_entry(encounter: Encounter, ctx: Context, result: Result, cast: Mapping[int, Combatant]) -> Entry:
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
    return Entry(encounter.version + 1, ctx.user_id, secret, hidden_ids, result.events, result.changes)


def record(
    ctx: Context,
    encounter: Encounter,
    after: Fight,
    cast: Mapping[int, Combatant],
    entry: Entry,
    winds_up: bool = False,
) -> Played:
    before = encounter.fight
    if not isinstance(entry.events[0], Ended | Forgotten):
        _check_room(encounter, max(cast, default=0), 1.1 if winds_up else 1)
    encounter = replace(
        encounter,
        fight=after,
        version=entry.number,
        step=encounter.step + (not entry.secret),
        next_id=max(encounter.next_id, max(cast, default=0) + 1),
    )
    if not entry.secret:
        encounter = replace(encounter, remind_at=_reminder_time(encounter, before))
    if shown := {c.subject for c in entry.changes if c.field in (PRESENT, "hidden")} - set(encounter.seen):
        encounter = replace(
            encounter, seen=(*encounter.seen, *(i for i in sorted(shown) if not cast[i].hidden))
        )
    if ctx.channel_id != encounter.channel_id and not after.ended:  # The reply will not be seen there.
        encounter = replace(encounter, untold=(*encounter.untold, entry.number))
    sync_sheets(ctx, encounter, before, cast, entry)
    changed = {change.subject for change in entry.changes} - {FIGHT}
    encounter = replace(encounter, log_size=encounter.log_size + journal.append(ctx.tx, encounter.id, entry))
    encounters.save(ctx.tx, encounter, [cast[id_] for id_ in changed])
    return Played(before, encounter, entry, cast)


def _reminder_time(encounter: Encounter, before: Fight) -> int | None:
    """The wait begins anew whenever it is for someone else."""
    fight, wait = encounter.fight, REMINDER.of(encounter.fight.rules)
    if wait == "never" or fight.ended or not fight.round:
        return None
    was, now = ((REMINDER.of(f.rules), f.turn, f.awaited_players(), f.ended) for f in (before, fight))
    return encounter.remind_at if was == now else int(time.time()) + 3600 * int(wait.split()[0])


def _check_room(encounter: Encounter, last_id: int, leeway: float) -> None:
    """A full fight can always be ended, and its log read."""
    if encounter.version >= MAX_MOVES * leeway or encounter.log_size >= MAX_LOG_SIZE * leeway:
        raise Refusal(
            f"This fight's log is full: the limit is {MAX_MOVES:,} moves, or {MAX_LOG_SIZE // 10**6} MB. "
            "Its GM can /encounter end it, and start another."
        )
    if last_id > max(MAX_CAST, encounter.next_id - 1):
        raise Refusal(
            f"A fight can have {MAX_CAST:,} combatants from start to end, counting those who have left. "
            "Its GM can /encounter end it, and start another."
        )
