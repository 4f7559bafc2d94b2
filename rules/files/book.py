"""Monsters as books and modules print them: blocks and one-liners, among headings and prose."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.files.labels import Labels, labels_of
from rules.files.rows import Row, Rows
from rules.names import MAX_NAME_LENGTH
from rules.stat_lines import is_stat_line
from rules.text import NUMBER_WORDS, counted, plain

LINES_IN_A_WRAP = 12
ROOM_FOR_NOTES = 600  # What follows the figures is kept while the whole is shorter than this.

_RULED = re.compile(r"\|? ?:?-{3}[-:| ]*")
_MARKUP = re.compile(r"^(?:#+ |> ?|[-•▶►] (?=\D)|\| ?)|\*\*|__| ?\|$")
_TABLE_CELL = re.compile(r"^([^\d|:]{2,30}?|THAC0):? ?\| ?")
_OTHER_LABEL = re.compile(r"(?i)[a-z%#][\w %./'-]{0,30}: ?\S")
_RUNS_ON = (",", ";", "/", "+", "-", "&", " or", " and", " plus", " x", " ×")
_BRACKETS = re.compile(r"\((?:[^()]|\([^()]*+\))*+\)")
_COUNT = rf"(?:\d*d\d+|\d+-\d+|\d+|{'|'.join(NUMBER_WORDS)})"
_OPENING_COUNT = re.compile(rf"(?i)^(?:\d+[.)] )?(?:{_COUNT}(?: ?x)? )?")
_BEFORE_A_NAME = re.compile(
    rf"(?i)[.;:!?] |, and |(?:^| )(?:{_COUNT}|an?|the|their|its|his|her|is|are|by|and|with|some) "
)
_WORD = re.compile(r"[^\W\d]{2,}")


@dataclass
class _Line:
    number: int
    text: str
    after_gap: bool
    labels: Labels = field(init=False)

    def __post_init__(self) -> None:
        self.labels = labels_of(self.text.replace("\n", " "))

    @property
    def is_field(self) -> bool:
        if self.labels.opening:
            return self.labels.opening != "class" or len(self.labels.main) > 1
        return bool(_OTHER_LABEL.match(self.text)) and not self.is_named

    @property
    def is_named(self) -> bool:
        """Says whether it is a name and then statistics."""
        start = self.labels.start
        if self.labels.opening or not start:
            return False
        return len(self.labels.main) > 1 or is_name(self.text[:start].rstrip(" :;,(-"))


@dataclass
class _Entry:
    number: int
    name: str
    lines: list[str] = field(default_factory=list)
    main: set[str] = field(default_factory=set)
    openings: set[str] = field(default_factory=set)

    def add(self, line: _Line) -> None:
        self.lines.append(line.text)
        self.main |= line.labels.main
        self.openings.add(_opening(line))


def is_name(text: str) -> bool:
    if not 0 < len(text) <= MAX_NAME_LENGTH or text[0] in "*_(" or text[-1] in ".,;!?":
        return False
    words = _OPENING_COUNT.sub("", text)
    has_figures = ";" in words or len(re.findall(r"\d+", words)) > 1 + ("(" in words)
    return 0 < len(_WORD.findall(words)) <= 7 and ". " not in words[4:] and not has_figures


def has_blocks(lines: list[str]) -> bool:
    """Says whether some stat block has a line for each of its figures."""
    run: set[str] = set()
    for line in _lines(lines):
        run = run | {line.labels.opening} - {""} if line.is_field else set()
        if len(run) > 2:
            return True
    return False


def read_book(lines: list[str], most: int) -> Rows:
    """Gives the entries, up to the first past `most`."""
    rows, passed = [], 0
    for found in _entries(list(_unwrapped(list(_lines(lines))))):
        if isinstance(found, _Line):
            passed += 1
            continue
        stats = "\n".join(found.lines)
        if len(found.main) > 1 or (found.main and is_stat_line(stats) and found.name):
            rows.append(Row(f"Line {found.number}", {"name": _tidy_name(found.name), "stats": stats}))
        else:
            passed += len(found.lines)
        if len(rows) > most:
            break
    return Rows(
        rows, [f"{counted(passed, 'line')} of headings and description"] * bool(passed), is_a_book=True
    )


def _lines(lines: list[str]) -> Iterator[_Line]:
    """Yields those that hold something, without their Markdown."""
    for index, raw in enumerate(lines):
        text = _MARKUP.sub(
            "", _MARKUP.sub("", plain(raw.replace("\t", " | ", 1).replace("½", " 1/2")))
        ).strip()
        if not text or _RULED.fullmatch(text):
            continue
        line = _Line(index + 1, _TABLE_CELL.sub(r"\1: ", text), not lines[index - 1] or raw.startswith("#"))
        is_table_header = raw.startswith("|") and _RULED.fullmatch("".join(lines[index + 1 : index + 2]))
        if not is_table_header or line.labels.opening:
            yield line
        elif not re.search(r"\w *\| *\w", raw) and is_name(name := text.strip("| ")):
            yield _Line(index + 1, name, True)


def _unwrapped(lines: list[_Line]) -> Iterator[_Line]:
    """Joins the lines that the width of a page parted."""
    start = 0
    while start < len(lines):
        first, end = lines[start], start + 1
        text = first.text
        while end < min(len(lines), start + LINES_IN_A_WRAP) and _wraps(text, lines[end]):
            text, end = f"{text}\n{lines[end].text}", end + 1
        yield first if end == start + 1 else _Line(first.number, text, first.after_gap)
        start = end


def _wraps(text: str, following: _Line) -> bool:
    more, labels = following.text, following.labels
    if following.after_gap or (labels.opening and ":" in more[:25] and not more.islower()):
        return False
    if text.count("(") > text.count(")") or text.count("[") > text.count("]") or more[0] in "([/+":
        return bool(labels.main) or not _is_a_name_alone(text) or text.count("(") > text.count(")")
    if _is_a_name_alone(text):
        return False
    if text.endswith(_RUNS_ON) or (text.endswith(":") and not following.is_field and not is_name(more)):
        return True
    if _is_a_one_liner(text) and not text.endswith(".") and not following.is_named and re.search(r"\d", more):
        is_prose = len(_WORD.findall(more)) > 5 and not labels.opening and more[0].isupper()
        is_another = labels.main and labels.main <= labels_of(text.replace("\n", " ")).main
        if not (is_prose or is_another or (is_name(more) and more[0].isupper() and not labels.opening)):
            return not more.isdigit() or text[-1].isalpha()
    if more[0].isdigit() and is_stat_line(more):
        return not following.is_named or text[-1] not in ".)"
    if more.isdigit():  # A page's number, unless a label awaits it.
        return text[-1].isalpha() and labels_of(text).start is not None
    is_another = is_stat_line(more) and is_stat_line(text)
    return (more[0].islower() or more[0].isdigit()) and not is_another and not following.is_field


def _is_a_name_alone(text: str) -> bool:
    return is_name(text) and not labels_of(text).opening and labels_of(text).start is None


def _is_a_one_liner(text: str) -> bool:
    return len(labels_of(text.replace("\n", " ")).main) > 1


def _entries(lines: list[_Line]) -> Iterator[_Entry | _Line]:
    """Yields each run of fields with its name, and each line that is passed over."""
    entry: _Entry | None = None
    gap: list[_Line] = []
    for index, line in enumerate(lines):
        in_prose = [] if line.labels.opening else list(_in_prose(line))
        if not (in_prose or line.is_named or line.is_field):
            gap.append(line)
            continue
        if entry and not (in_prose or line.is_named) and _goes_on(entry, gap, lines[index : index + 30]):
            has_room = sum(map(len, entry.lines)) + len(line.text) < ROOM_FOR_NOTES
            for each in (*gap, line) if has_room or line.labels.opening else ():
                entry.add(each)
            yield from () if has_room or line.labels.opening else (*gap, line)
            gap = []
            continue
        name = None if in_prose or line.is_named else _name_among(gap)
        if entry and not entry.main and not name and line.is_field:  # That was only description.
            name = _Line(entry.number, entry.name, True)
        yield from _closed(entry, [each for each in gap if each is not name])
        yield from in_prose
        entry, gap = None if in_prose else _opened(line, name), []
    yield from _closed(entry, gap)


def _opened(line: _Line, name: _Line | None) -> _Entry:
    if not line.is_named:
        entry = _Entry((name or line).number, name.text if name else "")
        entry.add(line)
        return entry
    start = line.labels.start or 0
    start -= line.text[:start].count("(") > line.text[:start].count(")") and line.text[start - 1] == "("
    before = line.text[:start].replace("\n", " ").rstrip(" :;,-")
    head, colon, rest = before.partition(": ")
    if colon and labels_of(rest).opening:  # As in `Newt: MV 6, AC 7`.
        before, start = head, len(head) + 1
    entry = _Entry(line.number, before if is_name(before) else _last_words(before))
    entry.add(_Line(line.number, line.text[start:].strip(), True))
    return entry


def _closed(entry: _Entry | None, gap: list[_Line]) -> Iterator[_Entry | _Line]:
    """A short last line with a figure in it is the end of a field."""
    if entry and gap and not gap[0].after_gap and is_name(gap[0].text.rstrip(".")) and _has_figure(gap[0]):
        entry.add(gap.pop(0))
    if entry:
        yield entry
    yield from gap


def _goes_on(entry: _Entry, gap: list[_Line], ahead: list[_Line]) -> bool:
    """Says whether the fields ahead are more of this entry's, and the gap only the end of a long one."""
    if not gap:
        return not (entry.main & ahead[0].labels.main and _opening(ahead[0]) in entry.openings)
    if len(gap) > 3 or any(line.after_gap for line in gap) or (not entry.main and _name_among(gap)):
        return False
    for line in ahead:
        if not line.is_field:
            break
        if entry.main & line.labels.main or _opening(line) in entry.openings:
            return False
    return bool(ahead[0].labels.opening) and sum(len(line.text) for line in gap) < 150


def _in_prose(line: _Line) -> Iterator[_Entry]:
    """Yields each of the likes of `4 newts (AC 6, HD 1)`, where other words stand around it."""
    if len(line.labels.main) < 2:
        return
    text, end = line.text.replace("-\n", "-").replace("\n", " "), 0
    for found in _BRACKETS.finditer(text):
        if len(main := labels_of(found[0][1:-1]).main) > 1 and is_stat_line(found[0]):
            before, after = text[end : found.start()].strip(" :"), text[found.end() :].strip(" .")
            is_whole = not end and is_name(before) and (not after or after[0] in ",;")
            if is_whole and len(_BEFORE_A_NAME.findall(_OPENING_COUNT.sub("", before))) < 1:
                return
            if labels_of(before).main - {"class"} and not end:
                return
            yield _Entry(line.number, _last_words(before), [found[0][1:-1]], set(main))
            end = found.end()


def _name_among(gap: list[_Line]) -> _Line | None:
    return next((line for line in gap[::-1] if is_name(line.text) and not line.text.isdigit()), None)


def _last_words(sentence: str) -> str:
    return " ".join(_BEFORE_A_NAME.split(_BEFORE_A_NAME.split(sentence)[-1])[-1].split()[-5:])


def _tidy_name(name: str) -> str:
    """A module's `3 goblins` is one entry in a bestiary."""
    name = _OPENING_COUNT.sub("", name.replace("\n", " ")).strip(" :|")
    return name[:1].upper() + name[1:]


def _opening(line: _Line) -> str:
    """Gives its label as printed, since many labels lead to notes."""
    return re.split(r"[:\d]", line.text, maxsplit=1)[0].strip().lower()


def _has_figure(line: _Line) -> bool:
    return bool(re.search(r"d\d|\d-\d|\(\d", line.text))
