"""Open dice, where a d10 reads 0 to 9 and a 0 is replaced by two more, and checks and saves on them."""

import re
from collections.abc import Iterable

from rules.dice.roll import throw
from rules.dice.shown import shown_dice
from rules.dice.source import Dice
from rules.dice.tree import Pool
from rules.errors import Refusal
from rules.games.explore.stats import Creature
from rules.names import name_key
from rules.powers.power import Power
from rules.skills import Skill
from rules.working import Bonus, Step, add_up, judged

STANDARD_DICE = 2
USUAL_SAVE = 14  # Against a power that gives no target.

# The blog names running, climbing and swimming as examples of what is athletic.
_HINDERED_BY_WOUNDS = re.compile(
    r"\b(?:athletic|acrobat|climb|swim|run(?:ning)?\b|sprint|jump|leap|tumbl|balanc|sav(?:es?|ing)\b)"
)


def roll_open(dice: Dice, count: int) -> tuple[int, list[str]]:
    """The total of `count` open dice, and each die with its nesting, such as `0→(2+4)`."""
    thrown = throw(Pool(count, 10, "open"), dice)
    return thrown.value, shown_dice(thrown)


def open_roll(label: str, bonuses: Iterable[Bonus], dice: Dice, count: int = STANDARD_DICE) -> Step:
    return add_up(label, *roll_open(dice, count), bonuses, dice, sides=10)


def check(creature: Creature, skill: Skill, bonus: int, target: int | None, dice: Dice) -> Step:
    return judged(open_roll(skill.name, _bonuses(creature, skill, bonus), dice), target, "success", "failure")


def save(creature: Creature, against: str, bonus: int, target: int | None, dice: Dice) -> Step:
    if (skill := creature.skill("save")) and skill.kind != "bonus":
        raise Refusal(f"{creature.name}'s sheet has {skill}. In Explore a save is a bonus, such as Save 2.")
    step = open_roll(f"Save vs {against}" if against else "Save", save_bonuses(creature, bonus), dice)
    return judged(step, target, "saved", "failed")


def resist(creature: Creature, power: Power, dice: Dice) -> Step:
    step = open_roll("Save", save_bonuses(creature, power.save_bonus), dice)
    return judged(step, save_target(power), "saved", "failed")


def save_target(power: Power) -> int:
    return USUAL_SAVE if power.save_target is None else power.save_target


def save_bonuses(creature: Creature, bonus: int) -> tuple[Bonus, ...]:
    skill = creature.skill("save")
    return _bonuses(creature, skill if skill and skill.kind == "bonus" else Skill("Save", 0), bonus)


def _bonuses(creature: Creature, skill: Skill, bonus: int) -> tuple[Bonus, ...]:
    penalty = creature.health.wounds if _HINDERED_BY_WOUNDS.search(name_key(skill.name)) else 0
    return Bonus(skill.name, skill.value), Bonus("wounds", -penalty), Bonus("bonus", bonus)
