"""Blows and turns: /attack, /pass, /damage, and the buttons under every move."""

import re
from functools import partial

from discord.app_commands import Range, autocomplete, command, describe, guild_only, rename
from discord.ext import commands

from bot.context import Stamp
from bot.features.fight.actions import joining, lifecycle, names, reports, turns
from bot.features.fight.actions.access import live_encounter
from bot.features.fight.actions.moves import Played
from bot.features.fight.actions.undo import rewind
from bot.features.fight.views.moves import show_details, show_move
from bot.features.fight.views.turn_menu import MAX_DEED, attack_menu, deed_form, pass_menu
from bot.features.party.actions import harm
from bot.features.party.views.moves import show_damage
from bot.transport.dispatch import Interaction, act, look, tapped
from bot.transport.options import (
    ADVANTAGE,
    DISADVANTAGE,
    ROLLED,
    SAY,
    Measure,
    Modifier,
    Name,
    Names,
    Narration,
    Rolled,
)
from bot.transport.reply import Reply, closing_menu
from bot.transport.suggestions import completing
from rules.encounter.surprise import USUAL_CHANCE
from rules.errors import Refusal

_actors = completing(names.actor_names)
_weapons = completing(names.weapon_names, given="attacker")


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
        say=SAY,
        or_another="Play by post: if the target has fallen by your turn, attack another",
        advantage=ADVANTAGE,
        disadvantage=DISADVANTAGE,
    )
    @autocomplete(target=completing(names.target_names), attacker=_actors, weapon=_weapons)
    async def attack(
        self,
        interaction: Interaction,
        target: Name,
        attacker: Name | None = None,
        weapon: Name | None = None,
        distance: Measure | None = None,
        bonus: Modifier = 0,
        rolled: Rolled = None,
        say: Narration | None = None,
        or_another: bool = False,
        advantage: bool = False,
        disadvantage: bool = False,
    ) -> None:
        order = (target, attacker, weapon, distance or "", bonus, rolled, True, say, or_another)
        await act(interaction, lambda ctx: turns.attack(ctx, *order, (advantage, disadvantage)), show_move)

    @command(name="pass", description="End your turn without an attack, or call off a queued one")
    @guild_only()
    @describe(
        combatant="Your combatant whose turn it is, if left out",
        deed="What they do instead, in your own words",
        flee="They leave the fight",
        say=SAY,
    )
    @autocomplete(combatant=_actors)
    async def pass_turn(
        self,
        interaction: Interaction,
        combatant: Name | None = None,
        deed: Range[str, 1, MAX_DEED] | None = None,
        flee: bool = False,
        say: Narration | None = None,
    ) -> None:
        if flee and deed:
            raise Refusal("A turn is one or the other. Give flee or deed, not both.")
        if flee or deed:
            await act(interaction, lambda ctx: turns.spend_turn(ctx, combatant, deed, say), show_move)
        else:
            await act(interaction, lambda ctx: turns.pass_turn(ctx, combatant, say), _show_turn)

    @command(description="A fireball or a trap, on one or many, in a fight or between fights")
    @guild_only()
    @describe(
        targets="Combatants, groups or sides, with commas between",
        amount="Hit points, such as 6d6. Explore: a Kill bonus, such as 4",
        save="For half: breath and so on in classic, or Dex 15 in d20. Explore: the total that avoids it",
        rolled=ROLLED,
    )
    @autocomplete(targets=completing(harm.target_names, several=True))
    async def damage(
        self,
        interaction: Interaction,
        targets: Names,
        amount: Name,
        save: Name | None = None,
        rolled: Rolled = None,
    ) -> None:
        await act(interaction, lambda ctx: harm.damage(ctx, targets, amount, save or "", rolled), show_damage)

    @tapped("join")
    async def join(self, interaction: Interaction, fight: int) -> None:
        await act(interaction, joining.join, show_move, Stamp(fight))

    @tapped("bring")
    async def bring(self, interaction: Interaction, fight: int) -> None:
        await act(interaction, joining.bring_party, show_move, Stamp(fight))

    @tapped("foe")
    async def attack_foe(
        self, interaction: Interaction, fight: int, turn: str, step: int, _: str, foe: int
    ) -> None:
        await act(
            interaction, lambda ctx: turns.attack_from_board(ctx, step, foe), show_move, Stamp(fight, turn)
        )

    @tapped("standing")
    async def make_standing(self, interaction: Interaction, fight: int, who: int) -> None:
        await act(interaction, lambda ctx: turns.make_standing(ctx, who), _show_pick, Stamp(fight))

    @tapped("details")
    async def details(self, interaction: Interaction, fight: int) -> None:
        await look(interaction, reports.details, lambda found: show_details(*found), Stamp(fight))

    @tapped("attack")
    async def open_menu(self, interaction: Interaction, fight: int, turn: str) -> None:
        await look(interaction, turns.attack_menu, attack_menu, Stamp(fight, turn))

    @tapped("swap")
    async def switch(self, interaction: Interaction, fight: int, turn: str, choice: str) -> None:
        attacker, weapon, *advantage = map(int, re.split("[:.]", choice))
        action = partial(turns.attack_menu, attacker=attacker, weapon=weapon, advantage=sum(advantage))
        await look(interaction, action, partial(attack_menu, rewrites=True), Stamp(fight, turn))

    @tapped("hit")
    async def strike(
        self, interaction: Interaction, id_: int, turn: str, who: int, arm: str, early: int, _: str, foe: int
    ) -> None:
        weapon, *advantage = map(int, arm.split("."))
        action = partial(
            turns.attack,
            target=foe,
            attacker=who,
            weapon=weapon,
            may_queue=bool(early),
            advantage=(1 in advantage, -1 in advantage),
        )
        await act(interaction, action, _show_pick, Stamp(id_, turn))

    @tapped("pass")
    async def pass_now(self, interaction: Interaction, fight: int, turn: str) -> None:
        await act(interaction, turns.pass_turn, _show_turn, Stamp(fight, turn))

    @tapped("pass_for")
    async def pass_for(self, interaction: Interaction, fight: int, turn: str, _: str, combatant: int) -> None:
        action = partial(turns.pass_turn, combatant=combatant)
        await act(interaction, action, _show_pick, Stamp(fight, turn))

    @tapped("flee")
    async def flee(self, interaction: Interaction, fight: int, turn: str, who: int) -> None:
        await act(interaction, lambda ctx: turns.spend_turn(ctx, who), _show_pick, Stamp(fight, turn))

    @tapped("deed")
    async def ask_for_deed(self, interaction: Interaction, fight: int, turn: str, who: int) -> None:
        await look(interaction, live_encounter, lambda _: deed_form(fight, turn, who), Stamp(fight, turn))

    @tapped("did")
    async def deed(self, interaction: Interaction, fight: int, turn: str, who: int, deed: str) -> None:
        await act(interaction, lambda ctx: turns.spend_turn(ctx, who, deed), _show_pick, Stamp(fight, turn))

    @tapped("surprise")
    async def surprise(self, interaction: Interaction, fight: int, step: int) -> None:
        action = partial(
            lifecycle.surprise, party=USUAL_CHANCE, monsters=USUAL_CHANCE, rule=None, rolled=None
        )
        await act(interaction, action, show_move, Stamp(fight, step=step))

    @tapped("morale")
    async def morale(self, interaction: Interaction, fight: int, step: int) -> None:
        await act(interaction, turns.check_morale, show_move, Stamp(fight, step=step))

    @tapped("resolve")
    async def resolve(self, interaction: Interaction, fight: int) -> None:
        await act(interaction, turns.resolve, show_move, Stamp(fight))

    @tapped("auto")
    async def auto(self, interaction: Interaction, fight: int, turn: str) -> None:
        await act(interaction, turns.auto, show_move, Stamp(fight, turn))

    @tapped("next")
    async def next_turn(self, interaction: Interaction, fight: int, turn: str) -> None:
        await act(interaction, turns.next_turn, show_move, Stamp(fight, turn))

    @tapped("undo")
    async def undo(self, interaction: Interaction, fight: int, step: int) -> None:
        await act(interaction, rewind, show_move, Stamp(fight, step=step))

    @tapped("end")
    async def end(self, interaction: Interaction, fight: int, step: int) -> None:
        await act(interaction, lifecycle.end, show_move, Stamp(fight, step=step))
