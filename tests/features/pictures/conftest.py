import pytest

from tests.table import open_table


@pytest.fixture
async def table(database_url):
    async with open_table(database_url, pictures=True) as table:
        yield table
