"""Several processes on one PostgreSQL."""

import asyncio

import pytest

from bot.store.migrate import maintenance
from tests.databases import needs_postgres, sql
from tests.process.club import announcements, lose_hp, open_club

pytestmark = needs_postgres


@pytest.fixture
async def club(database_url):
    async with open_club(database_url, shard_count=2) as club:
        yield club


async def start_together(club, *shards):
    discord = club.discord
    wanted = discord.gateway.identifies + len(shards)
    bots = [await discord.launch("run", env=club.env | club.shard_settings(shard)) for shard in shards]
    await club.until(lambda: discord.gateway.identifies == wanted or any(bot.returncode for bot in bots))
    assert not any(bot.returncode for bot in bots), [bot.output for bot in bots]
    return bots


async def play(club, channels, hits):
    async def in_turn(channel):
        for _ in range(hits):
            await club.hit(channel)

    await asyncio.gather(*map(in_turn, channels))


async def test_two_shards_and_a_deploy_that_overlaps_one(club):
    old, other = await start_together(club, 0, 1)
    assert club.discord.counts["sync"] == 1
    assert (old.output + other.output).count("Migrated") == 1
    channels = await asyncio.gather(*(club.fight() for _ in range(4)))
    await play(club, channels, 5)

    new = await club.start(shard=0)
    late = await asyncio.gather(*(club.fight() for _ in range(4)))
    await play(club, late, 5)
    channels += late
    await play(club, channels, 10)
    exit_code, _ = await asyncio.gather(old.terminate(), play(club, channels, 10))

    assert exit_code == 0
    assert await club.hits() == {channel.id: 25 for channel in channels}
    for channel in channels:
        await club.tracker_shows(channel, 25)
        assert len(announcements(channel)) == 25
    assert club.discord.counts["sync"] == 1
    assert not any("ERROR" in bot.output for bot in (old, other, new))


async def test_whichever_process_defers_the_one_that_saved_answers(club):
    await start_together(club, 0, 0)
    channel = await club.fight()
    async with maintenance(club.url, writes=True) as connection:
        await connection.exec_driver_sql("LOCK TABLE encounters")
        hits = [club.hit(channel) for _ in range(8)]
        refusals = [
            club.discord.slash(channel, club.gm, "damage", targets="Elf", amount="1") for _ in range(4)
        ]
        await club.until(lambda: all(answer.callbacks == 2 for answer in hits + refusals))
    await club.until(lambda: all(answer.original.deleted for answer in hits))
    for refusal in refusals:
        assert (await refusal).text.startswith("🚫") and refusal.ephemeral
    await club.tracker_shows(channel, 8)
    assert len(announcements(channel)) == 8


async def test_an_edit_that_lands_on_top_of_a_newer_one_is_put_right(club):
    discord = club.discord
    await club.start(hurried=True)
    channel = await club.fight()
    await club.tracker_is_settled(channel)
    discord.inject("edit", delay=3)
    await club.hit(channel)
    await club.until(lambda: not discord.api.faults["edit"])
    late = next(request for request in reversed(discord.requests) if request.route == "edit")
    await sql(club.url, lose_hp(2))  # As another process would, with its own edit.
    await sql(club.url, "UPDATE encounters SET step = step + 1, tracker_step = step + 1")
    await club.until(lambda: late.status)
    await club.tracker_shows(channel, 2)


async def test_a_process_catches_up_only_its_own_shards(club):
    bot = await club.start()
    mine, theirs = await club.fight(), await club.fight()
    await bot.terminate()
    await sql(club.url, "UPDATE encounters SET step = step + 1, changed_at = id")  # Theirs would come first.
    club.discord.requests.clear()
    await club.start(shard=0)
    await club.tracker_is_settled(mine)
    assert str(theirs.id) not in [request.path.get("channel") for request in club.discord.requests]
