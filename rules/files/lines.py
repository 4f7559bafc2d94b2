"""A book's lines, without their Markdown, and what each one looks like."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from rules.files.labels import Labels, heading_labels, labels_of
from rules.names import MAX_NAME_LENGTH
from rules.text import NUMBER_WORDS, cells_as_labels, plain

MAX_TABLE_WIDTH = 30
COUNT = rf"(?:\d*d\d+|\d+-\d+|\d+|{'|'.join(NUMBER_WORDS)})"
OPENING_COUNT = re.compile(rf"(?i)^(?:\d+[.)] )?(?:{COUNT}(?: ?x)? )?")
SMALL_WORD = re.compile(r"\b(?:of|the|and|or|in|an?|to|by|with|from)\b")
RULED = re.compile(r"\|? ?:?-{2,}+[-:| ]*")

_MARKUP = re.compile(r"^(?:#+ |> ?|[-*•▶►] (?=\D)|\| ?)|\*\*|__| ?\|$| ?\[ ?edit[ a-z|]{0,20}\]")
_LINK_OR_ITALIC_LABEL = re.compile(
    r"\[([^\[\]]{1,80})\]\([^ ()]*[/#.][^ ()]*\)|^[*_]([^*_]{1,40})[*_](?=:| \S)"
)
_HEADING = re.compile(r"#+ (?!ATT?\b)")  # `#AT 2` is a field.
_OTHER_LABEL = re.compile(r"(?i)[a-z%#][\w %./'-]{0,30}: ?\S")
_XP_LABEL = re.compile(r"(?i)(?:[a-z ]{2,15}/ ?)?(?:XP\b|X\.P\.|experience(?: points)?:)")
# As in `attack anything that moves` and `Damage reduction: half from arrows`.
_ONLY_A_WORD = re.compile(
    r"(?:attacks?|damage)(?:,|[^\d:]*\.| (?!by |none)[^\d:]{12})"
    r"|(?i:attacks?|damage) (?!per |by )(?:[A-Za-z ]+:|\D{25,}$)"
)
_TITLE = re.compile(r"(?!Attacks )[A-Z][A-Za-z]+(?: (?!None|Nil)[A-Z][A-Za-z]+){1,2}")  # As `Attack Dog`.
_NAME_LABEL = re.compile(r"(?i)name ?[:|] ?")
_WORD = re.compile(r"[^\W\d]{2,}")


@dataclass
class Line:
    number: int
    text: str
    after_gap: bool
    header: str = ""  # What stood above it, and was taken for a page's header.
    labels: Labels = field(init=False)
    is_named: bool = field(init=False)  # It is a name and then statistics.
    is_field: bool = field(init=False)

    def __post_init__(self) -> None:
        text = self.text.replace("\n", " ")
        labels = labels_of(text)
        is_prose = len(labels.main) < 2 and bool(labels.opening and _ONLY_A_WORD.match(text))
        if is_prose or (labels.opening in ("attacks", "gear") and _TITLE.fullmatch(text)):
            labels = Labels()
        elif not labels.opening and _XP_LABEL.match(text):
            labels = Labels("note", labels.main, labels.start, labels.count + 1)
        self.labels = labels
        self.is_named = bool(labels.start and not labels.opening) and (
            len(labels.main) > 1
            or (is_name(text[: labels.start].rstrip(" :;,(-")) and (self.after_gap or not text[0].islower()))
        )
        if labels.opening:
            self.is_field = labels.opening != "class" or len(labels.main) > 1
        else:
            self.is_field = bool(_OTHER_LABEL.match(text)) and not (self.is_named or is_prose)

    @property
    def label(self) -> str:
        """Gives its label as printed, since many labels lead to notes."""
        return re.split(r"[:\d]", self.text, maxsplit=1)[0].strip().lower()


@lru_cache(maxsize=1024)
def is_name(text: str) -> bool:
    if not 0 < len(text) <= MAX_NAME_LENGTH or text[0] in "*_(" or text[-1] in ".,;!?":
        return False
    words = OPENING_COUNT.sub("", text)
    has_figures = ";" in words or len(re.findall(r"\d+", words)) > 1 + ("(" in words)
    return 0 < len(_WORD.findall(words)) <= 7 and ". " not in words[4:] and not has_figures


def is_in_capitals(text: str) -> bool:
    """Says whether it is a name whose words start with capitals, as a title's do."""
    return is_name(text) and not re.search(r"(?:^|\s)[a-z]", SMALL_WORD.sub("", text))


def is_a_name_alone(text: str) -> bool:
    return is_name(text) and not labels_of(text).opening and labels_of(text).start is None


def lines_of(raws: list[str]) -> Iterator[Line]:
    """Yields those that hold something. A row of a table with a column for each figure becomes a block."""
    columns: list[str] = []
    for index, raw in enumerate(raws):
        text = _unmarked(raw.replace("\t", " | ", 1))
        if RULED.fullmatch(text):
            continue
        cells = _cells(raw)
        if cells and len(cells) == len(columns) and cells != columns:
            yield from _block(index + 1, columns, cells)
            continue
        columns = cells if cells and _are_headings(cells) else []
        if columns or not text:
            continue
        if (label := _NAME_LABEL.match(text)) and text[label.end() :]:
            yield Line(index + 1, text[label.end() :], True)
            continue
        line = Line(index + 1, cells_as_labels(text), not raws[index - 1] or bool(_HEADING.match(raw)))
        is_table_header = raw.startswith("|") and RULED.fullmatch("".join(raws[index + 1 : index + 2]))
        if not is_table_header or line.labels.opening:
            yield line
        elif not re.search(r"\w *\| *\w", raw) and is_name(name := text.strip("| ")):
            yield Line(index + 1, name, True)


@lru_cache(maxsize=4096)  # A book repeats most of its lines.
def _unmarked(raw: str) -> str:
    text = _MARKUP.sub("", _MARKUP.sub("", plain(raw.replace("½", " 1/2"))))
    return _LINK_OR_ITALIC_LABEL.sub(r"\1\2", text).strip()


def _cells(raw: str) -> list[str]:
    cells = raw.removeprefix("|").removesuffix("|").replace("\t", "|").split("|", MAX_TABLE_WIDTH)
    return [_unmarked(cell) for cell in cells] if 2 < len(cells) <= MAX_TABLE_WIDTH else []


def _are_headings(cells: list[str]) -> bool:
    labels = [cell for cell in cells if len(cell) < 30 and not re.search("[1-9]", cell)]
    return labels == cells and sum(bool(heading_labels(cell).main) for cell in cells) > 1


def _block(number: int, columns: list[str], cells: list[str]) -> Iterator[Line]:
    for place, (heading, cell) in enumerate(zip(columns, cells, strict=True)):
        if not place and not heading_labels(heading).opening and is_name(cell):
            yield Line(number, cell, True)
        elif heading and cell.strip("-"):
            yield Line(number, f"{heading.rstrip(':')}: {cell}", False)
