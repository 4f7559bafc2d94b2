"""A server that removes the bot, and one that only has an outage."""

import asyncio

from tests.databases import sql
from tests.loopback.server import Discord
from tests.loopback.world import User
from tests.table import MORWULF


async def test_a_removal_starts_the_grace_period_and_an_outage_does_not(database_url):
    async def restart_until(query, expected):
        bot = await discord.start_bot("run", env={"KILLROLL_DATABASE_URL": database_url})
        for _ in range(300):
            if (found := await sql(database_url, query)) == expected:
                break
            await asyncio.sleep(0.1)
        assert found == expected
        await bot.terminate()

    async with Discord() as discord:
        removed, out = discord.add_channel(), discord.add_channel()
        bot = await discord.start_bot("run", env={"KILLROLL_DATABASE_URL": database_url})
        for channel in (removed, out):
            await discord.slash(channel, User("Player"), "sheet create", name="Morwulf", stats=MORWULF)
        discord.remove_guild(removed.guild)
        discord.remove_guild(out.guild, unavailable=True)
        await bot.terminate()
        await restart_until("SELECT guild_id FROM departures", [(removed.guild.id,)])
        assert len(await sql(database_url, "SELECT id FROM characters")) == 2
        await sql(database_url, "UPDATE departures SET left_at = 0")
        await restart_until("SELECT guild_id FROM characters", [(out.guild.id,)])


async def test_play_in_a_server_with_no_bot_user_cancels_its_departure(club):
    discord = club.discord
    channel = discord.add_channel(discord.add_guild(installed=False))
    bot = await club.start()
    started = await club.do(channel, "encounter start")
    (advice,) = await club.until(lambda: started.followups)
    assert "member of this server" in advice.content and "oauth2/authorize" in advice.content
    await bot.terminate()

    bot = await club.start()
    await club.until_stored("SELECT guild_id FROM departures", [(channel.guild.id,)])
    await sql(club.url, "UPDATE departures SET left_at = 0")
    await club.do(channel, "encounter export")
    await club.until_stored("SELECT guild_id FROM departures", [])
    await bot.terminate()

    await club.start()
    await club.until_stored("SELECT count(*) FROM departures WHERE left_at > 0", [(1,)])
    await club.do(channel, "encounter export")
