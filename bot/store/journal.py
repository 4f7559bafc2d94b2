"""Each fight's journal: what happened, for the log, and what it changed, for undo."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import Select, bindparam, func, insert, select, update

from bot.store.formats import as_json, from_json
from bot.store.tables import journal
from bot.store.transaction import AnyRow, Tx
from rules.encounter.events import Event
from rules.encounter.history import Change
from rules.encounter.stats import H

EVERY_NUMBER = range(2**31 - 1)
PAGE_SIZE = 100_000  # Characters.
ENTRY_OVERHEAD = 100

_INSERT = insert(journal)
_REWRITE = update(journal).filter_by(encounter_id=bindparam("fight"), number=bindparam("entry"))
_Events: Any = tuple[Event[H], ...]  # type: ignore[valid-type]


class Entry(Struct, frozen=True):
    number: int
    user_id: int
    secret: bool  # Players can see none of it.
    hidden_ids: tuple[int, ...]  # The combatants that were hidden throughout.
    events: tuple[Event, ...]
    changes: tuple[Change, ...] = ()


def append(tx: Tx, encounter_id: int, entry: Entry) -> int:
    """Gives its size."""
    tx.later(_INSERT, row := _row(encounter_id, entry))
    return len(row["events"]) + len(row["changes"])


def rewrite(tx: Tx, encounter_id: int, entry: Entry) -> None:
    tx.later(_REWRITE, _row(encounter_id, entry) | {"fight": encounter_id, "entry": entry.number})


def _row(encounter_id: int, entry: Entry) -> dict[str, Any]:
    lists = {name: as_json(getattr(entry, name)) for name in ("hidden_ids", "events", "changes")}
    return asdict(entry) | lists | {"encounter_id": encounter_id}


def entry(tx: Tx, encounter_id: int, number: int) -> Entry:
    return entries(tx, encounter_id, range(number, number + 1))[0]


def entries(tx: Tx, encounter_id: int, numbers: range) -> list[Entry]:
    within = journal.c.number.between(numbers.start, numbers.stop - 1)
    return [_entry(row) for row in tx.rows(_in_order(encounter_id).where(within))]


def streamed(tx: Tx, encounter_id: int) -> Iterator[Entry]:
    """All of them, a few at a time."""
    return map(_entry, tx.stream(_in_order(encounter_id), at_once=50))


def pages(tx: Tx, encounter_id: int) -> list[range]:
    """The entries' numbers, in runs that are each quick to read."""
    size = func.length(journal.c.events) + func.length(journal.c.changes) + ENTRY_OVERHEAD
    query = select(
        journal.c.number, (func.sum(size).over(order_by=journal.c.number) // PAGE_SIZE).label("page")
    )
    sized = query.filter_by(encounter_id=encounter_id).subquery()
    bounds = select(func.min(sized.c.number), func.max(sized.c.number)).group_by(sized.c.page)
    return [range(first, last + 1) for first, last in sorted(map(tuple, tx.rows(bounds)))]


def _in_order(encounter_id: int) -> Select[*tuple[Any, ...]]:
    return select(journal).filter_by(encounter_id=encounter_id).order_by(journal.c.number)


def _entry(row: AnyRow) -> Entry:
    hidden_ids = from_json(row.hidden_ids, tuple[int, ...])
    return Entry(row.number, row.user_id, row.secret, hidden_ids, *read_move(row))


def read_move(row: AnyRow) -> tuple[tuple[Event, ...], tuple[Change, ...]]:
    return from_json(row.events, _Events), from_json(row.changes, tuple[Change, ...])
