"""What Killroll asks of SQLite."""

import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

from bot.runtime.cli import main
from bot.store import files
from bot.store.engine import sqlite_url
from tests.databases import sql


async def test_every_connection_flushes_a_macs_disk_cache(campaign_file):
    assert await sql(sqlite_url(campaign_file), "PRAGMA fullfsync") == [(1,)]
    with closing(files.opened(campaign_file)) as database:
        assert database.execute("PRAGMA fullfsync").fetchall() == [(1,)]


def killroll(folder, *args):
    env = {"DISCORD_TOKEN": "", "KILLROLL_DATABASE_URL": f"sqlite:///{folder}/campaign.db"}
    result = CliRunner().invoke(main, args, env=env, catch_exceptions=False)
    return result.exit_code, result.output


@pytest.fixture(autouse=True)
def away_from_dot_env(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("command", ["run", "doctor"])
def test_an_old_sqlite_is_named_with_the_version_needed(tmp_path, monkeypatch, command):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    code, output = killroll(tmp_path, command)
    assert code == 1 and "3.35" in output and "3.34.1" in output
    assert not list(tmp_path.iterdir())


def test_an_old_sqlite_can_still_be_backed_up(campaign_file, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    assert killroll(tmp_path, "backup")[0] == 0
