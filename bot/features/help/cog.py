"""/help."""

from discord.app_commands import autocomplete, command, describe
from discord.ext import commands

from bot.features.channel import system_here
from bot.features.help.views import show_help, topics
from bot.transport.dispatch import Interaction, look, tapped
from bot.transport.options import Name, anywhere
from bot.transport.suggestions import completing


class HelpCog(commands.Cog):
    @command(description="How to play, with examples")
    @anywhere
    @describe(topic="Your first fight, if left out")
    @autocomplete(topic=completing(lambda ctx: topics()))
    async def help(self, interaction: Interaction, topic: Name = "start") -> None:
        await look(interaction, system_here, lambda system: show_help(topic, system))

    @tapped("help")
    async def turn_to(self, interaction: Interaction, topic: str) -> None:
        await look(interaction, system_here, lambda system: show_help(topic, system, rewrites=True))
