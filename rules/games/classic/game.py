"""Classic D&D, as shared code sees it."""

from contextlib import suppress

from msgspec.structs import replace

from rules.dice.source import Dice
from rules.encounter import actions as act
from rules.encounter.actions import Rule, for_each
from rules.encounter.game import SILVER_IN_GOLD, Initiative
from rules.errors import Refusal
from rules.games.classic import combat, dungeon, load, magic
from rules.games.classic import health as harm
from rules.games.classic.careers import ClassicCareers, is_ready
from rules.games.classic.classes import spells_a_day
from rules.games.classic.odds import ClassicOdds
from rules.games.classic.statline import READER
from rules.games.classic.stats import ClassicHitPoints, ClassicStats, Creature
from rules.games.classic.treasure import SILVER_STANDARD, roll_hoard
from rules.hit_points.game import WITH_HIT_POINTS, HitPointGame
from rules.house import Edition, HouseRule, HouseRules
from rules.party.state import Purse
from rules.powers.power import Power
from rules.working import Step

DAYS_IN_A_WEEK = 7
INCHES_A_ROOM = 3
INITIATIVE = HouseRule[Edition](
    "initiative", "OD&D", "Classic: sides roll once (OD&D) or every round (AD&D)", Edition
)
_INITIATIVES = {
    "OD&D": Initiative(die=6, by_side=True, every_round=False, ties="again"),
    "AD&D": Initiative(die=6, by_side=True, every_round=True, ties="together"),
}
_ACTIONS: dict[type[act.Action], Rule] = {
    **WITH_HIT_POINTS,
    act.Swing: for_each(combat.strike),
    act.Blast: Rule(combat.blast),
    act.Rest: for_each(harm.rest),
    harm.Exposure: for_each(harm.expose),
    harm.Recovery: for_each(harm.recover, harm.why_not_recover),
}


class Classic(HitPointGame[ClassicStats, ClassicHitPoints]):
    key, title = "classic", "classic D&D"
    stats, health, reader, actions, odds = ClassicStats, ClassicHitPoints, READER, _ACTIONS, ClassicOdds()
    house_rules = (combat.TARGET_21, combat.NATURAL_ROLLS, SILVER_STANDARD, INITIATIVE)
    saves = tuple(combat.SAVE_BONUSES)
    credits = (("Giant Scorpion", "figures by the author of Delta's D&D Hotspot"),)

    check = staticmethod(combat.check)
    save = staticmethod(combat.save)
    weigh = staticmethod(load.summary)
    careers = ClassicCareers()
    equip = staticmethod(magic.equip)

    def initiative(self, rules: HouseRules) -> Initiative:
        return _INITIATIVES[INITIATIVE.of(rules)]

    def plays(self, power: Power) -> bool:
        return power.does_something and not power.revives

    def resist(self, creature: Creature, power: Power, dice: Dice) -> Step:
        """A save that is named for an ability is a plain one."""
        return super().resist(creature, power if power.save in self.saves else replace(power, save=""), dice)

    def spells_a_day(self, stats: ClassicStats) -> tuple[int, ...]:
        return spells_a_day(stats.character_class, stats.level)

    def monster_level(self, stats: ClassicStats, xp: int) -> int:
        return dungeon.monster_level(stats)

    def hoard(self, level: int, rules: HouseRules, dice: Dice) -> Purse:
        return roll_hoard(level, dice, silver_standard=SILVER_STANDARD.of(rules)).as_loot(dice)

    def trap(self, level: int) -> act.Action:
        return act.Blast(f"{level}d4", "wands")

    def pace(self, stats: ClassicStats, gear: str, coins: int) -> int:
        """A room for each 3" of its move."""
        with suppress(Refusal):  # It was saved under looser limits.
            if (move := load.weigh(f"{gear}, {coins} coins", stats.ability("strength")).move) is not None:
                return move // INCHES_A_ROOM
        return super().pace(stats, gear, coins)

    def in_coin(self, silver: int, rules: HouseRules) -> tuple[int, int]:
        return (0, silver) if SILVER_STANDARD.of(rules) else divmod(silver, SILVER_IN_GOLD)

    def hunger(self, days: int) -> act.Action:
        return harm.Exposure("food", max(days // DAYS_IN_A_WEEK, 1), fatal=False)

    def xp_reward(self, stats: ClassicStats, before: int, after: int) -> str:
        is_due = isinstance(stats, ClassicStats) and is_ready(stats, after)
        return f"ready for level {stats.level + 1}" if is_due else ""

    def loot_xp(self, silver: int, rules: HouseRules) -> int:
        """1 for each coin of the standard metal."""
        return silver // (1 if SILVER_STANDARD.of(rules) else SILVER_IN_GOLD)
