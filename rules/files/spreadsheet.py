"""Rows from a spreadsheet's CSV, and cells that a spreadsheet will not run."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice, zip_longest

from msgspec.structs import replace

from rules.errors import Refusal, quoted
from rules.files.labels import heading_labels, labels_of
from rules.files.lines import RULED
from rules.files.rows import MAX_WORD_LENGTH, Row, Rows
from rules.names import name_key
from rules.stat_lines import is_stat_line
from rules.text import excess, plain

ROWS_ABOVE_A_HEADER = 30
MAX_COLUMNS = 200

_FORMULA = re.compile(r"'*[=+\-@\uff1d\uff0b\uff0d\uff20]")
_DICE = r"(?:[0-9]*d[0-9]|[0-9]+ ?- ?[0-9])"
_UNLABELLED = re.compile(  # An attack, an armour or thresholds.
    rf"(?i)(?:[0-9]+ )?[a-z' -]+(?:[+-][0-9]+ ?)?\({_DICE}|[0-9]+ ?(?:hp|HD|attacks?)$"
    rf"|(?:[0-9]+ )?[a-z]*(?:claw|bite|sting|sword|axe|mace|spear|dagger|club|bow)s? {_DICE}"
    r"|[0-9]+/[0-9]+/[0-9]+/[0-9]|(?:incap|armou?r|leather|mail|plate|hides?|fur|scales)[ .:=]*[0-9]"
)
_DATE = re.compile(
    r"(?i)(?:\d\d?[-. ]+)?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[-. ]+\d+)?"
    r"|.*[-/.]20\d\d|20\d\d-.*"
)
_NO_FIGURE = ("", "-", "--", "n/a")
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
                if _is_a_header(set(cells)):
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
    labelled = {} if "stats" in headings else _labelled(header, columns)
    rows: list[Row] = []
    for number, cells in lines:
        _check_width(number, cells)
        if len(cells) != len(header) or any(map(str.__ne__, map(_heading, cells), headings)):
            row = _row(f"Row {number}", headings, cells, columns)
            rows.append(_with_statistics(row, labelled, cells) if labelled else row)
        if len(rows) > most:
            break
    unknown = [
        cell for n, cell in enumerate(header) if cell and headings[n] not in columns and n not in labelled
    ]
    return Rows(rows, [f"the column {quoted(cell)}" for cell in unknown], bool(labelled))


def _is_a_header(cells: set[str]) -> bool:
    headings = set(map(_heading, cells))
    if "name" not in headings or "stats" in headings:
        return "name" in headings
    return len({field for cell in cells for field in heading_labels(cell).main}) > 1


def _labelled(header: list[str], columns: Collection[str]) -> dict[int, str]:
    """Gives the label of each column that holds one statistic."""
    return {
        n: "" if _heading(cell) == "class" else f"{plain(cell)}: "
        for n, cell in enumerate(header)
        if _heading(cell) not in columns
        and (heading_labels(cell).opening or _heading(cell) in ("class", "level"))
    }


def _with_statistics(row: Row, labelled: dict[int, str], cells: list[str]) -> Row:
    """Makes a stat block of the columns."""
    given = {
        n: plain(cells[n][:2000]).removeprefix("'").removesuffix(".0") for n in labelled if n < len(cells)
    }
    if date := next((cell for cell in given.values() if _DATE.fullmatch(cell)), ""):
        fault = (
            f"The spreadsheet has turned a figure into the date {quoted(date)}. Format that column as text."
        )
        return replace(row, fault=fault)
    lines = [labelled[n] + cell for n, cell in given.items() if cell.lower() not in _NO_FIGURE]
    return replace(row, fields=row.fields | {"stats": "\n".join(lines)})


def _reads_as_statistics(cell: str) -> bool:
    text = plain(cell[:100])[:100]
    is_labelled = labels_of(text).opening in ("ac", "hd", "hp", "move", "attacks", "damage", "saves")
    is_labelled &= not re.match(r"(?i)(?:attacks?|damage) \D*$", text)
    return is_labelled or is_stat_line(text) or bool(_UNLABELLED.match(text))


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
            if separator == "|":  # A Markdown table.
                cells = [] if RULED.fullmatch("".join(cells)) else [cell.replace("**", "") for cell in cells]
            if cells and not cells[0].startswith("```"):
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
    if "stats" not in headings:
        stray = next((cell for heading, cell in pairs if cell and not heading), "")
        return Row(
            place, fields, stray and f"{quoted(stray)} is under no heading. Look for a stray separator."
        )
    if stray := next(
        (cell for heading, cell in pairs[headings.index("stats") :] if cell and not heading), ""
    ):
        return Row(place, fields, f"{quoted(stray)} is under no heading. Put quotes around the stat line.")
    for heading, cell in pairs:
        if cell and heading not in columns and _reads_as_statistics(cell):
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
