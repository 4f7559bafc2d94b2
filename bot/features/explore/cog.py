"""/size: Explore's ranks."""

from functools import partial

from discord import app_commands
from discord.app_commands import Range, autocomplete, command, describe, rename
from discord.ext import commands

from bot.features.explore import actions as sizing
from bot.features.explore import views
from bot.transport.dispatch import Interaction, act, say
from bot.transport.options import Measure, Name, Names, StatLine
from bot.transport.suggestions import any_text, completing
from rules.games.explore.distance import measure_shot, measure_throw
from rules.games.explore.scaling import MATERIALS, MAX_MODIFIER, scale_item
from rules.stat_lines import is_stat_line

Ranks = Range[int, -MAX_MODIFIER, MAX_MODIFIER]


@app_commands.guild_only()
class SizeCog(commands.GroupCog, name="size", description="Explore: scale anything by ranks"):
    @command(description="Scale a human or a bestiary entry, to a full stat line")
    @describe(
        base="A bestiary entry or a stat line; a human, if left out",
        size="Ranks of height, weight, Strength, Kill and Survive; +5 doubles the height",
        height="Ranks of height alone",
        hardiness="Added to Survive and Encumbrance",
        build="Added to Strength and Kill",
        material="Such as stone, or a density in lb a cubic foot; flesh, if left out",
        save_as="Save it in your bestiary under this name",
    )
    @autocomplete(
        base=completing(sizing.base_names, free_text=is_stat_line),
        material=completing(lambda ctx: MATERIALS, free_text=any_text),
    )
    async def creature(
        self,
        interaction: Interaction,
        base: StatLine | None = None,
        size: Ranks = 0,
        height: Ranks = 0,
        hardiness: Ranks = 0,
        build: Ranks = 0,
        material: Measure = "flesh",
        save_as: Name | None = None,
    ) -> None:
        ranks = sizing.Ranks(size, height, hardiness, build, material)
        action = partial(sizing.scale, base=base, ranks=ranks, save_as=save_as)
        await act(interaction, action, views.show_creature, in_fight=False)

    @command(description="Scale a weapon, armour or any other item")
    @describe(
        length="Its usual length, such as 1'4\"",
        weight="Its usual weight, or a list, such as 16, 3, 1 lb",
        size="The ranks to move it by",
        to_length="Or the length to build it to",
    )
    async def item(
        self,
        interaction: Interaction,
        length: Measure | None = None,
        weight: Names | None = None,
        size: Ranks | None = None,
        to_length: Measure | None = None,
    ) -> None:
        scale = partial(scale_item, length=length, weight=weight, size=size, to_length=to_length)
        await say(interaction, lambda: views.show_item(scale()))

    @command(description="The attack modifier for a shot at a distance")
    @describe(distance="Such as 90' or 30 m", prone="Whether the target is prone")
    async def shot(self, interaction: Interaction, distance: Measure, prone: bool = False) -> None:
        await say(interaction, lambda: views.show_shot(measure_shot(distance, prone)))

    @command(description="How far a weaker or stronger arm throws a weapon")
    @rename(usual="range")
    @describe(
        usual="The weapon's usual range, such as 225'", kill="The thrower's Kill modifier, apart from size"
    )
    async def throw(self, interaction: Interaction, usual: Measure, kill: Ranks) -> None:
        await say(interaction, lambda: views.show_throw(measure_throw(usual, kill)))
