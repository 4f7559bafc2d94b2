"""What each class gains by level, from the later house rules of Delta's D&D Hotspot."""

from msgspec import Struct

# For each level of a class, a digit for each level of spell.
_SPELLS = {
    "wizard": ("1", "2", "31", "42", "421", "422", "4321", "4332", "43321", "44332"),
    "cleric": ("", "1", "2", "21", "22", "2211", "22211", "22222", "33322", "33333"),
}


def spells_a_day(character_class: str, level: int) -> tuple[int, ...]:
    """Past the end of its table, a class keeps the last row."""
    rows = _SPELLS.get(character_class, ("",))
    return tuple(map(int, rows[min(level, len(rows)) - 1]))


class CharacterClass(Struct, frozen=True):
    hit_die: int
    xp: tuple[int, ...]  # For levels 2 to 10.
    xp_beyond: tuple[int, int]  # For level 11, and more for each after.
    last_die: int  # The last level that rolls it.
    flat_gain: int  # At each level after that.


CLASSES = {
    "fighter": CharacterClass(
        8, (2_000, 4_000, 8_000, 16_000, 32_000, 64_000, 120_000, 240_000, 480_000), (720_000, 240_000), 9, 3
    ),
    "cleric": CharacterClass(
        6, (1_500, 3_000, 6_000, 12_000, 25_000, 50_000, 100_000, 200_000, 300_000), (400_000, 100_000), 11, 1
    ),
    "wizard": CharacterClass(
        4, (2_500, 5_000, 10_000, 20_000, 35_000, 50_000, 75_000, 100_000, 200_000), (300_000, 300_000), 11, 1
    ),
    "thief": CharacterClass(
        6, (1_200, 2_400, 4_800, 9_600, 20_000, 40_000, 60_000, 85_000, 115_000), (240_000, 125_000), 10, 2
    ),
}


def xp_for(character_class: str, level: int) -> int:
    """Gives the XP that reaches a level, from 2 up."""
    table = CLASSES[character_class]
    eleventh, each = table.xp_beyond
    return table.xp[level - 2] if level <= 10 else eleventh + each * (level - 11)
