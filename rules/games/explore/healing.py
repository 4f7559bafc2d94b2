"""Tending, patching, Revive and rest, from the blog Explore: Beneath & Beyond."""

from msgspec.structs import replace

from rules.dice.source import Dice
from rules.encounter.actions import (
    MAX_STEPS,
    TOO_MANY_STEPS,
    Outcome,
    Patch,
    RaiseDead,
    Regenerate,
    Rest,
    Revive,
    Tend,
)
from rules.errors import Refusal
from rules.games.explore.checks import open_roll
from rules.games.explore.stats import Creature, Wounds
from rules.house import HouseRules
from rules.text import counted
from rules.working import Bonus, Step, judged

EASIEST_PATCH = 10


def patch_target(health: Wounds) -> int:
    """Patching moves a wound from one count to another, so the target holds for the whole attempt."""
    return EASIEST_PATCH + health.wounds + health.patched + health.incap


def why_not_tend(creature: Creature) -> str:
    if creature.state != "down":
        return f"{creature.name} is not down, and needs no tending."
    return "" if creature.health.untended else f"{creature.name} has been tended already."


def why_not_patch(creature: Creature) -> str:
    health = creature.health
    if not health.wounds + health.incap:
        return f"{creature.name} has no unpatched wounds."
    if (health.wounds, health.incap) == (health.wounds_tried, health.incap_tried):
        return f"Each of {creature.name}'s wounds has had today's attempt. /heal rest passes a day."
    return ""


def why_not_revive(creature: Creature) -> str:
    if creature.state != "down":
        return f"{creature.name} is not down. Revive only stands up someone who is incapacitated."
    return ""


def tend(_: Tend, patient: Creature, rules: HouseRules, dice: Dice) -> Outcome[Wounds]:
    return _outcome(patient, replace(patient.health, untended=False), (), "will live")


def patch(action: Patch, patient: Creature, rules: HouseRules, dice: Dice) -> Outcome[Wounds]:
    """Whoever patches a patient has tended them too."""
    health, steps = _patched(patient.health, action.healing, "Patch", dice)
    return _outcome(
        patient, health, steps, f"{health.patched - patient.health.patched} of {len(steps)} patched"
    )


def revive(_: Revive, patient: Creature, rules: HouseRules, dice: Dice) -> Outcome[Wounds]:
    """The incapacitation wounds that are left become ordinary ones."""
    health = patient.health
    revived = Wounds(
        wounds=health.wounds + health.incap,
        patched=health.patched,
        wounds_tried=health.wounds_tried + health.incap_tried,
    )
    return _outcome(patient, revived, (), "")


def why_not_regenerate(creature: Creature) -> str:
    return "" if creature.health.wounds else f"{creature.name} has no wounds."


def regenerate(action: Regenerate, patient: Creature, rules: HouseRules, dice: Dice) -> Outcome[Wounds]:
    wounds = max(patient.health.wounds - action.points, 0)
    health = replace(patient.health, wounds=wounds, wounds_tried=min(patient.health.wounds_tried, wounds))
    return Outcome((), health, patient.state)


def raise_dead(_: RaiseDead, patient: Creature, rules: HouseRules, dice: Dice) -> Outcome[Wounds]:
    return replace(revive(Revive(), patient, rules, dice), state="standing")


def rest(action: Rest, patient: Creature, rules: HouseRules, dice: Dice) -> Outcome[Wounds]:
    """Each day heals first. Then every wound that is left has a fresh attempt, if there is a healer."""
    health, healing = patient.health, action.healing
    if health.untended and healing is None:
        raise Refusal(f"{patient.name} is down and untended. Someone must /heal tend them before days pass.")
    steps: tuple[Step, ...] = ()
    for day in range(1, action.days + 1):
        health = _a_day_later(health)
        if healing is not None:
            health, attempts = _patched(health, healing, f"Day {day}", dice)
            steps += attempts
        if len(steps) > MAX_STEPS:
            raise Refusal(TOO_MANY_STEPS)
        if health == Wounds():
            return _outcome(
                patient, health, steps, f"healed on day {day}" if health != patient.health else ""
            )
    return _outcome(patient, health, steps, "")


def _a_day_later(health: Wounds) -> Wounds:
    """One wound heals, an incapacitation wound before any other, and so does one patched wound."""
    return Wounds(
        wounds=health.wounds if health.incap else max(health.wounds - 1, 0),
        incap=max(health.incap - 1, 0),
        patched=max(health.patched - 1, 0),
    )


def _patched(health: Wounds, healing: int, label: str, dice: Dice) -> tuple[Wounds, tuple[Step, ...]]:
    """One check for each wound that has not had today's attempt, incapacitation wounds first."""

    def attempts(count: int) -> list[Step]:
        rolls = (open_roll(label, (Bonus("Healing", healing),), dice) for _ in range(count))
        return [judged(roll, patch_target(health), "patched", "failed") for roll in rolls]

    if health.wounds - health.wounds_tried > MAX_STEPS:
        raise Refusal(TOO_MANY_STEPS)
    on_incap = attempts(health.incap - health.incap_tried)
    on_wounds = attempts(health.wounds - health.wounds_tried)
    incap = health.incap - sum(step.verdict == "patched" for step in on_incap)
    wounds = health.wounds - sum(step.verdict == "patched" for step in on_wounds)
    patched = health.patched + health.incap - incap + health.wounds - wounds
    return Wounds(wounds, patched, incap, wounds_tried=wounds, incap_tried=incap), (*on_incap, *on_wounds)


def _outcome(patient: Creature, health: Wounds, steps: tuple[Step, ...], result: str) -> Outcome[Wounds]:
    """One who is down stands when the last incapacitation wound is gone."""
    if patient.state != "down":
        return Outcome(steps, health, patient.state, result)
    note = f"{counted(health.incap, 'incapacitation wound')} left" if health.incap else "stands up"
    return Outcome(
        steps, health, "down" if health.incap else "standing", ", ".join(filter(None, (result, note)))
    )
