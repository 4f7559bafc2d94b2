"""What `killroll doctor` finds in a database. It changes nothing."""

import os
import shutil
import sqlite3
from pathlib import Path

from sqlalchemy import URL, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import files, tables
from bot.store.engine import described, sqlite_file
from bot.store.migrate import NEWEST_REVISION, known_revision, maintenance
from rules.errors import Refusal

MIN_FREE_MB = 50
OLDEST_SQLITE = (3, 35, 5)  # For RETURNING, and a sound DROP COLUMN.


async def check_up(database: URL) -> str:
    """Raises a refusal, or the driver's error, at the first fault."""
    require_capable(database)
    place = described(database)
    unused = f"{place} is new. The first run will set it up."
    if (file := sqlite_file(database)) and not _check_file(file):
        return unused
    async with maintenance(database, writes=False, serving=True) as connection:
        revision = await connection.run_sync(known_revision)
        if not file:
            await _check_rights(connection, place, must_migrate=revision != NEWEST_REVISION)
        if not revision:
            return unused
        if revision != NEWEST_REVISION:
            return f"{place} has schema {revision}. The next run will migrate it to {NEWEST_REVISION}."
        fights = await connection.scalar(select(func.count()).where(~tables.encounters.c.ended))
        sheets = await connection.scalar(select(func.count()).select_from(tables.characters))
    return f"{place} is sound. Schema: {revision}. Live fights: {fights}. Sheets: {sheets}."


def require_capable(database: URL) -> None:
    """Refuses a SQLite that lacks what play needs."""
    if sqlite_file(database) and sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise Refusal(
            f"Killroll needs SQLite {'.'.join(map(str, OLDEST_SQLITE))} or later. This Python has "
            f"{sqlite3.sqlite_version}. Use a newer Python or system, the Docker image, or PostgreSQL."
        )


async def _check_rights(connection: AsyncConnection, place: str, must_migrate: bool) -> None:
    if await connection.scalar(select(func.current_setting("transaction_read_only"))) == "on":
        raise Refusal(f"{place} is read-only. Name the primary server, not a replica.")
    may_create = select(func.has_schema_privilege(func.current_schema(), "CREATE"))
    if must_migrate and not await connection.scalar(may_create):
        raise Refusal(f"This user cannot create tables in {place}. Make it the database's owner.")


def _check_file(file: Path) -> bool:
    """Says whether it exists."""
    if not os.access(file.parent, os.W_OK):
        raise Refusal(f"The folder {file.parent} is missing, or this user cannot write to it.")
    if (free := shutil.disk_usage(file.parent).free // 2**20) < MIN_FREE_MB:
        raise Refusal(f"The disk that holds {file} has only {free} MB free.")
    if not file.exists():
        return False
    if not os.access(file, os.R_OK | os.W_OK):
        raise Refusal(f"This user cannot read and write {file}.")
    files.require_sound(file)
    return True
