"""Finding and deleting what is no longer kept."""

import time
from collections.abc import Collection, Iterator
from typing import Any

from sqlalchemy import Column, ColumnElement, bindparam, delete, exists, select, union

from bot.store import facts, tables
from bot.store.payloads import LARGE
from bot.store.tables import departures, encounters
from bot.store.transaction import Tx

HOUR, DAY = 3600, 86400

_WIPE = "wipe asked for"
_CANCEL_DEPARTURE = delete(departures).where(departures.c.guild_id == bindparam("server"))

# Only these say that the bot was ever in a server. A user's own install leaves rolls anywhere.
_SIGNS_OF_MEMBERSHIP = (
    tables.characters,
    encounters,
    tables.monsters,
    tables.lineups,
    tables.parties,
    tables.powers,
    tables.settings,
)


class RowsToDelete:
    """Rows to delete, a few at a time, so that the writer is never held for long."""

    def __init__(self, key: Column[Any], condition: ColumnElement[bool], at_once: int) -> None:
        self._key, self._condition, self._at_once = key, condition, at_once

    def find(self, tx: Tx) -> list[int]:
        query = select(self._key).where(self._condition).distinct().order_by(self._key).limit(self._at_once)
        return [row[0] for row in tx.rows(query)]

    def delete(self, tx: Tx, keys: Collection[int]) -> None:
        tx.execute(delete(self._key.table).where(self._key.in_(keys), self._condition))


def expired(now: int, keep_days: int) -> Iterator[RowsToDelete]:
    """Live fights, parties with members, sheets, bestiaries and saved rolls are not among these."""
    kept_since = now - keep_days * DAY
    yield RowsToDelete(encounters.c.id, encounters.c.ended & (encounters.c.changed_at < kept_since), 10)
    is_empty = ~exists().where(tables.party_members.c.party_id == tables.parties.c.id)
    yield RowsToDelete(tables.parties.c.id, is_empty & (tables.parties.c.changed_at < kept_since), 100)
    imports = tables.payloads.c.kind.in_(LARGE) & (tables.payloads.c.created_at < now - DAY)
    yield RowsToDelete(tables.payloads.c.id, imports, 10)
    for table, since in (
        (tables.interactions, now - HOUR),
        (tables.party_journal, kept_since),
        (tables.payloads, kept_since),
        (tables.rolls, kept_since),
    ):
        yield RowsToDelete(table.c.id, table.c.created_at < since, 2000)


def of_server(guild_id: int, left_at: int) -> Iterator[RowsToDelete]:
    """Its departure goes last, so that a purge that is cut short is taken up again. Any play stops it."""
    departure = departures.alias()
    gone = exists().where(departure.c.guild_id == guild_id, departure.c.left_at == left_at)
    yield RowsToDelete(encounters.c.id, (encounters.c.guild_id == guild_id) & gone, 10)
    others = [
        t for t in tables.metadata.sorted_tables if "guild_id" in t.c and t not in (encounters, departures)
    ]
    for table in (*others, departures):
        yield RowsToDelete(table.c.guild_id, (table.c.guild_id == guild_id) & gone, 1)


def servers_with_data(tx: Tx) -> set[int]:
    return {row[0] for row in tx.rows(union(*(select(table.c.guild_id) for table in _SIGNS_OF_MEMBERSHIP)))}


def departed(tx: Tx) -> dict[int, int]:
    """When each server was first found to have removed the bot."""
    return {row.guild_id: row.left_at for row in tx.rows(select(departures))}


def note_departures(tx: Tx, gone: Collection[int], back: Collection[int], now: int) -> None:
    for guild_id in gone:
        tx.upsert(departures, {"guild_id": guild_id, "left_at": now})
    tx.execute(delete(departures).where(departures.c.guild_id.in_(back)))


def cancel_departure(tx: Tx, guild_id: int) -> None:
    tx.later(_CANCEL_DEPARTURE, {"server": guild_id})


def ask_for_wipe(tx: Tx) -> None:
    facts.remember(tx, _WIPE, str(time.time_ns()))


def wipe_asked(tx: Tx) -> str | None:
    return facts.recall(tx, _WIPE)


def wiped(tx: Tx, asked: str) -> None:
    """A request made during the wipe still stands."""
    tx.execute(delete(tables.facts).filter_by(name=_WIPE, value=asked))
