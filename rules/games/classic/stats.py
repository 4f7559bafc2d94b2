"""What a classic character or monster is made of, and the hit points that it has left."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any, Literal

from msgspec import Struct, field
from msgspec.structs import replace

from rules.encounter.state import Combatant
from rules.encounter.stats import AttackChoice, Health, Stats
from rules.names import MAX_NAME_LENGTH, name_key
from rules.powers.power import Power

Lack = Literal["air", "shelter", "water", "food"]

XP_A_HIT_DIE = 100
SAVES = ("spells", "breath", "stone", "wands", "death", "poison")

# The share of its level that each class adds to an attack. A monster, with no class, adds all of it.
_ATTACK_SHARE = {"": (1, 1), "fighter": (1, 1), "cleric": (2, 3), "thief": (2, 3), "wizard": (1, 2)}
_MODIFIER_BANDS = (5, 8, 12, 15)  # The highest scores that give -2, -1, 0 and +1.


class SimpleDice(Struct, frozen=True, array_like=True):
    """Dice and a bonus, for damage or hit dice. With no dice it is a flat figure."""

    count: int
    sides: int
    bonus: int

    def __str__(self) -> str:
        if not self.count:
            return str(self.bonus)
        return f"{self.count}d{self.sides}" + (f"{self.bonus:+}" if self.bonus else "")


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


class Routine(Struct, frozen=True):
    """The blows of one turn."""

    name: str = field(name="name")
    runs: tuple[tuple[Blow, int], ...] = field(name="runs")  # Each blow, and how many times in a row.

    @classmethod
    def of(cls, name: str, blows: Iterable[Blow]) -> "Routine":
        return cls(name, tuple((blow, len(list(run))) for blow, run in groupby(blows)))

    @property
    def blows(self) -> tuple[Blow, ...]:
        return tuple(blow for blow, times in self.runs for _ in range(times))

    def blow(self, number: int) -> Blow:
        return self.blows[number] if number else self.runs[0][0]


def name_routines(choices: Iterable[Sequence[Blow]]) -> tuple[Routine, ...]:
    """Calls each routine after its blows, and numbers it where that name is taken."""
    routines: dict[str, Routine] = {}
    for blows in choices:
        names = [blow.name for blow in blows]
        distinct = list(dict.fromkeys(names))
        stem = "/".join(names if len(distinct) > 1 and len(names) <= 4 else distinct)[:MAX_NAME_LENGTH]
        name, number = stem, 1
        while name_key(name) in routines:
            number += 1
            name = f"{stem[: MAX_NAME_LENGTH - 3]} {number}"
        routines[name_key(name)] = Routine.of(name, blows)
    return tuple(routines.values())


def modifier_of(score: int) -> int:
    return bisect_left(_MODIFIER_BANDS, score) - 2


class ClassicStats(Stats, frozen=True, tag="classic"):
    armour_class: int = field(name="armour_class")
    level: int = field(name="level")  # The class level, or the leading number of the hit dice.
    hit_dice: SimpleDice | None = field(name="hit_dice")
    hp: int | None = field(name="hp")
    routines: tuple[Routine, ...] = field(name="routines")
    notes: tuple[str, ...] = field(default=(), name="notes")
    character_class: str = field(default="", name="character_class")  # A monster has none.
    abilities: tuple[tuple[str, int], ...] = field(default=(), name="abilities")
    move: str = field(default="", name="move")  # As printed, such as 9" or 120' (40').
    saves: tuple[tuple[str, int], ...] = field(default=(), name="saves")  # Against what, or "" for all.
    more_hp: tuple[int, ...] = field(default=(), name="more_hp")  # For the second copy, and so on.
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
            "attacks": [
                [each for blow, times in r.runs for each in [blow.figures()] * times] for r in self.routines
            ],
        }

    @property
    def choices(self) -> list[AttackChoice]:
        return [AttackChoice(each.name, sum(times for _, times in each.runs)) for each in self.routines]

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


class HitPoints(Health, frozen=True, tag="classic"):
    """`past_maximum` is damage that a lowered maximum has no room for, until it rises again."""

    hp: int = field(default=0, name="hp")
    max_hp: int = field(default=0, name="max_hp")
    past_maximum: int = field(default=0, name="past_maximum")
    lost_to_air: int = field(default=0, name="lost_to_air")
    lost_to_shelter: int = field(default=0, name="lost_to_shelter")
    lost_to_water: int = field(default=0, name="lost_to_water")
    lost_to_food: int = field(default=0, name="lost_to_food")

    @property
    def lacks(self) -> dict[Lack, int]:
        """The hit points that each lack took. They are already gone from `hp`."""
        lost = (self.lost_to_food, self.lost_to_water, self.lost_to_shelter, self.lost_to_air)
        return dict(zip(("food", "water", "shelter", "air"), lost, strict=True))

    def with_lacks(self, lacks: dict[Lack, int]) -> "HitPoints":
        food, water, shelter, air = (self.lacks | lacks).values()
        return replace(self, lost_to_food=food, lost_to_water=water, lost_to_shelter=shelter, lost_to_air=air)

    @property
    def exposure(self) -> int:
        return self.lost_to_air + self.lost_to_shelter + self.lost_to_water + self.lost_to_food

    @property
    def is_hurt(self) -> bool:
        return self.hp < self.max_hp

    def gauge(self, exact: bool) -> str:
        if exact:
            return f"{self.hp}/{self.max_hp} hp" + (", fatigued" if self.exposure else "")
        if not self.hp:
            return ""
        return "unhurt" if not self.is_hurt else "hurt" if self.hp * 2 > self.max_hp else "badly hurt"

    def exported(self, exact: bool) -> dict[str, int | str]:
        if exact:
            return {"hp": self.hp, "max_hp": self.max_hp, "exposure": self.exposure}
        return {"health": self.gauge(exact) or "out"}

    def outlook(self) -> str:
        return "Down until a cure or rest gives back a hit point."


Creature = Combatant[ClassicStats, HitPoints]
