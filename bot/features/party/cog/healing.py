"""/heal, /hazard, and the buttons after a fight."""

from functools import partial

from discord import app_commands
from discord.app_commands import Range, autocomplete, command, describe
from discord.ext import commands

from bot.context import Stamp
from bot.features.party.actions import healing
from bot.features.party.actions.targets import Treatment, target_names
from bot.features.party.actions.undo import rewind_entry
from bot.features.party.views.moves import show_hazard, show_healing, show_rewound
from bot.transport.dispatch import Interaction, act, in_place_of, tapped
from bot.transport.options import ROLLED, Measure, Name, Names, Rolled
from bot.transport.reply import FOLD, closing_menu
from bot.transport.suggestions import Completer, completing
from rules.encounter.game import Care

PATIENT = "Yours, or one of the party; commas for several"
WHO = "Your character here, if left out. A GM can name several, with commas, or party"
MAX_DAYS = 365

_healers = completing(healing.healer_names)


# A game's own feature may add to it.
hazard = app_commands.guild_only()(app_commands.Group(name="hazard", description="Falls and exposure"))


def completing_targets(treatment: Treatment) -> Completer:
    return completing(partial(target_names, treatment=treatment), several=True)


@hazard.command(description="A fall: a kill roll with no armour in Explore, 1d6 for each 10 feet in classic")
@describe(height="Such as 30' or 10 m", character=WHO, rolled=ROLLED)
@autocomplete(character=completing_targets(healing.FALL))
async def fall(
    interaction: Interaction, height: Measure, character: Names | None = None, rolled: Rolled = None
) -> None:
    await act(interaction, lambda ctx: healing.fall(ctx, height, character, rolled), show_hazard)


@app_commands.guild_only()
class HealCog(commands.GroupCog, name="heal", description="Tend, patch, cure and rest"):
    @command(description="Explore: one Healing check for each wound, after the battle")
    @describe(
        patient=PATIENT,
        healer="Your best healer, if left out",
        rolled="Two open dice for each wound, incapacitation wounds first, such as 7 4, 5 2",
    )
    @autocomplete(patient=completing_targets(healing.PATCH), healer=_healers)
    async def patch(
        self, interaction: Interaction, patient: Names, healer: Name | None = None, rolled: Rolled = None
    ) -> None:
        await act(interaction, lambda ctx: healing.patch(ctx, patient, healer, rolled), show_healing)

    @command(description="Explore: keep someone who is incapacitated alive. It takes no skill")
    @describe(patient=PATIENT)
    @autocomplete(patient=completing_targets(healing.TEND))
    async def tend(self, interaction: Interaction, patient: Names) -> None:
        await act(interaction, lambda ctx: healing.tend(ctx, patient), show_healing)

    @command(description="Explore's Revive stands someone up at once. In any game, it can raise the dead")
    @describe(
        patient=PATIENT,
        raise_dead="Bring back one who has died: for their GM, or the player of a character in no party",
        rolled="Initiative, for one who stands up in the middle of a round",
    )
    @autocomplete(patient=completing(healing.revivable_names, several=True))
    async def revive(
        self, interaction: Interaction, patient: Names, raise_dead: bool = False, rolled: Rolled = None
    ) -> None:
        await act(interaction, lambda ctx: healing.revive(ctx, patient, raise_dead, rolled), show_healing)

    @command(description="Pass days of rest, for a character or the whole party")
    @describe(
        character="Your character here, if left out. A GM can pick any of the party, or party for all",
        days="1, if left out",
        healer="Explore: who tries to patch each wound, each day",
        rolled="The healer's dice: one patient at a time, day by day",
    )
    @autocomplete(character=completing_targets(healing.REST), healer=_healers)
    async def rest(
        self,
        interaction: Interaction,
        character: Names | None = None,
        days: Range[int, 1, MAX_DAYS] = 1,
        healer: Name | None = None,
        rolled: Rolled = None,
    ) -> None:
        await act(interaction, lambda ctx: healing.rest(ctx, character, days, healer, rolled), show_healing)

    @command(description="Classic: restore hit points, by a spell or a potion")
    @describe(patient=PATIENT, amount="A number, dice or a range, such as 1d6+1 or 2-7", rolled=ROLLED)
    @autocomplete(patient=completing_targets(healing.CURE))
    async def cure(
        self, interaction: Interaction, patient: Names, amount: Name, rolled: Rolled = None
    ) -> None:
        await act(interaction, lambda ctx: healing.cure(ctx, patient, amount, rolled), show_healing)

    @tapped("care")
    async def care(self, interaction: Interaction, fight: int, care: Care) -> None:
        await act(
            interaction, lambda ctx: healing.settle(ctx, care), show_healing, Stamp(fight) if fight else None
        )

    @tapped("care_for")
    async def care_for(self, interaction: Interaction, fight: int, care: Care, _: str, pick: int) -> None:
        action = partial(healing.settle, care=care, pick=pick)
        await act(
            interaction,
            action,
            lambda done: closing_menu(show_healing(done)),
            Stamp(fight) if fight else None,
        )

    @tapped("unharm")
    async def undo(self, interaction: Interaction, id_: int) -> None:
        is_a_card = interaction.message and FOLD in interaction.message.content
        view = in_place_of(interaction, show_rewound) if is_a_card else show_rewound
        await act(interaction, lambda ctx: rewind_entry(ctx, id_), view)

    @tapped("rest_day")
    async def rest_a_day(self, interaction: Interaction, party: int, days: int) -> None:
        await act(interaction, lambda ctx: healing.rest_a_day(ctx, party, days), show_healing)

    @tapped("starve")
    async def starve(self, interaction: Interaction, id_: int) -> None:
        await act(interaction, lambda ctx: healing.starve(ctx, id_), show_hazard)
