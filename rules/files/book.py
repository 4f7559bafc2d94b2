"""Monsters as books and modules print them: blocks and one-liners, among headings and prose."""

import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from rules.files.labels import labels_of
from rules.files.lines import OPENING_COUNT, SMALL_WORD, Line, is_in_capitals, is_name, lines_of
from rules.files.pages import LINKING_WORD, unwrapped, without_furniture
from rules.files.rows import Row, Rows
from rules.stat_lines import is_stat_line
from rules.text import counted

LINES_AHEAD = 30
ROOM_FOR_NOTES = 600  # What follows the figures is kept while the whole is shorter than this.

_BRACKETS = re.compile(r"\((?:[^()]|\([^()]*+\))*+\)")
_BEFORE_A_NAME = re.compile(rf"(?i)[.;:!?] |, and |(?:^| )(?!(?<=of )the|(?<=of) the){LINKING_WORD} ")
_NEXT_ONE_LINER = re.compile(r"(?<=[.;])\s(?=(?:\d+\s)?[A-Z][^.:;]{1,50}:\s(?:AC|HD|HP|hp)\b)")
_FIGURED_COUNT = re.compile(r"(?i)^(?:\d+[.)] )?(?:(?:\d*d\d+|\d+-\d+|\d+)(?: ?x)? )?| \(\d+\)$")
_SECTION = re.compile(
    r"(?i)(?:game |combat )?(?:stat(?:s|istics| ?block)|description|combat|tactics|lair|ecology|appearance"
    r"|(?:special )?abilities|treasure|notes|habitat(?:/society)?):?"
    r"|(?:tiny|small|medium|large|huge) [^,]+, .*(?:good|evil|neutral|lawful|chaotic|unaligned)"
)


@dataclass
class _Entry:
    number: int
    name: str
    lines: list[str] = field(default_factory=list)
    main: set[str] = field(default_factory=set)
    openings: set[str] = field(default_factory=set)
    length: int = 0

    def add(self, line: Line) -> None:
        self.lines.append(line.text)
        self.length += len(line.text)
        self.main |= line.labels.main
        self.openings.add(line.label)


def paragraphs_of(raws: list[str]) -> tuple[list[Line], bool]:
    """Gives the lines as they were before they were printed, and whether they were on pages."""
    lines = list(lines_of(raws))
    kept = without_furniture(lines)
    return list(unwrapped(kept)), len(lines) > len(kept) + 1


def has_blocks(paragraphs: list[Line]) -> bool:
    """Says whether some stat block has a line for each of its figures."""
    run: set[str] = set()
    for line in paragraphs:
        run = run | {line.labels.opening} - {""} if line.is_field else set()
        if len(run) > 2:
            return True
    return False


def read_book(paragraphs: list[Line], most: int) -> Rows:
    """Gives the entries, up to the first past `most`."""
    starts: list[int] = []
    rows: list[Row] = []
    passed: list[tuple[int, str]] = []
    for found in _entries([part for line in paragraphs for part in _one_liners(line)]):
        if isinstance(found, Line):
            passed.append((found.number, found.text))
            continue
        stats = "\n".join(found.lines)
        is_a_block = "hd" in found.main and len(found.lines) > 1
        if len(found.main) > 1 or (found.main and found.name and (is_stat_line(stats) or is_a_block)):
            rows.append(Row(f"Line {found.number}", {"name": _tidy_name(found.name), "stats": stats}))
            starts.append(found.number)
        else:
            passed += [(found.number, f"{found.name} {text}") for text in found.lines]
        if len(rows) > most:
            break
    after: list[list[str]] = [[] for _ in range(len(rows) + 1)]
    for number, text in sorted(passed, key=lambda each: each[0]):
        after[bisect(starts, number)].append(text)
    rows = [Row(r.place, r.fields, after=" ".join(said)) for r, said in zip(rows, after[1:], strict=True)]
    return Rows(
        rows, [f"{counted(len(passed), 'line')} of headings and description"] * bool(passed), is_a_book=True
    )


def _one_liners(line: Line) -> list[Line]:
    """Parts the likes of `Orc: AC 6, HD 1. Chief: AC 4, HD 3.`"""
    parts = _NEXT_ONE_LINER.split(line.text) if len(line.labels.main) > 1 else []
    if len(parts) < 2:
        return [line]
    return [replace(line, text=part) for part in parts]


def _entries(lines: list[Line]) -> Iterator[_Entry | Line]:
    """Yields each run of fields with its name, and each line that is passed over."""
    entry: _Entry | None = None
    gap: list[Line] = []
    for index, line in enumerate(lines):
        in_prose = [] if line.labels.opening else list(_in_prose(line))
        if not (in_prose or line.is_named or line.is_field):
            gap.append(line)
            continue
        if (
            entry
            and not (in_prose or line.is_named)
            and _goes_on(entry, gap, lines[index : index + LINES_AHEAD])
        ):
            has_room = entry.length + len(line.text) < ROOM_FOR_NOTES
            is_kept = has_room or line.labels.opening
            for each in (*gap, line):
                if is_kept and (each is line or not gap[0].after_gap):
                    entry.add(each)
                else:
                    yield each
            gap = []
            continue
        name = None if in_prose or line.is_named else _name_among(gap, line)
        if entry and not entry.main and line.is_field and not (name and is_in_capitals(name.text)):
            name = Line(entry.number, entry.name, True) if entry.name else name  # That was only description.
        yield from _closed(entry, [each for each in gap if each is not name])
        yield from in_prose
        entry, gap = None if in_prose else _opened(line, name), []
    yield from _closed(entry, gap)


def _opened(line: Line, name: Line | None) -> _Entry:
    if not line.is_named:
        entry = _Entry((name or line).number, name.text if name else "")
        entry.add(line)
        return entry
    start = line.labels.start or 0
    start -= line.text[:start].count("(") > line.text[:start].count(")") and line.text[start - 1] == "("
    before = _joined(line.text[:start]).rstrip(" :;,-")
    head, colon, rest = before.partition(": ")
    if colon and labels_of(rest).opening:  # As in `Newt: MV 6, AC 7`.
        before, start = head, len(head) + 1
    entry = _Entry(line.number, OPENING_COUNT.sub("", before) if is_name(before) else _last_words(before))
    entry.add(Line(line.number, line.text[start:].strip(), True))
    return entry


def _closed(entry: _Entry | None, gap: list[Line]) -> Iterator[_Entry | Line]:
    """Yields the entry, with any short last line that ends a field or is a note, and then the rest."""
    if entry and gap and not gap[0].after_gap and is_name(gap[0].text.rstrip(".")):
        if _has_figure(gap[0]):
            entry.add(gap.pop(0))
        elif all(line.after_gap for line in gap[1:2]) and not labels_of(gap[0].text).count:
            entry.lines[-1] += ";"
            entry.add(gap.pop(0))
    if entry:
        yield entry
    yield from gap


def _goes_on(entry: _Entry, gap: list[Line], ahead: list[Line]) -> bool:
    """Says whether the fields ahead are this entry's, and the gap only a long one's end or a header."""
    if not gap:
        return not (entry.main & ahead[0].labels.main and ahead[0].label in entry.openings)
    if len(gap) > 3 or sum(len(line.text) for line in gap) > 150:
        return False
    if len(entry.openings) < 2 and not entry.main and _name_among(gap, ahead[0]):
        return False
    is_known = False
    for line in ahead:
        if line.is_named or (not line.is_field and (line.after_gap or is_in_capitals(line.text))):
            break
        if line.is_field and (entry.main & line.labels.main or line.label in entry.openings):
            return False
        is_known = is_known or bool(line.labels.opening)
    if not entry.main:  # It may be only a description with labels in it.
        return is_known and not any(map(_is_a_heading, gap))
    return is_known and (not any(line.after_gap for line in gap) or all(is_name(line.text) for line in gap))


def _in_prose(line: Line) -> Iterator[_Entry]:
    """Yields each of the likes of `4 newts (AC 6, HD 1)`, where other words stand around it."""
    if len(line.labels.main) < 2:
        return
    text, end = _joined(line.text), 0
    for found in _BRACKETS.finditer(text):
        if len(main := labels_of(found[0][1:-1]).main) > 1 and is_stat_line(found[0]):
            before, after = text[end : found.start()].strip(" :"), text[found.end() :].strip(" .")
            is_whole = not end and is_name(before) and (not after or after[0] in ",;")
            if is_whole and len(_BEFORE_A_NAME.findall(OPENING_COUNT.sub("", before))) < 1:
                return
            if labels_of(before).main - {"class"} and not end:
                return
            yield _Entry(line.number, _last_words(before), [found[0][1:-1]], set(main))
            end = found.end()


def _name_among(gap: list[Line], first: Line) -> Line | None:
    """Gives the last of the lines that look least like a piece of a sentence."""
    lines = [*gap, first]
    names = [
        (_doubts(lines[n - 1] if n else None, line, lines[n + 1]), -n)
        for n, line in enumerate(gap)
        if is_name(line.text) and not _SECTION.fullmatch(line.text)
    ]
    if names:
        return gap[-min(names)[1]]
    return next((Line(line.number, line.header, True) for line in lines[::-1] if line.header), None)


def _doubts(before: Line | None, line: Line, after: Line) -> int:
    """Counts the signs that a short line is part of a paragraph."""
    words, is_plain = line.text.split(), not is_in_capitals(line.text)
    lead = before.text if before and not line.after_gap else "."
    is_led = lead[-1] not in ".!?)" and len(lead) > 25
    return sum(
        (
            (is_plain or is_led) and len(words) > 4,
            is_plain and is_led,
            is_led and bool(SMALL_WORD.fullmatch(lead.split()[-1])),
            line.text[0].islower() and lead != ".",
            bool(SMALL_WORD.fullmatch(words[-1])) or "\n" in line.text,
            after.text[0].islower() and not (after.is_field or after.after_gap),
        )
    )


def _is_a_heading(line: Line) -> bool:
    return is_in_capitals(line.text) and len(line.text.split()) < 5


def _joined(text: str) -> str:
    return re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", text).replace("-\n", "-").replace("\n", " ")


def _last_words(sentence: str) -> str:
    return " ".join(_BEFORE_A_NAME.split(_BEFORE_A_NAME.split(sentence)[-1])[-1].split()[-5:])


def _tidy_name(name: str) -> str:
    """A module's `3 goblins` is one entry in a bestiary."""
    name = _FIGURED_COUNT.sub("", _joined(name).strip(" :|"))
    return name[:1].upper() + name[1:]


def _has_figure(line: Line) -> bool:
    return bool(re.search(r"d\d|\d-\d|\(\d", line.text))
