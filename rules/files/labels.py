"""What the games' readers make of a line of a file."""

import re
from functools import lru_cache

from msgspec import Struct

from rules.files.rows import MAX_WORD_LENGTH
from rules.games.registry import GAMES
from rules.text import excess, plain


class Labels(Struct, frozen=True):
    opening: str = ""  # The field that the line opens with.
    main: frozenset[str] = frozenset()  # Its fields, of those that make a stat block.
    start: int | None = None  # The place of the first of those.
    count: int = 0  # Of all its labels.


@lru_cache(maxsize=4096)  # A book repeats most of its lines.
def labels_of(line: str) -> Labels:
    """Takes a line that has been through `plain`."""
    for game in GAMES.values():
        if found := game.reader.labels(line):
            main = [(at, field) for at, field in found if field in game.reader.main_fields]
            opening = "" if found[0][0] else found[0][1]
            start = main[0][0] if main else None
            return Labels(opening, frozenset(field for _, field in main), start, len(found))
    return Labels()


def heading_labels(heading: str) -> Labels:
    """Gives those of a heading that is a label and no more."""
    if excess(heading, MAX_WORD_LENGTH) or len(heading) < 2 or re.search(r"[ :]\d", heading):
        return Labels()
    tries = (labels_of(f"{plain(heading)}: {figure}") for figure in ("1", "+1"))
    return next((found for found in tries if found.opening), Labels())
