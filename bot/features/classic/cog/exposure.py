"""/hazard exposure and recover, which join the party's /hazard."""

from discord.app_commands import autocomplete, describe
from discord.ext import commands

from bot.features.classic.actions import exposure
from bot.features.classic.views.exposure import show_exposure
from bot.features.party.cog import WHO, completing_targets, hazard
from bot.features.party.views import show_hazard, show_healing
from bot.transport.dispatch import Interaction, act, tapped
from bot.transport.options import ROLLED, Measure, Names, Rolled
from rules.games.classic.stats import Lack


@hazard.command(
    name="exposure",
    description="Classic: 1d6 a minute without air, hour without shelter, day of thirst or week of hunger",
)
@describe(
    lack="What they go without", duration="Such as 5 min, 3 days or 2 weeks", character=WHO, rolled=ROLLED
)
@autocomplete(character=completing_targets(exposure.EXPOSE))
async def expose(
    interaction: Interaction,
    lack: Lack,
    duration: Measure,
    character: Names | None = None,
    rolled: Rolled | None = None,
) -> None:
    await act(interaction, lambda ctx: exposure.expose(ctx, lack, duration, character, rolled), show_exposure)


@hazard.command(description="Classic: once a lack has ended, its damage comes back at the rate that it went")
@describe(
    lack="The one that has ended; needed only if there were several",
    duration="The time since, such as 3 days; one die's worth, if left out",
    character=WHO,
    rolled=ROLLED,
)
@autocomplete(character=completing_targets(exposure.RECOVER))
async def recover(
    interaction: Interaction,
    lack: Lack | None = None,
    duration: Measure = "1",
    character: Names | None = None,
    rolled: Rolled | None = None,
) -> None:
    await act(interaction, lambda ctx: exposure.recover(ctx, lack, duration, character, rolled), show_healing)


class ExposureCog(commands.Cog):
    @tapped("peril")
    async def settle(self, interaction: Interaction, id_: str, verdict: str) -> None:
        await act(
            interaction, lambda ctx: exposure.settle(ctx, int(id_), dies=verdict == "dies"), show_hazard
        )
