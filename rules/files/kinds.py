"""The two kinds of file: a bestiary's monsters, and a player's characters."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct

from rules.bestiary import MAX_MONSTERS, Monster, read_monster
from rules.character import MAX_CHARACTERS, Character, tidy_character
from rules.encounter.state import Health
from rules.errors import Refusal, quoted
from rules.names import name_key

VERSION = 1  # Of the JSON.

Record = TypeVar("Record", Monster, Character)
Identity = tuple[str, str]


class Kind(Struct, Generic[Record], frozen=True):
    noun: str
    command: str
    most: int
    columns: tuple[str, ...]  # In CSV and plain text.
    record: type[Record]
    read: Callable[[dict[str, Any]], Record]
    identity: Callable[[Record], Identity]  # Two with the same cannot both be kept.


class _TypedMonster(Struct, forbid_unknown_fields=True):
    name: str
    stats: str
    system: str = ""
    xp: int | None = None


def _monster(fields: dict[str, Any]) -> Monster:
    typed = msgspec.convert(fields, _TypedMonster, strict=False)
    return read_monster(typed.name, typed.stats, typed.xp)


def _character(fields: dict[str, Any]) -> Character:
    typed = msgspec.convert(fields, Character, strict=False)
    if unknown := sorted(set(fields.get("health") or ()) - set(Health.__struct_fields__)):
        raise Refusal(f"Health has no field called {quoted(unknown[0])}.")
    return tidy_character(typed)


def _monster_identity(monster: Monster) -> Identity:
    return monster.system, name_key(monster.name)


def _character_identity(character: Character) -> Identity:
    return "", name_key(character.name)


MONSTERS = Kind(
    "monster",
    "bestiary",
    MAX_MONSTERS,
    ("name", "stats", "xp"),
    Monster,
    _monster,
    _monster_identity,
)
CHARACTERS = Kind(
    "character",
    "sheet",
    MAX_CHARACTERS,
    ("name", "stats", "skills", "xp", "load"),
    Character,
    _character,
    _character_identity,
)
