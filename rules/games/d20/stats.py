"""What a creature of a d20 game is made of. Every figure is optional."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct, field

from rules.encounter.state import Combatant
from rules.encounter.stats import NO_ATTACK, AttackChoice
from rules.hit_points.health import HitPoints, HitPointStats
from rules.hit_points.routines import Routine
from rules.powers.power import Power
from rules.skills import ABILITIES, Skill

IN_ORDER = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
SHORT = tuple(name[:3] for name in IN_ORDER)
ANY_SAVE = ""


class Harm(Struct, frozen=True, array_like=True):
    dice: str  # As /roll reads it, or a whole number.
    kind: str = ""  # Such as `slashing`.

    def __str__(self) -> str:
        return f"{self.dice} {self.kind}".rstrip()


class Blow(Struct, frozen=True, array_like=True):
    name: str
    bonus: int
    damage: tuple[Harm, ...]  # The weapon's own, and then any that it deals besides.
    riders: tuple[Power, ...] = ()

    def figures(self) -> dict[str, Any]:
        own, *more = [each.dice for each in self.damage] or ["0"]
        named = {"name": self.name, "bonus": self.bonus, "damage": own, "poison": False, "assumed": False}
        return named | ({"plus": "+".join(more)} if more else {})


class D20Stats(HitPointStats, frozen=True, kw_only=True, tag="d20"):
    armour_class: int | None = field(default=None, name="armour_class")
    initiative: int = field(default=0, name="initiative")
    routines: tuple[Routine[Blow], ...] = field(default=(), name="routines")
    modifiers: tuple[tuple[str, int], ...] = field(default=(), name="modifiers")  # By short name.
    saves: tuple[tuple[str, int], ...] = field(default=(), name="saves")  # Each in place of its modifier.
    trained: tuple[Skill, ...] = field(default=(), name="trained")
    challenge: str = field(default="", name="challenge")
    worth: int = field(default=0, name="worth")  # In XP.

    @property
    def choices(self) -> list[AttackChoice]:
        return [routine.choice for routine in self.routines] or [AttackChoice(NO_ATTACK)]

    def blow(self, weapon: int, number: int) -> tuple[str, Sequence[Power]]:
        if not self.routines:
            return NO_ATTACK, ()
        blow = self.routines[weapon].blow(number)
        return blow.name, blow.riders

    @property
    def can_attack(self) -> bool:
        return bool(self.routines)

    @property
    def checks_morale(self) -> bool:
        return self.specials.morale is not None

    @property
    def notes(self) -> Sequence[str]:
        return [self.prose] * bool(self.prose)

    @property
    def skills(self) -> Sequence[Skill]:
        return [*self.trained, *(Skill(name.title(), self.modifier(name)) for name in ABILITIES)]

    @property
    def class_and_level(self) -> tuple[str, int]:
        return "", self.level

    def modifier(self, ability: str) -> int:
        return dict(self.modifiers).get(ability[:3], 0)

    def save_bonus(self, ability: str) -> int:
        saves = dict(self.saves)
        usual = self.modifier(ability) + saves.get(ANY_SAVE, 0)
        return saves.get(ability, usual)

    @property
    def default_xp(self) -> int:
        return self.worth

    @property
    def variant(self) -> str:
        return f"CR {self.challenge}" if self.challenge else f"{self.hp} hp" if self.hp else ""

    def figures(self) -> dict[str, Any]:
        return {
            "ac": self.armour_class,
            "hit_dice": str(self.hit_dice) if self.hit_dice else None,
            "hp": self.hp,
            "level": self.level,
            "morale": self.specials.morale,
            "initiative": self.initiative,
            "attacks": [routine.figures() for routine in self.routines],
        }


class D20HitPoints(HitPoints, frozen=True, tag="d20"):
    @property
    def are_known(self) -> bool:
        return bool(self.max_hp)


Creature = Combatant[D20Stats, D20HitPoints]
