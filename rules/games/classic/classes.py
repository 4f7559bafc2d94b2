"""What each class gains by level, from the later house rules of Delta's D&D Hotspot."""

# For each level of a class, a digit for each level of spell.
_SPELLS = {
    "wizard": ("1", "2", "31", "42", "421", "422", "4321", "4332", "43321", "44332"),
    "cleric": ("", "1", "2", "21", "22", "2211", "22211", "22222", "33322", "33333"),
}


def spells_a_day(character_class: str, level: int) -> tuple[int, ...]:
    """Past the end of its table, a class keeps the last row."""
    rows = _SPELLS.get(character_class, ("",))
    return tuple(map(int, rows[min(level, len(rows)) - 1]))
