"""A JSON, CSV or plain-text file, read into records or else into a list of its faults."""

import json
import re
import unicodedata
from collections import Counter
from typing import Any, Generic

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rules.encounter.stats import Stats
from rules.errors import Refusal, quoted
from rules.files.kinds import VERSION, Identity, Kind, Record, write_files
from rules.files.plain_text import read_text
from rules.files.rows import MAX_FILE_BYTES, Row, Rows, check_short, whole_number
from rules.files.spreadsheet import read_csv
from rules.games.registry import GAMES
from rules.names import name_key
from rules.stat_lines import doubt_about

ENCODINGS = ["utf-8", "windows-1252"]  # In order, for a file with no byte-order mark.
MAX_SPELT_OUT = 2 * MAX_FILE_BYTES  # A full export may have a few symbols, such as ½.

_UNWRITABLE = re.compile("[\x00\ud800-\udfff]")


class Reading(Struct, Generic[Record]):
    records: list[Record] = []
    faults: list[str] = []  # With any, nothing may be saved.
    passed_over: list[str] = []
    notes: list[str] = []  # By name, the words in a stat line that have no effect.
    cautions: list[str] = []
    # With either of these, nothing may be saved until the file's owner has looked.
    guessed: list[str] = []  # Text that is right only if a guess at the file's encoding is.
    doubts: list[str] = []  # By name, each stat line that could mean two things.
    amended: list[Record] = []  # All the records, with the second reading of each such line.


def read_file(kind: Kind[Record], filename: str, data: bytes) -> Reading[Record]:
    if not data:
        raise Refusal("That file is empty.")
    text, is_guess = _decoded(data)
    _check_spelt_out(text)
    found = _rows(kind, filename, text)
    if not found.rows:
        raise Refusal(f"That file has no {kind.noun}s in it. Each needs a name and a stat line.")
    if len(found.rows) > kind.most:
        raise Refusal(f"That file has more than {kind.most:,} {kind.noun}s, which is the limit.")
    reading: Reading[Record] = Reading(passed_over=found.passed_over)
    places: dict[Identity, str] = {}
    is_json = _is_json(filename, text)
    for row in found.rows:
        try:
            record, stats = _record(kind, row)
            amended, reader = record, GAMES[record.system].reader
            if (first := places.setdefault(kind.identity(record), row.place)) != row.place:
                raise Refusal(f"{first} has that name too. Rename one.")
            if (
                not is_json
                and reader.doubt(stats)
                and (doubt := doubt_about(row.fields["stats"], record.system))
            ):
                (written, _), (other, line) = doubt.readings
                reading.doubts.append(
                    f"{record.name}: {doubt.question} (As written: “{written}”. Amended: “{other}”.)"
                )
                amended, _ = _record(kind, replace(row, fields=row.fields | {"stats": line}))
        except Refusal as refusal:
            name = row.fields.get("name")
            label = f", {quoted(_UNWRITABLE.sub('?', name))}" if name and isinstance(name, str) else ""
            reading.faults.append(f"{row.place}{label}: {refusal.message}")
            continue
        reading.records.append(record)
        reading.amended.append(amended)
        if amended is record:  # Otherwise the question says it.
            reading.cautions.extend(f"{record.name}: {caution}" for caution in reader.cautions(stats))
        if stats.notes:
            reading.notes.append(f"{record.name}: {'; '.join(stats.notes)}")
    if is_guess:
        filed = [kind.filed(record) for record in reading.records]
        kept = (str(fields.get(column, "")) for column in kind.columns for fields in filed)
        reading.guessed = [words for words in kept if not words.isascii()]
    if not reading.doubts or _is_an_export(kind, reading.records, data):
        reading.doubts, reading.amended = [], []
    return reading


def _decoded(data: bytes) -> tuple[str, bool]:
    """The file's text, and whether that rests on a guess."""
    from bs4.dammit import UnicodeDammit  # Slow to load, and few commands need it.

    decoded = UnicodeDammit(data, user_encodings=ENCODINGS)
    text = decoded.unicode_markup
    if text is None or "\0" in text:
        raise Refusal("That is not a text file that I can read. Save it as CSV UTF-8, JSON or plain text.")
    is_unicode = (
        str(decoded.original_encoding).startswith("utf") and not decoded.contains_replacement_characters
    )
    return text, not is_unicode


def _check_spelt_out(text: str) -> None:
    """Refuses text that normalising would swell: one ligature can become 18 letters."""
    if text.isascii():
        return
    length = sum(len(unicodedata.normalize("NFKC", char)) * times for char, times in Counter(text).items())
    if length > MAX_SPELT_OUT:
        raise Refusal(
            f"With its symbols spelt out, that file has more than {MAX_SPELT_OUT:,} characters. "
            "Split it, and import each part."
        )


def _is_an_export(kind: Kind[Record], records: list[Record], data: bytes) -> bool:
    """Its lines were settled when they were first typed."""
    return [data] in (write_files(kind, records, "csv"), write_files(kind, records, "text"))


def _is_json(filename: str, text: str) -> bool:
    return filename.lower().endswith(".json") or bool(re.match(r"\s*(?:\{|\[\s*[{\]])", text[:1000]))


def _rows(kind: Kind[Record], filename: str, text: str) -> Rows:
    if _is_json(filename, text):
        return _json_rows(kind, text)
    if rows := read_csv(text, (*kind.columns, "system"), kind.most):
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
        for number, entry in enumerate(document[key][: kind.most + 1], 1)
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


def _record(kind: Kind[Record], row: Row) -> tuple[Record, Stats]:
    fields = row.fields
    if row.fault:
        raise Refusal(row.fault)
    for needed, called in (("name", "name"), ("stats", "stat line")):
        if not fields.get(needed):
            example = min((game.reader.example for game in GAMES.values()), key=len)
            raise Refusal(f"It has no {called}. Give both, as in Orc: {example}")
    if any(isinstance(value, str) and _UNWRITABLE.search(value) for value in fields.values()):
        raise Refusal("It has a character that is not text. Take it out.")
    if isinstance(fields.get("xp"), str):
        fields = fields | {"xp": whole_number(fields["xp"], "XP")}
    try:
        record, stats = kind.read(fields)
    except msgspec.ValidationError as error:
        raise Refusal(f"{str(error)[:200].replace('`', '').replace('$.', '')}.") from error
    game = GAMES[record.system]
    check_short(fields.get("system", ""), "A system")
    if name_key(fields.get("system") or game.key) not in (game.key, name_key(game.title)):
        raise Refusal(f"Its system is {quoted(fields['system'])}, but its stat line is for {game.title}.")
    return record, stats
