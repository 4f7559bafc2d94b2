"""A restore that is killed leaves the old database or the new one."""

import shutil
import signal
import sqlite3
from contextlib import closing
from itertools import count

import pytest

from bot.store import transfer
from bot.store.engine import sqlite_url
from bot.store.migrate import migrate
from tests.databases import sql, sqlite_only
from tests.store.stopped import finish

pytestmark = sqlite_only


def contents(file):
    """Reads a copy, since opening a database folds its log into it."""
    if not file.exists():
        return None
    scratch = file.parent.with_name("scratch")
    shutil.rmtree(scratch, ignore_errors=True)
    shutil.copytree(file.parent, scratch)
    try:
        with closing(sqlite3.connect(scratch / file.name)) as database:
            assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            return list(database.iterdump())
    except sqlite3.DatabaseError:
        return "damaged"


@pytest.fixture
async def backup(campaign_file, tmp_path):
    await migrate(sqlite_url(campaign_file), back_up=False)
    (tmp_path / "backups").mkdir()
    return campaign_file.rename(tmp_path / "backups/backup.db")


@pytest.fixture
def old(backup, tmp_path):
    """As a killed bot leaves it: its last move is only in the log."""
    live, file = tmp_path / "live.db", tmp_path / "old/killroll.db"
    file.parent.mkdir()
    shutil.copy(backup, live)
    with closing(sqlite3.connect(live)) as database:
        database.executescript("INSERT INTO facts VALUES ('last', 'move')")
        for suffix in ("", "-wal"):
            shutil.copy(f"{live}{suffix}", f"{file}{suffix}")
    return file


@pytest.mark.parametrize("state", ["sound", "damaged", "only a log"])
def test_a_kill_at_any_step_leaves_the_old_database_or_the_new(backup, old, tmp_path, state):
    if state == "damaged":
        old.write_bytes(b"damaged " * 1000)
    elif state == "only a log":
        old.unlink()
    before, after, outcomes = contents(old), contents(backup), set()
    for step in count(1):
        file = shutil.copytree(old.parent, tmp_path / str(step)) / old.name
        code = finish(f"sqlite:///{file}", file.parent, "restore", backup, send=signal.SIGKILL, at=step)
        found = contents(file)
        assert found in (before, after), step
        kept = [contents(each) for each in file.parent.glob("*before-restore*.db")]
        assert kept == ([before] if before else []) or (found == before and not kept), step
        if code == 0:
            break
        assert code == -signal.SIGKILL
        outcomes.add(found == after)
    assert found == after and outcomes == {False, True}


async def test_a_reader_keeps_its_moment_and_costs_the_new_database_nothing(backup, old):
    before = contents(old)
    with closing(sqlite3.connect(old)) as reader:
        reader.executescript("BEGIN; SELECT count(*) FROM facts")
        assert finish(f"sqlite:///{old}", old.parent, "restore", backup) == 0
        assert contents(old) == contents(backup)
        await sql(sqlite_url(old), "INSERT INTO facts VALUES ('next', 'move')")
        assert list(reader.iterdump()) == before
        reader.rollback()
        assert reader.execute("SELECT name FROM facts WHERE value = 'move'").fetchall() == [("next",)]
    assert await sql(sqlite_url(old), "SELECT name FROM facts WHERE value = 'move'") == [("next",)]
    assert [contents(each) for each in old.parent.glob("*before-restore*.db")] == [before]


@pytest.mark.parametrize("damage", ["empty", "cut short", "schema", "rows", "other page size"])
async def test_any_old_file_is_kept_and_replaced(backup, tmp_path, damage):
    file, whole = tmp_path / "old/killroll.db", backup.read_bytes()
    file.parent.mkdir()
    file.write_bytes(
        {
            "empty": b"",
            "cut short": whole[: len(whole) // 2],
            "schema": whole[:100] + b"x" * 3996 + whole[4096:],
            "rows": whole[:4096] + b"x" * 8192 + whole[12288:],
        }.get(damage, b"")
    )
    if damage == "other page size":
        with closing(sqlite3.connect(file)) as database:
            database.executescript("PRAGMA page_size=1024; PRAGMA journal_mode=WAL; CREATE TABLE t (a)")
    before = file.read_bytes()
    former = await transfer.restore(backup, sqlite_url(file))
    assert former.read_bytes() == before and contents(file) == contents(backup)
    assert {each.stat().st_mode & 0o777 for each in (file, former)} == {0o600}
