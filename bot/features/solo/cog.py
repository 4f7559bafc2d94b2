"""The buttons of a solo delve. /delve start begins one."""

from functools import partial

from discord.ext import commands

from bot.context import Stamp
from bot.features.fight.views.moves import show_move
from bot.features.solo.actions import fights, gathering, steps
from bot.features.solo.views import show_scene
from bot.transport.dispatch import Interaction, act, in_place_of, tapped


class SoloCog(commands.Cog):
    @tapped("solo_start")
    async def start(self, interaction: Interaction, system: str, sheet: int) -> None:
        await act(interaction, partial(gathering.start, system=system or None, sheet_id=sheet), show_scene)

    @tapped("solo_join")
    async def join(self, interaction: Interaction, party: int, sheet: int) -> None:
        action = partial(gathering.join, party_id=party, sheet_id=sheet)
        await act(interaction, action, in_place_of(interaction, show_scene))

    @tapped("solo_hire")
    async def hire(self, interaction: Interaction, party: int) -> None:
        await act(interaction, partial(gathering.hire, party_id=party), in_place_of(interaction, show_scene))

    @tapped("solo")
    async def choose(self, interaction: Interaction, party: int, step: int, choice: str) -> None:
        action = partial(steps.choose, party_id=party, step=step, choice=choice)
        await act(interaction, action, in_place_of(interaction, show_scene))

    @tapped("solo_card")
    async def show_card(self, interaction: Interaction, party: int) -> None:
        await act(interaction, partial(steps.resume, party_id=party), in_place_of(interaction, show_scene))

    @tapped("solo_after")
    async def after_the_fight(self, interaction: Interaction, party: int, fight: int) -> None:
        action = partial(steps.resume, party_id=party, fight_id=fight)
        await act(interaction, action, in_place_of(interaction, show_scene))

    @tapped("solo_flee")
    async def retreat(self, interaction: Interaction, fight: int, turn: str) -> None:
        await act(interaction, fights.retreat, show_move, Stamp(fight, turn))

    @tapped("solo_auto")
    async def play_on(self, interaction: Interaction, fight: int, step: int) -> None:
        await act(interaction, fights.play_on, show_move, Stamp(fight, step=step))
