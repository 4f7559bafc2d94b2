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
import time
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
SERVER_USER = "postgres" if os.geteuid() == 0 else None  # PostgreSQL and PgBouncer refuse to run as root.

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
    """With `tls`, it has a throwaway `certificate` for 127.0.0.1, and also a socket in `folder`."""

    def __init__(self, tls=False):
        self._tls = tls
        self._bin = Path(
            shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        ).parent
        self._port = _free_port()
        self._password = uuid.uuid4().hex
        self.url = f"postgresql://killroll:{self._password}@127.0.0.1:{self._port}/postgres"

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="killroll-postgres-"))
        (self.folder / "password").write_text(self._password)
        if SERVER_USER:
            shutil.chown(self.folder, SERVER_USER)
            shutil.chown(self.folder / "password", SERVER_USER)
        self._run(
            "initdb", "-U", "killroll", "-A", "password", "--pwfile=password", "-E", "UTF8", "--no-sync"
        )
        if self._tls:
            self.certificate = make_certificate(self.folder / "data", SERVER_USER)
        self.start()
        return self

    def __exit__(self, *exception):
        if (self.folder / "data/postmaster.pid").exists():
            self.crash()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-p {self._port} -c listen_addresses=127.0.0.1 -c unix_socket_directories="
        if self._tls:
            options += f"{self.folder} -c ssl=on"
        self._run("pg_ctl", "start", "-l", "log", "-o", options)

    def crash(self):
        self._run("pg_ctl", "stop", "-m", "immediate")

    def _run(self, program, *args):
        command = [self._bin / program, "-D", "data", *args]
        subprocess.run(command, user=SERVER_USER, cwd=self.folder, stdout=subprocess.DEVNULL, check=True)


def make_certificate(folder, user=None):
    """Writes a self-signed server.crt for 127.0.0.1, and its server.key. Gives the first."""
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=test "
        "-addext subjectAltName=IP:127.0.0.1 -keyout server.key -out server.crt"
    )
    subprocess.run(command.split(), user=user, cwd=folder, capture_output=True, check=True)
    return folder / "server.crt"


@contextmanager
def pgbouncer(url, pool_mode):
    """Gives the same database through a PgBouncer of its own, which takes its connections in rotation."""
    server, port = make_url(url), _free_port()
    with tempfile.TemporaryDirectory(prefix="killroll-pgbouncer-") as name:
        folder = Path(name)
        (folder / "users").write_text(f'"{server.username}" "{server.password or ""}"\n')
        (folder / "ini").write_text(
            f"[databases]\n* = host={server.host} port={server.port or 5432}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_type = trust\nauth_file = users\npool_mode = {pool_mode}\nserver_round_robin = 1\n"
        )
        if SERVER_USER:
            shutil.chown(folder, SERVER_USER)
        command = [shutil.which("pgbouncer") or "/usr/sbin/pgbouncer", "--quiet", "ini"]
        with subprocess.Popen(command, user=SERVER_USER, cwd=folder) as process:
            try:
                while not _is_listening(port):
                    assert process.poll() is None, "PgBouncer did not start."
                    time.sleep(0.01)
                yield server.set(host="127.0.0.1", port=port, query={}).render_as_string(hide_password=False)
            finally:
                process.kill()


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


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
