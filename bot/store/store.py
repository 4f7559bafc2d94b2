"""Runs actions against the database. One writer takes all that wait, and commits them together."""

import asyncio
import math
import sqlite3
import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar

from sqlalchemy import URL, Connection
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.store import expiry
from bot.store.batch import AlreadyApplied, Job, NotBegun, PutOff, Saved, Sender, WaitingJobs, run_batch
from bot.store.engine import PATIENCE_SECONDS, open_engine, sqlite_file
from bot.store.expiry import RowsToDelete
from bot.store.migrate import CannotOpen, maintenance
from bot.store.outages import cause_of, is_locked, is_outage, may_have_committed, was_cut_off
from bot.store.transaction import Tx

T = TypeVar("T")

_EMPTY_LOG = "PRAGMA wal_checkpoint(TRUNCATE)"


class Unavailable(Exception):
    """The database could not be reached, or could not save."""


class Unconfirmed(Unavailable):
    """The database failed during a commit, so the change may or may not be saved."""


class Store:
    def __init__(self, url: str | URL) -> None:
        self.url = url
        self._writer = open_engine(url, writes=True)
        self._reader = open_engine(url, writes=False)
        self._file = sqlite_file(url)
        self._inode: int | None = None
        self._settled: set[int] = set()
        self._pen = asyncio.Lock()
        self._wiping = asyncio.Lock()
        self._waiting = WaitingJobs()
        self._writing: asyncio.Task[None] | None = None
        self._reading: set[asyncio.Task[Any]] = set()

    async def read(self, action: Callable[[Tx], T]) -> T:
        reading = self._transact(self._reader, lambda connection: action(Tx(connection)))
        if not self._file:
            return await reading
        # Cancelled while it connects, aiosqlite leaves a thread that outlives the loop.
        self._reading.add(task := asyncio.create_task(reading))
        task.add_done_callback(self._reading.discard)
        return await asyncio.shield(task)

    async def write(
        self,
        action: Callable[[Tx], T],
        guild_id: int = 0,
        fight_in: int | None = None,
        interaction_id: int | None = None,
        sender: Sender | None = None,
    ) -> Saved[T]:
        """Returns once the change is on disk. An action may be run again, so it must touch nothing but `Tx`.

        `fight_in` is a channel whose fight the action will load, so that many can be loaded at once.
        """
        job = Job(
            action, guild_id, fight_in, interaction_id, sender, asyncio.get_running_loop().create_future()
        )
        self._waiting.add(job)
        if self._writing is None or self._writing.done():
            self._writing = asyncio.create_task(self._write_all())
        return await job.done

    async def delete_in_lots(self, lots: Iterable[RowsToDelete], guild_id: int = 0) -> int:
        """Gives the number of keys that it found."""
        found = 0
        for rows in lots:
            while keys := await self.read(rows.find):
                await self.write(partial(rows.delete, keys=keys), guild_id)
                found += len(keys)
        return found

    async def wipe_deleted(self, most_bytes: float = math.inf) -> bool:
        """Rewrites a SQLite file of up to that size, if a deletion asked for it. Says whether none is owed.

        SQLite zeroes a deleted row, but copies stay in its log, and in the gaps of pages that it has split.
        Writes wait meanwhile.
        """
        async with self._wiping:  # Those who wait here find that the wipe before them has served.
            if not (asked := await self.read(expiry.wipe_asked)):
                return True
            if self._file:
                if self._file.stat().st_size > most_bytes:
                    return False
                await self._rewrite_file()
            await self.write(partial(expiry.wiped, asked=asked))
            return True

    async def _rewrite_file(self) -> None:
        async with self._pen, self._writer.connect() as connection:
            driver: Any = (await connection.get_raw_connection()).driver_connection
            try:
                # A backup that is reading would keep the log from being emptied, so do not wait for one.
                await driver.execute_fetchall("PRAGMA busy_timeout=50")
                for statement in (_EMPTY_LOG, "VACUUM", _EMPTY_LOG):
                    if any(busy for busy, *_ in await driver.execute_fetchall(statement)):
                        raise Unavailable("a long read kept the log from being emptied")
            except sqlite3.Error as error:
                raise Unavailable(cause_of(error)) from error
            finally:
                await driver.execute_fetchall(f"PRAGMA busy_timeout={PATIENCE_SECONDS * 1000}")

    def take_credit(self, interaction_id: int) -> bool:
        """Whether it was this process that applied or refused the interaction. Ask once."""
        settled = interaction_id in self._settled
        self._settled.discard(interaction_id)
        return settled

    async def close(self) -> None:
        if self._writing is not None:
            await self._writing
        await asyncio.gather(*self._reading, return_exceptions=True)
        await self._reader.dispose()
        await self._writer.dispose()

    async def _write_all(self) -> None:
        while self._waiting:
            batch = await self._waiting.next_batch()
            async with self._pen:
                await self._commit(batch)

    async def _commit(self, batch: list[Job]) -> None:
        outcomes: list[Saved[Any] | Exception]
        try:
            outcomes = await self._transact(
                self._writer, partial(run_batch, batch=batch, waiting=self._waiting)
            )
        except Unavailable as error:
            outcomes = [error] * len(batch)
        except Exception as error:
            if len(batch) > 1:  # The database refused someone's write. Find whose.
                middle = len(batch) // 2
                await self._commit(batch[:middle])
                await self._commit(batch[middle:])
                return
            outcomes = [self._waiting.locked_out(batch[0]) if is_locked(error) else error]
        for job, outcome in zip(batch, outcomes, strict=True):
            if job.done.cancelled():
                continue
            if isinstance(outcome, PutOff):
                if not outcome.for_a_lock or time.perf_counter() < job.since + PATIENCE_SECONDS:
                    self._waiting.add(job)
                    continue
                outcome = Unavailable("another process holds this server's lock")
            if job.interaction_id and not isinstance(outcome, AlreadyApplied | NotBegun | Unavailable):
                self._settled.add(job.interaction_id)
            if isinstance(outcome, Exception):
                job.done.set_exception(outcome)
            else:
                job.done.set_result(outcome)

    async def _transact(self, engine: AsyncEngine, work: Callable[[Connection], T], again: bool = True) -> T:
        connected = committing = False
        try:
            self._require_same_file()
            async with engine.connect() as connection:
                connected = True
                result = await connection.run_sync(work)
                if engine is self._writer:
                    committing = True
                    await _commit_or_discard(connection)
                return result
        except Exception as error:
            if connected and (not is_outage(error) or (engine is self._writer and is_locked(error))):
                raise
            if committing and may_have_committed(error):
                raise Unconfirmed(cause_of(error)) from error
            if not (again and was_cut_off(error)):
                raise Unavailable(cause_of(error)) from error
        return await self._transact(engine, work, again=False)

    def _require_same_file(self) -> None:
        """SQLite would go on writing to a deleted file, and all of that would be lost."""
        if self._file:
            inode = self._file.stat().st_ino
            self._inode = self._inode or inode
            if inode != self._inode:
                raise OSError(f"{self._file} has been replaced. Restart the bot to use the new file.")


def read_apart(url: str | URL, action: Callable[[Tx], T]) -> T:
    """Runs a long read on a connection of its own, which can stream. It is for a worker process."""
    if (file := sqlite_file(url)) and not file.exists():  # Connecting would create an empty one.
        raise Unavailable(f"{file} has gone")

    async def read() -> T:
        async with maintenance(url, writes=False) as connection:
            return await connection.run_sync(lambda connection: action(Tx(connection)))

    try:
        return asyncio.run(read())
    except (SQLAlchemyError, CannotOpen) as error:
        raise Unavailable(cause_of(error)) from None


async def _commit_or_discard(connection: AsyncConnection) -> None:
    try:
        await connection.commit()
    except Exception:
        await connection.invalidate()  # Or what is left of this transaction could go out with the next.
        raise
