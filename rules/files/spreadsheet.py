"""Rows from a spreadsheet's CSV, and cells that a spreadsheet will not run."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice, zip_longest

from rules.errors import Refusal, quoted
from rules.files.rows import MAX_WORD_LENGTH, Row, Rows
from rules.names import name_key
from rules.text import excess, plain

ROWS_ABOVE_A_HEADER = 30
MAX_COLUMNS = 200

_FORMULA = re.compile(r"'*[=+\-@\uff1d\uff0b\uff0d\uff20]")
_DICE = r"(?:[0-9]*d[0-9]|[0-9]+ ?- ?[0-9])"
_STATISTICS = re.compile(
    r"(?i)(?:(?:AC|HD|hp|MV|move|dmg|dam|damage|attacks?|str|dex|incap|armou?r|leather|mail|plate|hides?|fur"
    r"|scales)[ .:=]*[+-]?d?[0-9]|saves? ?[+-][0-9]|# ?at|att?ks?\b|[0-9]+ ?(?:hp|HD|attacks?)$"
    rf"|D[ .:=]*(?:{_DICE}|by )|(?:[0-9]+ )?[a-z' -]+(?:[+-][0-9]+ ?)?\({_DICE}"
    rf"|(?:[0-9]+ )?[a-z]*(?:claw|bite|sting|sword|axe|mace|spear|dagger|club|bow)s? {_DICE}"
    r"|[^:]*:? ?\bP ?[0-9]+ ?/ ?A|[0-9]+/[0-9]+/[0-9]+/[0-9])"
)
_OTHER_HEADINGS = {
    **dict.fromkeys(("monster", "creature", "character", "monstername", "charactername"), "name"),
    **dict.fromkeys(("statline", "statblock", "statistics"), "stats"),
    "experience": "xp",
    "game": "system",
    "items": "load",
}


def as_text(cell: str) -> str:
    """A spreadsheet takes a cell that starts with an apostrophe as text."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def read_csv(text: str, columns: Collection[str], most: int) -> Rows | None:
    """The rows, up to the first past `most`. None if no row is a header."""
    for separator in ",;\t|":
        lines = _lines(text, separator)
        with suppress(Refusal):
            for number, cells in islice(lines, ROWS_ABOVE_A_HEADER):
                if {"name", "stats"} <= set(map(_heading, set(cells))):
                    header_row, header = number, cells
                    break
            else:
                continue
            break
    else:
        return None
    _check_width(header_row, header)
    headings = [*map(_heading, header)]
    if twice := next((column for column in columns if headings.count(column) > 1), None):
        raise Refusal(f"The header has more than one {twice} column. Keep one.")
    rows: list[Row] = []
    for number, cells in lines:
        _check_width(number, cells)
        if len(cells) != len(header) or any(map(str.__ne__, map(_heading, cells), headings)):
            rows.append(_row(f"Row {number}", headings, cells, columns))
        if len(rows) > most:
            break
    unknown = [cell for cell in header if cell and _heading(cell) not in columns]
    return Rows(rows, [f"the column {quoted(cell)}" for cell in unknown])


def _check_width(number: int, cells: list[str]) -> None:
    if len(cells) > MAX_COLUMNS:
        raise Refusal(
            f"Row {number} has {len(cells):,} columns, and a file can have {MAX_COLUMNS}. "
            "Delete the columns that you do not need."
        )


def _lines(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Rows that hold something, numbered as a spreadsheet shows them, without their empty last cells."""
    number = 0
    try:
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        for number, cells in enumerate(reader, 1):
            while cells and not cells[-1].strip():
                cells.pop()
            if cells:
                yield number, [cell.strip() for cell in cells]
    except csv.Error as error:
        raise Refusal(f"Row {number + 1} has a cell that is far too long. Look for an open quote.") from error


def _row(place: str, headings: list[str], cells: list[str], columns: Collection[str]) -> Row:
    pairs = list(zip_longest(headings, cells, fillvalue=""))
    fields = {
        heading: cell.removeprefix("'") if _FORMULA.match(cell) else cell
        for heading, cell in pairs
        if cell and heading in columns
    }
    if stray := next(
        (cell for heading, cell in pairs[headings.index("stats") :] if cell and not heading), ""
    ):
        return Row(place, fields, f"{quoted(stray)} is under no heading. Put quotes around the stat line.")
    for heading, cell in pairs:
        if cell and heading not in columns and _STATISTICS.match(plain(cell[:100])[:100]):
            return Row(
                place,
                fields,
                f"{quoted(cell)} reads as statistics, but is in a column that I ignore. "
                "Put the whole stat line under stats, in quotes, or take that cell out.",
            )
    return Row(place, fields)


def _heading(cell: str) -> str:
    if excess(cell, MAX_WORD_LENGTH):
        return cell
    key = re.sub(r"[\W_]", "", name_key(cell)) or cell
    return _OTHER_HEADINGS.get(key, key)
