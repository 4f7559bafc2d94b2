"""The odds of a classic blow, from the rules that roll it."""

from functools import lru_cache
from itertools import accumulate

from rules.encounter.game import Swing
from rules.encounter.state import Combatant
from rules.games.classic import combat
from rules.games.classic.statline import read_stats
from rules.games.classic.stats import SimpleDice
from rules.house import HouseRules
from rules.odds.blow import BlowOdds, Spread


class ClassicOdds:
    harm = "damage"

    def hits(self, swing: Swing, rules: HouseRules) -> float:
        return _d20_reaches(combat.face_needed(swing, rules))

    def blow(self, swing: Swing, rules: HouseRules) -> BlowOdds:
        blow, hits = combat.blow_of(swing), self.hits(swing, rules)
        kills = 0.0
        if blow.poison:
            save = sum(bonus.value for bonus in combat.save_bonuses(swing.defender, "poison"))
            kills = hits * (1 - _d20_reaches(combat.TARGET - save))
        return BlowOdds(hits, kills, kills, _totals(blow.damage, combat.MIN_DAMAGE))

    def most_harm(self, attacker: Combatant, weapon: int) -> int:
        blows = read_stats(attacker.stats).routines[weapon].blows
        return sum(blow.damage.count * blow.damage.sides + max(blow.damage.bonus, 1) for blow in blows)

    def hit_points(self, creature: Combatant) -> Spread:
        """One with no health yet has still to roll its hit dice."""
        if creature.health.max_hp:
            return Spread(creature.health.hp)
        line = read_stats(creature.stats)
        return _totals(line.hit_dice, 1) if line.hp is None and line.hit_dice else Spread(line.hp or 0)


def _d20_reaches(face: int) -> float:
    return min(max(21 - face, 0), 20) / 20


@lru_cache(maxsize=256)
def _totals(throw: SimpleDice, floor: int) -> Spread:
    """Totals under `floor` count as it."""
    chances, sides = [1.0], throw.sides
    for _ in range(throw.count):
        running = list(accumulate([0.0] * sides + chances + [0.0] * (sides - 1)))
        chances = [(upto - before) / sides for before, upto in zip(running, running[sides:], strict=False)]
    least = throw.count + throw.bonus
    raised = max(floor - least, 0) + 1
    return Spread(max(least, floor), (sum(chances[:raised]), *chances[raised:]))
