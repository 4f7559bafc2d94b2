"""One database transaction, shared by all the actions that were waiting for it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection, CursorResult, Dialect, Executable, NestedTransaction, Row, Table
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import SQLAlchemyError

from bot.store.pipeline import send

if TYPE_CHECKING:
    from bot.store.encounters import Encounter

Values = Mapping[str, Any]
AnyRow = Row[*tuple[Any, ...]]


class Tx:
    """Writes given to `later` go out in bulk, before the next read or at the commit."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.dialect = connection.dialect.name
        self.newest: dict[int, Encounter | None] = {}  # Each loaded channel's newest fight.
        self.saved: list[Encounter] = []  # The fights that the running action has changed.
        self._from_finished_actions: list[tuple[Executable, Values]] = []
        self._from_this_action: list[tuple[Executable, Values]] = []
        self._savepoint: NestedTransaction | None = None

    @property
    def rows_to_write(self) -> int:
        """How many the running action has left for later."""
        return len(self._from_this_action)

    def rows(self, query: Executable, values: Values | None = None) -> Sequence[AnyRow]:
        self.flush()
        return self.connection.execute(query, values).all()

    def stream(self, query: Executable, at_once: int) -> Iterator[AnyRow]:
        """Rows a few at a time. Only `read_apart` gives a connection that can do this."""
        with self.connection.execute(query, execution_options={"yield_per": at_once}) as result:
            yield from result

    def row(self, query: Executable, values: Values | None = None) -> AnyRow | None:
        return next(iter(self.rows(query, values)), None)

    def execute(
        self, statement: Executable, values: Values | Sequence[Values] | None = None
    ) -> CursorResult[Any]:
        """A write whose result is needed now."""
        self.flush()
        self._guard()
        return self.connection.execute(statement, values)

    def later(self, statement: Executable, values: Values) -> None:
        """Pass the same statement object each time, with no values of its own.

        Order is kept only within one statement.
        """
        self._from_this_action.append((statement, values))

    def upsert(self, table: Table, values: Values, add_to: str = "") -> None:
        """Inserts the row, or else replaces it, or adds to its column `add_to`."""
        self.later(_upsert(self.dialect, table, add_to), values)

    def flush(self) -> None:
        self._send(self._from_finished_actions)
        if self._from_this_action:
            self._guard()
            self._send(self._from_this_action)

    @contextmanager
    def action(self) -> Iterator[None]:
        """If the action fails, its writes are dropped and its neighbours' stand."""
        self.saved = []
        try:
            yield
        except SQLAlchemyError:
            raise  # This ends the whole transaction, which may have taken the savepoint with it.
        except Exception:
            if self._savepoint is not None and not self.connection.invalidated:
                self._savepoint.rollback()
            if self._savepoint is not None or self._from_this_action:
                self.newest.clear()
            raise
        else:
            if self._savepoint is not None:
                self._savepoint.commit()
            self._from_finished_actions += self._from_this_action
        finally:
            self._savepoint = None
            self._from_this_action = []

    def _guard(self) -> None:
        if self._savepoint is None:
            self._savepoint = self.connection.begin_nested()

    def _send(self, writes: list[tuple[Executable, Values]]) -> None:
        grouped: dict[Executable, list[Values]] = {}
        for statement, values in writes:
            grouped.setdefault(statement, []).append(values)
        writes.clear()
        if grouped and not self.connection.in_transaction():  # `send` would not begin one.
            self.connection.begin()
        for statement, rows in grouped.items():
            sql, names = _compiled(self.connection.dialect, statement, tuple(rows[0]))
            send(self.connection, sql, [tuple(map(row.__getitem__, names)) for row in rows])


@lru_cache(maxsize=128)
def _compiled(dialect: Dialect, statement: Any, columns: tuple[str, ...]) -> tuple[str, list[str]]:
    """Its SQL, and its values' names in order. SQLAlchemy's own binding costs more than the write does."""
    compiled = statement.compile(dialect=dialect, column_keys=columns, for_executemany=True)
    return compiled.string, compiled.positiontup


@cache
def _upsert(dialect: str, table: Table, add_to: str) -> Executable:
    insert = (sqlite if dialect == "sqlite" else postgresql).insert(table)
    keys = list(table.primary_key)
    changes: dict[str, Any] = {c.name: insert.excluded[c.name] for c in table.c if not c.primary_key}
    if add_to:
        changes = {add_to: table.c[add_to] + insert.excluded[add_to]}
    statement: Executable = (
        insert.on_conflict_do_update(index_elements=keys, set_=changes)
        if changes
        else insert.on_conflict_do_nothing()
    )
    return statement
