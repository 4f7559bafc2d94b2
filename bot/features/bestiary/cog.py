"""/bestiary: each GM's own monsters, beside the starter set."""

from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Range, autocomplete, command, describe
from discord.ext import commands

from bot.features.bestiary import actions as bestiary
from bot.features.bestiary import views
from bot.features.files.actions import BESTIARY, to_mend
from bot.features.files.cog import FILE, FORMAT, decide_import, export_file, import_file
from bot.features.sheets.views.sheets import show_deleted
from bot.features.stat_lines.cog import enter_stats
from bot.transport.dispatch import Interaction, act, look, tapped
from bot.transport.options import Name, StatLine, System
from bot.transport.suggestions import completing
from rules.encounter.state import MAX_XP
from rules.encounter.stats import with_notes
from rules.files.kinds import Format

MONSTER = "One of yours, or a starter"
SYSTEM = "Which game's, if several have one of that name"

_every = completing(bestiary.every_name)


@app_commands.guild_only()
class BestiaryCog(commands.GroupCog, name="bestiary", description="Your monsters, which only you can see"):
    @command(description="Add a monster; the game is told from its stat line")
    @describe(
        name="The monster's name",
        stats="Such as Sword: P14/A3/K0; Incap 12; Armour 2, or AC 6, HD 1, Atks axe (1d6)",
        xp="For felling it; if left out, as its line says, or else 100 a hit die in classic",
    )
    async def add(
        self, interaction: Interaction, name: Name, stats: StatLine, xp: Range[int, 0, MAX_XP] | None = None
    ) -> None:
        await enter_stats(interaction, "bestiary add", name=name, stats=stats, xp=xp)

    @command(description="Change a monster in a form; a starter becomes your own copy")
    @describe(name=MONSTER, system=SYSTEM)
    @autocomplete(name=_every)
    async def edit(self, interaction: Interaction, name: Name, system: System | None = None) -> None:
        await look(interaction, lambda ctx: bestiary.look_up(ctx, name, system), views.edit_form)

    @tapped("bestiary_edit")
    async def edited(
        self, interaction: Interaction, id_: int, name: str, stats: str, xp: str = "", notes: str = ""
    ) -> None:
        stats = with_notes(stats, notes or "")
        await enter_stats(interaction, "bestiary edit", id_=id_, name=name, stats=stats, xp=xp or "")

    @command(description="Show a monster's figures")
    @describe(name=MONSTER, system=SYSTEM)
    @autocomplete(name=_every)
    async def show(self, interaction: Interaction, name: Name, system: System | None = None) -> None:
        await look(interaction, lambda ctx: bestiary.look_up(ctx, name, system), views.show_entry)

    @command(name="list", description="List your monsters, then the starters")
    @describe(system="Only this game's", page="The page to start at")
    async def list_(
        self, interaction: Interaction, system: System | None = None, page: Range[int, 1, 999] = 1
    ) -> None:
        view = partial(views.show_page, system=system or "", page=page, turned=False)
        await look(interaction, lambda ctx: bestiary.listing(ctx, system), view)

    @tapped("bestiary_page")
    async def turned(self, interaction: Interaction, system: str, page: int) -> None:
        view = partial(views.show_page, system=system, page=page, turned=True)
        await look(interaction, lambda ctx: bestiary.listing(ctx, system), view)

    @command(description="Delete a monster of yours; it asks first")
    @describe(name="One of yours", system=SYSTEM)
    @autocomplete(name=completing(bestiary.own_names))
    async def delete(self, interaction: Interaction, name: Name, system: System | None = None) -> None:
        await look(interaction, lambda ctx: bestiary.deletable(ctx, name, system), views.ask_to_delete)

    @tapped("bestiary_delete")
    async def deleted(self, interaction: Interaction, id_: int) -> None:
        action = partial(bestiary.delete, id_=id_)
        await act(
            interaction, action, lambda gone: show_deleted(gone.name, gone.stats.whole_line), in_fight=False
        )

    @command(name="import", description="Add monsters from a file; it asks before it overwrites")
    @describe(
        file=FILE, system="The game that they are all for; if left out, the stat lines or the channel tell"
    )
    async def import_(
        self, interaction: Interaction, file: discord.Attachment, system: System | None = None
    ) -> None:
        await import_file(interaction, BESTIARY, file, system or "")

    @command(description="Paste stat blocks into a form, as copied from a book or a page")
    async def paste(self, interaction: Interaction) -> None:
        await look(interaction, lambda ctx: "", views.paste_form)

    @tapped("bestiary_paste")
    async def pasted(self, interaction: Interaction, blocks: str) -> None:
        await import_file(interaction, BESTIARY, blocks)

    @tapped("bestiary_mend")
    async def mend(self, interaction: Interaction, mend_id: int, number: int) -> None:
        await look(interaction, lambda ctx: to_mend(ctx, mend_id, number), views.mend_form)

    @tapped("bestiary_import")
    async def decided(self, interaction: Interaction, upload_id: int, choice: str) -> None:
        await decide_import(interaction, BESTIARY, upload_id, choice)

    @command(description="Get your own monsters as a file")
    @describe(format=FORMAT)
    async def export(self, interaction: Interaction, format: Format = "json") -> None:
        await export_file(interaction, BESTIARY, format)
