"""Connections to SQLite and PostgreSQL."""

from typing import Any

from sqlalchemy import URL, Connection, event, make_url
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

_ASYNC_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgresql": "postgresql+asyncpg",
    "postgres": "postgresql+asyncpg",
}
_SQLITE_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "secure_delete=ON")


def async_url(url: str | URL) -> URL:
    parsed = make_url(url)
    return parsed.set(drivername=_ASYNC_DRIVERS.get(parsed.drivername, parsed.drivername))


def open_engine(url: str | URL, *, writes: bool, foreign_keys: bool = True) -> AsyncEngine:
    engine = create_async_engine(
        async_url(url), pool_size=1 if writes else 4, max_overflow=0, hide_parameters=True
    )
    if engine.dialect.name != "sqlite":
        # A read sees one moment, as it does on SQLite.
        return engine if writes else engine.execution_options(isolation_level="REPEATABLE READ")

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        connection.isolation_level = None  # The driver's own BEGIN would break savepoints.
        for pragma in (*_SQLITE_PRAGMAS, f"foreign_keys={int(foreign_keys)}"):
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine.sync_engine, "begin")
    def begin(connection: Connection) -> None:
        # A plain BEGIN that later writes fails with "database is locked" instead of waiting.
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")

    return engine
