"""A JSON, CSV or plain-text file, read into records or else into a list of its faults."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Container
from typing import Any, Generic

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rules.encounter.stats import Stats
from rules.errors import Refusal, quoted
from rules.files.games import FileGames, as_one_file
from rules.files.kinds import VERSION, Identity, Kind, Record, write_files
from rules.files.plain_text import read_text
from rules.files.rows import MAX_FILE_BYTES, MAX_PASTE, Row, Rows, check_short, whole_number
from rules.files.spreadsheet import read_csv
from rules.games.registry import GAMES
from rules.names import MAX_NAME_LENGTH, name_key
from rules.stat_lines import doubt_about

ENCODINGS = ["utf-8", "windows-1252"]  # In order, for a file with no byte-order mark.
MAX_SPELT_OUT = 2 * MAX_FILE_BYTES  # A full export may have a few symbols, such as ½.
MAX_MENDABLE = 25  # As many as a menu holds.

_UNWRITABLE = re.compile("[\x00\ud800-\udfff]")


class Mendable(Struct, frozen=True, array_like=True):
    """An entry that was marked, which has its game, or one that was left out, which has its text."""

    name: str
    system: str = ""
    text: str = ""


class Reading(Struct, Generic[Record]):
    records: list[Record] = []
    faults: list[str] = []  # With any, nothing is saved until the file's owner asks for the rest.
    left_out: list[str] = []  # Their names.
    passed_over: list[str] = []
    # These four are by name.
    notes: list[str] = []  # The words in a stat line that have no effect.
    cautions: list[str] = []
    remarks: list[str] = []  # What was converted or chosen.
    marks: list[str] = []  # What could not be read surely.
    mendable: list[Mendable] = []
    # With either of these, nothing may be saved until the file's owner has looked.
    guessed: list[str] = []  # Text that is right only if a guess at the file's encoding is.
    doubts: list[str] = []  # By name, each stat line that could mean two things.
    amended: list[Record] = []  # All the records, with the second reading of each such line.
    answers: tuple[str, str] = ("As written", "Amended")


def read_file(
    kind: Kind[Record], filename: str, data: bytes, system: str = "", usual: str | None = None
) -> Reading[Record]:
    """`system` is for the entries that give none. `usual` is the game that the channel plays."""
    if not data:
        raise Refusal("That file is empty.")
    text, is_guess = _decoded(data)
    _check_spelt_out(text)
    found = _rows(kind, filename, text)
    if not found.rows:
        raise Refusal(f"That file has no {kind.noun}s in it. Each needs a name and a stat line.")
    if len(found.rows) > kind.most:
        raise Refusal(f"That file has more than {kind.most:,} {kind.noun}s, which is the limit.")
    if system:
        found = replace(found, rows=[replace(r, fields={"system": system} | r.fields) for r in found.rows])
    games = FileGames(found.rows, usual)

    def read_as(system: str) -> Reading[Record]:
        return _read_rows(kind, replace(found, rows=games.rows_for(system)), _is_json(filename, text))

    first, *others = games.choices
    reading = read_as(first)
    if (reading.doubts or others) and _is_an_export(kind, reading.records, data):
        reading.doubts = []
    elif games.likeliest not in (None, first):
        reading = read_as(games.likeliest or first)
    elif others and not games.likeliest:
        reading.amended, reading.cautions = read_as(others[0]).records, []
        reading.answers = GAMES[first].title, GAMES[others[0]].title
        reading.remarks, reading.marks, reading.notes = [], [], []  # They hold for only one answer.
        reading.doubts = [f"{name}: is it for {' or '.join(reading.answers)}?" for name in games.in_doubt]
    if is_guess:
        filed = [kind.filed(record) for record in reading.records]
        kept = (str(fields.get(column, "")) for column in kind.columns for fields in filed)
        reading.guessed = [words for words in kept if not words.isascii()]
    if not reading.doubts:
        reading.amended = []
    reading.mendable = sorted(reading.mendable, key=lambda each: bool(each.system))[:MAX_MENDABLE]
    return reading


def _read_rows(kind: Kind[Record], found: Rows, is_json: bool) -> Reading[Record]:
    reading: Reading[Record] = Reading(passed_over=found.passed_over)
    firsts: dict[Identity, tuple[str, Record]] = {}
    tried: Counter[str] = Counter()
    for row in found.rows if is_json else as_one_file(found.rows):
        try:
            record, stats = _record(kind, row)
            place, first = firsts.setdefault(kind.identity(record), (row.place, record))
            if first is not record and not found.is_a_book:
                raise Refusal(f"{place} has that name too. Rename one.")
            if first is not record:
                if kind.filed(first) == kind.filed(record) | {"name": first.name}:
                    continue
                record = _renamed(kind, record, stats, firsts, tried)
                firsts[kind.identity(record)] = row.place, record
                reading.remarks.append(f"{record.name}: Renamed, since {place.lower()} has its name too.")
            _take(reading, kind, row, record, stats, may_ask=not is_json)
        except Refusal as refusal:
            _leave_out(reading, row, refusal)
    return reading


def _renamed(
    kind: Kind[Record], record: Record, stats: Stats, taken: Container[Identity], tried: Counter[str]
) -> Record:
    """A book lists one monster in several sizes, and a module has orcs in many rooms."""
    name = f"{record.name[: MAX_NAME_LENGTH - 15]}, {stats.variant or 'other'}"
    while True:
        tried[name] += 1
        copy = replace(record, name=f"{name} ({tried[name]})" if tried[name] > 1 else name)
        if kind.identity(copy) not in taken:
            return copy


def _take(
    reading: Reading[Record], kind: Kind[Record], row: Row, record: Record, stats: Stats, may_ask: bool
) -> None:
    amended, reader, name = record, GAMES[record.system].reader, record.name
    if may_ask and reader.doubt(stats) and (doubt := doubt_about(row.fields["stats"], record.system)):
        (written, _), (other, line) = doubt.readings
        amended, _ = _record(kind, replace(row, fields=row.fields | {"name": name, "stats": line}))
        reading.doubts.append(f"{name}: {doubt.question} (As written: “{written}”. Amended: “{other}”.)")
    else:
        reading.cautions += [f"{name}: {caution}" for caution in reader.cautions(stats)]
    reading.records.append(record)
    reading.amended.append(amended)
    for said, words in ((reading.remarks, stats.remarks), (reading.marks, stats.marks)):
        said += [f"{name}: {' '.join(words)}"] * bool(words)
    reading.notes += [f"{name}: {'; '.join(stats.notes)}"] * bool(stats.notes)
    reading.mendable += [Mendable(name, record.system)] * bool(stats.marks)


def _leave_out(reading: Reading[Record], row: Row, refusal: Refusal) -> None:
    name, stats = (
        _UNWRITABLE.sub("?", text[:MAX_PASTE]) if isinstance(text := row.fields.get(key), str) else ""
        for key in ("name", "stats")
    )
    reading.faults.append(f"{row.place}{name and f', {quoted(name)}'}: {refusal.message}")
    xp = f"\nXP: {row.fields['xp']}" if str(row.fields.get("xp")).isdigit() else ""
    text = f"{name or 'Name it here'}\n{stats}{xp}"[:MAX_PASTE]
    reading.left_out.append(name[:MAX_NAME_LENGTH] or row.place)
    reading.mendable.append(Mendable(reading.left_out[-1], text=text))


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
    return filename.lower().endswith(".json") or bool(re.match(r"\s*(?:\{(?!\{)|\[\s*[{\]])", text[:1000]))


def _rows(kind: Kind[Record], filename: str, text: str) -> Rows:
    if _is_json(filename, text):
        return _json_rows(kind, text)
    if rows := read_csv(text, (*kind.columns, "system"), kind.most):
        return rows
    if filename.lower().endswith((".csv", ".tsv")):
        raise Refusal(
            f"I found no header with name and stats in it. The columns are {', '.join(kind.columns)}; "
            "stats holds the whole stat line. Or give name, and a column for each figure: AC, HD, Atk, Dam."
        )
    return read_text(text, kind.most, kind.is_in_books)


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
    fields = {key: value for key, value in fields.items() if key != "figures"}  # Only for people to check.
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
