"""Hit points lost to exposure, and regained by rest, after Delta's D&D Hotspot."""

from fractions import Fraction

from msgspec import field
from msgspec.structs import replace

from rules.dice.limits import MAX_TYPED_DICE
from rules.dice.source import Dice
from rules.encounter.actions import Action, Outcome, Rest
from rules.errors import Refusal, quoted
from rules.games.classic.durations import DAY, HOUR, MINUTE, WEEK, read_duration
from rules.games.classic.stats import ClassicHitPoints, Creature, Lack
from rules.hit_points.health import mended, regain, roll_d6s, suffer_d6s
from rules.house import HouseRules
from rules.text import counted
from rules.working import Step

DAYS_A_HIT_POINT = 2
DICE_ALWAYS_SHOWN = 20

# The time that costs, or gives back, 1d6.
UNITS: dict[Lack, tuple[str, Fraction]] = {
    "air": ("minute", MINUTE),
    "shelter": ("hour", HOUR),
    "water": ("day", DAY),
    "food": ("week", WEEK),
}


def rest(action: Rest, patient: Creature, rules: HouseRules, dice: Dice) -> Outcome[ClassicHitPoints]:
    """Nothing on the first day, then a hit point every other day. A healer adds nothing."""
    outcome = mended(patient, action.days // DAYS_A_HIT_POINT, ())
    if action.days < DAYS_A_HIT_POINT and patient.health.curable:
        return replace(outcome, result=f"a hit point takes {DAYS_A_HIT_POINT} days of unbroken rest")
    return outcome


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


def expose(exposure: Exposure, victim: Creature, rules: HouseRules, dice: Dice) -> Outcome[ClassicHitPoints]:
    """No save. What it takes is tracked apart, since no cure restores it."""
    outcome = suffer_d6s(victim, exposure.units, dice)
    lost = victim.health.lacks[exposure.lack] + victim.health.hp - outcome.health.hp
    return replace(outcome, health=outcome.health.with_lacks({exposure.lack: lost}))


def why_not_recover(creature: Creature) -> str:
    return "" if creature.health.exposure else f"{creature.name} has lost nothing to exposure."


def recover(action: Recovery, patient: Creature, rules: HouseRules, dice: Dice) -> Outcome[ClassicHitPoints]:
    """1d6 comes back for each unit of time since the lack ended."""
    health, units = patient.health, action.units
    back = lost = health.lacks[action.lack]
    steps: tuple[Step, ...] = ()
    if lost and units <= max(lost, DICE_ALWAYS_SHOWN):  # With more dice, all comes back whatever they show.
        steps = (roll_d6s("Recovery", units, dice),)
        back = min(steps[0].total, lost)
    health = replace(health.with_lacks({action.lack: lost - back}), hp=min(health.hp + back, health.max_hp))
    return regain(patient, health, steps)
