"""A fight's status, export and log, as the caller may see them, and the moves that it has yet to tell."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from bot.context import Context
from bot.features.fight.actions.access import Sight, live_encounter, newest_encounter, sight_of
from bot.features.fight.actions.moves import UNDO_DEPTH, Played
from bot.store import encounters, journal
from bot.store.encounters import Encounter
from bot.store.journal import Entry
from bot.store.transaction import Tx
from rules.encounter.events import Rewound
from rules.encounter.history import reversal, with_names
from rules.encounter.state import Combatant

MOVES_IN_DETAIL = 10


class Viewed(Struct, frozen=True):
    encounter: Encounter
    sight: Sight


class Log(Struct, frozen=True):
    sight: Sight
    cast: Mapping[int, Combatant]
    entries: Callable[[], Iterable[Entry]]  # Streams them from the start, each time that it is called.


def view(ctx: Context) -> Viewed:
    encounter = newest_encounter(ctx)
    return Viewed(encounter, sight_of(encounter.fight, ctx))


def status(ctx: Context) -> Viewed:
    """Also forgets which permissions were missing, so that they are tried again."""
    encounter = live_encounter(ctx)
    encounters.save_tracker(ctx.tx, encounter.id, encounter.channel_id, replace(encounter.tracker, warned=""))
    return Viewed(encounter, sight_of(encounter.fight, ctx))


def owe(tx: Tx, moved: Encounter) -> None:
    """Records that the reply to the move which left a fight so did not reach its channel."""
    if encounter := encounters.by_id(tx, moved.id):
        encounters.save(tx, replace(encounter, untold=(*encounter.untold, moved.version)), ())


def owe_a_board(tx: Tx, encounter_id: int, step: int) -> None:
    """Has the last move told again, with a board, if play still stands at `step` and none is stored."""
    if (encounter := encounters.by_id(tx, encounter_id)) and encounter.board_step != encounter.step == step:
        if last := () if encounter.untold else public_entries(tx, encounter, 1):
            encounters.save(tx, replace(encounter, untold=(last[0].number,)), ())
        encounters.save_board(tx, encounter, encounter.board_id, encounter.step)


def take_reminder(tx: Tx, encounter_id: int, now: int) -> Encounter | None:
    encounter = encounters.by_id(tx, encounter_id)
    if not encounter or encounter.remind_at is None or encounter.remind_at > now:
        return None
    encounters.save(tx, encounter := replace(encounter, remind_at=None), ())
    return encounter


def public_entries(tx: Tx, encounter: Encounter, most: int) -> list[Entry]:
    """Gives the latest that players can see, the newest last."""
    found: list[Entry] = []
    for last in range(encounter.version, 0, -most)[:UNDO_DEPTH]:
        lot = journal.entries(tx, encounter.id, range(max(last - most, 0) + 1, last + 1))
        if len(found := [entry for entry in lot if not entry.secret] + found) >= most:
            break
    return found[-most:]


def details(ctx: Context) -> tuple[Sight, list[Played]]:
    encounter = newest_encounter(ctx)
    numbers = [entry.number for entry in public_entries(ctx.tx, encounter, MOVES_IN_DETAIL)]
    return sight_of(encounter.fight, ctx), _as_played(ctx.tx, encounter, numbers or [encounter.version])


def untold(tx: Tx, encounter: Encounter) -> list[Played]:
    """The moves that a fight's channel has not been told of."""
    return _as_played(tx, encounter, encounter.untold)


def _as_played(tx: Tx, encounter: Encounter, numbers: Sequence[int]) -> list[Played]:
    """Gives those of them that are public, with everyone named as they were then."""
    cast = _whole_cast(tx, encounter)
    since = journal.entries(tx, encounter.id, range(min(numbers), encounter.version + 1))
    moves = []
    for entry in reversed(since):
        if entry.number in numbers and not entry.secret:
            first = entry.events[0]
            recalled = journal.entry(tx, encounter.id, first.number) if isinstance(first, Rewound) else None
            moves.append(Played(None, encounter, entry, cast, recalled))
        cast = with_names(cast, reversal(entry.changes))
    return moves[::-1]


def told(tx: Tx, as_told: Encounter) -> None:
    if encounter := encounters.by_id(tx, as_told.id):
        left = tuple(number for number in encounter.untold if number not in as_told.untold)
        encounters.save(tx, replace(encounter, untold=left), ())


def log(ctx: Context, encounter: Encounter | None = None) -> Log:
    encounter = encounter or newest_encounter(ctx)
    cast = _whole_cast(ctx.tx, encounter)
    return Log(sight_of(encounter.fight, ctx), cast, partial(journal.streamed, ctx.tx, encounter.id))


def _whole_cast(tx: Tx, encounter: Encounter) -> Mapping[int, Combatant]:
    return {**encounters.absent(tx, encounter.id, brief=True), **encounter.fight.combatants}
