"""Attack rolls, kill rolls and wounds, from the blog Explore: Beneath & Beyond."""

import re
from bisect import bisect_right

from msgspec.structs import replace

from rules.dice.source import Dice
from rules.encounter.actions import NO_EFFECT, Blast, Fall, Outcome, Swing
from rules.errors import Refusal, quoted
from rules.games.explore.checks import STANDARD_DICE, open_roll, save
from rules.games.explore.distance import SHORTEST_FALL, measure_fall
from rules.games.explore.stats import INCAPACITATED, Creature, ExploreStats, Wounds
from rules.house import HouseRule, HouseRules
from rules.text import counted, plain
from rules.working import HIT, MISS, Bonus, Step

WIDE_MARGIN = 10
EXTRA_DIE_AT_TEN = HouseRule(
    "extra_die_at_ten", False, "Explore: a hit by exactly 10 also earns the extra kill die"
)
DEADLY_BLOWS = HouseRule("deadly_blows", False, "Explore: 10 past incapacitation kills a character")

ExploreSwing = Swing[ExploreStats, Wounds]


def parry(swing: ExploreSwing, defender: Creature) -> int:
    """Parry belongs to the weapon in hand."""
    return defender.stats.weapons[defender.weapon].parry + swing.defence


def attack_bonuses(swing: ExploreSwing) -> tuple[Bonus, ...]:
    weapon = swing.attacker.stats.weapons[swing.weapon]
    return (Bonus("Attack", weapon.attack), Bonus("wounds", swing.stood.wounds), *swing.modifiers)


def kill_bonuses(swing: ExploreSwing) -> tuple[Bonus, ...]:
    weapon = swing.attacker.stats.weapons[swing.weapon]
    return (Bonus("Kill", weapon.kill), Bonus("wounds", swing.stood.wounds))


def kill_dice(margin: int, extra_die_at_ten: bool) -> int:
    """How many open dice an attack earns that passed Parry by `margin`. A miss earns none."""
    if margin < 0:
        return 0
    return STANDARD_DICE + (margin >= WIDE_MARGIN if extra_die_at_ten else margin > WIDE_MARGIN)


def is_deadly(victim: Creature, rules: HouseRules) -> bool:
    """Says whether a kill roll that passes incapacitation by a wide margin kills it."""
    return victim.side == "party" and DEADLY_BLOWS.of(rules)


def severity(kill_total: int, thresholds: tuple[int, ...]) -> int:
    """0 for no wound, 1 to 4 for that many wounds, or INCAPACITATED."""
    return bisect_right(thresholds, kill_total)


def strike(swing: ExploreSwing, defender: Creature, rules: HouseRules, dice: Dice) -> Outcome[Wounds]:
    weapon = swing.attacker.stats.weapons[swing.weapon].name
    steps, count = ((), STANDARD_DICE) if swing.is_sure else _to_hit(swing, defender, rules, dice)
    if not count or swing.is_harmless:
        return Outcome(steps, defender.health, defender.state, NO_EFFECT if count else "", weapon)
    kill = open_roll("To kill", kill_bonuses(swing), dice, count)
    outcome = _suffer(defender, kill, defender.stats.thresholds, rules)
    return replace(outcome, steps=steps + outcome.steps, weapon=weapon, riders=swing.riders)


def _to_hit(
    swing: ExploreSwing, defender: Creature, rules: HouseRules, dice: Dice
) -> tuple[tuple[Step, ...], int]:
    """Also gives the kill dice that it earns."""
    to_beat, attack = parry(swing, defender), open_roll("To hit", attack_bonuses(swing), dice)
    count = kill_dice(attack.total - to_beat, EXTRA_DIE_AT_TEN.of(rules))
    verdict = MISS if not count else HIT if count == STANDARD_DICE else f"{HIT}, extra die"
    return (replace(attack, against=f"Parry {to_beat}", verdict=verdict),), count


def blast(action: Blast, victim: Creature, rules: HouseRules, dice: Dice) -> Outcome[Wounds]:
    """A kill roll at the amount, for one who does not reach the save's target."""
    bonus = Bonus("Kill", _figure(action.amount, "In Explore the amount is a Kill bonus, such as 4 or -1"))
    saves: tuple[Step, ...] = ()
    if action.save:
        target = _figure(action.save, "In Explore the save is the total to reach, such as 14")
        saves = (save(victim, "", 0, target, dice),)
        if saves[0].verdict == "saved":
            return Outcome(saves, victim.health, victim.state)
    kill = open_roll("To kill", (bonus, Bonus("wounds", victim.health.wounds)), dice)
    outcome = _suffer(victim, kill, victim.stats.thresholds, rules)
    return replace(outcome, steps=saves + outcome.steps)


def fall(action: Fall, victim: Creature, rules: HouseRules, dice: Dice) -> Outcome[Wounds]:
    """A kill roll that armour does nothing against."""
    drop = measure_fall(action.height)
    if drop.kill is None:
        return Outcome((), victim.health, victim.state, f"no roll under {SHORTEST_FALL.text}")
    bonuses = (Bonus(f"({drop.rung.text} rank)", drop.kill), Bonus("wounds", victim.health.wounds))
    return _suffer(victim, open_roll("To kill, no armour", bonuses, dice), victim.stats.unarmoured, rules)


def _figure(text: str, wanted: str) -> int:
    match = re.fullmatch(r"k?([+-]?[0-9]{1,3})", plain(text).replace(" ", ""), re.I)
    if not match:
        raise Refusal(f"{wanted}, and {quoted(text)} is not one.")
    return int(match[1])


def _suffer(victim: Creature, kill: Step, thresholds: tuple[int, ...], rules: HouseRules) -> Outcome[Wounds]:
    health, state = victim.health, victim.state
    wounds = severity(kill.total, thresholds)
    if wounds < INCAPACITATED:
        step = replace(kill, verdict=counted(wounds, "wound") if wounds else "no wound")
        return Outcome((step,), replace(health, wounds=health.wounds + wounds), state)
    health = replace(health, incap=INCAPACITATED, incap_tried=0, untended=True)
    by_far = kill.total >= thresholds[-1] + WIDE_MARGIN
    state = "dead" if state == "dead" or (by_far and is_deadly(victim, rules)) else "down"
    result = "Describe its gory end!" if by_far and victim.side == "monsters" else ""
    return Outcome((replace(kill, verdict="incapacitated"),), health, state, result)
