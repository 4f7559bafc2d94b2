"""/help."""

from discord.app_commands import autocomplete, command, describe
from discord.ext import commands

from bot.features.help.views import show_help, topics
from bot.transport.dispatch import Interaction, say, tapped
from bot.transport.options import Name, anywhere
from bot.transport.suggestions import completing


class HelpCog(commands.Cog):
    @command(description="How to play, with examples")
    @anywhere
    @describe(topic="Your first fight, if left out")
    @autocomplete(topic=completing(lambda ctx: topics()))
    async def help(self, interaction: Interaction, topic: Name = "start") -> None:
        await say(interaction, lambda: show_help(topic))

    @tapped("help")
    async def turn_to(self, interaction: Interaction, topic: str) -> None:
        await say(interaction, lambda: show_help(topic, rewrites=True))
