"""/help."""

from discord.app_commands import allowed_contexts, allowed_installs, autocomplete, command, describe
from discord.ext import commands

from bot.cogs.base import Interaction, answer, completing, tapped
from bot.cogs.options import Name
from bot.views.help import show_help, topics
from bot.views.reply import Reply


async def _topic(name: str, rewrites: bool = False) -> Reply:
    return show_help(name, rewrites)


class HelpCog(commands.Cog):
    @command(description="How to play, with examples")
    @allowed_installs(guilds=True, users=True)
    @allowed_contexts(guilds=True, dms=True, private_channels=True)
    @describe(topic="Your first fight, if left out")
    @autocomplete(topic=completing(lambda tx, call: topics()))
    async def help(self, interaction: Interaction, topic: Name = "start") -> None:
        await answer(interaction, _topic(topic))

    @tapped("help")
    async def turn_to(self, interaction: Interaction, topic: str) -> None:
        await answer(interaction, _topic(topic, rewrites=True))
