"""What a host sees at the start, and when it fails."""

import asyncio
import socket
import ssl
import stat

import pytest
from discord import Permissions, SessionStartLimits
from discord.http import Route
from sqlalchemy import make_url
from yarl import URL

from bot.runtime.app import Killroll
from bot.runtime.config import Config
from bot.runtime.serve import _run, pause_before_connecting
from bot.store.engine import sqlite_file
from bot.store.migrate import migrate
from bot.transport.invite import PERMISSIONS
from rules.errors import Refusal
from tests.databases import make_certificate, needs_postgres, sql, sqlite_only
from tests.loopback.server import TOKEN


async def failure(club, *args, **env):
    code, output = await club.command(*args, **env)
    assert code == 1 and len(output.splitlines()) < 15, output
    return output


async def test_the_log_has_the_invite_link_and_no_noise_or_token(club):
    bot = await club.start()
    await club.fight()
    await bot.terminate()
    link = URL(next(word for word in bot.output.split() if "oauth2/authorize" in word))
    assert Permissions(int(link.query["permissions"])) == PERMISSIONS
    assert TOKEN not in bot.output
    assert all(" INFO " in line for line in bot.output.splitlines()), bot.output


async def test_commands_are_synced_only_when_ours_or_discords_have_changed(club):
    discord = club.discord
    for _ in range(2):
        await (await club.start()).kill()
    assert discord.counts["sync"] == 1
    discord.api.tree[0]["version"] = "1"  # As another release would leave them.
    await (await club.start()).kill()
    assert discord.counts["sync"] == 2
    await sql(club.url, "UPDATE facts SET value = 'the digest of an older release'")
    await club.start()
    assert discord.counts["sync"] == 3


@sqlite_only
async def test_one_process_has_the_file_and_only_its_owner_can_read_it(club, tmp_path):
    sqlite_file(club.url).touch(0o644)
    await club.start()
    channel = await club.fight()
    assert "Another Killroll process" in await failure(club, "run")
    assert club.discord.gateway.identifies == 1

    assert (await club.command("backup"))[0] == 0
    (backup,) = tmp_path.glob("*backup*")
    assert "Another Killroll process" in await failure(club, "restore", backup)
    modes = {file.name: stat.S_IMODE(file.stat().st_mode) for file in tmp_path.iterdir()}
    assert "killroll.db-wal" in modes and set(modes.values()) == {0o600}, modes
    assert not (await club.hit(channel)).ephemeral


async def test_a_database_from_a_newer_version_is_refused(club):
    await migrate(club.url)
    await sql(club.url, "UPDATE alembic_version SET version_num = '9999'")
    assert "newer Killroll" in await failure(club, "run")
    assert not club.discord.requests


@sqlite_only
@pytest.mark.parametrize(("token", "words"), [("", "is not set"), ("a.wrong.one", "rejected")])
async def test_a_bad_token_gets_directions(club, token, words):
    output = await failure(club, "run", DISCORD_TOKEN=token)
    assert words in output and "Reset Token" in output and "a.wrong.one" not in output


@sqlite_only
async def test_no_network(club):
    club.discord.inject("login", drop=True, times=5)
    assert "cannot reach Discord" in await failure(club, "run")


@sqlite_only
async def test_a_certificate_that_python_cannot_check_is_not_blamed_on_the_network(
    database_url, tmp_path, monkeypatch
):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(make_certificate(tmp_path), tmp_path / "server.key")
    async with await asyncio.start_server(lambda _, writer: writer.close(), "127.0.0.1", ssl=tls) as server:
        monkeypatch.setattr(Route, "BASE", f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}/api")
        with pytest.raises(Refusal, match=r"Install Certificates\.command") as refusal:
            async with Killroll(database_url) as bot:
                await _run(bot, TOKEN, Config(_env_file=None))
    assert "network" not in refusal.value.message


@sqlite_only
async def test_a_database_that_is_down_is_named_without_its_password(club):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        url = f"postgresql://killroll:hunter2@127.0.0.1:{silent.getsockname()[1]}/killroll"
        output = await failure(club, "run", KILLROLL_DATABASE_URL=url)
    assert "cannot open PostgreSQL database killroll" in output and "hunter2" not in output


@needs_postgres
@pytest.mark.parametrize(
    ("change", "words"),
    [({"database": "killroll_absent"}, "does not exist"), ({"query": {"colour": "red"}}, "colour")],
)
async def test_what_postgres_or_its_driver_rejects_is_named(club, change, words):
    url = make_url(club.url).set(**change).render_as_string(hide_password=False)
    assert words in await failure(club, "run", KILLROLL_DATABASE_URL=url)


@sqlite_only
@pytest.mark.parametrize("code", [30032, 30034])
async def test_a_failed_sync_is_loud(club, code):
    club.discord.inject("sync", code=code)
    assert str(code) in await failure(club, "run")
    assert club.discord.gateway.identifies == 0


@sqlite_only
@pytest.mark.parametrize(
    ("code", "words"),
    [(4004, "rejected"), (4010, "SHARD_IDS"), (4011, "more shards"), (4013, "4013"), (4014, "4014")],
)
async def test_a_fatal_close_is_not_retried(club, code, words):
    club.discord.gateway.close_code = code
    assert words in await failure(club, "run")
    assert club.discord.gateway.identifies == 1


@sqlite_only
async def test_with_few_connections_left_it_waits_and_can_still_be_stopped(club):
    club.discord.api.start_limit |= {"remaining": 50, "reset_after": 3_600_000}
    bot = await club.discord.launch("run", env=club.env)
    await club.until(lambda: "I wait 3600 s" in bot.output)
    assert (await bot.terminate(), club.discord.gateway.identifies) == (0, 0)


@pytest.mark.parametrize("shards", [1, 16])
def test_a_day_of_crashing_every_second_never_spends_the_days_connections(shards):
    remaining, seconds_left = 1000, 86_400
    while True:
        limits = SessionStartLimits(
            total=1000, remaining=remaining, reset_after=seconds_left * 1000, max_concurrency=1
        )
        seconds_left -= pause_before_connecting(limits, shards) + 1
        if seconds_left <= 0:
            break
        remaining -= shards
    assert remaining >= 100
