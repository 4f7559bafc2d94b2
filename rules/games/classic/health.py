"""Hit points lost to falls and exposure, after Delta's D&D Hotspot, and regained by magic, rest or the GM."""

from fractions import Fraction

from msgspec import field
from msgspec.structs import replace

from rules.dice.limits import MAX_TYPED_DICE
from rules.dice.source import Dice
from rules.encounter.actions import Action, Cure, Fall, Outcome, RaiseDead, Regenerate, Rest
from rules.encounter.state import State
from rules.errors import Refusal, quoted
from rules.games.classic.combat import roll_amount, roll_throw, suffer
from rules.games.classic.durations import DAY, HOUR, MINUTE, WEEK, read_duration
from rules.games.classic.stats import Creature, HitPoints, Lack, SimpleDice
from rules.house import HouseRules
from rules.measures import read_length
from rules.text import counted
from rules.working import Step

DAYS_A_HIT_POINT = 2
FEET_A_DIE = 10
DICE_ALWAYS_SHOWN = 20

# The time that costs, or gives back, 1d6.
UNITS: dict[Lack, tuple[str, Fraction]] = {
    "air": ("minute", MINUTE),
    "shelter": ("hour", HOUR),
    "water": ("day", DAY),
    "food": ("week", WEEK),
}


def why_not_cure(creature: Creature) -> str:
    if _curable(creature.health) or (creature.state == "down" and creature.health.hp):
        return ""
    if creature.health.exposure:
        return f"{creature.name}'s only loss is to exposure, which no cure restores. See /hazard recover."
    return f"{creature.name} is at full hit points."


def cure(action: Cure, patient: Creature, rules: HouseRules, dice: Dice) -> Outcome[HitPoints]:
    step = roll_amount("Cure", action.amount, dice)
    return _mended(patient, step.total, (step,))


def regenerate(action: Regenerate, patient: Creature, rules: HouseRules, dice: Dice) -> Outcome[HitPoints]:
    return _mended(patient, action.points, ())


def rest(action: Rest, patient: Creature, rules: HouseRules, dice: Dice) -> Outcome[HitPoints]:
    """Nothing on the first day, then a hit point every other day. A healer adds nothing."""
    outcome = _mended(patient, action.days // DAYS_A_HIT_POINT, ())
    if action.days < DAYS_A_HIT_POINT and _curable(patient.health):
        return replace(outcome, result=f"a hit point takes {DAYS_A_HIT_POINT} days of unbroken rest")
    return outcome


def raise_dead(_: RaiseDead, patient: Creature, rules: HouseRules, dice: Dice) -> Outcome[HitPoints]:
    return Outcome((), amend(patient, "standing", None, max(patient.health.hp, 1)).health, "standing")


def amend(creature: Creature, state: State | None, wounds: int | None, hp: int | None) -> Creature:
    if wounds is not None:
        raise Refusal("Classic D&D has no wounds. Set hp instead.")
    health = creature.health
    if hp is not None:
        if hp > health.max_hp and creature.character_id is not None:
            raise Refusal(f"{creature.name} has at most {health.max_hp} hp. Change the stats to raise that.")
        health = replace(health, hp=hp, max_hp=max(health.max_hp, hp))
        if hp + health.exposure > health.max_hp:
            health = HitPoints(hp, health.max_hp)
    if not health.hp and state == "standing":
        raise Refusal(f"{creature.name} is at 0 hit points. Set hp as well.")
    if state is None and not health.hp and creature.state != "dead":
        state = "down"
    elif state is None and hp and creature.state == "down":
        state = "standing"
    return replace(creature, health=health, state=state or creature.state)


def regain(patient: Creature, health: HitPoints, steps: tuple[Step, ...]) -> Outcome[HitPoints]:
    """The patient at its new `health`, and up again if that is above 0."""
    gain = health.hp - patient.health.hp
    notes = [f"+{gain} hp"] if gain else []
    if health.exposure:
        notes.append(f"{health.exposure} still lost to exposure")
    state = "standing" if patient.state == "down" and health.hp else patient.state
    # A gain that stops at the maximum would give away a monster's hit points.
    return Outcome(steps, health, state, ", ".join(notes) if patient.side == "party" else "")


def with_maximum(creature: Creature, most: int) -> HitPoints:
    """As much harm as before. What a low maximum has no room for waits until it rises."""
    health = creature.health
    harm = health.max_hp - health.hp + health.past_maximum
    least = 0 if creature.felled else min(1, most)
    hp = max(most - harm, health.hp if most >= health.max_hp else least)
    room, lacks = most - hp, health.lacks
    for lack in lacks:
        lacks[lack] = min(lacks[lack], room)
        room -= lacks[lack]
    return replace(health.with_lacks(lacks), hp=hp, max_hp=most, past_maximum=harm - (most - hp))


def _curable(health: HitPoints) -> int:
    return max(health.max_hp - health.exposure - health.hp, 0)


def _mended(patient: Creature, points: int, steps: tuple[Step, ...]) -> Outcome[HitPoints]:
    health = patient.health
    gain = min(points, _curable(health))
    waiting = max(health.past_maximum - (points - gain), 0)
    return regain(patient, replace(health, hp=health.hp + gain, past_maximum=waiting), steps)


class Exposure(Action, frozen=True):
    lack: Lack = field(name="lack")
    units: int = field(name="units")
    fatal: bool = field(name="fatal")  # The game's turn is longer than the lack's unit.

    @property
    def can_be_rolled(self) -> bool:
        return self.units <= MAX_TYPED_DICE

    @property
    def time(self) -> str:
        return counted(self.units, UNITS[self.lack][0])

    def __str__(self) -> str:
        return f"{self.time} without {self.lack}"


class Recovery(Action, frozen=True):
    lack: Lack
    units: int


def read_exposure(lack: Lack, duration: str) -> Exposure:
    name, unit = UNITS[lack]
    time = read_duration(duration, unit)
    if time.minutes < unit:
        raise Refusal(f"For {lack} it is 1d6 each full {name}, and {quoted(duration)} is less than one.")
    return Exposure(lack, time.minutes // unit, fatal=time.turn > unit)


def expose(exposure: Exposure, victim: Creature, rules: HouseRules, dice: Dice) -> Outcome[HitPoints]:
    """No save. What it takes is tracked apart, since no cure restores it."""
    outcome = _harmed(victim, exposure.units, dice)
    lost = victim.health.lacks[exposure.lack] + victim.health.hp - outcome.health.hp
    return replace(outcome, health=outcome.health.with_lacks({exposure.lack: lost}))


def why_not_recover(creature: Creature) -> str:
    return "" if creature.health.exposure else f"{creature.name} has lost nothing to exposure."


def recover(action: Recovery, patient: Creature, rules: HouseRules, dice: Dice) -> Outcome[HitPoints]:
    """1d6 comes back for each unit of time since the lack ended."""
    health, units = patient.health, action.units
    back = lost = health.lacks[action.lack]
    steps: tuple[Step, ...] = ()
    if lost and units <= max(lost, DICE_ALWAYS_SHOWN):  # With more dice, all comes back whatever they show.
        steps = (_d6s("Recovery", units, dice),)
        back = min(steps[0].total, lost)
    health = replace(health.with_lacks({action.lack: lost - back}), hp=min(health.hp + back, health.max_hp))
    return regain(patient, health, steps)


def fall(action: Fall, victim: Creature, rules: HouseRules, dice: Dice) -> Outcome[HitPoints]:
    """1d6 for each full 10 feet, with no save."""
    if count := read_length(action.height) // FEET_A_DIE:
        return _harmed(victim, count, dice)
    return Outcome((), victim.health, victim.state, f"no roll under {FEET_A_DIE}'")


def _harmed(victim: Creature, count: int, dice: Dice) -> Outcome[HitPoints]:
    if count > MAX_TYPED_DICE:
        raise Refusal(f"That is {count:,} dice of damage, and I roll up to {MAX_TYPED_DICE:,}.")
    damage = _d6s("Damage", count, dice)
    return suffer(victim, damage.total, (damage,))


def _d6s(label: str, count: int, dice: Dice) -> Step:
    return roll_throw(f"{label} {count}d6", SimpleDice(count, 6, 0), dice)
