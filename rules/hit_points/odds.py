"""The part of a game's odds that follows from having hit points."""

from functools import lru_cache

from msgspec.structs import replace

from rules.encounter.state import Combatant
from rules.hit_points.figures import SimpleDice
from rules.hit_points.game import T
from rules.hit_points.health import P
from rules.house import HouseRules
from rules.odds.blow import BlowOdds, GameOdds, Spread, sum_of_dice


class HitPointOdds(GameOdds[T, P]):
    harm = "damage"

    def blast(self, amount: int, defender: Combatant[T, P], rules: HouseRules) -> BlowOdds:
        return BlowOdds(1.0, 0.0, 0.0, Spread(amount))

    def hit_points(self, creature: Combatant[T, P]) -> Spread:
        """One with no health yet has still to roll its hit dice."""
        if creature.health.max_hp:
            return Spread(creature.health.hp)
        stats = creature.stats
        return totals(stats.hit_dice, 1) if stats.hp is None and stats.hit_dice else Spread(stats.hp or 0)

    def as_found(self, health: P, more_wounds: int) -> P:
        return replace(health, hp=0, max_hp=0)


def d20_reaches(face: int) -> float:
    return min(max(21 - face, 0), 20) / 20


@lru_cache(maxsize=256)
def totals(throw: SimpleDice, floor: int) -> Spread:
    """Totals under `floor` count as it."""
    chances = sum_of_dice(throw.count, throw.sides) if throw.count else (1.0,)
    return Spread(throw.count + throw.bonus, chances).at_least(floor)
