"""Backups, restores and copies. A backup is a SQLite file, whichever database it came from."""

import tempfile
from pathlib import Path

from sqlalchemy import URL, Connection, Table, func, insert, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import drafts, files
from bot.store.engine import described, sqlite_file, sqlite_url
from bot.store.migrate import NEWEST_REVISION, known_revision, maintenance, migrate
from bot.store.tables import metadata
from rules.errors import Refusal

ROWS_AT_ONCE = 2000

# Their counters go with them: a reissued id would point an old button at something new.
_COUNTED = [table for table in metadata.sorted_tables if table.dialect_options["sqlite"]["autoincrement"]]


async def back_up(database: URL, target: Path) -> None:
    drafts.sweep_drafts(database)
    drafts.sweep_folder(target.parent)
    _require_unused(target)
    revision, file = await _revision(database), sqlite_file(database)
    if not file and revision != NEWEST_REVISION:
        raise Refusal("An older Killroll wrote this database. Back it up with that version, or pg_dump.")
    with drafts.drafted(target) as draft:
        if not file:
            file = draft.with_name("rows.db")
            await _copy_rows(database, sqlite_url(file))
        files.snapshot(file, draft)
        files.require_sound(draft)


async def restore(backup: Path, database: URL) -> Path | None:
    """Puts a backup in the database's place. Gives the copy that it keeps of the old SQLite file."""
    drafts.sweep_drafts(database, spare=backup)
    files.require_sound(backup)
    file = sqlite_file(database)
    if not file:
        with drafts.scratch(Path(tempfile.gettempdir())) as draft:
            await _unpack(backup, draft)
            await _copy_rows(sqlite_url(draft), database)
        return None
    with files.held_alone(database), drafts.scratch(file.parent) as draft:
        await _unpack(backup, draft)
        former = files.dated(file, "before-restore")
        drafts.keep_copy(file, former)
        files.put_in_place(draft, file)
    return former if former.exists() else None


async def copy(source: URL, target: URL) -> int:
    """Gives the number of rows."""
    if source == target:
        raise Refusal("That is the database in use. Name the one to copy it to.")
    with files.held_alone(source), files.held_alone(target):
        await _revision(source)
        await migrate(source)
        return await _copy_rows(source, target)


def _require_unused(target: Path) -> None:
    if target.exists():
        raise Refusal(f"{target} exists already. Choose another name.")


async def _revision(database: URL) -> str:
    file = sqlite_file(database)
    if not file or file.is_file():
        async with maintenance(database, writes=False) as connection:
            if revision := await connection.run_sync(known_revision):
                return revision
    raise Refusal(f"Killroll has stored nothing in {described(database)}. Check KILLROLL_DATABASE_URL.")


async def _unpack(backup: Path, draft: Path) -> None:
    """The backup itself is left as it is."""
    files.snapshot(backup, draft)
    async with maintenance(sqlite_url(draft), writes=False) as connection:
        if not await connection.run_sync(known_revision):
            raise Refusal(f"{backup} is not a Killroll backup.")
    await migrate(sqlite_url(draft), back_up=False)


async def _copy_rows(source: URL, target: URL) -> int:
    await migrate(target)
    copied = 0
    async with maintenance(source, writes=False) as old, maintenance(target, writes=True) as new:
        for table in metadata.sorted_tables:
            if await new.scalar(select(func.count()).select_from(table)):
                raise Refusal(f"{described(target)} is in use already. Name a new, empty database.")
        for table in metadata.sorted_tables:
            copied += await _copy_table(table, old, new)
        for table in _COUNTED:
            await new.run_sync(_set_counter, table, await old.run_sync(_counter, table))
    return copied


async def _copy_table(table: Table, old: AsyncConnection, new: AsyncConnection) -> int:
    copied = 0
    async with old.stream(select(table)) as result:
        async for rows in result.mappings().partitions(ROWS_AT_ONCE):
            await new.execute(insert(table), [dict(row) for row in rows])
            copied += len(rows)
    return copied


def _counter(connection: Connection, table: Table) -> int:
    if connection.dialect.name == "sqlite":
        query = "SELECT seq FROM sqlite_sequence WHERE name = :name"
    else:
        query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(:name, 'id'))"
    return connection.scalar(text(query), {"name": table.name}) or 0


def _set_counter(connection: Connection, table: Table, last: int) -> None:
    values = {"name": table.name, "last": last}
    if connection.dialect.name == "sqlite":
        connection.execute(text("DELETE FROM sqlite_sequence WHERE name = :name"), values)
        connection.execute(text("INSERT INTO sqlite_sequence VALUES (:name, :last)"), values)
    elif last:
        connection.execute(text("SELECT setval(pg_get_serial_sequence(:name, 'id'), :last)"), values)
