"""/load: what a classic character carries."""

from functools import partial

from discord.app_commands import Range, autocomplete, command, describe
from discord.ext import commands

from bot.actions import characters, load
from bot.cogs.base import Interaction, act
from bot.cogs.options import CHARACTER, Name, Names
from bot.cogs.suggestions import completing
from bot.views.load import show_load


class LoadCog(commands.Cog):
    @command(name="load", description="Classic: weigh a load in stone, and see the move that it gives")
    @describe(
        items="Such as chain mail, shield, 2 spears, anvil (3); none clears the sheet's load",
        strength="The sheet's, if left out",
        character=CHARACTER,
    )
    @autocomplete(character=completing(characters.commanded))
    async def carry(
        self,
        interaction: Interaction,
        items: Names | None = None,
        strength: Range[int, 1, 25] | None = None,
        character: Name | None = None,
    ) -> None:
        action = partial(load.carry, items=items, strength=strength, name=character)
        await act(interaction, action, show_load, in_fight=False)
