import pytest
from hypothesis import HealthCheck, settings

from tests.databases import fresh_database
from tests.table import open_table

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture
def database_url(tmp_path):
    """SQLite, unless KILLROLL_TEST_POSTGRES_URL names a server."""
    with fresh_database(tmp_path) as url:
        yield url


@pytest.fixture
async def table(database_url):
    async with open_table(database_url) as table:
        yield table
