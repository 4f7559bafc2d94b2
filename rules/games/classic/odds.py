"""The odds of a classic blow, from the rules that roll it."""

from rules.games.classic import combat
from rules.games.classic.combat import ClassicSwing
from rules.games.classic.stats import NO_DAMAGE, TARGET, ClassicHitPoints, ClassicStats, Creature
from rules.hit_points.odds import HitPointOdds, d20_reaches, totals
from rules.house import HouseRules
from rules.odds.blow import BlowOdds
from rules.powers.power import Power


class ClassicOdds(HitPointOdds[ClassicStats, ClassicHitPoints]):
    def hits(self, swing: ClassicSwing, defender: Creature, rules: HouseRules) -> float:
        return d20_reaches(combat.face_needed(swing, defender, rules))

    def blow(self, swing: ClassicSwing, defender: Creature, rules: HouseRules) -> BlowOdds:
        hits, throw = self.hits(swing, defender, rules), combat.damage_of(swing)
        kills = 0.0
        if combat.poisons(swing, defender):
            poison = Power(save="poison", save_bonus=combat.blow_of(swing).poison_save)
            kills = hits * (1 - self.saves(defender, poison))
        return BlowOdds(hits, kills, kills, totals(throw, 0 if throw == NO_DAMAGE else combat.MIN_DAMAGE))

    def saves(self, defender: Creature, power: Power) -> float:
        bonus = power.save_bonus + sum(each.value for each in combat.save_bonuses(defender, power.save))
        return d20_reaches((TARGET if power.save_target is None else power.save_target) - bonus)

    def most_harm(self, attacker: Creature, weapon: int) -> int:
        blows = attacker.stats.routines[weapon].blows
        most = sum(blow.damage.count * blow.damage.sides + max(blow.damage.bonus, 1) for blow in blows)
        return most * attacker.blows(weapon) // len(blows)
