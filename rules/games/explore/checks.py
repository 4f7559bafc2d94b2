"""Skill checks and saving throws: two open dice against the GM's target."""

import re

from rules.dice.source import Dice
from rules.encounter.state import Combatant
from rules.errors import Refusal
from rules.games.explore.combat import open_roll
from rules.names import name_key
from rules.skills import Skill, read_skills
from rules.working import Bonus, Step, judged

# The blog names running, climbing and swimming as examples of what is athletic.
_HINDERED_BY_WOUNDS = re.compile(
    r"\b(?:athletic|acrobat|climb|swim|run(?:ning)?\b|sprint|jump|leap|tumbl|balanc|sav(?:es?|ing)\b)"
)


def check(creature: Combatant, skill: Skill, bonus: int, target: int | None, dice: Dice) -> Step:
    return judged(_roll(skill.name, creature, skill, bonus, dice), target, "success", "failure")


def save(creature: Combatant, against: str, bonus: int, target: int | None, dice: Dice) -> Step:
    skill = read_skills(creature.skills).get("save", Skill("Save", 0))
    if skill.kind != "bonus":
        raise Refusal(f"{creature.name}'s sheet has {skill}. In Explore a save is a bonus, such as Save 2.")
    label = f"Save vs {against}" if against else "Save"
    return judged(_roll(label, creature, skill, bonus, dice), target, "saved", "failed")


def _roll(label: str, creature: Combatant, skill: Skill, bonus: int, dice: Dice) -> Step:
    penalty = creature.health.wounds if _HINDERED_BY_WOUNDS.search(name_key(skill.name)) else 0
    bonuses = (Bonus(skill.name, skill.value), Bonus("wounds", -penalty), Bonus("bonus", bonus))
    return open_roll(label, bonuses, dice)
