"""Records as JSON, CSV or plain text that an import reads back."""

import csv
import io
import json
from collections.abc import Iterable
from typing import Any, Literal

from rules.files.kinds import VERSION, Kind, Record
from rules.files.rows import MAX_FILE_BYTES
from rules.files.spreadsheet import as_text

Format = Literal["json", "csv", "text"]


def write_files(kind: Kind[Record], records: Iterable[Record], format_: Format) -> list[bytes]:
    """As many files as it takes for each to be small enough to import."""
    fields = [kind.filed(record) for record in records]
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
            room = MAX_FILE_BYTES - len((head + tail).encode())
        files[-1].append(part)
        room -= size
    return [(head + between.join(file) + tail).encode() for file in files]


def _csv_line(cells: Iterable[str]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(map(as_text, cells))
    return line.getvalue()


def _text_lines(fields: dict[str, Any], columns: Iterable[str]) -> str:
    labels = {column: "XP" if column == "xp" else column.title() for column in columns}
    return "".join(f"{label}: {fields[key]}\n" for key, label in labels.items() if fields.get(key, "") != "")
