"""Each fight's journal: what happened, for the log, and what it changed, for undo."""

from collections.abc import Iterable

from msgspec import Struct, json
from sqlalchemy import ColumnElement, func, insert, select

from bot.store.tables import as_json, journal
from bot.store.transaction import Tx
from rules.encounter.events import Event
from rules.encounter.history import Change

EVERY_NUMBER = range(2**31 - 1)
PAGE_SIZE = 100_000  # Characters.
ENTRY_OVERHEAD = 100

_INSERT = insert(journal)
_read_events = json.Decoder(tuple[Event, ...]).decode
_read_changes = json.Decoder(tuple[Change, ...]).decode


class Entry(Struct, frozen=True):
    number: int
    user_id: int
    secret: bool  # Players can see none of it.
    hidden_ids: tuple[int, ...]  # The combatants that were hidden throughout.
    events: tuple[Event, ...]
    changes: tuple[Change, ...] = ()


def append(tx: Tx, encounter_id: int, entry: Entry) -> None:
    values = {
        "encounter_id": encounter_id,
        "number": entry.number,
        "user_id": entry.user_id,
        "secret": entry.secret,
        "hidden_ids": as_json(entry.hidden_ids),
        "events": as_json(entry.events),
        "changes": as_json(entry.changes),
    }
    tx.later(_INSERT, values)


def entry(tx: Tx, encounter_id: int, number: int) -> Entry:
    return next(iter(_entries(tx, encounter_id, journal.c.number == number)))


def entries(tx: Tx, encounter_id: int, numbers: range = EVERY_NUMBER) -> Iterable[Entry]:
    """In order. They are decoded as they are read, which can be off the event loop."""
    return _entries(tx, encounter_id, journal.c.number >= numbers.start, journal.c.number < numbers.stop)


def pages(tx: Tx, encounter_id: int) -> list[range]:
    """The entries' numbers, in runs that are each quick to read."""
    size = func.length(journal.c.events) + func.length(journal.c.changes) + ENTRY_OVERHEAD
    query = select(
        journal.c.number, (func.sum(size).over(order_by=journal.c.number) // PAGE_SIZE).label("page")
    )
    sized = query.filter_by(encounter_id=encounter_id).subquery()
    bounds = select(func.min(sized.c.number), func.max(sized.c.number)).group_by(sized.c.page)
    return [range(first, last + 1) for first, last in sorted(map(tuple, tx.rows(bounds)))]


def _entries(tx: Tx, encounter_id: int, *conditions: ColumnElement[bool]) -> Iterable[Entry]:
    query = (
        select(journal).where(journal.c.encounter_id == encounter_id, *conditions).order_by(journal.c.number)
    )
    return (
        Entry(
            number, user_id, secret, tuple(json.decode(hidden)), _read_events(events), _read_changes(changes)
        )
        for _, number, user_id, secret, hidden, events, changes in tx.rows(query)
    )
