"""Drafts of backups and restores: made in a hidden folder, and swept up after a kill."""

import re
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock
from sqlalchemy import URL

from bot.store.engine import sqlite_file
from bot.store.files import LOGS, OWNER_ONLY, make_private, move, opened
from rules.errors import Refusal

_DRAFT_FOLDER = re.compile(r"\.?killroll-[a-z0-9_]{8}")  # Version 0.1.0's temporary ones have no dot.
_DRAFT_FILE = re.compile(r"lock|(draft|rows|backup)\.db(-wal|-shm|-journal)?")
_SECONDS_TO_TAKE_A_LOCK = 3600
_own_drafts: set[Path] = set()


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
        move(draft, target)


def keep_copy(file: Path, target: Path) -> None:
    """Copies a database that nobody is writing to, byte for byte, since it may be damaged."""
    for suffix in (*LOGS, ""):  # Logs first: a reader that closes may fold them into the file.
        with suppress(FileNotFoundError), drafted(Path(f"{target}{suffix}")) as draft:
            shutil.copyfile(f"{file}{suffix}", draft)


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


def _is_abandoned(folder: Path) -> bool:
    """Says whether it is a draft's folder that nobody is using. Raises `Timeout` if its lock is held."""
    if not _DRAFT_FOLDER.fullmatch(folder.name) or folder.is_symlink():
        return False
    status, inside = folder.stat(), list(folder.iterdir())
    if any(file.is_symlink() or not _DRAFT_FILE.fullmatch(file.name) for file in inside):
        return False
    if not folder.name.startswith(".") and status.st_mode & 0o077:  # A host's own, with a name like ours.
        return False
    if all(file.name == "lock" for file in inside):
        # It holds no data, and its maker may be about to lock it.
        return time.time() - status.st_mtime > _SECONDS_TO_TAKE_A_LOCK
    with FileLock(folder / "lock", mode=OWNER_ONLY, blocking=False):
        # Version 0.1.0 takes no lock of its own, but SQLite does while it works.
        return not any(_is_busy(file) for file in inside if file.suffix == ".db")


def _is_busy(file: Path) -> bool:
    try:
        with closing(opened(file)) as database:
            database.executescript("PRAGMA busy_timeout=0; PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE")
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorname.startswith("SQLITE_BUSY")
    return False
