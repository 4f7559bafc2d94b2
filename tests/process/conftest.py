import pytest

from tests.process.club import open_club


@pytest.fixture
async def club(database_url):
    async with open_club(database_url) as club:
        yield club
