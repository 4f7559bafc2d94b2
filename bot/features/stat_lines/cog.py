"""What the commands that take a stat line share, and the buttons that settle a doubt about one."""

from functools import partial
from typing import Any

from discord.ext import commands

from bot.features.stat_lines import actions as stat_lines
from bot.features.stat_lines.views import show_answered, show_entered
from bot.transport.dispatch import Interaction, act, tapped


async def enter_stats(interaction: Interaction, command: str, /, **arguments: Any) -> None:
    action = partial(stat_lines.enter, command=command, arguments=arguments)
    await act(interaction, action, show_entered, in_fight=stat_lines.is_for_a_fight(command))


class StatLineCog(commands.Cog):
    @tapped("reading")
    async def answer(self, interaction: Interaction, question: int, reading: int) -> None:
        await act(interaction, lambda ctx: stat_lines.answer(ctx, question, reading), show_answered)
