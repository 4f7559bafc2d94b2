"""Classic D&D, as shared code sees it."""

from msgspec.structs import replace

from rules.dice.source import Dice
from rules.encounter import actions as act
from rules.encounter.actions import Rule, for_each
from rules.encounter.game import SILVER_IN_GOLD, Game, Initiative
from rules.errors import Refusal
from rules.games.classic import combat, dungeon, load, magic
from rules.games.classic import health as harm
from rules.games.classic.careers import ClassicCareers, is_ready
from rules.games.classic.classes import spells_a_day
from rules.games.classic.odds import ClassicOdds
from rules.games.classic.statline import READER
from rules.games.classic.stats import ClassicStats, Creature, HitPoints
from rules.games.classic.treasure import SILVER_STANDARD, roll_hoard
from rules.house import Edition, HouseRule, HouseRules
from rules.party.state import Purse
from rules.powers.power import Power

DAYS_IN_A_WEEK = 7
INITIATIVE = HouseRule[Edition](
    "initiative", "OD&D", "Classic: sides roll once (OD&D) or every round (AD&D)", Edition
)
_INITIATIVES = {
    "OD&D": Initiative(die=6, by_side=True, every_round=False, ties="again"),
    "AD&D": Initiative(die=6, by_side=True, every_round=True, ties="together"),
}
_ACTIONS: dict[type[act.Action], Rule] = {
    **act.IN_EVERY_GAME,
    act.Swing: for_each(combat.strike),
    act.Blast: Rule(combat.blast),
    act.Fall: for_each(harm.fall),
    act.Cure: for_each(harm.cure, harm.why_not_cure),
    act.Regenerate: for_each(harm.regenerate, harm.why_not_cure),
    act.Rest: for_each(harm.rest),
    act.RaiseDead: for_each(harm.raise_dead),
    harm.Exposure: for_each(harm.expose),
    harm.Recovery: for_each(harm.recover, harm.why_not_recover),
}


class Classic(Game[ClassicStats, HitPoints]):
    key, title = "classic", "classic D&D"
    stats, health, reader, actions, odds = ClassicStats, HitPoints, READER, _ACTIONS, ClassicOdds()
    no_rule = "which has hit points, not wounds. Use /heal cure or /heal rest."
    house_rules = (combat.TARGET_21, combat.NATURAL_ROLLS, SILVER_STANDARD, INITIATIVE)
    saves = tuple(combat.SAVE_BONUSES)
    credits = (("Giant Scorpion", "figures by the author of Delta's D&D Hotspot"),)

    check = staticmethod(combat.check)
    save = staticmethod(combat.save)
    weigh = staticmethod(load.summary)
    careers = ClassicCareers()
    equip = staticmethod(magic.equip)
    amend = staticmethod(harm.amend)

    def initiative(self, rules: HouseRules) -> Initiative:
        return _INITIATIVES[INITIATIVE.of(rules)]

    def fresh_health(self, stats: ClassicStats, dice: Dice) -> HitPoints:
        hp = stats.hp or 0
        if stats.hp is None and stats.hit_dice:
            hp = max(combat.roll_throw("Hit dice", stats.hit_dice, dice).total, 1)
        return HitPoints(hp, hp)

    def restat(self, creature: Creature, stats: ClassicStats) -> Creature:
        health, was = creature.health, creature.stats.hp if isinstance(creature.stats, ClassicStats) else None
        if stats.hp not in (None, was):
            health = harm.with_maximum(creature, stats.hp or 0)
        return self.amend(replace(creature, stats=stats, health=health), None, None, None)

    def check_health(self, creature: Creature) -> None:
        health, most = creature.health, creature.stats.hp
        for part, points in (("hp", health.hp), ("hp plus exposure", health.hp + health.exposure)):
            if points > health.max_hp:
                raise Refusal(f"In health, {part} cannot be more than max_hp.")
        super().check_health(creature)
        if most not in (None, health.max_hp):
            raise Refusal(f"The stat line has hp {most}, but max_hp is {health.max_hp}. Make them agree.")

    def range_bonus(self, distance: str, prone: bool) -> int:
        raise Refusal("Range ranks belong to Explore. In classic D&D, give the modifier as the bonus.")

    def plays(self, power: Power) -> bool:
        return power.does_something and not power.revives

    def spells_a_day(self, stats: ClassicStats) -> tuple[int, ...]:
        return spells_a_day(stats.character_class, stats.level)

    def monster_level(self, stats: ClassicStats, xp: int) -> int:
        return dungeon.monster_level(stats)

    def hoard(self, level: int, rules: HouseRules, dice: Dice) -> Purse:
        return roll_hoard(level, dice, silver_standard=SILVER_STANDARD.of(rules)).as_loot(dice)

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
