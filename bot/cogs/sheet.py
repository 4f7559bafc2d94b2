"""/sheet: a player's characters."""

from functools import partial

from discord import app_commands
from discord.app_commands import autocomplete, command, describe
from discord.ext import commands

from bot.actions import characters, sheets
from bot.cogs.base import Interaction, act, completing, look
from bot.cogs.options import Name, StatLine
from bot.views.sheets import show_sheet


@app_commands.guild_only()
class SheetCog(commands.GroupCog, name="sheet", description="Your characters"):
    @command(description="Make a character; the game is told from its stat line")
    @describe(
        name="The character's name",
        stats="Such as Sword: P15/A5/K4; Incap 14; Armour 5",
        skills="Such as Healing 3, Athletics -1",
    )
    async def create(
        self, interaction: Interaction, name: Name, stats: StatLine, skills: StatLine | None = None
    ) -> None:
        await act(
            interaction, partial(sheets.create, name=name, stats=stats, skills=skills or ""), show_sheet
        )

    @command(description="Show a character's sheet")
    @describe(character="Your active character, if left out")
    @autocomplete(character=completing(characters.own_names))
    async def show(self, interaction: Interaction, character: Name | None = None) -> None:
        await look(interaction, partial(characters.own_sheet, name=character), show_sheet)
