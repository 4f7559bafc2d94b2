"""Runs `killroll` in a process that is signalled just before one of its file steps.

A step is a change to a file or a folder, the opening of a database, or a VACUUM.
"""

import multiprocessing
import os
import sqlite3
import sys
import tempfile
from itertools import count

from bot.runtime.cli import main

STEPS = ("os.rename", "os.remove", "os.mkdir", "os.rmdir", "os.link", "shutil.copyfile", "sqlite3.connect")

_processes = multiprocessing.get_context("forkserver")  # Imports once, for hundreds of runs.
_processes.set_forkserver_preload(["alembic.command", "aiosqlite", __name__])


def start(url, folder, *args, send=None, at=None):
    """`at` is a step's number, or words from it. `folder` is both the current and the temporary one."""
    process = _processes.Process(target=_run, args=(str(url), str(folder), [*map(str, args)], send, at))
    process.start()
    return process


def finish(*args, **options):
    """Gives the exit code."""
    process = start(*args, **options)
    process.join()
    return process.exitcode


def _run(url, folder, args, send, at):
    os.chdir(folder)
    os.environ.pop("DISCORD_TOKEN", None)  # So `run` ends before it connects.
    os.environ["KILLROLL_DATABASE_URL"], tempfile.tempdir = url, folder
    numbers, connect, reached = count(1), sqlite3.connect, []

    def step(words):
        if send and not reached and (at in words if isinstance(at, str) else at == next(numbers)):
            reached.append(words)
            os.kill(os.getpid(), send)

    def audit(event, details):
        creates = event == "open" and details[2] & os.O_CREAT
        if (creates or event in STEPS) and "__pycache__" not in str(details[0]):
            step(f"{event} {details}")

    def traced(*args, **options):
        connection = connect(*args, **options)
        connection.set_trace_callback(lambda sql: sql.startswith("VACUUM") and step(sql))
        return connection

    sqlite3.connect = traced
    sys.addaudithook(audit)
    main(args, prog_name="killroll")
