"""PostgreSQL URLs as hosts hand them out, against a real server with TLS."""

import asyncio
import os
import socket
import uuid

import pytest
from click.testing import CliRunner
from sqlalchemy import make_url, text

from bot.runtime.cli import main
from bot.store.store import Store
from tests.databases import Cluster, make_certificate, needs_postgres, sql

pytestmark = needs_postgres

PASSWORD = "hunter2 +/@?#%&"
USER = "host:hunter2%20+%2F%40%3F%23%25%26"
ENCRYPTED = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"


@pytest.fixture(scope="module")
def cluster():
    with Cluster(tls=True) as cluster:
        yield cluster


@pytest.fixture
async def filled(cluster, tmp_path, monkeypatch):
    """Fills in a URL's blanks."""
    for name in [name for name in os.environ if name.startswith("PG")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    if not await sql(cluster.url, "SELECT 1 FROM pg_roles WHERE rolname = 'host'"):
        await sql(cluster.url, f"CREATE ROLE host LOGIN SUPERUSER PASSWORD '{PASSWORD}'")
    port = make_url(cluster.url).port
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        yield lambda url: url.format(
            url=f"postgresql://{USER}@127.0.0.1:{port}/postgres",
            user=USER,
            port=port,
            closed=closed.getsockname()[1],
            root=cluster.certificate,
            stranger=make_certificate(tmp_path),
            sockets=cluster.folder,
            escaped_sockets=str(cluster.folder).replace("/", "%2F"),
        )


async def served(url, query):
    store = Store(url)
    try:
        return await store.read(lambda tx: tx.rows(text(query), {})[0][0])
    finally:
        await store.close()


def doctor(url):
    env = {"DISCORD_TOKEN": "a.b.c", "KILLROLL_DATABASE_URL": url}
    result = CliRunner().invoke(main, "doctor", env=env, catch_exceptions=False)
    assert "hunter2" not in result.output
    return result.exit_code, result.output


@pytest.mark.parametrize(
    ("url", "encrypted"),
    [
        ("postgres://{user}@127.0.0.1:{port}/postgres?sslmode=require", True),
        ("{url}?sslmode=disable", False),
        ("{url}?ssl=disable", False),
        ("{url}?ssl=require", True),
        ("{url}?ssl=true", True),
        ("{url}?sslmode=verify-full&sslrootcert={root}", True),
        ("{url}?sslmode=require&channel_binding=require&sslrootcert={root}", True),
        ("{url}?sslmode=require&channel_binding=prefer&gssencmode=disable&sslsni=1", True),
        ("{url}?connect_timeout=10&keepalives=1&keepalives_idle=30&target_session_attrs=read-write", True),
        ("{url}?connect_timeout=0&prepared_statement_cache_size=0", True),
        ("{url}?pgbouncer=true&connection_limit=1&pool_timeout=9&schema=public&supa=base-pooler.x", True),
        ("postgresql://{user}@localhost:{port}/postgres?sslmode=verify-ca&sslrootcert={root}", True),
        ("postgresql://{user}@127.0.0.1:{closed},127.0.0.1:{port}/postgres", True),
        ("postgresql://{user}@/postgres?host=127.0.0.1,127.0.0.1&port={closed},{port}", True),
        ("postgresql://{user}@/postgres?host=127.0.0.1:{port}&host=127.0.0.1:{closed}", True),
        ("postgresql://{user}@127.0.0.1:{closed}/absent?port={port}&dbname=postgres", True),
        ("postgresql://{user}@/postgres?host={sockets}&port={port}", False),
        ("postgresql://{user}@localhost:{port}/postgres?host={sockets}", False),
        ("postgresql://{user}@{escaped_sockets}:{port}/postgres", False),
    ],
)
async def test_it_connects(filled, url, encrypted):
    url = filled(url)
    assert await sql(url, ENCRYPTED) == [(encrypted,)]
    assert await served(url, ENCRYPTED) == encrypted


@pytest.mark.parametrize(
    ("query", "setting", "value"),
    [
        ("application_name=dice%20bot", "application_name", "dice bot"),
        ("options=-c%20search_path%3Dgames", "search_path", "games"),
        ("client_encoding=latin1&connect_timeout=9", "client_encoding", "UTF8"),
    ],
)
async def test_settings_reach_the_server(filled, query, setting, value):
    assert await served(filled("{url}?" + query), f"SHOW {setting}") == value


@pytest.mark.parametrize(
    "query",
    [
        "sslmode=require&channel_binding=require",
        "sslmode=verify-full",
        "sslmode=verify-full&sslrootcert=system",
        "sslrootcert=system",
    ],
)
def test_a_certificate_is_checked_against_the_systems_roots(filled, monkeypatch, query):
    code, output = doctor(filled("{url}?" + query))
    assert code == 1 and "certificate verify failed" in output and "sslrootcert" in output
    monkeypatch.setenv("SSL_CERT_FILE", filled("{root}"))
    assert doctor(filled("{url}?" + query))[0] == 0
    assert "mismatch" in doctor(filled("{url}?" + query).replace("127.0.0.1", "localhost"))[1]


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("sslmode=require&sslrootcert={stranger}", "certificate verify failed"),
        ("sslrootcert={stranger}", "certificate verify failed"),
        ("sslmode=prefer&sslrootcert={stranger}", "certificate verify failed"),
        ("sslmode=require&channel_binding=require", "channel_binding"),
        ("sslmode=disable&channel_binding=require", "channel_binding"),
        ("sslmode=disable&ssl=true", "sslmode=disable"),
        ("sslmode=disable&ssl=require", "disagree"),
        ("channel_binding=yes", "channel_binding"),
        ("sslmode=verify-full&sslrootcert=absent.crt", "sslrootcert"),
        ("sslmode=verify-full&sslrootcert=server.key", "sslrootcert"),
        ("sslmode=require&sslcert=absent.crt", "sslcert"),
        ("sslrootcert=system&sslcrl={root}", "sslcrl"),
        ("sslmode=always", "sslmode"),
        ("gssencmode=require", "gssencmode"),
        ("require_auth=scram-sha-256", "require_auth"),
        ("sslaccept=strict", "sslaccept"),
        ("connect_timeout=soon", "connect_timeout"),
        ("port=hunter2", "port"),
        ("target_session_attrs=standby", "target_session_attrs"),
        ("schema=games", "schema"),
        ("colour=hunter2", "colour"),
        ("options=-c%20default_transaction_read_only%3Don", "read-only"),
    ],
)
def test_what_cannot_work_is_named(filled, query, words):
    code, output = doctor(filled("{url}?" + query))
    assert code == 1 and words in output, output


def test_a_service_files_sslmode_holds(filled, tmp_path):
    (tmp_path / ".pg_service.conf").write_text(filled("[club]\nsslmode=verify-ca\nsslrootcert={stranger}"))
    assert "certificate verify failed" in doctor(filled("{url}?service=club"))[1]


def test_the_environments_tls_settings_hold(filled, monkeypatch):
    monkeypatch.setenv("PGSSLMODE", "verify-full")
    monkeypatch.setenv("PGSSLROOTCERT", filled("{root}"))
    assert doctor(filled("{url}"))[0] == 0
    assert "mismatch" in doctor(filled("postgresql://{user}@localhost:{port}/postgres?ssl=true"))[1]


async def test_doctor_finds_a_user_who_cannot_create_tables(cluster, filled):
    name = f"guest_{uuid.uuid4().hex}"
    await sql(cluster.url, f"CREATE ROLE {name} LOGIN PASSWORD 'hunter2'")
    url = make_url(cluster.url).set(username=name, password="hunter2").render_as_string(hide_password=False)
    code, output = await asyncio.to_thread(doctor, url)
    assert code == 1 and "cannot create tables" in output
