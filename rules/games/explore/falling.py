"""A fall: a kill roll that armour does nothing against."""

from msgspec.structs import replace

from rules.dice.source import Dice
from rules.encounter.game import Outcome
from rules.encounter.state import Combatant
from rules.games.explore.combat import kill_roll
from rules.games.explore.distance import SHORTEST_FALL, measure_fall
from rules.games.explore.statline import read_stats
from rules.house import HouseRules
from rules.working import Bonus


def fall(victim: Combatant, height: str, rules: HouseRules, dice: Dice) -> Outcome:
    drop = measure_fall(height)
    if drop.kill is None:
        return Outcome((), victim.health, victim.state, f"no roll under {SHORTEST_FALL.text}")
    bonus = Bonus(f"({drop.rung.text} rank)", drop.kill)
    outcome = kill_roll(victim, bonus, read_stats(victim.stats).unarmoured, rules, dice)
    return replace(outcome, steps=tuple(replace(step, label="To kill, no armour") for step in outcome.steps))
