"""/hazard: falls and exposure."""

from functools import partial

from discord import app_commands
from discord.app_commands import autocomplete, command, describe
from discord.ext import commands

from bot.features.party.actions import hazards
from bot.features.party.actions import moves as treatment
from bot.features.party.views import show_hazard, show_healing, show_undone
from bot.transport.dispatch import Interaction, act, tapped
from bot.transport.options import ROLLED, Measure, Names, Rolled
from bot.transport.suggestions import completing_targets
from rules.games.classic.hazards import Lack

WHO = "Your character here, if left out. A GM can name several, with commas, or party"


@app_commands.guild_only()
class HazardCog(commands.GroupCog, name="hazard", description="Falls and exposure"):
    @command(description="A fall: a kill roll with no armour in Explore, 1d6 for each 10 feet in classic")
    @describe(height="Such as 30' or 10 m", character=WHO, rolled=ROLLED)
    @autocomplete(character=completing_targets(hazards.TO_FALL))
    async def fall(
        self,
        interaction: Interaction,
        height: Measure,
        character: Names | None = None,
        rolled: Rolled | None = None,
    ) -> None:
        action = partial(hazards.fall, height=height, character=character, rolled=rolled)
        await act(interaction, action, show_hazard)

    @command(
        description="Classic: 1d6 a minute without air, hour without shelter, day of thirst or week of hunger"
    )
    @describe(
        lack="What they go without", duration="Such as 5 min, 3 days or 2 weeks", character=WHO, rolled=ROLLED
    )
    @autocomplete(character=completing_targets(hazards.TO_EXPOSE))
    async def exposure(
        self,
        interaction: Interaction,
        lack: Lack,
        duration: Measure,
        character: Names | None = None,
        rolled: Rolled | None = None,
    ) -> None:
        action = partial(hazards.expose, lack=lack, duration=duration, character=character, rolled=rolled)
        await act(interaction, action, show_hazard)

    @command(description="Classic: once a lack has ended, its damage comes back at the rate that it went")
    @describe(
        lack="The one that has ended; needed only if there were several",
        duration="The time since, such as 3 days; one die's worth, if left out",
        character=WHO,
        rolled=ROLLED,
    )
    @autocomplete(character=completing_targets(hazards.TO_RECOVER))
    async def recover(
        self,
        interaction: Interaction,
        lack: Lack | None = None,
        duration: Measure = "1",
        character: Names | None = None,
        rolled: Rolled | None = None,
    ) -> None:
        action = partial(hazards.recover, lack=lack, duration=duration, character=character, rolled=rolled)
        await act(interaction, action, show_healing)

    @tapped("peril")
    async def settle(self, interaction: Interaction, peril: str, verdict: str) -> None:
        action = partial(hazards.settle_peril, peril_id=int(peril), dies=verdict == "dies")
        await act(interaction, action, show_hazard)

    @tapped("unharm")
    async def undo(self, interaction: Interaction, undo: str) -> None:
        await act(interaction, partial(treatment.undo, undo_id=int(undo)), show_undone)
