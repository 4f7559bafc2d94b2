"""A SQLite database as files on disk: private, held by one process, and copied whole or not at all."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import URL

from bot.store.engine import sqlite_file
from rules.errors import Refusal

OWNER_ONLY = 0o600
LOGS = ("-wal", "-journal")
_SUFFIXES = ("", *LOGS, "-shm")
_UNREADABLE = ("SQLITE_NOTADB", "SQLITE_CORRUPT", "SQLITE_ERROR")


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


def snapshot(file: Path, empty_file: Path) -> None:
    """Safe while the bot writes. The copy holds no deleted text."""
    with closing(opened(file)) as source:
        source.execute("VACUUM INTO ?", (str(empty_file),))


def put_in_place(draft: Path, file: Path) -> None:
    """Makes `draft` the database at `file`, in one step that happens whole or not at all."""
    if file.exists():
        make_private(file)
        try:
            return _overwrite(file, draft)
        except sqlite3.DatabaseError as error:
            if not error.sqlite_errorname.startswith(_UNREADABLE):
                raise
    for suffix in _SUFFIXES[1:]:  # SQLite would apply the old log to the new file.
        Path(f"{file}{suffix}").unlink(missing_ok=True)
    return move(draft, file)


def require_sound(file: Path) -> None:
    try:
        with closing(opened(file)) as database:
            (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
            if database.execute("PRAGMA foreign_key_check").fetchone():
                verdict = "some rows have lost their parents"
    except sqlite3.DatabaseError as error:
        verdict = str(error)
    if verdict != "ok":
        raise Refusal(f"{file} is not a sound SQLite database: {verdict}.")


def move(draft: Path, target: Path) -> None:
    """Renames it, and has both its contents and its new name on disk."""
    with draft.open("rb+") as written:
        os.fsync(written.fileno())
    draft.replace(target)
    with suppress(OSError):  # Windows and some network drives cannot sync a folder.
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def opened(file: Path) -> sqlite3.Connection:
    """Never creates it."""
    database = sqlite3.connect(f"{file.resolve().as_uri()}?mode=rw", uri=True)
    database.execute("PRAGMA fullfsync=ON")
    database.set_progress_handler(lambda: 0, 10_000)  # Python handles a signal only while it runs.
    return database


def _overwrite(file: Path, draft: Path) -> None:
    """Replaces its pages in one transaction. A rename would part it from its log and its readers."""
    with closing(opened(file)) as old, closing(opened(draft)) as new:
        # The copy would wait for ever on another program's lock, where BEGIN gives up.
        old.executescript("PRAGMA synchronous=FULL; BEGIN IMMEDIATE; ROLLBACK")
        (size,) = old.execute("PRAGMA page_size").fetchone()
        if new.execute("PRAGMA page_size").fetchone() != (size,):  # A log holds pages of one size.
            new.executescript(f"PRAGMA journal_mode=DELETE; PRAGMA page_size={size}; VACUUM")
        new.backup(old)
