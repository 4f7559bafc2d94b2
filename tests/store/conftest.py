import pytest

from bot.store.migrate import migrate
from bot.store.store import Store


@pytest.fixture
async def store(database_url):
    await migrate(database_url)
    store = Store(database_url)
    yield store
    await store.close()
