"""Exposure and falls, from the blog Delta's D&D Hotspot."""

from fractions import Fraction
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.dice.limits import MAX_TYPED_DICE
from rules.dice.source import Dice
from rules.encounter.game import Outcome
from rules.encounter.state import Combatant
from rules.errors import Refusal, quoted
from rules.games.classic.combat import roll_throw, suffer
from rules.games.classic.durations import DAY, HOUR, MINUTE, WEEK, read_duration
from rules.games.classic.healing import regain
from rules.games.classic.stats import SimpleDice
from rules.house import HouseRules
from rules.measures import read_length
from rules.text import counted
from rules.working import Step

Lack = Literal["air", "shelter", "water", "food"]

FEET_A_DIE = 10
DICE_ALWAYS_SHOWN = 20

# The time that costs, or gives back, 1d6.
UNITS: dict[Lack, tuple[str, Fraction]] = {
    "air": ("minute", MINUTE),
    "shelter": ("hour", HOUR),
    "water": ("day", DAY),
    "food": ("week", WEEK),
}


class Exposure(Struct, frozen=True):
    lack: Lack
    units: int
    fatal: bool  # The game's turn is longer than the lack's unit.

    @property
    def can_be_rolled(self) -> bool:
        return self.units <= MAX_TYPED_DICE

    @property
    def time(self) -> str:
        return counted(self.units, UNITS[self.lack][0])

    def __str__(self) -> str:
        return f"{self.time} without {self.lack}"


def read_exposure(lack: Lack, duration: str) -> Exposure:
    name, unit = UNITS[lack]
    time = read_duration(duration, unit)
    if time.minutes < unit:
        raise Refusal(f"For {lack} it is 1d6 each full {name}, and {quoted(duration)} is less than one.")
    return Exposure(lack, time.minutes // unit, fatal=time.turn > unit)


def expose(victim: Combatant, exposure: Exposure, dice: Dice) -> Outcome:
    """No save. What it takes is tracked apart, since no cure restores it."""
    outcome = _harmed(victim, exposure.units, dice)
    field = f"lost_to_{exposure.lack}"
    lost = getattr(victim.health, field) + victim.health.hp - outcome.health.hp
    return replace(outcome, health=replace(outcome.health, **{field: lost}))


def recover(patient: Combatant, lack: Lack, units: int, dice: Dice) -> Outcome:
    """1d6 comes back for each unit of time since the lack ended."""
    health, field = patient.health, f"lost_to_{lack}"
    back = lost = getattr(health, field)
    steps: tuple[Step, ...] = ()
    if lost and units <= max(lost, DICE_ALWAYS_SHOWN):  # With more dice, all comes back whatever they show.
        steps = (_d6s("Recovery", units, dice),)
        back = min(steps[0].total, lost)
    return regain(
        patient, replace(health, hp=min(health.hp + back, health.max_hp), **{field: lost - back}), steps
    )


def lacks_suffered(creature: Combatant) -> list[Lack]:
    return [lack for lack in UNITS if getattr(creature.health, f"lost_to_{lack}")]


def fall(victim: Combatant, height: str, rules: HouseRules, dice: Dice) -> Outcome:
    """1d6 for each full 10 feet, with no save."""
    if count := read_length(height) // FEET_A_DIE:
        return _harmed(victim, count, dice)
    return Outcome((), victim.health, victim.state, f"no roll under {FEET_A_DIE}'")


def _harmed(victim: Combatant, count: int, dice: Dice) -> Outcome:
    if count > MAX_TYPED_DICE:
        raise Refusal(f"That is {count:,} dice of damage, and I roll up to {MAX_TYPED_DICE:,}.")
    damage = _d6s("Damage", count, dice)
    return suffer(victim, damage.total, (damage,))


def _d6s(label: str, count: int, dice: Dice) -> Step:
    return roll_throw(f"{label} {count}d6", SimpleDice(count, 6, 0), dice)
