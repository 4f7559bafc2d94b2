"""A draft holds everyone's data, so none outlives the command that made it for long."""

import os
import shutil
import signal
import sqlite3
import tempfile
import time
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

import pytest

from bot.store import files, transfer
from bot.store.drafts import sweep_drafts
from bot.store.engine import async_url
from tests.databases import every_row, needs_postgres, sqlite_only
from tests.store.stopped import finish, start


@pytest.fixture
async def url(campaign_file, database_url):
    await transfer.restore(campaign_file, async_url(database_url))
    return database_url


@pytest.fixture(autouse=True)
def temporary_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.chdir(tmp_path)


def drafts(folder):
    return [file for file in folder.glob("*killroll-*/*") if ".db" in file.name]


def first_release_draft(folder, source, prefix=".killroll-", name="draft.db"):
    return Path(shutil.copy(source, Path(tempfile.mkdtemp(prefix=prefix, dir=folder)) / name))


@contextmanager
def paused(*args, at):
    process = start(*args, send=signal.SIGSTOP, at=at)
    try:
        while Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()[0] != "T":
            time.sleep(0.01)
        yield
    finally:
        os.kill(process.pid, signal.SIGCONT)
        process.join()
    assert process.exitcode == 0


@sqlite_only
@pytest.mark.parametrize("send", [signal.SIGTERM, signal.SIGKILL])
def test_a_backup_stopped_at_any_step_leaves_no_draft(url, tmp_path, send):
    left = 0
    for step in count(1):
        code = finish(url, tmp_path, "backup", send=send, at=step)
        left += len(drafts(tmp_path))
        if send == signal.SIGKILL:
            sweep_drafts(async_url(url))
        assert not drafts(tmp_path), step
        if code == 0:
            break
    assert step > 5 and bool(left) == (send == signal.SIGKILL)
    for backup in tmp_path.glob("*backup*"):
        files.require_sound(backup)


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_sigterm_takes_the_draft_with_it(url, campaign_file, tmp_path, command):
    args = (command, campaign_file) if command == "restore" else (command,)
    assert finish(url, tmp_path, *args, send=signal.SIGTERM, at="VACUUM") == 128 + signal.SIGTERM
    assert not list(tmp_path.glob("*killroll-*"))


@pytest.mark.parametrize("command", ["backup", "restore", "run"])
def test_the_next_command_sweeps_what_a_kill_left(url, campaign_file, tmp_path, command):
    assert finish(url, tmp_path, "backup", send=signal.SIGKILL, at="os.rename") == -signal.SIGKILL
    first_release_draft(tmp_path, campaign_file)
    assert len({draft.parent for draft in drafts(tmp_path)}) == 2
    finish(url, tmp_path, command, *([campaign_file] if command == "restore" else []))
    assert not list(tmp_path.glob(".killroll-*"))


def test_a_backup_sweeps_the_folder_that_it_writes_to(url, campaign_file, tmp_path):
    (tmp_path / "backups").mkdir()
    draft = first_release_draft(tmp_path / "backups", campaign_file)
    assert finish(url, tmp_path, "backup", "backups") == 0
    assert not draft.parent.exists()


@needs_postgres
async def test_a_killed_restore_into_postgres_is_swept(database_url, campaign_file, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    os.chdir("elsewhere")
    finish(database_url, tmp_path, "restore", campaign_file, send=signal.SIGKILL, at="VACUUM")
    first_release_draft(tmp_path, campaign_file, "killroll-", "backup.db")
    assert len({draft.parent for draft in drafts(tmp_path)}) == 2
    await transfer.restore(campaign_file, async_url(database_url))
    assert not list(tmp_path.glob("*killroll-*"))


@pytest.mark.parametrize("at", ["/lock", "VACUUM", "os.rename"])
async def test_a_running_backup_is_left_alone(url, tmp_path, at):
    with paused(url, tmp_path, "backup", "first.db", at=at):
        (folder,) = tmp_path.glob(".killroll-*")
        assert finish(url, tmp_path, "backup", "second.db") == 0
        assert folder.exists()
    assert await every_row("sqlite:///first.db") == await every_row(url)


def test_a_draft_that_the_first_release_is_writing_is_left_alone(url, campaign_file, tmp_path):
    draft = first_release_draft(tmp_path, campaign_file)
    with closing(sqlite3.connect(draft)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        sweep_drafts(async_url(url))
        assert draft.exists()
    sweep_drafts(async_url(url))
    assert not draft.parent.exists()


@sqlite_only
async def test_a_draft_can_itself_be_restored(url, campaign_file, tmp_path):
    rows = await every_row(url)
    await transfer.restore(first_release_draft(tmp_path, campaign_file), async_url(url))
    assert await every_row(url) == rows


def test_only_drafts_are_swept(url, campaign_file, tmp_path):
    theirs = [".killroll-settings/notes.txt", ".killroll-old/draft.db", "killroll-20260101/backup.db"]
    for name in theirs:
        (tmp_path / name).parent.mkdir(0o755)
        shutil.copy(campaign_file, tmp_path / name)
    (tmp_path / ".killroll-12345678").symlink_to(".killroll-old")
    empty = Path(tempfile.mkdtemp(prefix=".killroll-"))
    os.utime(empty, (0, 0))
    sweep_drafts(async_url(url))
    assert all((tmp_path / name).exists() for name in theirs) and not empty.exists()
    assert os.listdir(".killroll-old") == ["draft.db"]
