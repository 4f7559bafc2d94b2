"""Hit points: losing them, regaining them, and the GM's corrections."""

from collections.abc import Callable, Sequence
from typing import Self, TypeVar

from msgspec import field
from msgspec.structs import replace

from rules.dice.limits import MAX_TYPED_DICE
from rules.dice.source import Dice
from rules.encounter.actions import C, Cure, Fall, Outcome, RaiseDead, Regenerate
from rules.encounter.state import Combatant, State
from rules.encounter.stats import Health, S, Stats
from rules.errors import Refusal
from rules.hit_points.figures import SimpleDice, roll_amount, roll_throw
from rules.house import HouseRules
from rules.measures import read_length
from rules.working import Step

FEET_A_DIE = 10


class HitPointStats(Stats, frozen=True, kw_only=True):
    level: int = field(default=1, name="level")  # The class level, or the leading number of the hit dice.
    hit_dice: SimpleDice | None = field(default=None, name="hit_dice")
    hp: int | None = field(default=None, name="hp")
    more_hp: tuple[int, ...] = field(default=(), name="more_hp")  # For the second copy, and so on.


class HitPoints(Health, frozen=True):
    """`past_maximum` is damage that the maximum has no room for, until that rises."""

    hp: int = field(default=0, name="hp")
    max_hp: int = field(default=0, name="max_hp")
    past_maximum: int = field(default=0, name="past_maximum")

    @property
    def are_known(self) -> bool:
        """Where they are not, damage only adds up, and the GM says when it is enough."""
        return True

    @property
    def exposure(self) -> int:
        """Those that are lost, and that no cure restores."""
        return 0

    def fitted(self) -> Self:
        """Gives it with no more exposure than is missing from its maximum."""
        return self

    @property
    def are_gone(self) -> bool:
        return self.are_known and not self.hp

    @property
    def curable(self) -> int:
        return max(self.max_hp - self.exposure - self.hp, 0) if self.are_known else self.past_maximum

    @property
    def is_hurt(self) -> bool:
        return self.hp < self.max_hp if self.are_known else bool(self.past_maximum)

    def gauge(self, exact: bool) -> str:
        if not self.are_known:
            return "unhurt" if not self.is_hurt else f"{self.past_maximum} damage taken" if exact else "hurt"
        if exact:
            return f"{self.hp}/{self.max_hp} hp" + (", fatigued" if self.exposure else "")
        if not self.hp:
            return ""
        return "unhurt" if not self.is_hurt else "hurt" if self.hp * 2 > self.max_hp else "badly hurt"

    def exported(self, exact: bool) -> dict[str, int | str]:
        if not exact:
            return {"health": self.gauge(exact) or "out"}
        return {"hp": self.hp, "max_hp": self.max_hp} if self.are_known else {"damage": self.past_maximum}

    def outlook(self) -> str:
        return "Down until a cure or rest gives back a hit point."


P = TypeVar("P", bound=HitPoints)
Patient = Combatant[Stats, HitPoints]


def suffer(victim: Combatant[Stats, P], damage: int, steps: tuple[Step, ...]) -> Outcome[P]:
    health = victim.health
    if health.are_known:
        health = replace(health, hp=max(health.hp - damage, 0))
    else:
        health = replace(health, past_maximum=health.past_maximum + damage)
    state = "down" if health.are_gone and victim.state != "dead" else victim.state
    return Outcome(steps, health, state, f"{damage} damage")


def suffer_d6s(victim: Combatant[Stats, P], count: int, dice: Dice) -> Outcome[P]:
    if count > MAX_TYPED_DICE:
        raise Refusal(f"That is {count:,} dice of damage, and I roll up to {MAX_TYPED_DICE:,}.")
    damage = roll_d6s("Damage", count, dice)
    return suffer(victim, damage.total, (damage,))


def roll_d6s(label: str, count: int, dice: Dice) -> Step:
    return roll_throw(f"{label} {count}d6", SimpleDice(count, 6, 0), dice)


def blast_all(
    amount: str, victims: Sequence[C], blasted: Callable[[C, int], Outcome], dice: Dice
) -> list[Outcome]:
    """Rolls the damage once, and shows that with the first victim."""
    damage = roll_amount("Damage", amount, dice)
    outcomes = [blasted(victim, damage.total) for victim in victims]
    if damage.faces:
        outcomes[0] = replace(outcomes[0], steps=(damage, *outcomes[0].steps))
    return outcomes


def fall(action: Fall, victim: Patient, rules: HouseRules, dice: Dice) -> Outcome[HitPoints]:
    """1d6 for each full 10 feet, with no save."""
    if count := read_length(action.height) // FEET_A_DIE:
        return suffer_d6s(victim, count, dice)
    return Outcome((), victim.health, victim.state, f"no roll under {FEET_A_DIE}'")


def why_not_cure(creature: Patient) -> str:
    if creature.health.curable or (creature.state == "down" and not creature.health.are_gone):
        return ""
    if creature.health.exposure:
        return f"{creature.name}'s only loss is to exposure, which no cure restores. See /hazard recover."
    return f"{creature.name} is at full hit points."


def cure(action: Cure, patient: Patient, rules: HouseRules, dice: Dice) -> Outcome[HitPoints]:
    step = roll_amount("Cure", action.amount, dice)
    return mended(patient, step.total, (step,))


def regenerate(action: Regenerate, patient: Patient, rules: HouseRules, dice: Dice) -> Outcome[HitPoints]:
    return mended(patient, action.points, ())


def mended(patient: Combatant[Stats, P], points: int, steps: tuple[Step, ...]) -> Outcome[P]:
    health = patient.health
    gain = min(points, health.curable) if health.are_known else 0
    waiting = max(health.past_maximum - (points - gain), 0)
    return regain(patient, replace(health, hp=health.hp + gain, past_maximum=waiting), steps)


def regain(patient: Combatant[Stats, P], health: P, steps: tuple[Step, ...]) -> Outcome[P]:
    """The patient at its new `health`, and up again if that is above 0."""
    gain = health.hp - patient.health.hp
    notes = [f"+{gain} hp"] if gain else []
    if health.exposure:
        notes.append(f"{health.exposure} still lost to exposure")
    state = "standing" if patient.state == "down" and not health.are_gone else patient.state
    # A gain that stops at the maximum would give away a monster's hit points.
    return Outcome(steps, health, state, ", ".join(notes) if patient.side == "party" else "")


def with_maximum(creature: Combatant[Stats, P], most: int) -> P:
    """As much harm as before. What a low maximum has no room for waits until it rises."""
    health = creature.health
    harm = health.max_hp - health.hp + health.past_maximum
    least = 0 if creature.felled else min(1, most)
    hp = max(most - harm, health.hp if health.are_known and most >= health.max_hp else least)
    return replace(health, hp=hp, max_hp=most, past_maximum=harm - (most - hp)).fitted()


def raise_dead(_: RaiseDead, patient: Patient, rules: HouseRules, dice: Dice) -> Outcome[HitPoints]:
    health = patient.health
    return Outcome((), _at(health, max(health.hp, 1)) if health.are_known else health, "standing")


def amend(creature: Combatant[S, P], state: State | None, hp: int | None) -> Combatant[S, P]:
    health = creature.health
    if hp is not None:
        if hp > health.max_hp and creature.character_id is not None:
            raise Refusal(f"{creature.name} has at most {health.max_hp} hp. Change the stats to raise that.")
        health = _at(health, hp)
    if health.are_gone and state == "standing":
        raise Refusal(f"{creature.name} is at 0 hit points. Set hp as well.")
    if state is None and (health.are_gone or hp == 0) and creature.state != "dead":
        state = "down"
    elif state is None and hp and creature.state == "down":
        state = "standing"
    return replace(creature, health=health, state=state or creature.state)


def _at(health: P, hp: int) -> P:
    most = max(health.max_hp, hp)
    if hp + health.exposure > most or not health.are_known:
        return type(health)(hp, most)
    return replace(health, hp=hp, max_hp=most)
