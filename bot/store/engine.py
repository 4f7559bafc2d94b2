"""Connections to SQLite and PostgreSQL."""

import os
import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlencode

from sqlalchemy import URL, Connection, event, make_url
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from rules.errors import Refusal

PATIENCE_SECONDS = 5  # For a lock, a connection or a statement, while a player waits.
FROZEN_AFTER = "30s"  # Then PostgreSQL frees an idle transaction's locks for the process that takes over.

_URL_FORMS = "Use sqlite:///killroll.db or postgresql://user:password@host/killroll."
_SQLITE_PRAGMAS = ("fullfsync=ON", "journal_mode=WAL", "synchronous=FULL", "secure_delete=ON")
_MOST_STATEMENTS = 100

_HOST = r"(?:[\w.-]+|\[[\da-fA-F:]+\])(?::\d+)?"
_SEVERAL_HOSTS = re.compile(rf"(postgres[\w+]*://(?:[^@]*@)?)({_HOST}(?:,{_HOST})+)([/?][^@]*|)")
# Tuning for other clients. asyncpg would pass it to the server, which would refuse it.
_IGNORED = re.compile(
    r"(keepalives\w*|tcp_user_timeout|client_encoding|fallback_application_name|load_balance_hosts|sslsni"
    r"|sslcompression|pgbouncer|connection_limit|pool_timeout|\w*statement_cache_size|supa|workaround)=.*"
    r"|gssencmode=(disable|prefer)|schema=public"
)
_TLS_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
_TLS_DETAILS = (
    *_TLS_FILES,
    *("sslpassword", "sslnegotiation", "ssl_min_protocol_version", "ssl_max_protocol_version"),
)
_TLS_VARIABLES = {
    name: f"PG{name.upper().replace('_', '')}" for name in ("sslmode", "channel_binding", *_TLS_FILES)
}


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
    given = _parameters(url)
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
        connect_args={"timeout": PATIENCE_SECONDS} if on_sqlite else _for_asyncpg(async_url(url), serving),
    )
    if not on_sqlite:
        # A read sees one moment, as it does on SQLite.
        return engine if writes else engine.execution_options(isolation_level="REPEATABLE READ")

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        connection.isolation_level = None  # The driver's own BEGIN would break savepoints.
        for pragma in (*_SQLITE_PRAGMAS, f"foreign_keys={int(serving)}"):
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine.sync_engine, "begin")
    def begin(connection: Connection) -> None:
        # A plain BEGIN that later writes fails with "database is locked" instead of waiting.
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")

    return engine


def _parsed(url: str | URL) -> URL:
    """SQLAlchemy reads a list of hosts only from the query."""
    if isinstance(url, str) and (several := _SEVERAL_HOSTS.fullmatch(url)):
        return make_url(several[1] + several[3]).update_query_dict({"host": several[2]})
    return make_url(url)


def _parameters(url: URL) -> dict[str, str]:
    """Gives every part of a PostgreSQL URL by name. The query wins over the rest, as it does in psql."""
    parts = url.translate_connect_args(username="user") | {"host": unquote(url.host or "")}
    for name, values in url.normalized_query.items():
        parts[name] = ",".join(values) if name in ("host", "port") else values[-1]
    if re.fullmatch(r"[\da-fA-F]*:[\da-fA-F]*:[\da-fA-F:.]*", parts["host"]):
        parts["host"] = f"[{parts['host']}]"
    return {name: str(value) for name, value in parts.items() if value}


def _for_asyncpg(url: URL, serving: bool) -> dict[str, Any]:
    """Gives the arguments to connect with. asyncpg reads the URL itself, less what it does not know."""
    given = {
        name: value for name, value in _parameters(url).items() if not _IGNORED.fullmatch(f"{name}={value}")
    }
    for name, form in (("port", r"\d+(,\d+)*"), ("connect_timeout", r"\d+")):
        if not re.fullmatch(form, given.get(name, "0")):
            raise Refusal(f"The database URL's {name} must be a whole number.")
    timeout = int(given.pop("connect_timeout", 0)) or PATIENCE_SECONDS
    given, system_roots = _with_tls(given)
    arguments = {
        "dsn": f"postgresql://?{urlencode(given)}",
        "ssl": system_roots or None,
        "timeout": timeout,
        # PgBouncer moves a client between connections, where a named statement would be missing.
        "statement_cache_size": 0,
        "prepared_statement_name_func": lambda: "",
    }
    if serving:
        return arguments | {"command_timeout": PATIENCE_SECONDS, "connection_class": _serving_connection()}
    return arguments | {"prepared_statement_cache_size": 0}  # A cursor must follow its own unnamed statement.


def _with_tls(given: dict[str, str]) -> tuple[dict[str, str], bool]:
    """Restates what the parameters ask of TLS in asyncpg's terms, and never more weakly.

    Also says whether to check the server against the system's root certificates.
    """
    given = dict(given)
    ssl = given.pop("ssl", "").lower()  # Other clients' name for sslmode.
    ssl = {"1": "true", "0": "disable", "false": "disable"}.get(ssl, ssl)
    if ssl not in ("", "true") and given.setdefault("sslmode", ssl) != ssl:
        raise Refusal("The database URL's ssl and sslmode disagree. Keep only sslmode.")
    names_a_file = any(name in given for name in _TLS_FILES)
    given = {name: value for name, key in _TLS_VARIABLES.items() if (value := os.getenv(key))} | given
    binding = given.pop("channel_binding", "prefer")
    if binding not in ("disable", "prefer", "require"):
        raise Refusal("The database URL's channel_binding must be disable, prefer or require.")
    mode, root = given.get("sslmode", "prefer"), given.get("sslrootcert")
    if mode == "disable" and (binding == "require" or ssl == "true"):
        raise Refusal("sslmode=disable cannot go with channel_binding=require or ssl=true.")
    # asyncpg has no channel binding. A checked certificate also keeps out a machine in the middle.
    if binding == "require" or (root == "system" and mode != "disable"):
        mode = given["sslmode"] = "verify-full"
    elif mode in ("allow", "prefer") and (names_a_file or ssl == "true"):
        mode = given["sslmode"] = "require"  # Below that, asyncpg reads no certificate.
    system_roots = mode == "verify-full" and (root == "system" or not (root or _has_default_root()))
    if system_roots:
        given.pop("sslrootcert", None)
    for name, value in given.items():
        if name.startswith(("ssl", "require", "gssenc", "hostaddr")) and name not in (
            "sslmode",
            *_TLS_DETAILS,
        ):
            raise Refusal(f"Killroll's driver cannot honour {name}. Take it out of the database URL.")
        if system_roots and name in _TLS_DETAILS:
            raise Refusal(f"With {name}, the database URL needs sslrootcert to name a file.")
        if (
            name in _TLS_FILES
            and mode not in ("disable", "allow", "prefer")
            and not os.access(value, os.R_OK)
        ):
            raise Refusal(f"I cannot read the file that the database's {name} names.")
    return given, system_roots


def _has_default_root() -> bool:
    return os.path.exists(os.path.expanduser("~/.postgresql/root.crt"))


@cache
def _serving_connection() -> type:
    import asyncpg  # type: ignore[import-untyped]  # It is an optional extra.

    class ServingConnection(asyncpg.Connection):  # type: ignore[misc]
        """Has PostgreSQL end its transaction if the process freezes, at no cost in round trips."""

        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **options)
            self._described: dict[str, Any] = {}

        async def execute(self, query: str, *args: Any, **options: Any) -> Any:
            if query.startswith("BEGIN"):  # PgBouncer refuses it at start-up, and would share a plain SET.
                query += f"; SET LOCAL idle_in_transaction_session_timeout = '{FROZEN_AFTER}'"
            return await super().execute(query, *args, **options)

        async def executemany(self, command: str, args: Any, **options: Any) -> Any:
            # asyncpg would first describe it every time, and the limit does not run between those two trips.
            if command not in self._described:
                if len(self._described) >= _MOST_STATEMENTS:
                    del self._described[next(iter(self._described))]
                self._described[command] = await self.prepare(command, name="")
            return await self._described[command].executemany(args, **options)

    return ServingConnection
