"""Blows and turns: /attack, /pass, /damage, and the buttons under every move."""

from functools import partial

from discord import app_commands
from discord.app_commands import autocomplete, command, describe, guild_only, rename
from discord.ext import commands

from bot.context import Stamp
from bot.features.fight.actions import lifecycle, roster, turns
from bot.features.fight.actions import names as fight_names
from bot.features.fight.actions.moves import Played
from bot.features.fight.actions.undo import rewind
from bot.features.fight.views.moves import show_move
from bot.features.fight.views.turn_menu import attack_menu, pass_menu
from bot.transport.dispatch import Interaction, act, look, tapped
from bot.transport.options import ROLLED, Measure, Modifier, Name, Names, Rolled
from bot.transport.reply import Reply, closing_menu
from bot.transport.suggestions import choices, completing

_actors = completing(fight_names.actor_names)


async def _weapons(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return await choices(
        interaction, typed, partial(fight_names.weapon_names, attacker=interaction.namespace.attacker)
    )


def _show_turn(result: Played | turns.TurnMenu) -> Reply:
    return show_move(result) if isinstance(result, Played) else pass_menu(result)


def _show_pick(result: Played | turns.TurnMenu) -> Reply:
    return closing_menu(_show_turn(result))


class CombatCog(commands.Cog):
    @command(description="Attack: roll it, and apply it")
    @guild_only()
    @rename(distance="range")
    @describe(
        target="Whom to attack",
        attacker="Your combatant whose turn it is, if left out",
        weapon="The last one used, if left out",
        distance="Explore: the distance of a shot, such as 90'",
        bonus="Added to the attack roll",
        rolled=ROLLED,
    )
    @autocomplete(target=completing(fight_names.target_names), attacker=_actors, weapon=_weapons)
    async def attack(
        self,
        interaction: Interaction,
        target: Name,
        attacker: Name | None = None,
        weapon: Name | None = None,
        distance: Measure | None = None,
        bonus: Modifier = 0,
        rolled: Rolled | None = None,
    ) -> None:
        await act(
            interaction,
            lambda ctx: turns.attack(ctx, target, attacker, weapon, distance or "", bonus, rolled),
            show_move,
        )

    @command(name="pass", description="End your turn without an attack, or call off a queued one")
    @guild_only()
    @describe(combatant="Your combatant whose turn it is, if left out")
    @autocomplete(combatant=_actors)
    async def pass_turn(self, interaction: Interaction, combatant: Name | None = None) -> None:
        await act(interaction, lambda ctx: turns.pass_turn(ctx, combatant), _show_turn)

    @command(description="A fireball or a trap, on one or many")
    @guild_only()
    @describe(
        targets="Combatants, groups or sides, with commas between",
        amount="Classic: hit points, such as 6d6. Explore: a Kill bonus, such as 4",
        save="Classic: the kind of save for half, such as breath. Explore: the total that avoids it",
        rolled=ROLLED,
    )
    @autocomplete(targets=completing(fight_names.roster_names, several=True))
    async def damage(
        self,
        interaction: Interaction,
        targets: Names,
        amount: Name,
        save: Name | None = None,
        rolled: Rolled | None = None,
    ) -> None:
        await act(interaction, lambda ctx: roster.damage(ctx, targets, amount, save or "", rolled), show_move)

    @tapped("join")
    async def join(self, interaction: Interaction, fight: str) -> None:
        await act(interaction, roster.join, show_move, Stamp(int(fight)))

    @tapped("attack")
    async def open_menu(self, interaction: Interaction, fight: str, turn: str) -> None:
        await look(interaction, turns.attack_menu, attack_menu, Stamp(int(fight), turn))

    @tapped("swap")
    async def switch(self, interaction: Interaction, fight: str, turn: str, choice: str) -> None:
        attacker, weapon = map(int, choice.split(":"))
        action = partial(turns.attack_menu, attacker=attacker, weapon=weapon)
        await look(interaction, action, partial(attack_menu, rewrites=True), Stamp(int(fight), turn))

    @tapped("hit")
    async def strike(
        self,
        interaction: Interaction,
        fight: str,
        turn: str,
        attacker: str,
        weapon: str,
        early: str,
        _: str,
        target: str,
    ) -> None:
        action = partial(
            turns.attack,
            target=int(target),
            attacker=int(attacker),
            weapon=int(weapon),
            may_queue=early == "1",
        )
        await act(interaction, action, _show_pick, Stamp(int(fight), turn))

    @tapped("pass")
    async def pass_now(self, interaction: Interaction, fight: str, turn: str) -> None:
        await act(interaction, turns.pass_turn, _show_turn, Stamp(int(fight), turn))

    @tapped("pass_for")
    async def pass_for(self, interaction: Interaction, fight: str, turn: str, _: str, combatant: str) -> None:
        action = partial(turns.pass_turn, combatant=int(combatant))
        await act(interaction, action, _show_pick, Stamp(int(fight), turn))

    @tapped("auto")
    async def auto(self, interaction: Interaction, fight: str, turn: str) -> None:
        await act(interaction, turns.auto, show_move, Stamp(int(fight), turn))

    @tapped("next")
    async def next_turn(self, interaction: Interaction, fight: str, turn: str) -> None:
        await act(interaction, turns.next_turn, show_move, Stamp(int(fight), turn))

    @tapped("undo")
    async def undo(self, interaction: Interaction, fight: str, step: str) -> None:
        await act(interaction, rewind, show_move, Stamp(int(fight), step=int(step)))

    @tapped("end")
    async def end(self, interaction: Interaction, fight: str, step: str) -> None:
        await act(interaction, lifecycle.end, show_move, Stamp(int(fight), step=int(step)))
