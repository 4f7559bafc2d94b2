"""Bounds what any one member can have under way."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from rules.errors import Refusal

MAX_QUEUED = 50


class Members:
    def __init__(self) -> None:
        self._queued: Counter[int] = Counter()
        self._reading: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @contextmanager
    def queueing(self, user_id: int) -> Iterator[None]:
        if self._queued[user_id] >= MAX_QUEUED:
            raise Refusal(
                f"You have {MAX_QUEUED} commands waiting, which is the limit, so this one was not taken. "
                "Send it again once those are answered."
            )
        self._queued[user_id] += 1
        try:
            yield
        finally:
            self._queued[user_id] -= 1
            if not self._queued[user_id]:
                del self._queued[user_id]

    def reading(self, user_id: int) -> asyncio.Lock:
        """Each member reads on one connection at a time, which leaves the rest for others."""
        return self._reading.setdefault(user_id, asyncio.Lock())
