"""What Killroll asks of SQLite."""

from contextlib import closing

from bot.store import files
from bot.store.engine import sqlite_url
from tests.databases import sql


async def test_every_connection_flushes_a_macs_disk_cache(campaign_file):
    assert await sql(sqlite_url(campaign_file), "PRAGMA fullfsync") == [(1,)]
    with closing(files._opened(campaign_file)) as database:
        assert database.execute("PRAGMA fullfsync").fetchall() == [(1,)]
