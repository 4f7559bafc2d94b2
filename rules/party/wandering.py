"""Wandering monsters and their reactions, from the later house rules of Delta's D&D Hotspot."""

from collections.abc import Mapping, Sequence
from math import prod
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rules.dice.notation import parse
from rules.dice.roll import roll
from rules.dice.source import Dice
from rules.encounter.state import MAX_COMBATANTS, Combatant
from rules.encounter.stats import Stats
from rules.errors import Refusal
from rules.working import Bonus, Step, add_up, rolled

NUMERALS = {1: "I", 2: "II", 3: "III", 4: "IV", 5: "V", 6: "VI"}
WANDERING_IN_6 = 1
# From each dungeon level down: the monster level for each face of a d6.
_MONSTER_LEVELS = {
    1: (1, 1, 1, 2, 2, 3),
    2: (1, 1, 2, 2, 3, 4),
    3: (1, 2, 3, 3, 4, 5),
    4: (2, 3, 4, 4, 5, 6),
    6: (3, 4, 5, 5, 6, 6),
    8: (4, 5, 5, 6, 6, 6),
    10: (5, 5, 6, 6, 6, 6),
    13: (6, 6, 6, 6, 6, 6),
}
_REACTIONS = {1: "attacks", 3: "hostile", 6: "uncertain", 9: "willing", 12: "eager"}  # From each total up.

T = TypeVar("T")


class Wandering(Struct, frozen=True):
    """A d6 for whether a monster comes and, if one does, a d6 for its level."""

    check: int
    face: int | None = None
    monster_level: int | None = None


def row_for(number: int, table: Mapping[int, T]) -> T:
    """The row for a dungeon level or a face, in a table keyed by the first number of each row."""
    if number < 1:
        raise Refusal(f"Dungeon levels start at 1, and that is {number}.")
    return table[max(first for first in table if first <= number)]


def roll_wandering(dungeon_level: int, dice: Dice) -> Wandering:
    levels = row_for(dungeon_level, _MONSTER_LEVELS)
    check = dice.face(6)
    if check > WANDERING_IN_6:
        return Wandering(check)
    face = dice.face(6)
    return Wandering(check, face, levels[face - 1])


def roll_monster_level(dungeon_level: int, dice: Dice) -> int:
    return row_for(dungeon_level, _MONSTER_LEVELS)[dice.face(6) - 1]


def roll_number(stats: Stats, monster_level: int, dungeon_level: int, party: int, dice: Dice) -> int:
    """Its own number, or else half as many as the party where its level is the dungeon's."""
    notation = stats.number_appearing.replace("x", "*")
    if "d" in notation:
        number = roll(parse(notation), dice).outcomes[0].total
    elif notation:
        number = prod(map(int, notation.split("*")))
    else:
        number = (party * dungeon_level + monster_level) // (2 * monster_level)
    return min(max(number, 1), max(MAX_COMBATANTS - party, 1))


def roll_feet(dice: Dice) -> int:
    return 10 * rolled("Distance", "2d4", dice).total


def roll_reaction(party: Sequence[Combatant], dice: Dice) -> Step:
    """The best Charisma in the party counts."""
    best = max((member.stats.modifier("charisma") for member in party), default=0)
    faces = dice.faces(6, 2)
    step = add_up("Reaction", sum(faces), faces, [Bonus("Charisma", best)], dice)
    return replace(step, verdict=reaction(step.total))


def reaction(total: int) -> str:
    return row_for(max(total, 1), _REACTIONS)
