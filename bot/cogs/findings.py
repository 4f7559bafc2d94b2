"""The buttons under the private results of /dungeon and /size."""

from functools import partial

from discord.ext import commands

from bot.actions import findings
from bot.cogs.base import Interaction, act, tapped
from bot.views.fight import show_move
from bot.views.reply import Reply
from bot.views.sizing import show_saved


class FindingsCog(commands.Cog):
    @tapped("kept_show")
    async def show(self, interaction: Interaction, kept: str) -> None:
        await act(interaction, partial(findings.show, kept_id=int(kept)), Reply, in_fight=False)

    @tapped("kept_add")
    async def add(self, interaction: Interaction, kept: str) -> None:
        await act(interaction, partial(findings.add, kept_id=int(kept)), show_move)

    @tapped("kept_save")
    async def save(self, interaction: Interaction, kept: str) -> None:
        await act(interaction, partial(findings.save, kept_id=int(kept)), show_saved, in_fight=False)
