"""/load: what a classic character carries."""

from functools import partial

from discord.app_commands import Range, autocomplete, command, describe
from discord.ext import commands

from bot.features.classic.actions import load
from bot.features.classic.views.load import show_load
from bot.features.sheets.actions import characters
from bot.transport.dispatch import Interaction, act
from bot.transport.options import CHARACTER, Name, Names
from bot.transport.suggestions import completing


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
