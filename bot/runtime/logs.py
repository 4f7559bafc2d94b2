"""The log: a line for each event on standard error, and never a secret."""

import logging
import os
from collections.abc import Iterable
from urllib.parse import quote

from sqlalchemy import URL


class _Formatter(logging.Formatter):
    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(name)s: %(message)s")
        self._secrets = {form for secret in secrets for form in (secret, quote(secret, safe=""))}

    def format(self, record: logging.LogRecord) -> str:
        if record.name == "discord.shard" and record.exc_info:  # A lost connection needs no traceback.
            record.msg, record.args = f"{record.getMessage()} ({record.exc_info[1]!r})", None
            record.exc_info = None
        line = super().format(record)
        for secret in self._secrets:
            line = line.replace(secret, "***")
        return line


def start_logging(token: str, database: URL) -> None:
    in_query = (
        each for name in ("password", "sslpassword") for each in database.normalized_query.get(name, ())
    )
    secrets = (token, database.password, os.getenv("PGPASSWORD"), *in_query)
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter(secret for secret in secrets if secret))
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    logging.getLogger("alembic").setLevel(logging.WARNING)
    logging.getLogger("discord.client").addFilter(lambda record: "voice" not in record.getMessage())
