"""Fresh databases for tests.

`python -m tests.databases COMMAND...` runs a command beside a throwaway PostgreSQL on loopback, with
KILLROLL_TEST_POSTGRES_URL set, so that the tests use it in place of SQLite.
"""

import asyncio
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import asyncpg
import pytest
from sqlalchemy import make_url

from bot.store.migrate import maintenance
from bot.store.tables import metadata

POSTGRES = os.environ.get("KILLROLL_TEST_POSTGRES_URL")

needs_postgres = pytest.mark.skipif(not POSTGRES, reason="KILLROLL_TEST_POSTGRES_URL is not set")
sqlite_only = pytest.mark.skipif(bool(POSTGRES), reason="this run is on PostgreSQL")


@contextmanager
def fresh_database(folder, server=POSTGRES):
    name = f"killroll_{uuid.uuid4().hex}"
    if not server:
        yield f"sqlite:///{folder}/killroll.db"
        return
    _administer(server, f"CREATE DATABASE {name}")
    try:
        yield make_url(server).set(database=name).render_as_string(hide_password=False)
    finally:
        _administer(server, f"DROP DATABASE {name} WITH (FORCE)")


async def sql(url, statement):
    """Commits it, and gives its rows."""
    async with maintenance(url, writes=not statement.startswith(("SELECT", "PRAGMA"))) as connection:
        result = await connection.exec_driver_sql(statement)
        return [tuple(row) for row in result] if result.returns_rows else None


async def every_row(url):
    async with maintenance(url, writes=False) as connection:
        return {
            table.name: sorted(map(tuple, await connection.execute(table.select())), key=repr)
            for table in metadata.sorted_tables
        }


class Cluster:
    def __init__(self):
        self._user = "postgres" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
        self._bin = Path(
            shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        ).parent
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self._port = probe.getsockname()[1]
        self._password = uuid.uuid4().hex
        self.url = f"postgresql://killroll:{self._password}@127.0.0.1:{self._port}/postgres"

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="killroll-postgres-"))
        (self._folder / "password").write_text(self._password)
        if self._user:
            shutil.chown(self._folder, self._user)
            shutil.chown(self._folder / "password", self._user)
        self._run(
            "initdb", "-U", "killroll", "-A", "password", "--pwfile=password", "-E", "UTF8", "--no-sync"
        )
        self.start()
        return self

    def __exit__(self, *exception):
        if (self._folder / "data/postmaster.pid").exists():
            self.crash()
        shutil.rmtree(self._folder)

    def start(self):
        options = f"-p {self._port} -c listen_addresses=127.0.0.1 -c unix_socket_directories="
        self._run("pg_ctl", "start", "-l", "log", "-o", options)

    def crash(self):
        self._run("pg_ctl", "stop", "-m", "immediate")

    def _run(self, program, *args):
        command = [self._bin / program, "-D", "data", *args]
        subprocess.run(command, user=self._user, cwd=self._folder, stdout=subprocess.DEVNULL, check=True)


def _administer(server, statement):
    async def run():
        connection = await asyncpg.connect(server)
        await connection.execute(statement)
        await connection.close()

    with ThreadPoolExecutor() as thread:  # Leaves the test's own loop alone.
        thread.submit(asyncio.run, run()).result()


if __name__ == "__main__":
    with Cluster() as cluster:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"KILLROLL_TEST_POSTGRES_URL": cluster.url}))
