"""Heavy work runs in other processes: one job for each member, and none past its deadline."""

import asyncio
import os
import time
from functools import partial

import pytest

from bot.transport import workers as module
from bot.transport.workers import JOBS_AT_ONCE, MAX_WAITING, Workers
from rules.dice.notation import parse
from rules.errors import Refusal

ENDLESS = partial(time.sleep, 600)


@pytest.fixture
async def workers():
    workers = Workers()
    yield workers
    workers.stop()


async def start(workers, user_ids):
    jobs = [asyncio.create_task(workers.run(user_id, ENDLESS)) for user_id in user_ids]
    await asyncio.sleep(0)
    return jobs


async def test_each_member_has_one_job_at_a_time(workers):
    (job,) = await start(workers, [1])
    with pytest.raises(Refusal, match="still working"):
        await workers.run(1, int)
    assert await workers.run(2, os.getpid) != os.getpid()
    workers.stop()
    with pytest.raises(Refusal, match="stopped before it was done"):
        await job


async def test_a_full_queue_refuses_and_a_stop_ends_all_that_wait(workers):
    jobs = await start(workers, range(JOBS_AT_ONCE + MAX_WAITING))
    with pytest.raises(Refusal, match="too much heavy work"):
        await workers.run(-1, int)
    workers.stop()
    assert all(isinstance(end, Refusal) for end in await asyncio.gather(*jobs, return_exceptions=True))


async def test_a_job_past_its_deadline_is_killed_and_the_next_is_served(workers, monkeypatch):
    pid = await workers.run(1, os.getpid)
    with monkeypatch.context() as patch, pytest.raises(Refusal, match=r"over 0\.1 seconds"):
        patch.setattr(module, "DEADLINE_SECONDS", 0.1)
        await workers.run(1, ENDLESS)
    assert await workers.run(1, os.getpid) != pid
    with pytest.raises(ProcessLookupError):
        for _ in range(1000):
            os.kill(pid, 0)
            await asyncio.sleep(0.02)


async def test_a_worker_that_dies_fails_only_its_own_job(workers):
    with pytest.raises(Refusal, match="changed nothing"):
        await workers.run(1, partial(os._exit, 1))
    assert await workers.run(1, int) == 0


async def test_a_refusal_comes_back_as_it_was_made(workers):
    with pytest.raises(Refusal, match="1,000"):
        await workers.run(1, partial(parse, "9999d6"))


async def test_a_worker_that_has_grown_large_is_not_kept(workers):
    pid = await workers.run(1, os.getpid)
    assert await workers.run(1, os.getpid) == pid
    await workers.run(1, partial(exec, f"import os; os.kept = b'x' * {module.MAX_KEPT_BYTES}"))
    assert await workers.run(1, os.getpid) != pid
