"""A bot that does nothing: the baseline for benchmarks. `python -m tests.loopback.idle_bot PORT`"""

import os
import sys

import discord
from discord.ext import commands

from tests.loopback.launcher import point_at_loopback


class IdleBot(commands.AutoShardedBot):
    def __init__(self):
        super().__init__(commands.when_mentioned, intents=discord.Intents(guilds=True))
        self.tree.add_command(ping)

    async def setup_hook(self):
        await self.tree.sync()

    def run_on_loopback(self):
        point_at_loopback(int(sys.argv[1]))
        self.run(os.environ["DISCORD_TOKEN"])


@discord.app_commands.command(description="Replies at once")
async def ping(interaction: discord.Interaction):
    await interaction.response.send_message("Pong")


if __name__ == "__main__":
    IdleBot().run_on_loopback()
