"""A SQLite database as files on disk: private, held by one process, and copied whole or not at all."""

import os
import re
import shutil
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
_LOGS = ("-wal", "-journal")
_SUFFIXES = ("", *_LOGS, "-shm")
_UNREADABLE = ("SQLITE_NOTADB", "SQLITE_CORRUPT", "SQLITE_ERROR")

_DRAFT_FOLDER = re.compile(r"\.?killroll-[a-z0-9_]{8}")  # Version 0.1.0's temporary ones have no dot.
_DRAFT_FILE = re.compile(r"lock|(draft|rows|backup)\.db(-wal|-shm|-journal)?")
_SECONDS_TO_TAKE_A_LOCK = 3600
_own_drafts: set[Path] = set()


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
def scratch(parent: Path) -> Iterator[Path]:
    """Gives a private, empty file in a hidden folder, and deletes that folder afterwards."""
    if not parent.is_dir():
        raise Refusal(f"There is no folder {parent}.")
    folder = Path(tempfile.mkdtemp(prefix=".killroll-", dir=parent))
    _own_drafts.add(folder)
    try:
        with FileLock(folder / "lock", mode=OWNER_ONLY):  # Tells a sweep that its maker is alive.
            make_private(folder / "draft.db")
            yield folder / "draft.db"
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        _own_drafts.discard(folder)


@contextmanager
def drafted(target: Path) -> Iterator[Path]:
    """Gives a private, empty file, which becomes `target` once it is whole and on disk."""
    with scratch(target.parent) as draft:
        yield draft
        _move(draft, target)


def discard_own_drafts() -> None:
    """Deletes this process's drafts. Call it only on the way out."""
    for folder in list(_own_drafts):
        shutil.rmtree(folder, ignore_errors=True)


def sweep_drafts(database: URL, spare: Path | None = None) -> None:
    """Deletes the drafts that killed processes left in the database's folder. It never fails.

    PostgreSQL has two such folders: the current one for backups, and the temporary one for restores.
    """
    if file := sqlite_file(database):
        sweep_folder(file.parent, spare)
        return
    sweep_folder(Path(), spare)
    with suppress(FileNotFoundError):  # A read-only system may have none.
        sweep_folder(Path(tempfile.gettempdir()), spare)


def sweep_folder(parent: Path, spare: Path | None = None) -> None:
    """Deletes the abandoned drafts in it, but not one that holds the file `spare`."""
    with suppress(OSError):
        for folder in parent.glob("*killroll-*"):
            with suppress(OSError):  # It is locked, another user's, or gone.
                if _is_abandoned(folder) and not (spare and folder.samefile(spare.resolve().parent)):
                    shutil.rmtree(folder)


def snapshot(file: Path, empty_file: Path) -> None:
    """Safe while the bot writes. The copy holds no deleted text."""
    with closing(_opened(file)) as source:
        source.execute("VACUUM INTO ?", (str(empty_file),))


def keep_copy(file: Path, target: Path) -> None:
    """Copies a database that nobody is writing to, byte for byte, since it may be damaged."""
    for suffix in (*_LOGS, ""):  # Logs first: a reader that closes may fold them into the file.
        with suppress(FileNotFoundError), drafted(Path(f"{target}{suffix}")) as draft:
            shutil.copyfile(f"{file}{suffix}", draft)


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
    return _move(draft, file)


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


def _is_abandoned(folder: Path) -> bool:
    """Says whether it is a draft's folder that nobody is using. Raises `Timeout` if its lock is held."""
    if not _DRAFT_FOLDER.fullmatch(folder.name) or folder.is_symlink():
        return False
    status, inside = folder.stat(), list(folder.iterdir())
    if any(file.is_symlink() or not _DRAFT_FILE.fullmatch(file.name) for file in inside):
        return False
    if not folder.name.startswith(".") and status.st_mode & 0o077:  # A host's own, with a name like ours.
        return False
    if all(
        file.name == "lock" for file in inside
    ):  # It holds no data, and its maker may be about to lock it.
        return time.time() - status.st_mtime > _SECONDS_TO_TAKE_A_LOCK
    with FileLock(folder / "lock", mode=OWNER_ONLY, blocking=False):
        # Version 0.1.0 takes no lock of its own, but SQLite does while it works.
        return not any(_is_busy(file) for file in inside if file.suffix == ".db")


def _is_busy(file: Path) -> bool:
    try:
        with closing(_opened(file)) as database:
            database.executescript("PRAGMA busy_timeout=0; PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE")
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorname.startswith("SQLITE_BUSY")
    return False


def _overwrite(file: Path, draft: Path) -> None:
    """Replaces its pages in one transaction. A rename would part it from its log and its readers."""
    with closing(_opened(file)) as old, closing(_opened(draft)) as new:
        # The copy would wait for ever on another program's lock, where BEGIN gives up.
        old.executescript("PRAGMA synchronous=FULL; BEGIN IMMEDIATE; ROLLBACK")
        (size,) = old.execute("PRAGMA page_size").fetchone()
        if new.execute("PRAGMA page_size").fetchone() != (size,):  # A log holds pages of one size.
            new.executescript(f"PRAGMA journal_mode=DELETE; PRAGMA page_size={size}; VACUUM")
        new.backup(old)


def _move(draft: Path, target: Path) -> None:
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


def _opened(file: Path) -> sqlite3.Connection:
    """Never creates it."""
    database = sqlite3.connect(f"{file.resolve().as_uri()}?mode=rw", uri=True)
    database.execute("PRAGMA fullfsync=ON")
    database.set_progress_handler(lambda: 0, 10_000)  # Python handles a signal only while it runs.
    return database
