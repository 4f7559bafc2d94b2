"""Explore, as shared code sees it."""

from bisect import bisect_right

from msgspec.structs import replace

from rules.dice.source import Dice
from rules.encounter import actions as act
from rules.encounter.actions import Rule, for_each
from rules.encounter.game import Game, Initiative
from rules.encounter.state import State
from rules.errors import Refusal
from rules.games.explore import checks, combat, healing
from rules.games.explore.careers import XP_A_SKILL_POINT, ExploreCareers
from rules.games.explore.distance import shot_bonus
from rules.games.explore.odds import ExploreOdds
from rules.games.explore.statline import READER
from rules.games.explore.stats import INCAPACITATED, Creature, ExploreStats, Wounds
from rules.house import HouseRules
from rules.party.state import Purse
from rules.powers.power import Power
from rules.text import counted

_LEAST_XP = (0, 11, 20, 29, 50, 200)  # For monster levels I to VI.
SILVER_A_PIP = 5
_INITIATIVE = Initiative(die=6, by_side=False, every_round=True, ties="together")
_ACTIONS: dict[type[act.Action], Rule] = {
    **act.IN_EVERY_GAME,
    act.Swing: for_each(combat.strike),
    act.Blast: for_each(combat.blast),
    act.Fall: for_each(combat.fall),
    act.Tend: for_each(healing.tend, healing.why_not_tend),
    act.Patch: for_each(healing.patch, healing.why_not_patch),
    act.Revive: for_each(healing.revive, healing.why_not_revive),
    act.Regenerate: for_each(healing.regenerate, healing.why_not_regenerate),
    act.Rest: for_each(healing.rest),
    act.RaiseDead: for_each(healing.raise_dead),
}


class Explore(Game[ExploreStats, Wounds]):
    key, title = "explore", "Explore"
    stats, health, reader, actions, odds = ExploreStats, Wounds, READER, _ACTIONS, ExploreOdds()
    no_rule = "which has no hit points. Use /heal patch, revive or rest."
    house_rules = (combat.EXTRA_DIE_AT_TEN, combat.DEADLY_BLOWS)
    credits = (("Kobold", "the author's figures, from Explore: Beneath & Beyond"),)

    check = staticmethod(checks.check)
    save = staticmethod(checks.save)
    resist = staticmethod(checks.resist)
    standard_roll, careers = "2d10o", ExploreCareers()
    poison_leaves = "down"  # Explore kills no one by default.
    range_bonus = staticmethod(shot_bonus)

    def initiative(self, rules: HouseRules) -> Initiative:
        return _INITIATIVE

    def amend(self, creature: Creature, state: State | None, wounds: int | None, hp: int | None) -> Creature:
        if hp is not None:
            raise Refusal("Explore has no hit points. Set wounds instead.")
        health = creature.health
        if wounds is not None:
            health = replace(health, wounds=wounds, wounds_tried=min(health.wounds_tried, wounds))
        if state == "down" and not health.incap:
            health = replace(health, incap=INCAPACITATED, untended=True)
        elif state == "standing":
            health = replace(health, incap=0, incap_tried=0, untended=False)
        return replace(creature, health=health, state=state or creature.state)

    def check_health(self, creature: Creature) -> None:
        health = creature.health
        for part, whole, passes in (
            ("incap", INCAPACITATED, health.incap > INCAPACITATED),
            ("incap_tried", "incap", health.incap_tried > health.incap),
            ("wounds_tried", "wounds", health.wounds_tried > health.wounds),
        ):
            if passes:
                raise Refusal(f"In health, {part} cannot be more than {whole}.")
        if self.amend(creature, creature.state, None, None).health.incap != health.incap:
            raise Refusal(f"A character with incap {health.incap} cannot be {creature.state}. Change one.")

    def plays(self, power: Power) -> bool:
        """It has no hit points, hit dice or levels. An amount is a Kill bonus."""
        has_dice = power.harms and not power.amount.isdigit()
        lacks = has_dice or power.heals or power.counts_hit_dice or power.per_levels or power.blow > 1
        return power.does_something and not lacks

    def harm_after_save(self, amount: int) -> None:
        """A kill roll has no half."""

    def monster_level(self, stats: ExploreStats, xp: int) -> int:
        return bisect_right(_LEAST_XP, xp)

    def hoard(self, level: int, rules: HouseRules, dice: Dice) -> Purse:
        """Silver is XP, so a hoard is worth about as much as its guards."""
        return Purse(silver=sum(dice.faces(6, 2)) * SILVER_A_PIP * level)

    def trap(self, level: int) -> act.Action:
        return act.Blast(str(level + 1), str(checks.USUAL_SAVE))

    def xp_reward(self, stats: ExploreStats, before: int, after: int) -> str:
        points = after // XP_A_SKILL_POINT - before // XP_A_SKILL_POINT
        return counted(points, "skill point") if points > 0 else ""
