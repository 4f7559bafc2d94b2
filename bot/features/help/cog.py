"""/help."""

from functools import partial

from discord.app_commands import Choice, Command, autocomplete, command, describe
from discord.ext import commands

from bot.features.channel import system_here
from bot.features.help.topics import find_topic, suggestions
from bot.features.help.views import Commands, show_help
from bot.transport.dispatch import BaseBot, Interaction, look, tapped
from bot.transport.options import Name, anywhere
from bot.transport.suggestions import offered


def _commands_of(bot: BaseBot) -> Commands:
    runnable = (each for each in bot.tree.walk_commands() if isinstance(each, Command))
    return Commands({each.qualified_name: each.description for each in runnable}, bot.command_ids)


async def _complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return offered(suggestions(typed))


async def _answer(interaction: Interaction, topic: str, rewrites: bool) -> None:
    known = _commands_of(interaction.client)
    show = partial(show_help, commands=known, rewrites=rewrites, in_a_server=bool(interaction.guild_id))
    await look(interaction, system_here, lambda system: show(find_topic(topic), system))


class HelpCog(commands.Cog):
    @command(description="How to play, with examples")
    @anywhere
    @describe(topic="A command or any word, such as initiative, torch or W3; your first fight, if left out")
    @autocomplete(topic=_complete)
    async def help(self, interaction: Interaction, topic: Name = "start") -> None:
        await _answer(interaction, topic, rewrites=False)

    @tapped("help")
    async def turn_to(self, interaction: Interaction, topic: str) -> None:
        await _answer(interaction, topic, rewrites=True)
