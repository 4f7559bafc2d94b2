"""/init: joining a d20 fight with no sheet."""

from functools import partial

from discord.app_commands import Range, command, describe, guild_only
from discord.ext import commands

from bot.features.d20.actions import walk_in
from bot.features.fight.views.moves import show_move
from bot.transport.dispatch import Interaction, act
from bot.transport.options import Modifier, Name, Rolled
from rules.games.d20.reading.figures import MAX_ARMOUR_CLASS
from rules.hit_points.figures import MAX_HIT_POINTS


class InitiativeCog(commands.Cog):
    @command(description="Join this channel's d20 fight, with no sheet")
    @guild_only()
    @describe(
        bonus="Your bonus to initiative",
        name="Your own name here, if left out. Another name brings a second, such as a pet",
        hp="Your hit points. With none, damage only adds up",
        ac="Your armour class. With none, you say whether an attack hits",
        rolled="The face of a real d20",
    )
    async def init(
        self,
        interaction: Interaction,
        bonus: Modifier,
        name: Name | None = None,
        hp: Range[int, 1, MAX_HIT_POINTS] | None = None,
        ac: Range[int, 0, MAX_ARMOUR_CLASS] | None = None,
        rolled: Rolled = None,
    ) -> None:
        figures = {"initiative": bonus, "hp": hp, "armour_class": ac}
        action = partial(
            walk_in, figures=figures, name=name, nickname=interaction.user.display_name, rolled=rolled
        )
        await act(interaction, action, show_move)
