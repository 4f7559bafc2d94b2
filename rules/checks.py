"""Which skill a check means, and the two kinds of skill that are rolled alike in every game."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from rules.dice.source import Dice
from rules.encounter.game import Game
from rules.encounter.state import Combatant
from rules.errors import Refusal, quoted
from rules.names import find, name_key, suggest, tidy_name
from rules.skills import ABILITIES, Skill
from rules.working import Step, add_up

UNLISTED = "not on the sheet"

# The rules treat these by name, so a slip in one matters even where no sheet lists it.
_NAMED_IN_THE_RULES = ("Athletics", "Acrobatics", "Healing")
_ABILITIES = {*ABILITIES, *(ability[:3] for ability in ABILITIES)}
_INSISTING = re.compile(r"(.(?:.*?[^ ,\n])??)[ ,]++\(?untrained\)?", re.I)
_SIDES = {"percent": 100, "in_six": 6}


def skill_names(creatures: Iterable[Combatant]) -> dict[str, str]:
    """By key, every skill that any of them lists."""
    return {
        name_key(skill.name): skill.name
        for creature in creatures
        for skill in (*creature.stats.skills, *creature.skills)
    }


def skill_meant(typed: str, creatures: Iterable[Combatant]) -> str:
    """A name that no sheet lists is taken as typed, unless it looks like a slip for one that is known."""
    listed = skill_names(creatures)
    if name_key(typed) in listed:
        return listed[name_key(typed)]
    insisting = _INSISTING.fullmatch(typed.strip())
    name = tidy_name(insisting[1] if insisting else typed)
    if insisting:
        return name
    key = name_key(name)
    for known in (listed.values(), _NAMED_IN_THE_RULES):
        if any(name_key(skill).startswith(key) for skill in known):
            return find(name, {skill: skill for skill in known}, "skill")
    if key in _ABILITIES:
        raise Refusal(f"{quoted(name)} is an ability, with no skill of that name on the sheet. Use /roll.")
    if key == "save":
        raise Refusal("For a saving throw, use /save.")
    if re.search(r"\d", key):
        raise Refusal(f"{quoted(name)} has a number in it. Type only the skill, and give any bonus apart.")
    if nearest := suggest(name, [*listed.values(), *_NAMED_IN_THE_RULES]):
        raise Refusal(
            f"{quoted(name)} is not on the sheet. Did you mean {' or '.join(nearest[:3])}? "
            f"If not, type: {name} untrained"
        )
    return name


def check(game: Game, creature: Combatant, name: str, bonus: int, target: int | None, dice: Dice) -> Step:
    """A skill that the sheet lacks counts as 0."""
    skill = creature.skill(name)
    if skill is None:
        step = game.check(creature, Skill(name, 0), bonus, target, dice)
        return replace(step, label=f"{step.label} ({UNLISTED})")
    if skill.kind == "bonus":
        return game.check(creature, skill, bonus, target, dice)
    if target is not None:
        raise Refusal(f"{skill} is its own target. Leave out target; a bonus changes the chance.")
    return _roll_under(skill, bonus, dice)


def _roll_under(skill: Skill, bonus: int, dice: Dice) -> Step:
    """58% passes on 1 to 58 of a d100, and 5-in-6 on 1 to 5 of a d6. A bonus adds to that number."""
    face, most = dice.face(_SIDES[skill.kind]), skill.value + bonus
    step = add_up(f"{skill} {bonus:+}" if bonus else str(skill), face, [face], (), dice)
    return replace(step, against=f"{most} or less", verdict="success" if face <= most else "failure")
