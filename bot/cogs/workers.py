"""Runs heavy work off the event loop: a few jobs at a time, and one for each user."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from rules.errors import Refusal

JOBS_AT_ONCE = 2
MOST_WAITING = 20

T = TypeVar("T")


class Workers:
    def __init__(self) -> None:
        self._places = asyncio.Semaphore(JOBS_AT_ONCE)
        self._busy_for: set[int] = set()

    async def run(self, user_id: int, job: Callable[[], T]) -> T:
        if user_id in self._busy_for:
            raise Refusal("I am still working on your last request. Ask again once it is answered.")
        if len(self._busy_for) >= JOBS_AT_ONCE + MOST_WAITING:
            raise Refusal("I have too much heavy work waiting. Try again in a minute.")
        self._busy_for.add(user_id)
        try:
            async with self._places:
                return await asyncio.to_thread(job)
        finally:
            self._busy_for.remove(user_id)
