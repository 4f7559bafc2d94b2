"""/sheet: a player's characters."""

from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Range, autocomplete, command, describe, rename
from discord.ext import commands

from bot.features.files.actions import SHEETS
from bot.features.files.cog import FILE, FORMAT, decide_import, export_file, import_file
from bot.features.sheets.actions import careers, characters, sheets
from bot.features.sheets.actions.sheets import XpMode
from bot.features.sheets.views import sheets as views
from bot.features.sheets.views.careers import new_sheet_form, show_offer, show_progress, show_rolled
from bot.features.stat_lines.cog import enter_stats
from bot.transport.dispatch import Interaction, act, in_place_of, look, say, tapped
from bot.transport.options import CHARACTER, Name, Names, Rolled, StatLine, System
from bot.transport.suggestions import completing
from rules.encounter.stats import with_notes
from rules.errors import Refusal
from rules.files.kinds import Format

_own = completing(characters.own_names)


@app_commands.guild_only()
class SheetCog(commands.GroupCog, name="sheet", description="Your characters"):
    @command(description="Roll a character who is equipped and ready to play")
    @rename(calling="class")
    @describe(
        name="One is picked, if left out",
        calling="Such as fighter, or dwarf healer. If left out, you pick it once the dice are seen",
        system="The game; the one played here, if left out",
        rolled="Classic: 18 dice for the abilities, the hit die, and three for money",
    )
    @autocomplete(calling=completing(careers.calling_names, given="system"))
    async def roll(
        self,
        interaction: Interaction,
        name: Name | None = None,
        calling: Name | None = None,
        system: System | None = None,
        rolled: Rolled = None,
    ) -> None:
        await act(interaction, lambda ctx: careers.roll(ctx, name, calling, system, rolled), show_rolled)

    @tapped("calling")
    async def pick_calling(self, interaction: Interaction, rolling: int, number: int) -> None:
        await act(
            interaction,
            lambda ctx: careers.pick_calling(ctx, rolling, number),
            partial(show_rolled, rewrites=True),
        )

    @tapped("advances")
    async def offer(self, interaction: Interaction, sheet: int) -> None:
        await look(interaction, lambda ctx: careers.offer(ctx, sheet), show_offer)

    @tapped("advance")
    async def advance(self, interaction: Interaction, sheet: int, _: str, tag: int) -> None:
        await act(
            interaction, lambda ctx: careers.advance(ctx, sheet, tag), in_place_of(interaction, show_progress)
        )

    @command(description="Make a character from its stat line, or with none in a form that explains it")
    @describe(
        name="The character's name",
        stats="Such as Sword: P15/A5/K4; Incap 14; Armour 5, or Fighter 2, AC 4, hp 9, Atks axe (1d6)",
        skills="Such as Healing 3, Athletics -1",
        system="The form's game; the one played here, if left out",
    )
    async def create(
        self,
        interaction: Interaction,
        name: Name | None = None,
        stats: StatLine | None = None,
        skills: StatLine | None = None,
        system: System | None = None,
    ) -> None:
        if stats is None:
            await look(
                interaction, careers.system_for, lambda here: new_sheet_form(system or here, name or "")
            )
        elif name is None:
            raise Refusal("Give the character a name too.")
        else:
            await enter_stats(
                interaction, "sheet create", name=name, stats=stats, skills=skills or "", system=system or ""
            )

    @tapped("sheet_new")
    async def created(
        self, interaction: Interaction, system: str, name: str, skills: str = "", **parts: str
    ) -> None:
        stats = careers.careers_of(system).line([parts.get(f"part{n}") or "" for n in range(len(parts))])
        await enter_stats(
            interaction, "sheet create", name=name, stats=stats, skills=skills or "", system=system
        )

    @tapped("sheet")
    async def show_tapped(self, interaction: Interaction, sheet: int) -> None:
        await look(interaction, lambda ctx: sheets.show(ctx, sheet), views.show_sheet)

    @command(description="Change a character's name, stat line or skills, in a form")
    @describe(character=CHARACTER)
    @autocomplete(character=_own)
    async def edit(self, interaction: Interaction, character: Name | None = None) -> None:
        await look(interaction, lambda ctx: sheets.changeable(ctx, character), views.edit_form)

    @tapped("sheet_edit")
    async def edited(
        self,
        interaction: Interaction,
        id_: int,
        version: int,
        name: str,
        stats: str,
        skills: str = "",
        notes: str = "",
    ) -> None:
        fields = {"name": name, "stats": with_notes(stats, notes or ""), "skills": skills or ""}
        await enter_stats(interaction, "sheet edit", id_=id_, version=version, **fields)

    @command(description="Show a character's sheet: yours, or one in the party that you are GM of")
    @describe(character=CHARACTER)
    @autocomplete(character=completing(characters.commanded))
    async def show(self, interaction: Interaction, character: Name | None = None) -> None:
        await look(interaction, lambda ctx: sheets.show(ctx, character), views.show_sheet)

    @command(name="list", description="List your characters, and the party that you are GM of")
    async def list_(self, interaction: Interaction) -> None:
        await look(interaction, sheets.show_all, views.show_list)

    @command(description="Pick your active character, which commands prefer among those that fit the channel")
    @describe(character="One of yours")
    @autocomplete(character=_own)
    async def use(self, interaction: Interaction, character: Name) -> None:
        await act(interaction, lambda ctx: sheets.use(ctx, character), views.show_active, in_fight=False)

    @command(description="Delete a character; it asks first")
    @describe(character=CHARACTER)
    @autocomplete(character=_own)
    async def delete(self, interaction: Interaction, character: Name | None = None) -> None:
        await look(interaction, lambda ctx: sheets.changeable(ctx, character), views.ask_to_delete)

    @tapped("sheet_delete")
    async def deleted(self, interaction: Interaction, id_: int, version: int) -> None:
        action = partial(sheets.delete, id_=id_, version=version)
        await act(
            interaction,
            action,
            lambda sheet: views.show_deleted(sheet.name, sheet.creature.stats.whole_line),
            in_fight=False,
        )

    @tapped("keep")
    async def kept(self, interaction: Interaction) -> None:
        await say(interaction, lambda: views.KEPT)

    @command(description="GM: award or correct XP, for some characters or your whole party")
    @describe(
        amount="XP; less than 0 takes it away",
        character="Names, with commas; everyone alive in your party here, if left out",
        mode="add it to each (the default), share it among them, or set their XP to it",
    )
    @autocomplete(character=completing(sheets.party_names, several=True))
    async def xp(
        self,
        interaction: Interaction,
        amount: Range[int, -1_000_000_000, 1_000_000_000],
        character: Names | None = None,
        mode: XpMode = "add",
    ) -> None:
        action = partial(sheets.award_xp, amount=amount, name=character, mode=mode)
        await act(interaction, action, views.show_awards, in_fight=False)

    @command(name="import", description="Add characters from a file; it asks before it overwrites")
    @describe(file=FILE)
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        await import_file(interaction, SHEETS, file)

    @tapped("sheet_import")
    async def decided(self, interaction: Interaction, upload_id: int, choice: str) -> None:
        await decide_import(interaction, SHEETS, upload_id, choice)

    @command(description="Get your characters as a file")
    @describe(format=FORMAT)
    async def export(self, interaction: Interaction, format: Format = "json") -> None:
        await export_file(interaction, SHEETS, format)
