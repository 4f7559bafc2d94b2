"""The odds of a classic blow, from the rules that roll it."""

from functools import lru_cache

from msgspec.structs import replace

from rules.games.classic import combat
from rules.games.classic.combat import ClassicSwing
from rules.games.classic.stats import NO_DAMAGE, ClassicStats, Creature, HitPoints, SimpleDice
from rules.house import HouseRules
from rules.odds.blow import BlowOdds, GameOdds, Spread, sum_of_dice
from rules.powers.power import Power


class ClassicOdds(GameOdds[ClassicStats, HitPoints]):
    harm = "damage"

    def hits(self, swing: ClassicSwing, defender: Creature, rules: HouseRules) -> float:
        return _d20_reaches(combat.face_needed(swing, defender, rules))

    def blow(self, swing: ClassicSwing, defender: Creature, rules: HouseRules) -> BlowOdds:
        hits, throw = self.hits(swing, defender, rules), combat.damage_of(swing)
        kills = 0.0
        if combat.poisons(swing, defender):
            poison = Power(save="poison", save_bonus=combat.blow_of(swing).poison_save)
            kills = hits * (1 - self.saves(defender, poison))
        return BlowOdds(hits, kills, kills, _totals(throw, 0 if throw == NO_DAMAGE else combat.MIN_DAMAGE))

    def saves(self, defender: Creature, power: Power) -> float:
        bonus = power.save_bonus + sum(each.value for each in combat.save_bonuses(defender, power.save))
        return _d20_reaches((combat.TARGET if power.save_target is None else power.save_target) - bonus)

    def blast(self, amount: int, defender: Creature, rules: HouseRules) -> BlowOdds:
        return BlowOdds(1.0, 0.0, 0.0, Spread(amount))

    def most_harm(self, attacker: Creature, weapon: int) -> int:
        blows = attacker.stats.routines[weapon].blows
        most = sum(blow.damage.count * blow.damage.sides + max(blow.damage.bonus, 1) for blow in blows)
        return most * attacker.blows(weapon) // len(blows)

    def hit_points(self, creature: Creature) -> Spread:
        """One with no health yet has still to roll its hit dice."""
        if creature.health.max_hp:
            return Spread(creature.health.hp)
        stats = creature.stats
        return _totals(stats.hit_dice, 1) if stats.hp is None and stats.hit_dice else Spread(stats.hp or 0)

    def as_found(self, health: HitPoints, more_wounds: int) -> HitPoints:
        return replace(health, hp=0, max_hp=0)


def _d20_reaches(face: int) -> float:
    return min(max(21 - face, 0), 20) / 20


@lru_cache(maxsize=256)
def _totals(throw: SimpleDice, floor: int) -> Spread:
    """Totals under `floor` count as it."""
    chances = sum_of_dice(throw.count, throw.sides) if throw.count else (1.0,)
    least = throw.count + throw.bonus
    raised = max(floor - least, 0) + 1
    return Spread(max(least, floor), (sum(chances[:raised]), *chances[raised:]))
