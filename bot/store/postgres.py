"""PostgreSQL URLs as hosts give them, restated for asyncpg and PgBouncer."""

import os
import re
from functools import cache
from typing import Any
from urllib.parse import unquote, urlencode

from sqlalchemy import URL

from rules.errors import Refusal

FROZEN_AFTER = "30s"  # Then PostgreSQL frees an idle transaction's locks for the process that takes over.
_MAX_STATEMENTS = 100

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


def parameters(url: URL) -> dict[str, str]:
    """Gives every part of a PostgreSQL URL by name. The query wins over the rest, as it does in psql."""
    parts = url.translate_connect_args(username="user") | {"host": unquote(url.host or "")}
    for name, values in url.normalized_query.items():
        parts[name] = ",".join(values) if name in ("host", "port") else values[-1]
    if re.fullmatch(r"[\da-fA-F]*:[\da-fA-F]*:[\da-fA-F:.]*", parts["host"]):
        parts["host"] = f"[{parts['host']}]"
    return {name: str(value) for name, value in parts.items() if value}


def for_asyncpg(url: URL, serving: bool, patience: int) -> dict[str, Any]:
    """Gives the arguments to connect with. asyncpg reads the URL itself, less what it does not know."""
    given = {
        name: value for name, value in parameters(url).items() if not _IGNORED.fullmatch(f"{name}={value}")
    }
    for name, form in (("port", r"\d+(,\d+)*"), ("connect_timeout", r"\d+")):
        if not re.fullmatch(form, given.get(name, "0")):
            raise Refusal(f"The database URL's {name} must be a whole number.")
    timeout = int(given.pop("connect_timeout", 0)) or patience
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
        return arguments | {"command_timeout": patience, "connection_class": _serving_connection()}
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
                if len(self._described) >= _MAX_STATEMENTS:
                    del self._described[next(iter(self._described))]
                self._described[command] = await self.prepare(command, name="")
            return await self._described[command].executemany(args, **options)

    return ServingConnection
