"""Brings a database up to the newest schema."""

from sqlalchemy import URL, Connection, inspect

from bot.store.engine import open_engine

NEWEST_REVISION = "0001"  # A test holds this to the migrations. It spares most starts from loading Alembic.


async def migrate(url: str | URL) -> None:
    # With foreign keys on, SQLite's way of altering a table would delete its children's rows.
    engine = open_engine(url, writes=True, foreign_keys=False)
    try:
        async with engine.begin() as connection:
            await connection.run_sync(_upgrade)
    finally:
        await engine.dispose()


def revision_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def _upgrade(connection: Connection) -> None:
    if revision_of(connection) == NEWEST_REVISION:
        return
    from alembic import command, config

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", "bot.migrations:.")
    command.upgrade(settings, "head")
    if connection.dialect.name == "sqlite" and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise RuntimeError("A migration left rows without their parents, and was rolled back.")
