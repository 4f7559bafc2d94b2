"""/delve: the dungeon clock."""

from functools import partial
from typing import Literal

from discord import app_commands
from discord.app_commands import Range, command, describe
from discord.ext import commands

from bot.features.delve import actions, views
from bot.features.delve.actions import MAX_LEVEL, Tap
from bot.features.party.actions import loot
from bot.features.party.views.cards import show_card, show_loot
from bot.features.private_results.views import show_result
from bot.features.solo.actions import gathering
from bot.features.solo.views import show_scene
from bot.transport.dispatch import Interaction, act, in_place_of, look, tapped
from bot.transport.options import System
from rules.errors import Refusal

Wanderers = Literal["every turn", "every second turn", "every third turn", "never"]
_EVERY = {"every turn": 1, "every second turn": 2, "every third turn": 3, "never": 0}


@app_commands.guild_only()
class DelveCog(commands.GroupCog, name="delve", description="The dungeon clock"):
    @command(description="Begin a delve, with your party or solo, or show its card again")
    @describe(
        level="The dungeon level; 1, if left out",
        system="The game; your party's, if left out",
        wanderers="How often to check for them; every turn, if left out",
        solo="Play with no GM, alone or with friends: I deal the rooms and run the monsters",
    )
    async def start(
        self,
        interaction: Interaction,
        level: Range[int, 1, MAX_LEVEL] | None = None,
        system: System | None = None,
        wanderers: Wanderers | None = None,
        solo: bool = False,
    ) -> None:
        if solo and wanderers:
            raise Refusal("On a solo delve, wanderers come as the rules say. Leave out wanderers.")
        if solo:
            await act(interaction, lambda ctx: gathering.start(ctx, system, level), show_scene)
            return
        every = _EVERY.get(wanderers or "")
        await act(
            interaction, lambda ctx: actions.start_or_resume(ctx, level, system, every), views.show_either
        )

    @command(description="End the delve, and leave the dungeon")
    async def end(self, interaction: Interaction) -> None:
        await act(interaction, actions.end_theirs, views.show_either)

    @tapped("delve_start")
    async def begin(self, interaction: Interaction, party: int) -> None:
        await act(
            interaction,
            lambda ctx: actions.start(ctx, None, None, None, party),
            in_place_of(interaction, show_card),
        )

    @tapped("delve_card")
    async def go_on(self, interaction: Interaction, party: int) -> None:
        await act(interaction, lambda ctx: actions.card(ctx, party), show_card)

    @tapped("delve")
    async def do(self, interaction: Interaction, party: int, step: int, what: str) -> None:
        tap, card = Tap(party, step), in_place_of(interaction, show_card)
        match what:
            case "Light":
                await act(interaction, lambda ctx: actions.light(ctx, tap), card)
            case "Fight":
                await act(
                    interaction,
                    lambda ctx: actions.fight(ctx, tap),
                    in_place_of(interaction, views.show_fight),
                )
            case "Other foes":
                await look(interaction, lambda ctx: actions.fight_menu(ctx, tap), views.show_fight)
            case "Name them":
                await look(interaction, lambda ctx: actions.fight_menu(ctx, tap), views.foes_form)
            case "Roll some":
                await act(interaction, lambda ctx: actions.roll_foes(ctx, tap), views.show_foes)
            case "Deal a room":
                await act(interaction, lambda ctx: actions.deal(ctx, tap), views.show_room)
            case "Treasure":
                await act(interaction, lambda ctx: actions.treasure(ctx, tap), show_result)
            case "Split the purse":
                await act(interaction, lambda ctx: loot.split(ctx, party_id=party), show_loot)
            case "End the delve":
                await act(interaction, lambda ctx: actions.end(ctx, tap), card)
            case _:
                await act(interaction, lambda ctx: actions.take_turn(ctx, tap, what), card)

    @tapped("delve_foes")
    async def fight_these(self, interaction: Interaction, party: int, step: int, monsters: str) -> None:
        action = partial(actions.fight_these, tap=Tap(party, step), monsters=monsters)
        await act(interaction, action, in_place_of(interaction, views.show_fight))

    @tapped("delve_lineup")
    async def fight_prepared(self, interaction: Interaction, party: int, step: int, _: str, tag: int) -> None:
        action = partial(actions.fight_prepared, tap=Tap(party, step), tag=tag)
        await act(interaction, action, in_place_of(interaction, views.show_fight))
