"""What a classic character or monster is made of."""

from bisect import bisect_left

from msgspec import Struct

ABILITIES = ("strength", "intelligence", "wisdom", "dexterity", "constitution", "charisma")
SAVES = ("spells", "breath", "stone", "wands", "death", "poison")

# The share of its level that each class adds to an attack. A monster, with no class, adds all of it.
_ATTACK_SHARE = {"": (1, 1), "fighter": (1, 1), "cleric": (2, 3), "thief": (2, 3), "wizard": (1, 2)}
_MODIFIER_BANDS = (5, 8, 12, 15)  # The highest scores that give -2, -1, 0 and +1.


class SimpleDice(Struct, frozen=True):
    """Dice and a bonus, for damage or hit dice. With no dice it is a flat figure."""

    count: int
    sides: int
    bonus: int

    def __str__(self) -> str:
        if not self.count:
            return str(self.bonus)
        return f"{self.count}d{self.sides}" + (f"{self.bonus:+}" if self.bonus else "")


class Blow(Struct, frozen=True):
    name: str
    bonus: int
    damage: SimpleDice
    poison: bool
    assumed: bool = False  # The line gave no dice for its damage.


class Routine(Struct, frozen=True):
    """The blows of one turn."""

    name: str
    blows: tuple[Blow, ...]


class Stats(Struct, frozen=True):
    armour_class: int
    level: int  # The class level, or the leading number of the hit dice.
    hit_dice: SimpleDice | None
    hp: int | None
    routines: tuple[Routine, ...]
    notes: tuple[str, ...] = ()
    character_class: str = ""  # fighter, cleric, thief or wizard; a monster has none.
    abilities: tuple[tuple[str, int], ...] = ()
    move: str = ""  # As printed, such as 9" or 120' (40').
    saves: tuple[tuple[str, int], ...] = ()  # What each bonus is against; "" is everything.

    def ability(self, name: str) -> int | None:
        return dict(self.abilities).get(name)

    def modifier(self, name: str) -> int:
        score = self.ability(name)
        return 0 if score is None else bisect_left(_MODIFIER_BANDS, score) - 2

    def save_bonus(self, against: str) -> int:
        """The line's own bonuses, without the level or the kind of save."""
        return sum(bonus for kind, bonus in self.saves if kind in ("", against))

    def attack_bonus(self, missile: bool) -> int:
        """The bonus of a blow that has none typed."""
        parts, whole = _ATTACK_SHARE[self.character_class]
        return self.level * parts // whole + self.modifier("dexterity" if missile else "strength")
