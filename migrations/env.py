"""Alembic's entry. The bot hands over an open connection; the `alembic` command uses the bot's settings."""

import asyncio

from alembic import context
from sqlalchemy import Connection

from bot.runtime.config import Config
from bot.store.migrate import maintenance
from bot.store.tables import metadata


def run(connection: Connection) -> None:
    context.configure(connection=connection, target_metadata=metadata, render_as_batch=True)
    with context.begin_transaction():
        context.run_migrations()


async def connect_and_run() -> None:
    async with maintenance(Config().database(), writes=True) as connection:
        await connection.run_sync(run)


if handed := context.config.attributes.get("connection"):
    run(handed)
else:
    asyncio.run(connect_and_run())
