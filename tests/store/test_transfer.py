"""Backup, restore and copy, on the committed campaign."""

import asyncio
import sqlite3
import stat
from contextlib import closing

import pytest
from click.testing import CliRunner

from bot.runtime.cli import main
from bot.store import encounters, facts, transfer
from bot.store.engine import async_url, sqlite_file, sqlite_url
from bot.store.migrate import migrate
from bot.store.store import Store
from rules.errors import Refusal
from tests.databases import every_row, needs_postgres, sql, sqlite_only


@pytest.fixture
async def campaign(campaign_file):
    """Its newest fight has been deleted, so that only a counter remembers that id."""
    url = sqlite_url(campaign_file)
    await migrate(url, back_up=False)
    await sql(url, "UPDATE sqlite_sequence SET seq = 40 WHERE name = 'encounters'")
    return url


async def killroll(database, *args):
    env = {"KILLROLL_DATABASE_URL": async_url(database).render_as_string(hide_password=False)}
    result = await asyncio.to_thread(
        CliRunner().invoke, main, [*map(str, args)], env=env, catch_exceptions=False
    )
    return result.exit_code, result.output


async def next_fight_id(url):
    store = Store(url)
    saved = await store.write(lambda tx: encounters.create(tx, 1, 1, encounters.by_id(tx, 1).fight))
    await store.close()
    return saved.result.id


async def test_copy_backup_and_restore_keep_every_row_and_counter(campaign, database_url, tmp_path):
    rows = await every_row(campaign)
    code, output = await killroll(campaign, "copy", database_url)
    assert code == 0 and f"{sum(map(len, rows.values()))} rows" in output
    assert await every_row(database_url) == rows

    backup, restored = tmp_path / "it's a backup?.db", sqlite_url(tmp_path / "restored.db")
    assert (await killroll(database_url, "backup", backup))[0] == 0
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert (await killroll(restored, "restore", backup))[0] == 0
    assert await every_row(restored) == rows
    assert await next_fight_id(database_url) == await next_fight_id(restored) == 41


async def test_a_backup_taken_during_writes_is_of_one_moment(store, database_url, tmp_path):
    async def write():
        for number in range(10**6):
            await store.write(lambda tx, n=number: [facts.remember(tx, name, str(n)) for name in "ab"])
            started.set()

    started = asyncio.Event()
    writing = asyncio.create_task(write())
    await started.wait()
    code, _ = await killroll(database_url, "backup", tmp_path / "backup.db")
    writing.cancel()
    (_, first), (_, second) = (await every_row(sqlite_url(tmp_path / "backup.db")))["facts"]
    assert code == 0 and first == second


async def test_nothing_is_overwritten(campaign, campaign_file, database_url):
    await transfer.copy(campaign, async_url(database_url))
    rows = await every_row(database_url)
    for args, words in [
        (("copy", database_url), "in use already"),
        (("copy", campaign), "the database in use"),
        (("backup", campaign_file), "exists already"),
    ]:
        code, output = await killroll(campaign, *args)
        assert code == 1 and words in output
    assert await every_row(database_url) == await every_row(campaign) == rows


@needs_postgres
async def test_restore_needs_an_empty_postgres(campaign_file, database_url):
    await transfer.restore(campaign_file, async_url(database_url))
    with pytest.raises(Refusal, match="new, empty database"):
        await transfer.restore(campaign_file, async_url(database_url))


@sqlite_only
async def test_restore_keeps_what_was_there_even_if_it_is_damaged(campaign, campaign_file, database_url):
    database = async_url(database_url)
    sqlite_file(database).write_text("damaged")
    first, second = [await transfer.restore(campaign_file, database) for _ in range(2)]
    assert first.read_text() == "damaged"
    assert await every_row(sqlite_url(second)) == await every_row(database) == await every_row(campaign)


async def test_what_is_not_a_usable_backup_changes_nothing(campaign, campaign_file, tmp_path):
    rows, whole = await every_row(campaign), campaign_file.read_bytes()
    given = {"text": b"Notes " * 200, "empty": b"", "cut short": whole[: len(whole) // 2], "newer": whole}
    for name, content in given.items():
        (tmp_path / name).write_bytes(content)
    with closing(sqlite3.connect(tmp_path / "newer")) as newer:
        newer.executescript("UPDATE alembic_version SET version_num = '9999'")
    for name, words in zip(given, ("not a sound", "not a Killroll", "not a sound", "newer"), strict=True):
        code, output = await killroll(campaign, "restore", tmp_path / name)
        assert code == 1 and words in output, output
    assert await every_row(campaign) == rows


async def test_a_database_that_was_never_used_is_not_backed_up(database_url, tmp_path):
    code, output = await killroll(database_url, "backup", tmp_path)
    assert code == 1 and "stored nothing" in output
    assert not list(tmp_path.iterdir())
