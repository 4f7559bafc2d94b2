"""Behind a real PgBouncer, with its default settings."""

import asyncio

import pytest
from sqlalchemy import text
from sqlalchemy.exc import DBAPIError

from bot.store import engine, postgres
from bot.store.engine import sqlite_url
from tests.databases import every_row, needs_postgres, pgbouncer, sql
from tests.process.club import open_club

pytestmark = needs_postgres


@pytest.fixture(params=["session", "transaction"])
def pooled(request, database_url):
    with pgbouncer(database_url, request.param) as url:
        yield url


async def test_every_command_works(pooled, database_url, tmp_path):
    await asyncio.gather(*(sql(pooled, "SELECT 1 FROM pg_sleep(0.1)") for _ in range(3)))  # Fills its pool.
    async with open_club(pooled) as club:
        bot = await club.start(hurried=True)
        channel = await club.fight()
        await asyncio.gather(*(club.hit(channel) for _ in range(10)))
        await club.tracker_shows(channel, 10)
        assert await bot.terminate() == 0
        assert all(" INFO " in line for line in bot.output.splitlines()), bot.output
        code, output = await club.command("doctor")
        assert code == 0 and "Live fights: 1" in output
        assert (await club.command("backup", tmp_path / "backup.db"))[0] == 0
    assert await every_row(sqlite_url(tmp_path / "backup.db")) == await every_row(database_url)


async def test_what_pgbouncer_refuses_is_named_by_doctor_and_run_alike(database_url):
    with pgbouncer(database_url, "transaction") as url:
        async with open_club(f"{url}?options=-c%20jit%3Doff") as club:
            for command in ("doctor", "run"):
                code, output = await club.command(command)
                assert code == 1 and "options" in output


@pytest.mark.parametrize("writes", [True, False])
async def test_a_frozen_process_loses_its_locks(pooled, database_url, monkeypatch, writes):
    monkeypatch.setattr(postgres, "FROZEN_AFTER", "500ms")
    frozen = engine.open_engine(pooled, writes=writes)
    async with frozen.connect() as connection:
        await connection.execute(text("SELECT pg_advisory_xact_lock(7)"))
        async with asyncio.timeout(60):
            await sql(database_url, "SELECT 1 FROM pg_advisory_xact_lock(7)")
        with pytest.raises(DBAPIError):
            await connection.execute(text("SELECT 1"))
    await frozen.dispose()


async def test_the_limit_does_not_pass_to_pgbouncers_other_clients(database_url):
    query = "SELECT current_setting('idle_in_transaction_session_timeout')"
    with pgbouncer(database_url, "transaction") as url:
        ours = engine.open_engine(url, writes=True)
        async with ours.begin() as connection:
            assert await connection.scalar(text(query)) == "30s"
        assert await sql(url, query) == [("0",)]
        await ours.dispose()


async def test_a_known_statement_takes_one_round_trip_and_the_limit_takes_none(database_url):
    """Between the two trips of a new statement, PostgreSQL does not count a frozen process as idle."""
    server, trips = engine.async_url(database_url), []

    async def relay(from_bot, to_bot):
        from_server, to_server = await asyncio.open_connection(server.host, server.port)

        async def forward(source, sink):
            while data := await source.read(2**16):
                if source is from_bot:
                    trips.append(data)
                sink.write(data)
            sink.close()

        await asyncio.gather(forward(from_bot, to_server), forward(from_server, to_bot))

    await sql(database_url, "CREATE TABLE t (n int)")
    async with await asyncio.start_server(relay, "127.0.0.1") as proxy:
        url = server.set(host="127.0.0.1", port=proxy.sockets[0].getsockname()[1], query={"ssl": "disable"})
        ours = engine.open_engine(url, writes=True)
        for _ in range(2):
            trips.clear()
            async with ours.begin() as connection:
                await connection.execute(text("SELECT count(*) FROM t"))
                await connection.execute(text("INSERT INTO t VALUES (:n)"), [{"n": 1}, {"n": 2}])
        assert len(trips) == 4 and b"idle_in_transaction" in trips[0], trips
        await ours.dispose()
    assert await sql(database_url, "SELECT sum(n) FROM t") == [(6,)]
