"""The odds of an Explore attack, from the rules that roll it."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from operator import mul

from msgspec.structs import replace

from rules.games.explore import checks, combat
from rules.games.explore.checks import STANDARD_DICE
from rules.games.explore.combat import EXTRA_DIE_AT_TEN, WIDE_MARGIN, ExploreSwing
from rules.games.explore.stats import INCAPACITATED, Creature, ExploreStats, Wounds
from rules.house import HouseRules
from rules.odds.blow import BlowOdds, GameOdds, Spread
from rules.powers.power import Power

TOTALS = range(170)  # Three open dice pass these less than once in 10**13 rolls.
_NO_WOUND = Spread(0, (1.0, 0.0, 0.0, 0.0, 0.0))


class ExploreOdds(GameOdds[ExploreStats, Wounds]):
    harm = "wounds"

    def hits(self, swing: ExploreSwing, defender: Creature, rules: HouseRules) -> float:
        return sum(_hits(swing, defender, rules))

    def blow(self, swing: ExploreSwing, defender: Creature, rules: HouseRules) -> BlowOdds:
        plain, wide = _hits(swing, defender, rules)
        if swing.is_harmless:
            return BlowOdds(plain + wide, 0.0, 0.0, _NO_WOUND)
        return _kill_roll(
            plain, wide, sum(bonus.value for bonus in combat.kill_bonuses(swing)), defender, rules
        )

    def saves(self, defender: Creature, power: Power) -> float:
        bonus = sum(each.value for each in checks.save_bonuses(defender, power.save_bonus))
        return _reaches(STANDARD_DICE, lambda total: total + bonus, checks.save_target(power))

    def blast(self, amount: int, defender: Creature, rules: HouseRules) -> BlowOdds:
        return _kill_roll(1.0, 0.0, amount + defender.health.wounds, defender, rules)

    def most_harm(self, attacker: Creature, weapon: int) -> int:
        return (INCAPACITATED - 1) * attacker.blows(weapon)

    def hit_points(self, creature: Creature) -> None:
        return None

    def wounds(self, health: Wounds) -> int:
        return health.wounds

    def as_found(self, health: Wounds, more_wounds: int) -> Wounds:
        return replace(health, wounds=health.wounds + more_wounds)


def _hits(swing: ExploreSwing, defender: Creature, rules: HouseRules) -> tuple[float, float]:
    edge = sum(bonus.value for bonus in combat.attack_bonuses(swing)) - combat.parry(swing, defender)
    return (1.0, 0.0) if swing.is_sure else _kill_dice(edge, EXTRA_DIE_AT_TEN.of(rules))


def _kill_roll(plain: float, wide: float, bonus: int, defender: Creature, rules: HouseRules) -> BlowOdds:
    """`plain` and `wide` are the chances that it is rolled with the standard dice, and with the extra one."""
    roll = (bonus, defender.stats.thresholds, combat.is_deadly(defender, rules))
    *reached, kills = (
        plain * two + wide * three
        for two, three in zip(_kill(STANDARD_DICE, *roll), _kill(STANDARD_DICE + 1, *roll), strict=True)
    )
    wounds = [more - fewer for more, fewer in pairwise(reached)]
    spared = sum(wounds)
    harm = Spread(0, tuple(chance / spared for chance in wounds)) if spared else _NO_WOUND
    return BlowOdds(reached[0], reached[-1], kills, harm)


@lru_cache(maxsize=1024)
def _kill_dice(edge: int, extra_die_at_ten: bool) -> tuple[float, float]:
    """The chances of a hit that earns the standard kill dice, and of one that earns the extra die."""
    hit, wide = (
        _reaches(STANDARD_DICE, lambda total: combat.kill_dice(total + edge, extra_die_at_ten), count)
        for count in (STANDARD_DICE, STANDARD_DICE + 1)
    )
    return hit - wide, wide


@lru_cache(maxsize=8192)
def _kill(dice: int, bonus: int, thresholds: tuple[int, ...], deadly: bool) -> tuple[float, ...]:
    """The chance that a kill roll reaches each severity, and then that it kills."""
    reached = (
        _reaches(dice, lambda total: combat.severity(total + bonus, thresholds), severity)
        for severity in range(INCAPACITATED + 1)
    )
    by_far = thresholds[-1] + WIDE_MARGIN
    return (*reached, _reaches(dice, lambda total: total + bonus, by_far) if deadly else 0.0)


def _reaches(dice: int, rule: Callable[[int], int], result: int) -> float:
    """The chance that `rule`, which never falls as the dice rise, gives `result` or more."""
    return _at_least(dice)[bisect_left(TOTALS, result, key=rule)]


@cache
def _at_least(dice: int) -> tuple[float, ...]:
    tails = list(accumulate(reversed(open_dice(dice)), initial=0.0))
    return tuple(tail / tails[-1] for tail in reversed(tails))


@cache
def open_dice(count: int) -> tuple[float, ...]:
    """The chance of each of TOTALS."""
    if count > 1:
        one, rest = open_dice(1), open_dice(count - 1)
        return tuple(sum(map(mul, one, rest[total::-1])) for total in TOTALS)
    die = [0.0]
    for total in TOTALS[1:]:
        # One face in ten shows this total, if any does, and one is a 0 that two more dice replace.
        die.append(((total <= 9) + sum(map(mul, die[1:], reversed(die)))) / 10)
    return tuple(die)
