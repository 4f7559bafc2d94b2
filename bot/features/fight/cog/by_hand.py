"""The buttons Damage and Heal."""

from functools import partial
from typing import cast

from discord.ext import commands

from bot.context import Stamp
from bot.features.fight.actions import by_hand
from bot.features.fight.actions.by_hand import Deal
from bot.features.fight.views.by_hand import ask_how_much, ask_whom
from bot.features.fight.views.moves import show_move
from bot.transport.dispatch import Interaction, act, look, tapped
from bot.transport.reply import closing_menu


class ByHandCog(commands.Cog):
    @tapped("deal")
    async def open_menu(self, interaction: Interaction, fight: int, turn: str, deal: str) -> None:
        await look(interaction, partial(by_hand.whom, deal=cast(Deal, deal)), ask_whom, Stamp(fight, turn))

    @tapped("deal_to")
    async def open_form(
        self, interaction: Interaction, fight: int, turn: str, deal: str, who: int, _: str, picks: str
    ) -> None:
        action = partial(by_hand.chosen, deal=cast(Deal, deal), who=who, picks=picks)
        await look(interaction, action, ask_how_much, Stamp(fight, turn))

    @tapped("dealt")
    async def deal_out(
        self,
        interaction: Interaction,
        fight: int,
        turn: str,
        deal: str,
        who: int,
        picks: str,
        amount: str,
        save: str = "",
    ) -> None:
        await act(
            interaction,
            lambda ctx: by_hand.deal_out(ctx, cast(Deal, deal), who, picks, amount, (save or "").strip()),
            lambda played: closing_menu(show_move(played)),
            Stamp(fight, turn),
        )
