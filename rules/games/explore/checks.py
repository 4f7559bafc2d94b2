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
from rules.skills import Skill
from rules.working import Bonus, Step, add_up, judged

STANDARD_DICE = 2

# The blog names running, climbing and swimming as examples of what is athletic.
_HINDERED_BY_WOUNDS = re.compile(
    r"\b(?:athletic|acrobat|climb|swim|run(?:ning)?\b|sprint|jump|leap|tumbl|balanc|sav(?:es?|ing)\b)"
)


def roll_open(dice: Dice, count: int) -> tuple[int, list[str]]:
    """The total of `count` open dice, and each die with its nesting, such as `0→(2+4)`."""
    thrown = throw(Pool(count, 10, "open"), dice)
    return thrown.value, shown_dice(thrown)


def open_roll(label: str, bonuses: Iterable[Bonus], dice: Dice, count: int = STANDARD_DICE) -> Step:
    return add_up(label, *roll_open(dice, count), bonuses, dice)


def check(creature: Creature, skill: Skill, bonus: int, target: int | None, dice: Dice) -> Step:
    return judged(_roll(skill.name, creature, skill, bonus, dice), target, "success", "failure")


def save(creature: Creature, against: str, bonus: int, target: int | None, dice: Dice) -> Step:
    skill = creature.skill("save") or Skill("Save", 0)
    if skill.kind != "bonus":
        raise Refusal(f"{creature.name}'s sheet has {skill}. In Explore a save is a bonus, such as Save 2.")
    label = f"Save vs {against}" if against else "Save"
    return judged(_roll(label, creature, skill, bonus, dice), target, "saved", "failed")


def _roll(label: str, creature: Creature, skill: Skill, bonus: int, dice: Dice) -> Step:
    penalty = creature.health.wounds if _HINDERED_BY_WOUNDS.search(name_key(skill.name)) else 0
    bonuses = (Bonus(skill.name, skill.value), Bonus("wounds", -penalty), Bonus("bonus", bonus))
    return open_roll(label, bonuses, dice)
