"""A fight's status, export and log, as the caller may see them, and the moves that it has yet to tell."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from bot.context import Context
from bot.features.fight.actions.access import Sight, live_encounter, newest_encounter, sight_of
from bot.features.fight.actions.moves import Played
from bot.store import encounters, journal
from bot.store.encounters import Encounter
from bot.store.journal import Entry
from bot.store.transaction import Tx
from rules.encounter.events import Rewound
from rules.encounter.history import reversal, with_names
from rules.encounter.state import Combatant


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


def untold(tx: Tx, encounter: Encounter) -> list[Played]:
    """The moves that a fight's channel has not been told of, with everyone named as they were then."""
    cast = _whole_cast(tx, encounter)
    since = journal.entries(tx, encounter.id, range(min(encounter.untold), encounter.version + 1))
    moves = []
    for entry in reversed(since):
        if entry.number in encounter.untold and not entry.secret:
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
