"""Hit points coming back, by magic or by rest."""

from msgspec.structs import replace

from rules.dice.source import Dice
from rules.encounter.game import Care, Outcome
from rules.encounter.state import Combatant, Health
from rules.games.classic.combat import roll_amount
from rules.working import Step

DAYS_A_HIT_POINT = 2

_LACKS = ("lost_to_food", "lost_to_water", "lost_to_shelter", "lost_to_air")


def aftercare(creature: Combatant) -> set[Care]:
    """At 0 hit points, the GM says whether a character is dead."""
    return {"leave"} if creature.state == "down" else set()


def outlook(creature: Combatant) -> str:
    return "Down until a cure or rest gives back a hit point." if creature.state == "down" else ""


def why_not_cure(creature: Combatant) -> str:
    if _curable(creature.health) or (creature.state == "down" and creature.health.hp):
        return ""
    if creature.health.exposure:
        return f"{creature.name}'s only loss is to exposure, which no cure restores. See /hazard recover."
    return f"{creature.name} is at full hit points."


def cure(patient: Combatant, amount: str, dice: Dice) -> Outcome:
    step = roll_amount("Cure", amount, dice)
    return _mended(patient, step.total, (step,))


def rest(patient: Combatant, days: int, healing: int | None, dice: Dice) -> Outcome:
    """Nothing on the first day, then a hit point every other day. A healer adds nothing."""
    outcome = _mended(patient, days // DAYS_A_HIT_POINT, ())
    if days < DAYS_A_HIT_POINT and _curable(patient.health):
        return replace(outcome, result=f"a hit point takes {DAYS_A_HIT_POINT} days of unbroken rest")
    return outcome


def regain(patient: Combatant, health: Health, steps: tuple[Step, ...]) -> Outcome:
    """The patient at its new `health`, and up again if that is above 0."""
    gain = health.hp - patient.health.hp
    notes = [f"+{gain} hp"] if gain else []
    if health.exposure:
        notes.append(f"{health.exposure} still lost to exposure")
    state = "standing" if patient.state == "down" and health.hp else patient.state
    # A gain that stops at the maximum would give away a monster's hit points.
    return Outcome(steps, health, state, ", ".join(notes) if patient.side == "party" else "")


def with_maximum(creature: Combatant, most: int) -> Health:
    """As much harm as before. What a low maximum has no room for waits until it rises."""
    health = creature.health
    harm = health.max_hp - health.hp + health.past_maximum
    least = 0 if creature.felled else min(1, most)
    hp = max(most - harm, health.hp if most >= health.max_hp else least)
    room, lacks = most - hp, {}
    for field in _LACKS:
        lacks[field] = min(getattr(health, field), room)
        room -= lacks[field]
    return replace(health, hp=hp, max_hp=most, past_maximum=harm - (most - hp), **lacks)


def _curable(health: Health) -> int:
    return max(health.max_hp - health.exposure - health.hp, 0)


def _mended(patient: Combatant, points: int, steps: tuple[Step, ...]) -> Outcome:
    health = patient.health
    gain = min(points, _curable(health))
    waiting = max(health.past_maximum - (points - gain), 0)
    return regain(patient, replace(health, hp=health.hp + gain, past_maximum=waiting), steps)
