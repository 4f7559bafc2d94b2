"""The buttons under the private results of /dungeon and /size."""

from discord.ext import commands

from bot.features.fight.views.moves import show_move
from bot.features.party.views.cards import show_loot
from bot.features.private_results import actions as private_results
from bot.features.private_results.views import show_saved
from bot.transport.dispatch import Interaction, act, tapped
from bot.transport.reply import Reply


class PrivateResultCog(commands.Cog):
    @tapped("kept_show")
    async def show(self, interaction: Interaction, kept: int) -> None:
        await act(interaction, lambda ctx: private_results.show(ctx, kept), Reply, in_fight=False)

    @tapped("kept_add")
    async def add(self, interaction: Interaction, kept: int) -> None:
        await act(interaction, lambda ctx: private_results.add(ctx, kept), show_move)

    @tapped("kept_take")
    async def take(self, interaction: Interaction, kept: int) -> None:
        await act(interaction, lambda ctx: private_results.take(ctx, kept), show_loot)

    @tapped("kept_save")
    async def save(self, interaction: Interaction, kept: int) -> None:
        await act(interaction, lambda ctx: private_results.save(ctx, kept), show_saved, in_fight=False)
