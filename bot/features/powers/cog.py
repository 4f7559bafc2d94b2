"""/cast and /power, and the buttons Cast, More and Prepare."""

from functools import partial

from discord import app_commands
from discord.app_commands import Range, autocomplete, command, describe, guild_only
from discord.ext import commands

from bot.context import Stamp
from bot.features.powers.actions import book, casting, preparing
from bot.features.powers.views import lists
from bot.features.powers.views.menus import power_menu, show_cast, show_pick
from bot.transport.dispatch import Interaction, act, look, tapped
from bot.transport.options import SAY, Name, Names, Narration, Rolled, System
from bot.transport.suggestions import completing
from rules.powers.reading import EXAMPLE


def _stamp(fight: int, turn: str) -> Stamp | None:
    return Stamp(fight, turn) if fight else None


class CastCog(commands.Cog):
    @command(description="Cast a spell, drink a potion, or use any other power")
    @guild_only()
    @describe(
        spell="A spell, a potion, or a power such as Turn undead, Backstab or a breath",
        targets="Names or groups, with commas, in order; the likely ones, if left out",
        caster="Your combatant whose turn it is, or your character here, if left out",
        rolled="Faces from real dice: the amount, then each target's save and duration",
        say=SAY,
    )
    @autocomplete(
        spell=completing(casting.spell_names, given="caster"),
        targets=completing(casting.target_names, several=True, given="spell"),
        caster=completing(casting.caster_names),
    )
    async def cast(
        self,
        interaction: Interaction,
        spell: Name,
        targets: Names | None = None,
        caster: Name | None = None,
        rolled: Rolled = None,
        say: Narration | None = None,
    ) -> None:
        await act(interaction, lambda ctx: casting.cast(ctx, spell, targets, caster, rolled, say), show_cast)

    @tapped("cast")
    async def open_spells(self, interaction: Interaction, fight: int, turn: str) -> None:
        await look(interaction, partial(casting.power_menu, more=False), power_menu, _stamp(fight, turn))

    @tapped("more")
    async def open_more(self, interaction: Interaction, fight: int, turn: str) -> None:
        await look(interaction, partial(casting.power_menu, more=True), power_menu, Stamp(fight, turn))

    @tapped("cast_as")
    async def open_for(
        self, interaction: Interaction, fight: int, turn: str, more: int, rewrites: int, who: int
    ) -> None:
        action = partial(casting.power_menu, more=bool(more), number=who)
        await look(interaction, action, partial(power_menu, rewrites=bool(rewrites)), _stamp(fight, turn))

    @tapped("power")
    async def pick_power(
        self, interaction: Interaction, fight: int, turn: str, who: int, spent: int, _: str, tag: int
    ) -> None:
        await act(
            interaction, lambda ctx: casting.cast_tapped(ctx, who, spent, tag), show_pick, _stamp(fight, turn)
        )

    @tapped("aim")
    async def pick_targets(
        self,
        interaction: Interaction,
        fight: int,
        turn: str,
        who: int,
        spent: int,
        tag: int,
        _: str,
        picks: str,
    ) -> None:
        action = partial(casting.cast_tapped, number=who, spent=spent, tag=tag, picks=picks)
        await act(interaction, action, show_pick, _stamp(fight, turn))

    @tapped("prepare")
    async def prepare(self, interaction: Interaction, sheet: int) -> None:
        await look(interaction, lambda ctx: preparing.begin(ctx, sheet), lists.show_preparing)

    @tapped("prepared")
    async def prepared(
        self, interaction: Interaction, sheet: int, version: int, level: int, tag: int
    ) -> None:
        action = partial(preparing.pick, sheet_id=sheet, version=version, level=level, tag=tag)
        await act(interaction, action, partial(lists.show_preparing, rewrites=True), in_fight=False)


@app_commands.guild_only()
class PowerCog(commands.GroupCog, name="power", description="Your own spells and powers, as a GM"):
    @command(description="Make a spell or a power, for your fights and parties")
    @describe(name="A name that you have already is replaced", effect=f"Such as {EXAMPLE}. See /help powers")
    async def add(self, interaction: Interaction, name: Name, effect: Range[str, 1, 500]) -> None:
        await act(interaction, lambda ctx: book.add(ctx, name, effect), lists.show_saved, in_fight=False)

    @command(name="list", description="List your powers and the built-in ones, or show how one is written")
    @describe(name="One to show", system="Whose built-in ones; this channel's game, if left out")
    @autocomplete(name=completing(book.every_name))
    async def list_(
        self, interaction: Interaction, name: Name | None = None, system: System | None = None
    ) -> None:
        await look(interaction, lambda ctx: book.listing(ctx, name, system), lists.show_listing)

    @command(description="Delete a power of your own")
    @describe(name="The power")
    @autocomplete(name=completing(book.own_names))
    async def delete(self, interaction: Interaction, name: Name) -> None:
        await act(interaction, lambda ctx: book.delete(ctx, name), lists.show_deleted, in_fight=False)
