"""Dungeon treasure. Values are in gold pieces, or in silver pieces on the silver standard."""

from typing import Literal

from msgspec import Struct

from rules.dice.source import Dice
from rules.encounter.game import SILVER_IN_GOLD
from rules.games.classic.magic import roll_item
from rules.house import HouseRule
from rules.party.state import Purse
from rules.party.wandering import row_for

SILVER_STANDARD = HouseRule("silver_standard", False, "Classic: treasure is on the silver standard")
GemRule = Literal["replace", "add"]  # What a gem's new value does to its old one.

GOLD_PERCENT = 50
GEM_RISES_IN_6 = 1
GEM_STEPS = (10, 50, 100, 500, 1_000, 5_000, 10_000, 25_000, 50_000, 100_000, 500_000)


class Row(Struct, frozen=True):
    silver: int  # Times a d6.
    gold: int  # Times a d6.
    percent: int  # For gems, and again for jewelry.
    pieces: int  # The die for how many.
    magic_percent: int


class JewelryDice(Struct, frozen=True):
    count: int
    sides: int
    times: int


# From each dungeon level down.
TREASURE = {
    1: Row(100, 10, 5, 6, 5),
    2: Row(200, 100, 10, 6, 5),
    4: Row(1_000, 200, 20, 6, 10),
    6: Row(2_000, 500, 30, 6, 15),
    8: Row(5_000, 1_000, 40, 12, 20),
    10: Row(5_000, 2_000, 50, 12, 25),
    13: Row(10_000, 5_000, 50, 12, 30),
}
# From each face of a d100 up.
GEMS = {1: 10, 11: 50, 26: 100, 76: 500, 91: 1_000}
JEWELRY = {1: JewelryDice(3, 6, 100), 21: JewelryDice(1, 6, 1_000), 81: JewelryDice(1, 10, 1_000)}


class Chance(Struct, frozen=True):
    """A d100 rolled against a percentage."""

    percent: int
    face: int

    @property
    def found(self) -> bool:
        return self.face <= self.percent


class Coins(Struct, frozen=True):
    face: int
    times: int

    @property
    def count(self) -> int:
        return self.face * self.times


class Gem(Struct, frozen=True):
    face: int
    steps: tuple[int, ...]  # Its first value, and each that it rose to.
    value: int


class Jewel(Struct, frozen=True):
    """One piece of jewelry."""

    face: int
    dice: JewelryDice
    faces: tuple[int, ...]

    @property
    def value(self) -> int:
        return sum(self.faces) * self.dice.times


class Hoard(Struct, frozen=True):
    """The fields are in the order of the rolls."""

    silver: Coins
    gold_chance: Chance
    gold: Coins | None
    gem_chance: Chance
    gems: tuple[Gem, ...]
    jewelry_chance: Chance
    jewelry: tuple[Jewel, ...]
    magic: Chance
    silver_standard: bool

    @property
    def unit(self) -> str:
        return "sp" if self.silver_standard else "gp"

    @property
    def value(self) -> int:
        """The whole hoard in its `unit`, without any magic item."""
        in_silver = self.silver.count + (self.gold.count * SILVER_IN_GOLD if self.gold else 0)
        coins = in_silver if self.silver_standard else in_silver // SILVER_IN_GOLD
        return coins + sum(gem.value for gem in self.gems) + sum(jewel.value for jewel in self.jewelry)

    def as_loot(self, dice: Dice) -> Purse:
        """`dice` name its magic item, if it has one."""
        worth = sum(gem.value for gem in self.gems) + sum(jewel.value for jewel in self.jewelry)
        in_silver = worth if self.silver_standard else worth * SILVER_IN_GOLD
        items = (roll_item(dice),) if self.magic.found else ()
        return Purse(self.gold.count if self.gold else 0, self.silver.count, in_silver, items)


def roll_hoard(level: int, dice: Dice, gems: GemRule = "replace", silver_standard: bool = False) -> Hoard:
    row = row_for(level, TREASURE)
    fewer = SILVER_IN_GOLD if silver_standard else 1
    silver = Coins(dice.face(6), row.silver // fewer)
    gold_chance = Chance(GOLD_PERCENT, dice.face(100))
    gold = Coins(dice.face(6), row.gold // fewer) if gold_chance.found else None
    gem_chance = Chance(row.percent, dice.face(100))
    stones = tuple(roll_gem(dice, gems) for _ in range(dice.face(row.pieces) if gem_chance.found else 0))
    jewelry_chance = Chance(row.percent, dice.face(100))
    jewelry = tuple(roll_jewel(dice) for _ in range(dice.face(row.pieces) if jewelry_chance.found else 0))
    magic = Chance(row.magic_percent, dice.face(100))
    return Hoard(
        silver, gold_chance, gold, gem_chance, stones, jewelry_chance, jewelry, magic, silver_standard
    )


def roll_gem(dice: Dice, rule: GemRule) -> Gem:
    face = dice.face(100)
    first = last = GEM_STEPS.index(row_for(face, GEMS))
    while last < len(GEM_STEPS) - 1 and dice.face(6) <= GEM_RISES_IN_6:
        last += 1
    steps = GEM_STEPS[first : last + 1]
    return Gem(face, steps, gem_value(steps, rule))


def gem_value(steps: tuple[int, ...], rule: GemRule) -> int:
    return sum(steps) if rule == "add" else steps[-1]


def roll_jewel(dice: Dice) -> Jewel:
    face = dice.face(100)
    band = row_for(face, JEWELRY)
    return Jewel(face, band, tuple(dice.faces(band.sides, band.count)))
