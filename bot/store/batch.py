"""The writer's queue, which no member or locked server can hold up, and the running of one batch from it."""

import asyncio
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from sqlalchemy import Connection, bindparam, insert, select, text
from sqlalchemy.exc import SQLAlchemyError

from bot.store import encounters, tables
from bot.store.encounters import Encounter
from bot.store.transaction import Tx

MAX_IN_A_BATCH = 200
SHARE_SECONDS = 0.005  # A member whose actions take longer in one batch sits out.
REST_PER_SECOND = 2  # An action's reply and tracker cost about as much again as it does.
SECONDS_A_ROW = 0.00005  # For writes that go out later, in bulk.
LOCK_RETRY_SECONDS = 0.02

T = TypeVar("T")

_SEEN = select(tables.interactions.c.id).where(tables.interactions.c.id.in_(bindparam("ids", expanding=True)))
_REMEMBER = insert(tables.interactions)
# Another process may hold the same shard. To wait for it here would hold up every other server.
_LOCK_SERVERS = text(
    "SELECT id, pg_try_advisory_xact_lock(id) AS held, set_config('lock_timeout', '50ms', true) "
    "FROM unnest(CAST(:ids AS bigint[])) AS id"
)


class AlreadyApplied(Exception):
    """This interaction has been delivered before."""


class NotBegun(Exception):
    """The action's turn came when its sender may have been told that it failed."""


@dataclass
class PutOff(Exception):
    """The action waits for a later batch."""

    for_a_lock: bool = False


@dataclass(slots=True)
class Saved(Generic[T]):
    result: T
    encounters: list[Encounter]  # The fights that changed.


@dataclass(slots=True)
class Sender:
    user_id: int
    is_waiting: Callable[[], bool]


@dataclass(slots=True)
class Job:
    action: Callable[[Tx], Any]
    guild_id: int
    fight_in: int | None
    interaction_id: int | None
    sender: Sender | None
    done: asyncio.Future[Saved[Any]]
    since: float = field(default_factory=time.perf_counter)


class WaitingJobs:
    def __init__(self) -> None:
        self._jobs: list[Job] = []
        self._arrived = threading.Event()
        self._resting: dict[int, float] = {}  # Until when, by member.
        self._locked: dict[int, float] = {}  # Until when, by server.

    def __bool__(self) -> bool:
        return bool(self._jobs)

    def add(self, job: Job) -> None:
        self._jobs.append(job)
        self._arrived.set()

    async def next_batch(self) -> list[Job]:
        """The oldest jobs whose turn it is. It waits until there is one."""
        self._jobs.sort(key=lambda job: job.since)  # One that was put off keeps its place.
        while True:
            now = time.perf_counter()
            self._resting = {id_: until for id_, until in self._resting.items() if until > now}
            self._locked = {id_: until for id_, until in self._locked.items() if until > now}
            batch: list[Job] = []
            rest: list[Job] = []
            for job in self._jobs:
                waits = job.guild_id in self._locked or (job.sender and job.sender.user_id in self._resting)
                (rest if waits or len(batch) == MAX_IN_A_BATCH else batch).append(job)
            if batch:
                self._jobs = rest
                return batch
            self._arrived.clear()
            # In real time, as the rests are. The demo's simulator runs the loop's timers on its own clock.
            soonest = min([*self._resting.values(), *self._locked.values()])
            await asyncio.to_thread(self._arrived.wait, soonest - now)

    def rest(self, user_id: int, after_seconds: float) -> None:
        self._resting[user_id] = time.perf_counter() + after_seconds * REST_PER_SECOND

    def locked_out(self, job: Job) -> PutOff:
        self._locked[job.guild_id] = time.perf_counter() + LOCK_RETRY_SECONDS
        return PutOff(for_a_lock=True)


def run_batch(connection: Connection, batch: list[Job], waiting: WaitingJobs) -> list[Saved[Any] | Exception]:
    tx = Tx(connection)
    held = {job.guild_id for job in batch}
    if tx.dialect == "postgresql":
        held = {row.id for row in tx.rows(_LOCK_SERVERS, {"ids": list(held)}) if row.held}
    ids = [job.interaction_id for job in batch if job.interaction_id is not None]
    seen_before = {row.id for row in tx.rows(_SEEN, {"ids": ids})} if ids else set()
    encounters.preload(
        tx, {job.fight_in for job in batch if job.fight_in is not None and job.guild_id in held}
    )
    seen = set(seen_before)
    spent: defaultdict[int, float] = defaultdict(float)
    outcomes: list[Saved[Any] | Exception] = []
    for job in batch:
        began, sender = time.perf_counter(), job.sender
        try:
            if job.interaction_id in seen:
                raise AlreadyApplied
            if job.guild_id not in held:
                raise waiting.locked_out(job)
            if sender and spent[sender.user_id] > SHARE_SECONDS:
                raise PutOff
            if sender and not sender.is_waiting():
                raise NotBegun
            if job.interaction_id is not None:
                seen.add(job.interaction_id)  # Even if refused, or a second delivery could succeed unseen.
            with tx.action():
                outcomes.append(Saved(job.action(tx), tx.saved))
                began -= tx.rows_to_write * SECONDS_A_ROW
        except (SQLAlchemyError, OSError):
            raise
        except Exception as error:
            outcomes.append(error)
        if sender:
            spent[sender.user_id] += time.perf_counter() - began
    with tx.action():
        for id_ in seen - seen_before:
            tx.later(_REMEMBER, {"id": id_, "created_at": int(time.time())})
    tx.flush()
    for user_id, seconds in spent.items():
        if seconds > SHARE_SECONDS:
            waiting.rest(user_id, seconds)
    return outcomes
