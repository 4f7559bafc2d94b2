"""Floods, a frozen process, and stopping in the middle of heavy work."""

import asyncio
import os
import signal
from pathlib import Path

import pytest

from bot.transport.members import MAX_QUEUED
from tests.loopback.world import User
from tests.process.club import announcements
from tests.process.test_outages import locked


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


async def test_a_flood_is_refused_past_the_limit_and_others_are_still_taken(club):
    await club.start(hurried=True)
    flooded, other = await club.fight(), await club.fight(gm=User("Another GM"))
    async with locked(club.url):
        hits = [club.hit(flooded) for _ in range(MAX_QUEUED + 3)]
        bystander = club.hit(other)
        for answer in await asyncio.gather(*hits[MAX_QUEUED:]):
            assert answer.ephemeral and f"{MAX_QUEUED} commands waiting" in answer.text
    await asyncio.gather(*hits, bystander)
    assert await club.hits() == {flooded.id: MAX_QUEUED, other.id: 1}


async def test_a_command_that_its_user_saw_fail_is_dropped(club):
    bot = await club.start(hurried=True)
    channel = await club.fight()
    os.kill(bot.pid, signal.SIGSTOP)
    failed = club.hit(channel)
    failed.expires_at = 0
    await asyncio.sleep(3.1)
    os.kill(bot.pid, signal.SIGCONT)
    await club.until(lambda: "Dropped /damage" in bot.output)
    await club.hit(channel)
    assert (len(announcements(channel)), await club.hits()) == (1, {channel.id: 1})


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL], ids=str)
async def test_no_worker_outlives_the_bot(club, stop):
    bot = await club.discord.start_bot("run", env=club.env, module="tests.process.endless_odds")
    answer = club.discord.slash(club.discord.add_channel(), club.gm, "odds dice", dice="3d6")
    await club.until(lambda: answer.deferred and "Working for ever" in bot.output)
    children = bot.children()
    assert children
    code = await bot.stop(stop)
    await club.until(lambda: not any(map(is_running, children)))
    if stop == signal.SIGTERM:
        assert code == 0 and "stopped before it was done" in answer.text
        assert bot.output.endswith("Stopped.\n") and "Traceback" not in bot.output
