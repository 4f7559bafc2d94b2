import sqlite3
import time
from contextlib import closing

import pytest
from hypothesis import HealthCheck, settings

from tests.databases import fresh_database
from tests.process.campaign import DUMP
from tests.table import open_table

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

DATED_COLUMNS = {"encounters": "changed_at", "departures": "left_at"} | dict.fromkeys(
    ("uploads", "payloads", "rolls", "interactions"), "created_at"
)


@pytest.fixture
def database_url(tmp_path):
    """SQLite, unless KILLROLL_TEST_POSTGRES_URL names a server."""
    with fresh_database(tmp_path) as url:
        yield url


@pytest.fixture
async def table(database_url):
    async with open_table(database_url) as table:
        yield table


@pytest.fixture
def campaign_file(tmp_path):
    """The committed campaign, as the SQLite file that it was, and as if it had just been played."""
    file = tmp_path / "campaign.db"
    with closing(sqlite3.connect(file)) as database:
        database.executescript(DUMP.read_text(encoding="utf-8"))
        for table, column in DATED_COLUMNS.items():
            database.execute(f"UPDATE {table} SET {column} = ?", (int(time.time()),))
        database.commit()
    return file


@pytest.fixture
async def full_working(table):
    await table.gm.do("settings", full_working=True)
