"""The odds of an Explore attack, from the rules that roll it."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from operator import mul

from rules.encounter.game import Swing
from rules.encounter.state import Combatant, Side
from rules.games.explore import combat
from rules.games.explore.combat import INCAPACITATED, STANDARD_DICE, WIDE_MARGIN
from rules.games.explore.statline import read_stats
from rules.house import HouseRules
from rules.odds.blow import BlowOdds, Spread
from rules.working import Step

TOTALS = range(170)  # Three open dice pass these less than once in 10**13 rolls.


class ExploreOdds:
    harm = "wounds"

    def hits(self, swing: Swing, rules: HouseRules) -> float:
        return sum(_kill_dice(_edge(swing), rules))

    def blow(self, swing: Swing, rules: HouseRules) -> BlowOdds:
        plain, wide = _kill_dice(_edge(swing), rules)
        bonus = sum(bonus.value for bonus in combat.kill_bonuses(swing))
        roll = (bonus, read_stats(swing.defender.stats).thresholds, swing.defender.side, rules)
        *reached, kills = (
            plain * two + wide * three
            for two, three in zip(_kill(STANDARD_DICE, *roll), _kill(STANDARD_DICE + 1, *roll), strict=True)
        )
        wounds = [more - fewer for more, fewer in pairwise(reached)]
        spared = sum(wounds)
        harm = tuple(chance / spared for chance in wounds) if spared else (1.0, 0.0, 0.0, 0.0, 0.0)
        return BlowOdds(reached[0], reached[-1], kills, Spread(0, harm))

    def most_harm(self, attacker: Combatant, weapon: int) -> int:
        return (INCAPACITATED - 1) * read_stats(attacker.stats).weapons[weapon].blows

    def hit_points(self, creature: Combatant) -> None:
        return None


def _edge(swing: Swing) -> int:
    return sum(bonus.value for bonus in combat.attack_bonuses(swing)) - combat.parry(swing)


@lru_cache(maxsize=1024)
def _kill_dice(edge: int, rules: HouseRules) -> tuple[float, float]:
    """The chances of a hit that earns the standard kill dice, and of one that earns the extra die."""
    hit, wide = (
        _reaches(STANDARD_DICE, lambda total: combat.kill_dice(total + edge, rules), count)
        for count in (STANDARD_DICE, STANDARD_DICE + 1)
    )
    return hit - wide, wide


@lru_cache(maxsize=8192)
def _kill(
    dice: int, bonus: int, thresholds: tuple[int, ...], side: Side, rules: HouseRules
) -> tuple[float, ...]:
    """The chance that a kill roll reaches each severity, and then that it kills."""
    reached = (
        _reaches(dice, lambda total: combat.severity(total + bonus, thresholds), severity)
        for severity in range(INCAPACITATED + 1)
    )
    worst = Step("", "", (), thresholds[-1] + WIDE_MARGIN)
    deadly = combat.suffer(Combatant(0, "", side, ""), worst, thresholds, rules).state == "dead"
    return (*reached, _reaches(dice, lambda total: total + bonus, worst.total) if deadly else 0.0)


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
