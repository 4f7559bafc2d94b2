"""Attack rolls, kill rolls and wounds, from the blog Explore: Beneath & Beyond."""

from bisect import bisect_right
from collections.abc import Iterable

from msgspec.structs import replace

from rules.dice.open import roll_open
from rules.dice.source import Dice
from rules.encounter.game import Outcome, Swing
from rules.encounter.state import Combatant
from rules.games.explore.statline import read_stats
from rules.house import HouseRules
from rules.working import Bonus, Step, add_up

STANDARD_DICE = 2
INCAPACITATED = 5  # The severity above W4, and the number of wounds that it counts as.
WIDE_MARGIN = 10


def open_roll(label: str, bonuses: Iterable[Bonus], dice: Dice, count: int = STANDARD_DICE) -> Step:
    return add_up(label, *roll_open(dice, count), bonuses, dice)


def parry(swing: Swing) -> int:
    """Parry belongs to the weapon in hand."""
    return read_stats(swing.defender.stats).weapons[swing.defender.weapon].parry + swing.defence


def attack_bonuses(swing: Swing) -> tuple[Bonus, ...]:
    weapon = read_stats(swing.attacker.stats).weapons[swing.weapon]
    return (Bonus("Attack", weapon.attack), Bonus("wounds", swing.stood.wounds), *swing.modifiers)


def kill_bonuses(swing: Swing) -> tuple[Bonus, ...]:
    weapon = read_stats(swing.attacker.stats).weapons[swing.weapon]
    return (Bonus("Kill", weapon.kill), Bonus("wounds", swing.stood.wounds))


def kill_dice(margin: int, rules: HouseRules) -> int:
    """How many open dice an attack earns that passed Parry by `margin`. A miss earns none."""
    if margin < 0:
        return 0
    return STANDARD_DICE + (margin >= WIDE_MARGIN if rules.extra_die_at_ten else margin > WIDE_MARGIN)


def severity(kill_total: int, thresholds: tuple[int, ...]) -> int:
    """0 for no wound, 1 to 4 for that many wounds, or INCAPACITATED."""
    return bisect_right(thresholds, kill_total)


def strike(swing: Swing, rules: HouseRules, dice: Dice) -> Outcome:
    defender = swing.defender
    weapon = read_stats(swing.attacker.stats).weapons[swing.weapon].name
    attack = open_roll("To hit", attack_bonuses(swing), dice)
    count = kill_dice(attack.total - parry(swing), rules)
    verdict = "miss" if not count else "hit" if count == STANDARD_DICE else "hit, extra die"
    attack = replace(attack, against=f"Parry {parry(swing)}", verdict=verdict)
    if not count:
        return Outcome((attack,), defender.health, defender.state, weapon=weapon)
    kill = open_roll("To kill", kill_bonuses(swing), dice, count)
    outcome = suffer(defender, kill, read_stats(defender.stats).thresholds, rules)
    return replace(outcome, steps=(attack, *outcome.steps), weapon=weapon)


def kill_roll(
    victim: Combatant, bonus: Bonus, thresholds: tuple[int, ...], rules: HouseRules, dice: Dice
) -> Outcome:
    """Harm with no attack roll, such as a trap or a fall."""
    kill = open_roll("To kill", (bonus, Bonus("wounds", victim.health.wounds)), dice)
    return suffer(victim, kill, thresholds, rules)


def suffer(victim: Combatant, kill: Step, thresholds: tuple[int, ...], rules: HouseRules) -> Outcome:
    health, state = victim.health, victim.state
    wounds = severity(kill.total, thresholds)
    if wounds < INCAPACITATED:
        step = replace(kill, verdict=f"W{wounds}" if wounds else "no wound")
        return Outcome((step,), replace(health, wounds=health.wounds + wounds), state)
    health = replace(health, incap=INCAPACITATED, incap_tried=0, untended=True)
    state = "dead" if state == "dead" else "down"
    result = ""
    if kill.total >= thresholds[-1] + WIDE_MARGIN:
        if victim.side == "monsters":
            result = "Describe its gory end!"
        elif rules.deadly_blows:
            state = "dead"
    return Outcome((replace(kill, verdict="incapacitated"),), health, state, result)
