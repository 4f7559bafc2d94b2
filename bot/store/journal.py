"""Each fight's journal: what happened, for the log, and what it changed, for undo."""

from collections.abc import Iterable

from msgspec import Struct, json
from sqlalchemy import ColumnElement, insert, select

from bot.store.tables import as_json, journal
from bot.store.transaction import Tx
from rules.encounter.events import Event
from rules.encounter.history import Change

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


def entries(tx: Tx, encounter_id: int) -> Iterable[Entry]:
    """All of them, in order. They are decoded as they are read, which can be off the event loop."""
    return _entries(tx, encounter_id)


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
