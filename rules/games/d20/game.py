"""Any d20 game, such as 5e or Shadowdark, as shared code sees it."""

from rules.encounter import actions as act
from rules.encounter.actions import Rule, for_each
from rules.encounter.game import Initiative
from rules.games.d20 import combat
from rules.games.d20.odds import D20Odds
from rules.games.d20.statline import READER
from rules.games.d20.stats import D20HitPoints, D20Stats
from rules.hit_points.game import WITH_HIT_POINTS, HitPointGame
from rules.house import HouseRules
from rules.powers.power import Power

_INITIATIVE = Initiative(20, False, False, "in turn", modifier=lambda creature: creature.stats.initiative)
_ACTIONS: dict[type[act.Action], Rule] = {
    **WITH_HIT_POINTS,
    act.Swing: for_each(combat.strike),
    act.Blast: Rule(combat.blast),
    act.Rest: for_each(combat.rest),
}


class D20(HitPointGame[D20Stats, D20HitPoints]):
    key, title = "d20", "d20"
    stats, health, reader, actions, odds = D20Stats, D20HitPoints, READER, _ACTIONS, D20Odds()
    saves = tuple(combat.SAVES)
    poison_leaves = None
    has_advantage = players_deal_harm = True
    walk_in_with = "/init"

    check = staticmethod(combat.check)
    save = staticmethod(combat.save)
    resist = staticmethod(combat.resist)

    def initiative(self, rules: HouseRules) -> Initiative:
        return _INITIATIVE

    def plays(self, power: Power) -> bool:
        """A save needs its DC."""
        return power.does_something and not power.revives and not (power.save and power.save_target is None)

    def loot_xp(self, silver: int, rules: HouseRules) -> int:
        return 0
