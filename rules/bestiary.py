"""Monsters as a bestiary lists them, the starter sets, and line-ups such as `8 kobolds, ogre`."""

import csv
import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from msgspec import Struct

from rules.errors import Refusal, quoted
from rules.names import name_key

_PLURALS = (("s", ""), ("es", ""), ("ves", "f"), ("ies", "y"), ("men", "man"), ("mice", "mouse"))


class Monster(Struct, frozen=True):
    system: str
    name: str
    stats: str
    xp: int


@cache
def starters(system: str) -> dict[str, Monster]:
    """The game's starter bestiary, by name key."""
    rows = csv.DictReader((files(f"rules.{system}") / "bestiary.csv").read_text("utf-8").splitlines())
    return {name_key(row["name"]): Monster(system, row["name"], row["stats"], int(row["xp"])) for row in rows}


def singular_keys(name: str) -> Iterator[str]:
    """The name's key, then each key that it could be the plural of."""
    key = name_key(name)
    yield key
    yield from (key.removesuffix(plural) + singular for plural, singular in _PLURALS if key.endswith(plural))


def read_lineup(text: str) -> list[tuple[int, str]]:
    """Each count and name in `8 kobolds, an ogre, wolf x2`."""
    lineup = []
    for entry in filter(None, map(str.strip, re.split(r"[,;\n]", text))):
        match = re.fullmatch(
            r"(?i)(?:and )?(?:(\d{1,4})(?:\s*[x×])?\s+|an? )?(.+?)(?:\s+[x×]\s*(\d{1,4}))?", entry
        )
        if not match or (match[1] and match[3]) or not int(match[1] or match[3] or 1):
            raise Refusal(f"I could not read {quoted(entry)}. Type counts and names: 8 kobolds, ogre.")
        lineup.append((int(match[1] or match[3] or 1), match[2]))
    if not lineup:
        raise Refusal("Name some monsters, such as 8 kobolds, ogre.")
    return lineup
