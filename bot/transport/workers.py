"""Runs heavy work in other processes, where it cannot slow play and can be stopped."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import suppress
from typing import TypeVar

import psutil

from rules.errors import Refusal

JOBS_AT_ONCE = 2
MAX_WAITING = 20
DEADLINE_SECONDS = 30
IDLE_SECONDS = 600  # Then a worker gives its memory back.
MAX_KEPT_BYTES = 150 * 2**20  # Or at once, since a large job leaves a large heap.

T = TypeVar("T")


class _Worker:
    """A pool of one, so that killing a job harms no other."""

    def __init__(self) -> None:
        self.pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _settle_in)
        self._pid = self.pool.submit(os.getpid)

    @property
    def is_alive(self) -> bool:
        with suppress(BrokenExecutor):
            return bool(self.pool.submit(os.getpid).result())
        return False

    @property
    def is_bloated(self) -> bool:
        with suppress(psutil.Error):
            return psutil.Process(self._pid.result()).memory_info().rss > MAX_KEPT_BYTES
        return True

    def kill(self) -> None:
        self._pid.add_done_callback(_kill)
        self.pool.shutdown(wait=False)


_idle: list[_Worker] = []  # The latest to finish is last, and is used first.


class Workers:
    """A few jobs at a time, and one for each member."""

    def __init__(self) -> None:
        self._places = asyncio.Semaphore(JOBS_AT_ONCE)
        self._busy_for: set[int] = set()
        self._busy: set[_Worker] = set()
        self._stopped = False
        self._retiring: asyncio.TimerHandle | None = None

    def check_free(self, user_id: int) -> None:
        """Refuses now what `run` would, before anything is fetched for it."""
        if user_id in self._busy_for:
            raise Refusal("I am still working on your last request. Ask again once it is answered.")
        if len(self._busy_for) >= JOBS_AT_ONCE + MAX_WAITING:
            raise Refusal("I have too much heavy work waiting. Try again in a minute.")

    async def run(self, user_id: int, job: Callable[[], T]) -> T:
        """The job and its result are pickled, so it is a module's function, or a `partial` of one."""
        self.check_free(user_id)
        self._busy_for.add(user_id)
        try:
            async with self._places:
                return await asyncio.to_thread(self._work, job)
        finally:
            self._busy_for.remove(user_id)
            if self._retiring:
                self._retiring.cancel()
            self._retiring = asyncio.get_running_loop().call_later(IDLE_SECONDS, _retire_idle)

    def stop(self) -> None:
        """Kills every job, and takes no more."""
        self._stopped = True
        for worker in list(self._busy):
            worker.kill()
        _retire_idle()

    def _work(self, job: Callable[[], T]) -> T:
        stopped = Refusal("That was stopped before it was done, and changed nothing. Ask again in a moment.")
        if self._stopped:
            raise stopped
        self._busy.add(worker := _take_worker())
        try:
            if self._stopped:
                raise BrokenExecutor
            result = worker.pool.submit(job)
            if isinstance(result.exception(DEADLINE_SECONDS), BrokenExecutor):
                raise BrokenExecutor
        except (TimeoutError, RuntimeError) as error:  # BrokenExecutor is a RuntimeError.
            worker.kill()
            late = Refusal(f"That took over {DEADLINE_SECONDS} seconds, which is the limit. Ask for less.")
            raise (late if isinstance(error, TimeoutError) else stopped) from None
        finally:
            self._busy.remove(worker)
        if worker.is_bloated:
            worker.kill()
        else:
            _idle.append(worker)
        return result.result()


def _take_worker() -> _Worker:
    with suppress(IndexError):
        while not (worker := _idle.pop()).is_alive:
            worker.pool.shutdown(wait=False)
        return worker
    return _Worker()


def _retire_idle() -> None:
    with suppress(IndexError):
        while True:
            _idle.pop().kill()


def _kill(pid: Future[int]) -> None:
    with suppress(BrokenExecutor, ProcessLookupError):
        os.kill(pid.result(), signal.SIGTERM)  # A worker has no handler for it, so this is at once.


def _settle_in() -> None:
    """Makes a worker give way to the bot, and exit when the bot does, even by a kill."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the whole group.
    if hasattr(os, "nice"):
        os.nice(10)

    def exit_with_the_bot() -> None:
        if bot := multiprocessing.parent_process():
            bot.join()
            os._exit(0)

    threading.Thread(target=exit_with_the_bot, daemon=True).start()
