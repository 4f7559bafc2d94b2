"""/roll, /macro and /luck. They work anywhere: in servers, in DMs, and as a user's own app."""

from functools import partial

import discord
from discord.app_commands import Choice, Range, autocomplete, command, describe
from discord.ext import commands

from bot.features.rolling import views
from bot.features.rolling.actions import macros, secret_rolls
from bot.features.rolling.actions import rolls as rolling
from bot.features.rolling.views import show_luck
from bot.features.rolling.wording import roll_text
from bot.store.macros import owned_by as saved_rolls
from bot.store.rolls import MAX_COUNTED_DIE
from bot.transport.dispatch import Interaction, act, look, tapped
from bot.transport.options import ROLLED, SECRET, Name, Notation, Rolled, anywhere
from bot.transport.suggestions import completing, in_time, offered
from bot.transport.text import MAX_CHOICE_LENGTH, size


async def roll_offers(interaction: Interaction, typed: str) -> list[Choice[str]]:
    if size(typed) > MAX_CHOICE_LENGTH:
        return []
    return offered(await in_time(interaction, partial(rolling.offers, typed=typed)))


class RollCog(commands.Cog):
    @command(description="Roll dice")
    @anywhere
    @describe(
        dice="Such as 1d20+5, 4d6kh3 or @name; if left out, 2d10o in Explore and 1d20 in classic",
        label="What the roll is for",
        secret=SECRET,
        rolled=ROLLED,
    )
    @autocomplete(dice=roll_offers)
    async def roll(
        self,
        interaction: Interaction,
        dice: Notation | None = None,
        label: Name = "",
        secret: bool | None = None,
        rolled: Rolled = None,
    ) -> None:
        await act(
            interaction,
            lambda ctx: rolling.make(ctx, dice, label, secret, rolled, roll_text),
            views.show_roll,
            in_fight=bool(secret),
        )

    @command(description="Faces rolled, beside what fair dice give")
    @anywhere
    @describe(player="Everyone in this channel, if left out", sides="The die to chart, such as 20")
    async def luck(
        self,
        interaction: Interaction,
        player: discord.User | None = None,
        sides: Range[int, 2, MAX_COUNTED_DIE] | None = None,
    ) -> None:
        action = partial(rolling.judge, user_id=player.id if player else None)
        await look(interaction, action, partial(show_luck, sides=sides))

    @tapped("again")
    async def again(self, interaction: Interaction, roll: int) -> None:
        action = partial(rolling.again, roll_id=roll, wording=roll_text)
        await act(interaction, action, views.show_again, in_fight=False)

    @tapped("unseal")
    async def unseal(self, interaction: Interaction, roll: int) -> None:
        await look(interaction, lambda ctx: secret_rolls.readable(ctx, roll), views.show_opened)

    @tapped("share")
    async def share(self, interaction: Interaction, roll: int, member: int) -> None:
        action = partial(secret_rolls.share, roll_id=roll, member_id=member)
        await act(interaction, action, partial(views.show_shared, member_id=member), in_fight=False)

    @tapped("reveal")
    async def reveal(self, interaction: Interaction, roll: int) -> None:
        view = partial(views.show_revealed, by=interaction.user.id)
        await act(interaction, lambda ctx: secret_rolls.reveal(ctx, roll), view, in_fight=False)


@anywhere
class MacroCog(commands.GroupCog, name="macro", description="Your saved rolls"):
    @command(description="Save a roll, to use as @name in /roll")
    @describe(name="Such as sword. A name that you have already is replaced", dice="Such as 1d20+5")
    @autocomplete(dice=roll_offers)
    async def save(self, interaction: Interaction, name: Name, dice: Notation) -> None:
        await act(interaction, lambda ctx: macros.save(ctx, name, dice), views.show_saved, in_fight=False)

    @command(name="list", description="List your saved rolls")
    async def list_saved(self, interaction: Interaction) -> None:
        await look(interaction, saved_rolls, views.show_macros)

    @command(description="Delete a saved roll")
    @describe(name="The saved roll")
    @autocomplete(name=completing(saved_rolls))
    async def delete(self, interaction: Interaction, name: Name) -> None:
        await act(interaction, lambda ctx: macros.delete(ctx, name), views.show_deleted, in_fight=False)
