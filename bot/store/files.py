"""A SQLite database as files on disk: private, held by one process, and copied whole or not at all."""

import os
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import URL

from bot.store.engine import sqlite_file
from rules.errors import Refusal

OWNER_ONLY = 0o600
_SUFFIXES = ("", "-wal", "-shm")


def make_private(file: Path) -> None:
    """Creates it if need be. SQLite gives the files that it adds later the same mode."""
    file.touch(OWNER_ONLY)
    for suffix in _SUFFIXES:
        with suppress(FileNotFoundError):
            os.chmod(f"{file}{suffix}", OWNER_ONLY)


@contextmanager
def held_alone(url: URL) -> Iterator[None]:
    """The system frees the lock when a process dies. PostgreSQL needs none."""
    file = sqlite_file(url)
    if not file:
        yield
        return
    if not file.parent.is_dir():
        raise Refusal(f"There is no folder {file.parent} for the database. Create it, or mount it.")
    try:
        lock = FileLock(f"{file}.lock", mode=OWNER_ONLY).acquire(blocking=False)
    except Timeout:
        raise Refusal(
            f"Another Killroll process is using {file}. Stop it first: only PostgreSQL can be shared."
        ) from None
    with lock:
        yield


def dated(file: Path, occasion: str) -> Path:
    """An unused name beside `file`."""
    stem = f"{file.stem}-{occasion}-{time.strftime('%Y%m%d-%H%M%S', time.gmtime())}"
    earlier = sum(path.name.startswith(stem) and path.suffix == ".db" for path in file.parent.iterdir())
    return file.with_name(f"{stem}-{earlier + 1}.db" if earlier else f"{stem}.db")


@contextmanager
def drafted(target: Path) -> Iterator[Path]:
    """Gives a private, empty file, which becomes `target` once it is whole and on disk."""
    if not target.parent.is_dir():
        raise Refusal(f"There is no folder {target.parent}.")
    with tempfile.TemporaryDirectory(prefix=".killroll-", dir=target.parent) as folder:
        draft = Path(folder) / "draft.db"
        make_private(draft)
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(target)


def snapshot(file: Path, empty_file: Path) -> None:
    """Safe while the bot writes. The copy holds no deleted text."""
    with closing(_opened(file)) as source:
        source.execute("VACUUM INTO ?", (str(empty_file),))


def set_aside(file: Path, target: Path) -> None:
    for suffix in _SUFFIXES:
        with suppress(FileNotFoundError):
            os.replace(f"{file}{suffix}", f"{target}{suffix}")


def require_sound(file: Path) -> None:
    try:
        with closing(_opened(file)) as database:
            (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
            if database.execute("PRAGMA foreign_key_check").fetchone():
                verdict = "some rows have lost their parents"
    except sqlite3.DatabaseError as error:
        verdict = str(error)
    if verdict != "ok":
        raise Refusal(f"{file} is not a sound SQLite database: {verdict}.")


def _opened(file: Path) -> sqlite3.Connection:
    """Never creates it."""
    return sqlite3.connect(f"{file.resolve().as_uri()}?mode=rw", uri=True)
