"""What the games' readers make of a line of a file."""

from functools import lru_cache

from msgspec import Struct

from rules.games.registry import GAMES


class Labels(Struct, frozen=True):
    opening: str = ""  # The field that the line opens with.
    main: frozenset[str] = frozenset()  # Its fields, of those that make a stat block.
    start: int | None = None  # The place of the first of those.


@lru_cache(maxsize=4096)  # A book repeats most of its lines.
def labels_of(line: str) -> Labels:
    """Takes a line that has been through `plain`."""
    for game in GAMES.values():
        if found := game.reader.labels(line):
            main = [(at, field) for at, field in found if field in game.reader.main_fields]
            opening = "" if found[0][0] else found[0][1]
            return Labels(opening, frozenset(field for _, field in main), main[0][0] if main else None)
    return Labels()
