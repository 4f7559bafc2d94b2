"""What a classic character or monster is made of, and the hit points that it has left."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct, field
from msgspec.structs import replace

from rules.encounter.state import Combatant
from rules.encounter.stats import AttackChoice
from rules.hit_points.figures import SimpleDice
from rules.hit_points.health import HitPoints, HitPointStats
from rules.hit_points.routines import Routine
from rules.powers.power import Power

Lack = Literal["air", "shelter", "water", "food"]

TARGET = 20  # What a d20 and its bonuses must reach.
XP_A_HIT_DIE = 100
SAVES = ("spells", "breath", "stone", "wands", "death", "poison")

# The share of its level that each class adds to an attack. A monster, with no class, adds all of it.
_ATTACK_SHARE = {"": (1, 1), "fighter": (1, 1), "cleric": (2, 3), "thief": (2, 3), "wizard": (1, 2)}
_MODIFIER_BANDS = (5, 8, 12, 15)  # The highest scores that give -2, -1, 0 and +1.


NO_DAMAGE = SimpleDice(0, 0, 0)


class Blow(Struct, frozen=True, array_like=True):
    name: str
    bonus: int
    damage: SimpleDice
    poison: bool
    assumed: bool = False  # The text did not settle it.
    poison_save: int = 0
    riders: tuple[Power, ...] = ()

    def figures(self) -> dict[str, Any]:
        named = {"name": self.name, "bonus": self.bonus, "damage": str(self.damage)}
        return named | {"poison": self.poison, "assumed": self.assumed}


def modifier_of(score: int) -> int:
    return bisect_left(_MODIFIER_BANDS, score) - 2


class ClassicStats(HitPointStats, frozen=True, kw_only=True, tag="classic"):
    armour_class: int = field(name="armour_class")
    routines: tuple[Routine[Blow], ...] = field(name="routines")
    notes: tuple[str, ...] = field(default=(), name="notes")
    character_class: str = field(default="", name="character_class")  # A monster has none.
    abilities: tuple[tuple[str, int], ...] = field(default=(), name="abilities")
    move: str = field(default="", name="move")  # As printed, such as 9" or 120' (40').
    saves: tuple[tuple[str, int], ...] = field(default=(), name="saves")  # Against what, or "" for all.
    number: str = field(default="", name="number")  # How many appear.

    def blow(self, weapon: int, number: int) -> tuple[str, Sequence[Power]]:
        blow = self.routines[weapon].blow(number)
        return blow.name, blow.riders

    @property
    def class_and_level(self) -> tuple[str, int]:
        return self.character_class, self.level

    @property
    def variant(self) -> str:
        return f"{self.level} HD"

    def figures(self) -> dict[str, Any]:
        dice = self.hit_dice
        return {
            "ac": self.armour_class,
            "hit_dice": str(dice) if dice and dice.count else None,
            "hp": dice.bonus if dice and not dice.count and self.hp is None else self.hp,
            "level": self.level,
            "morale": self.specials.morale,
            "attacks": [routine.figures() for routine in self.routines],
        }

    @property
    def choices(self) -> list[AttackChoice]:
        return [routine.choice for routine in self.routines]

    @property
    def default_xp(self) -> int:
        return XP_A_HIT_DIE * self.level

    def ability(self, name: str) -> int | None:
        return dict(self.abilities).get(name)

    def modifier(self, name: str) -> int:
        score = self.ability(name)
        return 0 if score is None else modifier_of(score)

    @property
    def number_appearing(self) -> str:
        return self.number

    def save_bonus(self, against: str) -> int:
        """The line's own bonuses, without the level or the kind of save."""
        return sum(bonus for kind, bonus in self.saves if kind in ("", against))

    def attack_bonus(self, missile: bool) -> int:
        """The bonus of a blow that has none typed."""
        parts, whole = _ATTACK_SHARE[self.character_class]
        return self.level * parts // whole + self.modifier("dexterity" if missile else "strength")


class ClassicHitPoints(HitPoints, frozen=True, tag="classic"):
    lost_to_air: int = field(default=0, name="lost_to_air")
    lost_to_shelter: int = field(default=0, name="lost_to_shelter")
    lost_to_water: int = field(default=0, name="lost_to_water")
    lost_to_food: int = field(default=0, name="lost_to_food")

    @property
    def lacks(self) -> dict[Lack, int]:
        """The hit points that each lack took. They are already gone from `hp`."""
        lost = (self.lost_to_food, self.lost_to_water, self.lost_to_shelter, self.lost_to_air)
        return dict(zip(("food", "water", "shelter", "air"), lost, strict=True))

    def with_lacks(self, lacks: dict[Lack, int]) -> "ClassicHitPoints":
        food, water, shelter, air = (self.lacks | lacks).values()
        return replace(self, lost_to_food=food, lost_to_water=water, lost_to_shelter=shelter, lost_to_air=air)

    @property
    def exposure(self) -> int:
        return self.lost_to_air + self.lost_to_shelter + self.lost_to_water + self.lost_to_food

    def fitted(self) -> "ClassicHitPoints":
        room, lacks = self.max_hp - self.hp, self.lacks
        for lack in lacks:
            lacks[lack] = min(lacks[lack], room)
            room -= lacks[lack]
        return self.with_lacks(lacks)

    def exported(self, exact: bool) -> dict[str, int | str]:
        return super().exported(exact) | ({"exposure": self.exposure} if exact else {})


Creature = Combatant[ClassicStats, ClassicHitPoints]
