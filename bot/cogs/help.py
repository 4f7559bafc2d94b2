"""/help."""

from discord.app_commands import allowed_contexts, allowed_installs, autocomplete, command, describe
from discord.ext import commands

from bot.cogs.base import Interaction, completing, say, tapped
from bot.cogs.options import Name
from bot.views.help import show_help, topics


class HelpCog(commands.Cog):
    @command(description="How to play, with examples")
    @allowed_installs(guilds=True, users=True)
    @allowed_contexts(guilds=True, dms=True, private_channels=True)
    @describe(topic="Your first fight, if left out")
    @autocomplete(topic=completing(lambda tx, call: topics()))
    async def help(self, interaction: Interaction, topic: Name = "start") -> None:
        await say(interaction, lambda: show_help(topic))

    @tapped("help")
    async def turn_to(self, interaction: Interaction, topic: str) -> None:
        await say(interaction, lambda: show_help(topic, rewrites=True))
