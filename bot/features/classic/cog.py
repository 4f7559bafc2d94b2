"""Classic D&D's own commands: /dungeon, /load, and /hazard exposure and recover."""

from functools import partial

from discord import app_commands
from discord.app_commands import Range, autocomplete, command, describe
from discord.ext import commands

from bot.features.channel import rules_here
from bot.features.classic import actions, views
from bot.features.classic.actions import Telling
from bot.features.party.cog.healing import WHO, completing_targets, hazard
from bot.features.party.views.moves import show_hazard, show_healing
from bot.features.private_results.views import show_result
from bot.features.sheets.actions import characters
from bot.transport.dispatch import (
    Interaction,
    act,
    look,
    off_loop,
    tapped,
)
from bot.transport.options import CHARACTER, ROLLED, Measure, Modifier, Name, Names, Rolled
from bot.transport.suggestions import completing
from rules.encounter.morale import roll_morale
from rules.games.classic.stats import Lack
from rules.games.classic.treasure import GemRule

Level = Range[int, 1, 999]

LEVEL = "The dungeon level"
GEMS = "Whether a gem's risen value replaces the old one (if left out) or is added to it"


async def _roll_privately(interaction: Interaction, rolled: str | None, tell: Telling) -> None:
    await act(interaction, lambda ctx: actions.roll_privately(ctx, rolled, tell), show_result, in_fight=False)


@app_commands.guild_only()
class DungeonCog(commands.GroupCog, name="dungeon", description="Classic dungeon tables, rolled in private"):
    @command(description="Roll a hoard")
    @describe(
        level=LEVEL,
        gems=GEMS,
        rolled="In order: silver d6, gold d100 (then d6), gems, jewelry and magic d100",
    )
    async def treasure(
        self, interaction: Interaction, level: Level, gems: GemRule = "replace", rolled: Rolled = None
    ) -> None:
        await act(
            interaction, lambda ctx: actions.treasure(ctx, level, gems, rolled, views.hoard_text), show_result
        )

    @command(description="What a level's hoards are worth: mean, median and spread")
    @describe(level=LEVEL, gems=GEMS)
    async def expect(self, interaction: Interaction, level: Level, gems: GemRule = "replace") -> None:
        await look(
            interaction, rules_here, off_loop(interaction, partial(views.show_expectation, level, gems))
        )

    @command(description="Check for a wandering monster, and suggest one of its level")
    @describe(level=LEVEL, rolled="The check's d6; after a 1, the d6 for the monster's level")
    async def wandering(self, interaction: Interaction, level: Level, rolled: Rolled = None) -> None:
        await act(
            interaction, lambda ctx: actions.wander(ctx, level, rolled, views.wandering_text), show_result
        )

    @command(description="Do the monsters surrender, flee or fight on?")
    @describe(bonus="Added to the 2d6", rolled=ROLLED)
    async def morale(self, interaction: Interaction, bonus: Modifier = 0, rolled: Rolled = None) -> None:
        await _roll_privately(
            interaction, rolled, lambda dice, _: views.morale_text(roll_morale(bonus, dice))
        )

    @command(description="An elevator room: falling bars, or a level down")
    @describe(rolled=ROLLED)
    async def elevator(self, interaction: Interaction, rolled: Rolled = None) -> None:
        await _roll_privately(interaction, rolled, lambda dice, _: views.elevator_text(dice))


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
        action = partial(actions.carry, items=items, strength=strength, name=character)
        await act(interaction, action, views.show_load, in_fight=False)


@hazard.command(
    name="exposure",
    description="Classic: 1d6 a minute without air, hour without shelter, day of thirst or week of hunger",
)
@describe(
    lack="What they go without", duration="Such as 5 min, 3 days or 2 weeks", character=WHO, rolled=ROLLED
)
@autocomplete(character=completing_targets(actions.EXPOSE))
async def expose(
    interaction: Interaction,
    lack: Lack,
    duration: Measure,
    character: Names | None = None,
    rolled: Rolled = None,
) -> None:
    await act(
        interaction, lambda ctx: actions.expose(ctx, lack, duration, character, rolled), views.show_exposure
    )


@hazard.command(description="Classic: once a lack has ended, its damage comes back at the rate that it went")
@describe(
    lack="The one that has ended; needed only if there were several",
    duration="The time since, such as 3 days; one die's worth, if left out",
    character=WHO,
    rolled=ROLLED,
)
@autocomplete(character=completing_targets(actions.RECOVER))
async def recover(
    interaction: Interaction,
    lack: Lack | None = None,
    duration: Measure = "1",
    character: Names | None = None,
    rolled: Rolled = None,
) -> None:
    await act(interaction, lambda ctx: actions.recover(ctx, lack, duration, character, rolled), show_healing)


class ExposureCog(commands.Cog):
    @tapped("peril")
    async def settle(self, interaction: Interaction, id_: int, verdict: str) -> None:
        await act(interaction, lambda ctx: actions.settle(ctx, id_, dies=verdict == "dies"), show_hazard)
