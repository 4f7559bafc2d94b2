"""Sends SQLite its statements in few hops to aiosqlite's thread, which cost more than the statements do.

SQLAlchemy's own cursor takes up to four for each. This is the only use of what is private in aiosqlite.
"""

import sqlite3
from collections.abc import Callable, Sequence
from typing import Any, Self, TypeVar

from sqlalchemy import Connection

T = TypeVar("T")
Rows = Sequence[Sequence[Any]]

_NEED_NO_ANSWER = ("SAVEPOINT", "RELEASE")


class Pipeline:
    """Statements that need no answer wait for the next hop. One that fails does so there."""

    def __init__(self, driver: Any) -> None:
        """Takes over the aiosqlite connection's cursors, commits and rollbacks."""
        self._driver = driver
        self._waiting: list[tuple[str, Rows]] = []
        driver.cursor, driver.commit, driver.rollback = lambda: _Cursor(self), self._commit, self._rollback

    def queue(self, sql: str, rows: Rows = ((),)) -> None:
        self._waiting.append((sql, rows))

    async def hop(self, work: Callable[[sqlite3.Connection], T]) -> T:
        connection, waiting, self._waiting = self._driver._conn, self._waiting, []

        def in_its_thread() -> T:
            for sql, rows in waiting:
                run(connection, sql, rows)
            return work(connection)

        result: T = await self._driver._execute(in_its_thread)
        return result

    async def _commit(self) -> None:
        await self.hop(sqlite3.Connection.commit)

    async def _rollback(self) -> None:
        self._waiting = []
        if self._driver.in_transaction:
            await self.hop(sqlite3.Connection.rollback)


def send(connection: Connection, sql: str, rows: Rows = ((),)) -> None:
    """Runs a statement that needs no answer: with the next hop where there is a pipeline, or else now."""
    if pipeline := connection.info.get(Pipeline):
        pipeline.queue(sql, rows)
    else:
        connection.exec_driver_sql(sql, list(rows))


def run(connection: sqlite3.Connection, sql: str, rows: Rows) -> sqlite3.Cursor:
    return connection.execute(sql, rows[0]) if len(rows) == 1 else connection.executemany(sql, rows)


class _Cursor:
    """Fetches a whole result in the hop that asks for it."""

    description: Any = None
    rowcount, lastrowid = -1, None
    _rows: Rows = ()

    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, sql: str, values: Sequence[Any] = ()) -> None:
        if sql.startswith(_NEED_NO_ANSWER):
            self._pipeline.queue(sql)
        else:
            await self.executemany(sql, [values])

    async def executemany(self, sql: str, rows: Rows) -> None:
        def fetch(connection: sqlite3.Connection) -> tuple[Any, ...]:
            cursor = run(connection, sql, rows)
            return cursor.fetchall(), cursor.description, cursor.rowcount, cursor.lastrowid

        self._rows, self.description, self.rowcount, self.lastrowid = await self._pipeline.hop(fetch)

    async def fetchall(self) -> Rows:
        return self._rows

    async def close(self) -> None:
        """There is nothing left to close."""
