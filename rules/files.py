"""Sheets and bestiaries as files: JSON, CSV and plain text, in and out."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable
from typing import Any, Generic, Literal, TypeVar

import msgspec
from msgspec import Struct

from rules.bestiary import MOST_MONSTERS, Monster, read_monster
from rules.character import MOST_CHARACTERS, Character, tidy_character
from rules.encounter.state import Health
from rules.errors import Refusal, quoted
from rules.file_csv import as_text, read_csv
from rules.file_fields import LARGEST_FILE, Row, Rows, whole_number
from rules.file_text import read_text
from rules.games import GAMES
from rules.names import name_key

VERSION = 1
ENCODINGS = ["utf-8", "windows-1252"]  # In order, for a file with no byte-order mark.

Format = Literal["json", "csv", "text"]
Record = TypeVar("Record", Monster, Character)
Identity = tuple[str, str]

_UNWRITABLE = re.compile("[\x00\ud800-\udfff]")


class Kind(Struct, Generic[Record], frozen=True):
    noun: str
    command: str
    most: int
    columns: tuple[str, ...]  # In CSV and plain text.
    record: type[Record]
    read: Callable[[dict[str, Any]], Record]
    identity: Callable[[Record], Identity]  # Two with the same cannot both be kept.


class Reading(Struct, Generic[Record], frozen=True):
    records: list[Record]
    faults: list[str]  # With any, nothing may be saved.
    passed_over: list[str]
    notes: list[str]  # By name, the words in a stat line that have no effect.
    cautions: list[str]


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


MONSTERS = Kind(
    "monster",
    "bestiary",
    MOST_MONSTERS,
    ("name", "stats", "xp"),
    Monster,
    _monster,
    lambda monster: (monster.system, name_key(monster.name)),
)
CHARACTERS = Kind(
    "character",
    "sheet",
    MOST_CHARACTERS,
    ("name", "stats", "skills", "xp", "load"),
    Character,
    _character,
    lambda character: ("", name_key(character.name)),
)


def read_file(kind: Kind[Record], filename: str, data: bytes) -> Reading[Record]:
    if not data:
        raise Refusal("That file is empty.")
    found = _rows(kind, filename, data)
    if not found.rows:
        raise Refusal(f"That file has no {kind.noun}s in it. Each needs a name and a stat line.")
    if len(found.rows) > kind.most:
        raise Refusal(f"That file has more than {kind.most:,} {kind.noun}s, which is the limit.")
    reading: Reading[Record] = Reading([], [], found.passed_over, [], [])
    places: dict[Identity, str] = {}
    for row in found.rows:
        try:
            record = _record(kind, row)
            if (first := places.setdefault(kind.identity(record), row.place)) != row.place:
                raise Refusal(f"{first} has that name too. Rename one.")
        except Refusal as refusal:
            name = row.fields.get("name")
            label = f", {quoted(_UNWRITABLE.sub('?', name))}" if name and isinstance(name, str) else ""
            reading.faults.append(f"{row.place}{label}: {refusal.message}")
            continue
        reading.records.append(record)
        game = GAMES[record.system]
        reading.cautions.extend(f"{record.name}: {caution}" for caution in game.cautions(record.stats))
        if notes := game.notes(record.stats):
            reading.notes.append(f"{record.name}: {'; '.join(notes)}")
    return reading


def write_files(kind: Kind[Record], records: Iterable[Record], format_: Format) -> list[bytes]:
    """As many files as it takes for each to be small enough to import."""
    fields = [msgspec.to_builtins(record) for record in records]
    if format_ == "json":
        head, between, tail = f'{{"version": {VERSION}, "{kind.noun}s": [\n', ",\n", "\n]}\n"
        parts = [json.dumps(record, ensure_ascii=False) for record in fields]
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
            room = LARGEST_FILE - len((head + tail).encode())
        files[-1].append(part)
        room -= size
    return [(head + between.join(file) + tail).encode() for file in files]


def _rows(kind: Kind[Record], filename: str, data: bytes) -> Rows:
    from bs4.dammit import UnicodeDammit  # Slow to load, and few commands need it.

    text = UnicodeDammit(data, user_encodings=ENCODINGS).unicode_markup
    if text is None or "\0" in text:
        raise Refusal("That is not a text file that I can read. Save it as CSV UTF-8, JSON or plain text.")
    if filename.lower().endswith(".json") or re.match(r"\s*(?:\{|\[\s*[{\]])", text):
        return _json_rows(kind, text)
    if rows := read_csv(text, (*kind.columns, "system")):
        return rows
    if filename.lower().endswith((".csv", ".tsv")):
        raise Refusal(
            f"I found no header with name and stats in it. The columns are {', '.join(kind.columns)}; "
            "stats holds the whole stat line."
        )
    return read_text(text, kind.most)


def _json_rows(kind: Kind[Record], text: str) -> Rows:
    try:
        document = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise Refusal(
            f"The JSON is broken at line {error.lineno}, column {error.colno}: {error.msg}."
        ) from error
    except (ValueError, RecursionError) as error:
        raise Refusal("The JSON has a number too long, or brackets too deep, to read.") from error
    key = f"{kind.noun}s"
    if not isinstance(document, dict) or not isinstance(document.get(key), list):
        raise Refusal(f"The JSON needs a version and a list of {key}, as /{kind.command} export writes it.")
    if document.get("version") not in (VERSION, str(VERSION)):
        raise Refusal(f"I can read JSON whose version is {VERSION}, and that file's is different or missing.")
    rows = [
        Row(f"Entry {number}", entry if isinstance(entry, dict) else {})
        for number, entry in enumerate(document[key], 1)
    ]
    return Rows(rows, [])


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if _UNWRITABLE.search(key):
            raise Refusal("A field's name in the JSON has a character that is not text. Take it out.")
        if key in fields:
            raise Refusal(f"The JSON gives {quoted(key)} twice in one entry. Keep one.")
        fields[key] = value
    return fields


def _record(kind: Kind[Record], row: Row) -> Record:
    fields = row.fields
    if row.fault:
        raise Refusal(row.fault)
    for needed, called in (("name", "name"), ("stats", "stat line")):
        if not fields.get(needed):
            raise Refusal(f"It has no {called}. Give both, as in Orc: {GAMES['classic'].example}")
    if any(isinstance(value, str) and _UNWRITABLE.search(value) for value in fields.values()):
        raise Refusal("It has a character that is not text. Take it out.")
    if isinstance(fields.get("xp"), str):
        fields = fields | {"xp": whole_number(fields["xp"], "XP")}
    try:
        record = kind.read(fields)
    except msgspec.ValidationError as error:
        raise Refusal(f"{str(error)[:200].replace('`', '').replace('$.', '')}.") from error
    game = GAMES[record.system]
    if name_key(fields.get("system") or game.key) not in (game.key, name_key(game.title)):
        raise Refusal(f"Its system is {quoted(fields['system'])}, but its stat line is for {game.title}.")
    return record


def _csv_line(cells: Iterable[str]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(map(as_text, cells))
    return line.getvalue()


def _text_lines(fields: dict[str, Any], columns: Iterable[str]) -> str:
    labels = {column: "XP" if column == "xp" else column.title() for column in columns}
    return "".join(f"{label}: {fields[key]}\n" for key, label in labels.items() if fields.get(key, "") != "")
