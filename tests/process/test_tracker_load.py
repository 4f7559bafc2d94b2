"""A tracker under a burst of moves."""

import asyncio

from tests.loopback.server import Discord
from tests.loopback.world import User
from tests.table import KOBOLD


async def test_a_burst_of_moves_shares_its_edits_and_the_last_one_shows(database_url):
    async with Discord() as discord:
        channel, gm = discord.add_channel(), User("GM")
        await discord.start_bot("run", env={"KILLROLL_DATABASE_URL": database_url})
        await discord.slash(channel, gm, "encounter start")
        tracker = await discord.until(lambda: next((m for m in channel.messages if m.pinned), None))
        await asyncio.gather(
            *(discord.slash(channel, gm, "encounter add", name="Imp", stats=KOBOLD) for _ in range(40))
        )
        await discord.until(lambda: "Imp 40" in tracker.text, seconds=30)
        assert discord.counts["edit"] <= 10
