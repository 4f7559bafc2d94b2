"""The two kinds of file, monsters and characters, and how each is written for an import to read back."""

import csv
import io
import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct, convert, field, to_builtins
from msgspec.structs import replace

from rules.bestiary import MAX_MONSTERS, Monster, read_monster
from rules.character import MAX_CHARACTERS, Character, tidy_character
from rules.encounter.stats import Stats, UnreadStats
from rules.errors import Refusal
from rules.files.rows import MAX_FILE_BYTES
from rules.files.spreadsheet import as_text
from rules.games.registry import GAMES
from rules.names import name_key
from rules.stat_lines import game_of

VERSION = 1  # Of the JSON.
ROOM_FOR_FIGURES = 9 * MAX_FILE_BYTES

Record = TypeVar("Record", Monster, Character)
Identity = tuple[str, str]
Format = Literal["json", "csv", "text"]


class Kind(ABC, Generic[Record]):
    noun: str
    command: str
    most: int
    columns: tuple[str, ...]  # In CSV and plain text.
    record: type[Record]
    is_in_books = False

    @abstractmethod
    def read(self, fields: dict[str, Any]) -> tuple[Record, Stats]: ...

    @abstractmethod
    def filed(self, record: Record) -> dict[str, Any]: ...

    @abstractmethod
    def stats(self, record: Record) -> Stats: ...

    @abstractmethod
    def identity(self, record: Record) -> Identity:
        """Two with the same cannot both be kept."""


class _FiledMonster(Struct, forbid_unknown_fields=True):
    name: str = field(name="name")
    stats: str = field(name="stats")
    system: str = field(default="", name="system")
    xp: int | None = field(default=None, name="xp")


class _Monsters(Kind[Monster]):
    noun, command, most, columns, record = (
        "monster",
        "bestiary",
        MAX_MONSTERS,
        ("name", "stats", "xp"),
        Monster,
    )
    is_in_books = True

    def read(self, fields: dict[str, Any]) -> tuple[Monster, Stats]:
        filed = convert(fields, _FiledMonster, strict=False)
        monster = read_monster(filed.name, filed.stats, filed.xp, game_of(filed.stats, filed.system.lower()))
        stats = monster.stats
        return replace(monster, stats=replace(stats, typed=_own_words(stats))), stats

    def filed(self, record: Monster) -> dict[str, Any]:
        return {
            "system": record.system,
            "name": record.name,
            "stats": record.stats.whole_line,
            "xp": record.xp,
        }

    def stats(self, record: Monster) -> Stats:
        return record.stats

    def identity(self, record: Monster) -> Identity:
        return record.system, name_key(record.name)


class _Characters(Kind[Character]):
    noun, command, most, record = "character", "sheet", MAX_CHARACTERS, Character
    columns = ("name", "stats", "skills", "xp", "load")

    def read(self, fields: dict[str, Any]) -> tuple[Character, Stats]:
        character = tidy_character(convert(fields, Character, strict=False))
        stats = GAMES[character.system].reader.read(character.typed)
        return replace(character, typed=_own_words(stats)), stats

    def filed(self, record: Character) -> dict[str, Any]:
        return dict(to_builtins(replace(record, typed="")))

    def stats(self, record: Character) -> Stats:
        try:
            return GAMES[record.system].reader.parse(record.stats)
        except Refusal:
            return UnreadStats(line=record.stats)

    def identity(self, record: Character) -> Identity:
        return "", name_key(record.name)


def _own_words(stats: Stats) -> str:
    """An export's line is not in its author's words."""
    return "" if stats.typed == stats.whole_line else stats.typed


MONSTERS, CHARACTERS = _Monsters(), _Characters()


def write_files(kind: Kind[Record], records: Sequence[Record], format_: Format) -> list[bytes]:
    """As many files as it takes for each to be small enough to import."""
    fields = [kind.filed(record) for record in records]
    if format_ == "json":
        head, between, tail = f'{{"version": {VERSION}, "{kind.noun}s": [\n', ",\n", "\n]}\n"
        parts = _json_parts(fields, (kind.stats(record).figures() for record in records))
    elif format_ == "csv":
        head, between, tail = f"\ufeff{_csv_line(kind.columns)}", "", ""
        parts = [_csv_line(str(record.get(column, "")) for column in kind.columns) for record in fields]
    else:
        head, between, tail = "\ufeff", "\n", ""
        parts = [_text_lines(record, kind.columns) for record in fields]
    files: list[list[str]] = []
    room = 0
    for part in parts:
        size = len((part + between).encode())
        if size > room:
            files.append([])
            room = MAX_FILE_BYTES - len((head + tail).encode())
        files[-1].append(part)
        room -= size
    return [(head + between.join(file) + tail).encode() for file in files]


def _json_parts(fields: list[dict[str, Any]], figures: Iterable[dict[str, Any] | None]) -> list[str]:
    """Adds each one's figures, unless all of them together would need more files than a message takes."""
    parts, room = [], ROOM_FOR_FIGURES
    for filed, read in zip(fields, figures, strict=True):
        parts.append(json.dumps(filed | ({"figures": read} if read else {}), ensure_ascii=False))
        if (room := room - len(parts[-1].encode())) < 0:
            return [json.dumps(filed, ensure_ascii=False) for filed in fields]
    return parts


def _csv_line(cells: Iterable[str]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(map(as_text, cells))
    return line.getvalue()


def _text_lines(fields: dict[str, Any], columns: Iterable[str]) -> str:
    labels = {column: "XP" if column == "xp" else column.title() for column in columns}
    return "".join(f"{label}: {fields[key]}\n" for key, label in labels.items() if fields.get(key, "") != "")
