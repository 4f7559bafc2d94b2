"""Brings a database up to the newest schema."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from sqlalchemy import URL, Connection, inspect
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import drafts, files
from bot.store.engine import async_url, described, open_engine, sqlite_file
from bot.store.outages import advice_on, cause_of
from rules.errors import Refusal

if TYPE_CHECKING:
    from alembic.config import Config

NEWEST_REVISION = "0003"  # A test holds this to the migrations. It spares most starts from loading Alembic.
SCRIPTS = "bot.migrations:."

log = logging.getLogger(__name__)


class CannotOpen(Refusal):
    """Its message is for the host, since it says where the database is."""


@asynccontextmanager
async def maintenance(
    url: str | URL, *, writes: bool, serving: bool = False
) -> AsyncIterator[AsyncConnection]:
    """One transaction, on a connection of its own."""
    engine = open_engine(url, writes=writes, serving=serving)
    try:
        try:
            connection = await engine.connect()
        except Exception as error:  # Drivers have many ways to reject an address, a password or an option.
            place = described(async_url(url))
            raise CannotOpen(f"I cannot open {place}: {cause_of(error)}{advice_on(error)}") from None
        try:
            async with connection.begin():
                yield connection
        finally:
            await connection.close()
    finally:
        await engine.dispose()


async def migrate(url: str | URL, back_up: bool = True) -> None:
    if file := sqlite_file(url):
        files.make_private(file)
    async with maintenance(url, writes=True) as connection:
        await connection.run_sync(_upgrade, back_up)


def known_revision(connection: Connection) -> str | None:
    """None for a database that Killroll has never used."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if revision not in (None, NEWEST_REVISION):
        from alembic.script import ScriptDirectory

        if all(
            each.revision != revision for each in ScriptDirectory.from_config(_alembic()).walk_revisions()
        ):
            raise Refusal(
                f"This database is from a newer Killroll: its schema is {revision}, and this version knows "
                f"up to {NEWEST_REVISION}. Upgrade Killroll, or restore a backup from before the upgrade."
            )
    return revision


def _upgrade(connection: Connection, back_up: bool) -> None:
    file = sqlite_file(connection.engine.url)
    if not file:  # Processes that start together take turns. No server's lock has two keys.
        connection.exec_driver_sql("SELECT pg_advisory_xact_lock(0, 0)")
    revision = known_revision(connection)
    if revision == NEWEST_REVISION:
        return
    if file and revision and back_up:
        backup = files.dated(file, f"schema-{revision}")
        with drafts.drafted(backup) as draft:
            files.snapshot(file, draft)
        log.info("Backed up to %s before migrating.", backup)
    from alembic import command

    settings = _alembic()
    settings.attributes["connection"] = connection
    command.upgrade(settings, "head")
    if file and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise Refusal("A migration would leave rows without their parents, so nothing was changed.")
    log.info("Migrated the database to schema %s.", NEWEST_REVISION)


def _alembic() -> "Config":
    from alembic.config import Config

    settings = Config()
    settings.set_main_option("script_location", SCRIPTS)
    return settings
