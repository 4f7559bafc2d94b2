"""A database that is locked, full or gone."""

import asyncio
import resource
from contextlib import asynccontextmanager

from sqlalchemy import make_url

from bot.store.engine import sqlite_file
from bot.store.files import require_sound
from bot.store.migrate import maintenance
from bot.transport.dispatch import NOT_SAVED, UNCONFIRMED
from tests.databases import POSTGRES, Cluster, needs_postgres, sqlite_only
from tests.process.club import announcements, open_club


@asynccontextmanager
async def locked(url):
    async with maintenance(url, writes=True) as connection:
        if POSTGRES:
            await connection.exec_driver_sql("LOCK TABLE encounters")
        yield


async def test_a_locked_database_is_met_with_deferrals_then_the_truth(club):
    discord = club.discord
    await club.start(hurried=True)
    channel = await club.fight()
    await club.tracker_is_settled(channel)
    async with locked(club.url):
        lost = club.hit(channel)
        suggestions = await discord.autocomplete(channel, club.gm, "damage", targets="Gia")
        assert suggestions.choices == ([] if POSTGRES else ["Giant"])  # SQLite's readers never wait.
        await lost
        assert (lost.text, lost.ephemeral) == (NOT_SAVED, True)
        delayed = club.hit(channel)
        await club.until(lambda: delayed.deferred)
    await club.tracker_shows(channel, 1)
    assert max(answer.seconds for answer in (lost, suggestions, delayed)) < 3
    assert announcements(channel) == delayed.followups and delayed.original.deleted


@sqlite_only
async def test_a_full_disk_saves_nothing_and_says_so(club):
    bot = await club.start(hurried=True)
    channel = await club.fight()
    await club.tracker_is_settled(channel)
    _, unlimited = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (4096, unlimited))  # No file can take another page.
    for _ in range(3):
        assert (await club.hit(channel)).text == NOT_SAVED
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    await club.hit(channel)
    await club.tracker_shows(channel, 1)
    await bot.kill()
    assert await club.hits() == {channel.id: 1}
    require_sound(sqlite_file(club.url))


@sqlite_only
async def test_a_file_that_has_gone_is_not_written_to(club):
    await club.start(hurried=True)
    channel, file = await club.fight(), sqlite_file(club.url)
    await club.tracker_is_settled(channel)
    away = file.rename(file.with_name("away"))
    assert (await club.hit(channel)).text == NOT_SAVED
    assert (await club.discord.autocomplete(channel, club.gm, "damage", targets="")).choices == []
    assert not file.exists()
    away.rename(file)
    await club.hit(channel)
    await club.tracker_shows(channel, 1)


@needs_postgres
async def test_postgres_crashes_in_the_middle_of_a_fight():
    with Cluster() as cluster:
        async with open_club(cluster.url) as club:
            bot = await club.start(hurried=True)
            channel = await club.fight()
            await club.hit(channel)
            await club.tracker_is_settled(channel)
            await asyncio.to_thread(cluster.crash)
            assert (await club.hit(channel)).text == NOT_SAVED
            await asyncio.to_thread(cluster.start)
            await club.hit(channel)
            await club.do(channel, "encounter export")
            await club.tracker_is_settled(channel)

            # A restart between two moves goes unnoticed.
            await asyncio.to_thread(cluster.crash)
            await asyncio.to_thread(cluster.start)
            await club.do(channel, "encounter export")
            await club.hit(channel)
            await club.tracker_shows(channel, 3)
            assert len(announcements(channel)) == 3
            assert make_url(cluster.url).password not in bot.output and "Traceback" not in bot.output


@needs_postgres
async def test_a_commit_whose_answer_is_lost_is_not_called_unsaved(club):
    url, cutting = make_url(club.url), asyncio.Event()

    async def relay(from_bot, to_bot):
        from_server, to_server = await asyncio.open_connection(url.host, url.port)

        async def forward(source, sink):
            while data := await source.read(2**16):
                if cutting.is_set() and source is from_server and b"COMMIT" in data and wrote:
                    cutting.clear()
                    break
                if cutting.is_set() and b"INSERT 0 1" in data:
                    wrote.append(True)
                sink.write(data)
            sink.close()

        wrote = []
        await asyncio.gather(
            forward(from_bot, to_server), forward(from_server, to_bot), return_exceptions=True
        )

    async with await asyncio.start_server(relay, "127.0.0.1") as proxy:
        through = url.set(host="127.0.0.1", port=proxy.sockets[0].getsockname()[1], query={"ssl": "disable"})
        club.env["KILLROLL_DATABASE_URL"] = through.render_as_string(hide_password=False)
        bot = await club.start(hurried=True)
        channel = await club.fight()
        await club.tracker_is_settled(channel)
        cutting.set()
        assert (await club.hit(channel)).text == UNCONFIRMED
        await club.hit(channel)
        await club.tracker_shows(channel, 2)
        await bot.kill()
