"""/dungeon: treasure, wandering monsters, morale and elevator rooms."""

from functools import partial

from discord import app_commands
from discord.app_commands import Range, command, describe
from discord.ext import commands

from bot.features.channel import rules_here
from bot.features.classic.actions import dungeon
from bot.features.classic.actions.dungeon import Telling
from bot.features.classic.views import dungeon as views
from bot.features.private_results import actions as findings
from bot.features.private_results.views import show_result
from bot.transport.dispatch import Interaction, act, answer, look, off_loop, read, read_in_worker, write
from bot.transport.options import ROLLED, Modifier, Rolled
from bot.transport.reply import Reply
from rules.dice.limits import MAX_SIDES
from rules.dice.source import Dice
from rules.games.classic.dungeon import roll_elevator, roll_morale
from rules.games.classic.game import SILVER_STANDARD
from rules.games.classic.treasure import GemRule, roll_hoard
from rules.house import HouseRules

Level = Range[int, 1, 999]

LEVEL = "The dungeon level"
GEMS = "Whether a gem's risen value replaces the old one (if left out) or is added to it"


async def _roll_privately(interaction: Interaction, rolled: str | None, tell: Telling) -> None:
    await act(interaction, lambda ctx: dungeon.roll_privately(ctx, rolled, tell), show_result, in_fight=False)


async def _wander(interaction: Interaction, level: int, rolled: str | None) -> Reply:
    """A large bestiary is slow to sift, so that is done outside the writer."""
    wandering, monster = await read(interaction, lambda ctx: dungeon.wander(ctx, level, rolled)), None
    if wandering.monster_level:
        sift = partial(dungeon.any_of_level, wandering.monster_level, interaction.client.dice.face(MAX_SIDES))
        monster = await read_in_worker(interaction, dungeon.classic_monsters, sift)
    text = views.wandering_text(level, wandering, monster, typed=rolled is not None)
    return show_result(await write(interaction, lambda ctx: findings.keep(ctx, text, monster)))


@app_commands.guild_only()
class DungeonCog(commands.GroupCog, name="dungeon", description="Classic dungeon tables, rolled in private"):
    @command(description="Roll a hoard")
    @describe(
        level=LEVEL,
        gems=GEMS,
        rolled="In order: silver d6, gold d100 (then d6), gems, jewelry and magic d100",
    )
    async def treasure(
        self, interaction: Interaction, level: Level, gems: GemRule = "replace", rolled: Rolled | None = None
    ) -> None:
        def tell(dice: Dice, rules: HouseRules) -> str:
            hoard = roll_hoard(level, dice, gems, SILVER_STANDARD.of(rules))
            return views.hoard_text(level, hoard, dice.typed)

        await _roll_privately(interaction, rolled, tell)

    @command(description="What a level's hoards are worth: mean, median and spread")
    @describe(level=LEVEL, gems=GEMS)
    async def expect(self, interaction: Interaction, level: Level, gems: GemRule = "replace") -> None:
        await look(
            interaction, rules_here, off_loop(interaction, partial(views.show_expectation, level, gems))
        )

    @command(description="Check for a wandering monster, and suggest one of its level")
    @describe(level=LEVEL, rolled="The check's d6; after a 1, the d6 for the monster's level")
    async def wandering(self, interaction: Interaction, level: Level, rolled: Rolled | None = None) -> None:
        await answer(interaction, _wander(interaction, level, rolled))

    @command(description="Do the monsters surrender, flee or fight on?")
    @describe(bonus="Added to the 2d6", rolled=ROLLED)
    async def morale(
        self, interaction: Interaction, bonus: Modifier = 0, rolled: Rolled | None = None
    ) -> None:
        await _roll_privately(
            interaction, rolled, lambda dice, _: views.morale_text(roll_morale(bonus, dice))
        )

    @command(description="An elevator room: falling bars, or a level down")
    @describe(rolled=ROLLED)
    async def elevator(self, interaction: Interaction, rolled: Rolled | None = None) -> None:
        await _roll_privately(
            interaction, rolled, lambda dice, _: views.elevator_text(roll_elevator(dice), dice.typed)
        )
