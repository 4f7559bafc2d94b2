"""/odds: exact chances, and a forecast of how deadly a fight is."""

from typing import Any

from discord.app_commands import Range, autocomplete, command, describe, rename
from discord.ext import commands

from bot.features.bestiary import actions as bestiary
from bot.features.odds.actions import fighters
from bot.features.odds.actions import questions as odds
from bot.features.odds.views.in_worker import show_odds
from bot.features.rolling.cog import roll_offers
from bot.store.lineups import of_gm as lineups_of_gm
from bot.transport.dispatch import Interaction, Work, look, off_loop
from bot.transport.options import ADVANTAGE, DISADVANTAGE, Measure, Modifier, Name, Names, Notation, StatLine
from bot.transport.suggestions import completing
from rules.stat_lines import is_stat_line

FIGHTER = "A combatant, a character, a bestiary monster or a stat line"
MAX_IN_A_ROW = 50

Wounds = Range[int, 0, 9999]
HitPoints = Range[int, 1, 9999]

_weapons = completing(odds.weapon_names, given="attacker")
_BEFORE_THE_LAST_NAME = r"(?:.*[,;])?\s*(?:\d+\s*[x×]?\s+)?"
_monsters = completing(bestiary.addable_names, keeping=_BEFORE_THE_LAST_NAME)
_party = completing(fighters.fighter_names, keeping=_BEFORE_THE_LAST_NAME)
_fighters = completing(fighters.fighter_names, free_text=is_stat_line)


async def _ask(interaction: Interaction, action: Work[Any]) -> None:
    await look(interaction, action, off_loop(interaction, show_odds))


class OddsCog(commands.GroupCog, name="odds", description="Exact odds, and forecasts of fights"):
    @command(description="The exact odds of any roll, with a chart")
    @describe(dice="One roll as /roll reads it, such as 4d6kh3 or 2d10o+5 >= 14")
    @autocomplete(dice=roll_offers)
    async def dice(self, interaction: Interaction, dice: Notation) -> None:
        await _ask(interaction, lambda ctx: odds.dice(ctx, dice))

    @command(description="The exact odds of one attack")
    @rename(distance="range")
    @describe(
        attacker=FIGHTER,
        defender=FIGHTER,
        wounds="Explore: the defender's wounds, if not as they stand",
        hp="The defender's hit points, if not as they stand",
        weapon="The one in hand, if left out",
        distance="Explore: the distance of a shot, such as 90'",
        bonus="Added to the attack roll",
        advantage=ADVANTAGE,
        disadvantage=DISADVANTAGE,
    )
    @autocomplete(attacker=_fighters, defender=_fighters, weapon=_weapons)
    async def attack(
        self,
        interaction: Interaction,
        attacker: StatLine,
        defender: StatLine,
        wounds: Wounds | None = None,
        hp: HitPoints | None = None,
        weapon: Name | None = None,
        distance: Measure | None = None,
        bonus: Modifier = 0,
        advantage: bool = False,
        disadvantage: bool = False,
    ) -> None:
        asked = (attacker, defender, wounds, hp, weapon, distance or "", bonus, (advantage, disadvantage))
        await _ask(interaction, lambda ctx: odds.attack(ctx, *asked))

    @command(description="The exact odds of a fight between two")
    @describe(
        first=FIGHTER,
        second=FIGHTER,
        wounds="Explore: the first's wounds, if not as they stand",
        hp="The first's hit points, if not as they stand",
        in_a_row="How many like the second the first must fight, one after another, with no healing",
    )
    @autocomplete(first=_fighters, second=_fighters)
    async def duel(
        self,
        interaction: Interaction,
        first: StatLine,
        second: StatLine,
        wounds: Wounds | None = None,
        hp: HitPoints | None = None,
        in_a_row: Range[int, 1, MAX_IN_A_ROW] = 1,
    ) -> None:
        await _ask(interaction, lambda ctx: odds.duel(ctx, first, second, wounds, hp, in_a_row))

    @command(description="How deadly this fight is from here on, or one that you plan")
    @describe(
        prepared="A prepared fight, in place of this channel's",
        monsters="Monsters to try instead, such as 8 kobolds, ogre",
        party="Who meets them, such as Morwulf, 2 dwarves; your party here, if left out",
        risk="Also find how many of the commonest monster keep the chance of anyone going down to this %",
    )
    @autocomplete(prepared=completing(lineups_of_gm), monsters=_monsters, party=_party)
    async def encounter(
        self,
        interaction: Interaction,
        prepared: Name | None = None,
        monsters: Names | None = None,
        party: Names | None = None,
        risk: Range[float, 0.1, 99.0] | None = None,
    ) -> None:
        await _ask(interaction, lambda ctx: odds.encounter(ctx, prepared, monsters, party, risk))
