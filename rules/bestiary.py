"""Monsters as a bestiary lists them, the starter sets, and line-ups such as `8 kobolds, ogre`."""

import csv
import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from msgspec import Struct

from rules.errors import Refusal, quoted
from rules.games import game_of
from rules.names import name_key, tidy_name
from rules.text import plain

MOST_MONSTERS = 2000
MOST_XP = 1_000_000

# The starters whose figures are not this project's own.
_SOURCES = {
    ("explore", "kobold"): "the author's figures, from Explore: Beneath & Beyond",
    ("classic", "giant scorpion"): "figures by the author of Delta's D&D Hotspot",
}
_XP_CLAUSE = re.compile(
    r"(?i)[,;.] ?(?:XP ?[:=]? ?([0-9]{1,9}(?:,[0-9]{3})*)|([0-9]{1,9}(?:,[0-9]{3})*) ?XP)(?= ?(?:[,;]|\.?$))"
)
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


def starter_source(monster: Monster) -> str:
    return _SOURCES.get((monster.system, name_key(monster.name)), "Killroll's own figures")


def read_monster(name: str, stats: str, xp: int | None) -> Monster:
    """With no `xp`, the stat line may give it, as `XP 8` or `8 XP`."""
    game = game_of(stats)
    if xp is None and (clause := _XP_CLAUSE.search(line := plain(stats))):
        xp = int((clause[1] or clause[2]).replace(",", ""))
        stats = line[: clause.start()] + line[clause.end() :]
    stats = game.tidy_stats(stats)
    xp = game.default_xp(stats) if xp is None else xp
    if not 0 <= xp <= MOST_XP:
        raise Refusal(f"A monster's XP can be from 0 to {MOST_XP:,}, and that is {xp:,}.")
    return Monster(game.key, tidy_name(name), stats, xp)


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
