"""The odds of a blow in a d20 game, from the rules that roll it."""

from functools import lru_cache, reduce
from itertools import zip_longest

from rules.dice.limits import reach
from rules.dice.tree import Bracketed, Chain, Node, Pool
from rules.errors import Refusal
from rules.games.d20 import combat
from rules.games.d20.combat import NATURAL, D20Swing
from rules.games.d20.stats import Creature, D20HitPoints, D20Stats
from rules.hit_points.odds import HitPointOdds, d20_reaches
from rules.house import HouseRules
from rules.odds.blow import BlowOdds, Spread, convolve, sum_of_dice
from rules.powers.power import Power


class D20Odds(HitPointOdds[D20Stats, D20HitPoints]):
    def hits(self, swing: D20Swing, defender: Creature, rules: HouseRules) -> float:
        if defender.stats.armour_class is None:
            raise Refusal(f"{defender.name} has no armour class, so there are no odds of a hit.")
        return _reaches(swing, combat.face_needed(swing, defender.stats.armour_class))

    def blow(self, swing: D20Swing, defender: Creature, rules: HouseRules) -> BlowOdds:
        hits = self.hits(swing, defender, rules)
        usual, critical = (combat.damage_of(swing, defender, each) for each in (False, True))
        return BlowOdds(hits, 0.0, 0.0, _mixed(usual, critical, _reaches(swing, NATURAL) / hits))

    def saves(self, defender: Creature, power: Power) -> float:
        bonus = power.save_bonus + defender.stats.save_bonus(combat.ability_for(power))
        return d20_reaches((power.save_target or 0) - bonus)

    def most_harm(self, attacker: Creature, weapon: int) -> int:
        blows = _criticals(attacker, weapon)
        most = sum(reach(dice) if _is_a_sum(dice) else _totals(dice).most for dice in blows)
        return most * attacker.blows(weapon) // len(blows)

    def is_quick(self, attacker: Creature, weapon: int) -> bool:
        return all(map(_is_a_sum, _criticals(attacker, weapon))) and super().is_quick(attacker, weapon)

    def hit_points(self, creature: Creature) -> Spread:
        if not (creature.health.are_known or creature.stats.hp or creature.stats.hit_dice):
            raise Refusal(f"{creature.name} has no hit points, so there are no odds of their fall.")
        return super().hit_points(creature)


def _criticals(attacker: Creature, weapon: int) -> list[Node]:
    if not attacker.stats.can_attack:
        raise Refusal(f"{attacker.name} has no attack, so there are no odds to work out.")
    blows = attacker.stats.routines[weapon].blows
    return [combat.damage_dice("+".join(each.dice for each in blow.damage) or "0", True) for blow in blows]


def _reaches(swing: D20Swing, face: int) -> float:
    once = 1.0 if swing.is_sure else d20_reaches(face)
    return (once, 1 - (1 - once) ** 2, once**2)[swing.advantage]


@lru_cache(maxsize=256)
def _mixed(usual: Node, critical: Node, share: float) -> Spread:
    """Gives the damage of a hit, of which that `share` are critical."""
    spreads = _totals(usual), _totals(critical)
    least = min(each.least for each in spreads)
    runs = ([0.0] * (each.least - least) + list(each.chances) for each in spreads)
    return Spread(least, tuple(a * (1 - share) + b * share for a, b in zip_longest(*runs, fillvalue=0.0)))


def _is_a_sum(dice: Node) -> bool:
    """Says whether it only adds plain dice, and adds or takes off numbers."""
    match dice:
        case Chain(first, rest):
            terms = (
                _is_a_sum(term) if sign == "+" else sign == "-" and type(term) is int for sign, term in rest
            )
            return _is_a_sum(first) and all(terms)
        case Bracketed(inner):
            return _is_a_sum(inner)
        case Pool(count, sides):
            return dice == Pool(count, sides)
    return isinstance(dice, int)


@lru_cache(maxsize=256)
def _totals(dice: Node) -> Spread:
    if _is_a_sum(dice):
        return _summed(dice).at_least(0)
    from rules.odds.dice import exact_spread  # It loads numpy, which no menu needs.

    return exact_spread(dice).at_least(0)


def _summed(dice: Node) -> Spread:
    match dice:
        case Chain(first, rest):
            terms = [_summed(-term if sign == "-" and isinstance(term, int) else term) for sign, term in rest]
            terms.append(_summed(first))
            return Spread(sum(each.least for each in terms), reduce(convolve, (t.chances for t in terms)))
        case Pool(count, sides):
            return Spread(count, sum_of_dice(count, sides))
        case int():
            return Spread(dice)
    return _summed(dice.inner)
