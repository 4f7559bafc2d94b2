"""Connections to SQLite and PostgreSQL."""

import re
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, event, make_url
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.store import postgres
from bot.store.pipeline import Pipeline, send
from rules.errors import Refusal

PATIENCE_SECONDS = 5  # For a lock, a connection or a statement, while a player waits.

_URL_FORMS = "Use sqlite:///killroll.db or postgresql://user:password@host/killroll."
_SQLITE_PRAGMAS = ("fullfsync=ON", "journal_mode=WAL", "synchronous=FULL", "secure_delete=ON")

_HOST = r"(?:[\w.-]+|\[[\da-fA-F:]+\])(?::\d+)?"
_SEVERAL_HOSTS = re.compile(rf"(postgres[\w+]*://(?:[^@]*@)?)({_HOST}(?:,{_HOST})+)([/?][^@]*|)")


def async_url(url: str | URL) -> URL:
    """No refusal quotes the URL, which may hold a password."""
    try:
        parsed = _parsed(url)
    except (ArgumentError, ValueError):
        raise Refusal(f"I cannot read the database URL. {_URL_FORMS}") from None
    if parsed.get_backend_name() == "sqlite":
        file = Path(parsed.database or "").expanduser()
        if file.is_dir() or file.name == ":memory:" or parsed.host or parsed.query:
            raise Refusal(f"A SQLite URL must name a file, and nothing more. {_URL_FORMS}")
        return sqlite_url(file)
    if parsed.get_backend_name() not in ("postgresql", "postgres"):
        raise Refusal(f"The database must be SQLite or PostgreSQL. {_URL_FORMS}")
    if "@" in f"{parsed.host}{parsed.database}":
        raise Refusal("The database URL has an @ in its password. Write that one as %40.")
    if not find_spec("asyncpg"):
        raise Refusal('PostgreSQL needs asyncpg. In a clone: pip install ".[postgres]"')
    return parsed.set(drivername="postgresql+asyncpg")


def sqlite_url(file: Path) -> URL:
    return URL.create("sqlite+aiosqlite", database=str(file.resolve()))


def sqlite_file(url: str | URL) -> Path | None:
    parsed = async_url(url)
    return Path(parsed.database or "") if parsed.get_backend_name() == "sqlite" else None


def described(url: URL) -> str:
    """For messages and logs: it has no password."""
    if file := sqlite_file(url):
        return str(file)
    given = postgres.parameters(url)
    name = given.get("dbname") or given.get("database")
    return f"PostgreSQL database {name} on {given.get('host', 'this machine')}"


def open_engine(url: str | URL, *, writes: bool, serving: bool = True) -> AsyncEngine:
    """An engine that is not `serving` is for migrations and copies.

    Those may be slow. They also run without SQLite's foreign keys, since its way of altering a
    table would delete the children's rows.
    """
    on_sqlite = sqlite_file(url) is not None
    engine = create_async_engine(
        async_url(url) if on_sqlite else "postgresql+asyncpg://",
        pool_size=1 if writes else 4,
        max_overflow=0,
        pool_timeout=PATIENCE_SECONDS,
        hide_parameters=True,
        connect_args={"timeout": PATIENCE_SECONDS}
        if on_sqlite
        else postgres.for_asyncpg(async_url(url), serving, PATIENCE_SECONDS),
    )
    if not on_sqlite:
        # A read sees one moment, as it does on SQLite.
        return engine if writes else engine.execution_options(isolation_level="REPEATABLE READ")

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, record: Any) -> None:
        connection.isolation_level = None  # The driver's own BEGIN would break savepoints.
        for pragma in (*_SQLITE_PRAGMAS, f"foreign_keys={int(serving)}"):
            connection.execute(f"PRAGMA {pragma}")
        if serving:  # The others stream their rows.
            record.info[Pipeline] = Pipeline(connection.driver_connection)

    @event.listens_for(engine.sync_engine, "begin")
    def begin(connection: Connection) -> None:
        # A plain BEGIN that later writes fails with "database is locked" instead of waiting.
        send(connection, "BEGIN IMMEDIATE" if writes else "BEGIN")

    return engine


def _parsed(url: str | URL) -> URL:
    """SQLAlchemy reads a list of hosts only from the query."""
    if isinstance(url, str) and (several := _SEVERAL_HOSTS.fullmatch(url)):
        return make_url(several[1] + several[3]).update_query_dict({"host": several[2]})
    return make_url(url)
