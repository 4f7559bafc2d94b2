"""Creatures in plain text: a name, then a stat line on the same line or on the lines below."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from rules.errors import Refusal, quoted
from rules.files.book import has_blocks, paragraphs_of, read_book
from rules.files.labels import labels_of
from rules.files.lines import is_name
from rules.files.rows import Row, Rows
from rules.games.registry import GAMES
from rules.names import MAX_NAME_LENGTH
from rules.stat_lines import games_of, is_stat_line
from rules.text import excess, plain

MAX_LINE_LENGTH = 6000
LINES_A_CREATURE = 20
_OPENINGS = ("ac", "hd", "hp", "move")  # A name runs up to the first of these fields.

_LABELLED = re.compile(r"(?i)(name|stats|skills|load|xp)\s*:\s*(.*)")
_OWN_LAYOUT = re.compile(r"(?i)stats\s*:")
_XP_ALONE = re.compile(r"(?i)(?:xp[ =]*([0-9][0-9,]*)|([0-9][0-9,]*) ?xp)\.?")
_BULLET = re.compile(r"(?:#+|[-*•▶►]|[0-9]+[.)])\s+")
_RULED_LINE = re.compile(r"[-=_*#`\s]*")
_COUNT = r"(?:[0-9]+(?: ?x)? )?"  # A module's `3 Goblins` is one entry in a bestiary.
_NAME_AND_MARK = re.compile(rf"{_COUNT}([^:\t|;0-9]+?[0-9]*) ?(?::|\t|\|| [-–—] )\s*(.+)")
_NAME_AND_COMMA = re.compile(rf"{_COUNT}([^,;(0-9]+)(?:[,;]|(?=\())\s*(.+)")
_NUMBERED_NAME = re.compile(r"[^:;,(0-9]+ #?[0-9]+:?")
_FIGURE = re.compile(r"(?i)\b(?:[PAK]|incap) ?[+-]?[0-9]|[0-9]d[0-9]")
_NOTE = re.compile(r"[A-Z][^():]*")
_SENTENCE = re.compile(r"(?:\S+ ){7}|.* .*[.)]$")


@dataclass
class _Creature:
    line: int
    fields: dict[str, str]
    headed: bool  # Its name has a line to itself.
    stats: list[str] = field(default_factory=list)
    recognised: bool = False
    fault: str = ""

    def add(self, line: str) -> None:
        if (
            self.stats
            and self.stats[-1].endswith(")")
            and _NOTE.fullmatch(line)
            and not labels_of(plain(line)).opening
        ):
            self.stats[-1] += ";"  # Or it would be read as more of the last attack.
        self.stats.append(line)
        self.recognised = self.recognised or is_stat_line(line)

    @property
    def runs_on(self) -> bool:
        return bool(self.stats) and self.stats[-1].endswith((",", ";", " or"))


def read_text(text: str, most: int, from_books: bool) -> Rows:
    """The creatures, up to the first past `most`."""
    lines = [line.strip() for line in text.splitlines()]
    if sum(map(bool, lines)) > most * LINES_A_CREATURE:
        raise Refusal(
            f"That file has more than {most * LINES_A_CREATURE:,} lines. Split it, and import each part."
        )
    for number, line in enumerate(lines, 1):
        if line and (length := excess(line, MAX_LINE_LENGTH)):
            raise Refusal(
                f"A line can have {MAX_LINE_LENGTH:,} characters, and line {number} has {length}. "
                "Start a line for each creature."
            )
    if any(_OWN_LAYOUT.match(line) for line in lines):
        return _read_lines(lines, most, from_books=False)
    if not (blocks := [block for game in GAMES.values() for block in game.reader.blocks(lines)]):
        return _read_lines(lines, most, from_books)
    rows = [Row(f"Line {b.lines.start + 1}", {"name": b.name, "stats": b.text}) for b in blocks[: most + 1]]
    taken = {number for block in blocks for number in block.lines}
    rest = ["" if number in taken else line for number, line in enumerate(lines)]
    others = read_book(paragraphs_of(rest)[0], most)
    return Rows(rows + others.rows, others.passed_over, is_a_book=True)


def _read_lines(lines: list[str], most: int, from_books: bool) -> Rows:
    from_books = from_books and _are_all_from_books(lines)
    paragraphs, has_pages = paragraphs_of(lines) if from_books else ([], False)
    if has_pages or has_blocks(paragraphs):
        return read_book(paragraphs, most)
    listed = _read_list(["" if _RULED_LINE.fullmatch(line) else line for line in lines], most)
    return read_book(paragraphs, most) if from_books and _has_prose(listed) else listed


def _are_all_from_books(lines: list[str]) -> bool:
    others = [game.reader for game in GAMES.values() if not game.reader.main_fields]
    return not any(reader.recognises("\n".join(dict.fromkeys(lines))) for reader in others)


def _has_prose(listed: Rows) -> bool:
    """Says whether sentences have been taken for creatures' names, or for a title."""
    if any(re.search(r"[a-z]{3}\. ", title) for title in listed.passed_over):
        return True
    for row in listed.rows:
        name, stats = row.fields.get("name", ""), row.fields.get("stats", "")
        is_whole = name and is_stat_line(stats)
        if _SENTENCE.match(name) and not (is_whole and is_name(name)):
            return True
        if len(re.findall(r"(?:^| )[a-z]", name)) > 3:
            return True
        lead = plain(stats)[: labels_of(plain(stats)).start or 0]
        if len(re.findall("[a-z]{2,} ", lead)) > 5 or (name and re.search(r"[a-z] \($", lead)):
            return True
        if (not is_whole and _SENTENCE.match(stats)) or len(labels_of(plain(name)).main) > 1:
            return True
    return False


def _read_list(lines: list[str], most: int) -> Rows:
    found: list[_Creature] = []
    titles = []
    for index, line in enumerate(lines):
        if line:
            following = "".join(lines[index + 1 : index + 2])
            _take(found, index + 1, line, after_gap=not lines[index - 1], following=following)
            if len(found) == 2 and found[1].line == index + 1 and _is_title(found[0]):
                titles.append(f"the title {quoted(found.pop(0).fields['name'])}")
            if len(found) > most:
                break
    any_headed = any(creature.headed and creature.stats for creature in found)
    return Rows([_row(creature, any_headed) for creature in found], titles)


def _take(found: list[_Creature], number: int, line: str, after_gap: bool, following: str) -> None:
    """Adds the line to the newest creature, or starts another."""
    current = found[-1] if found else None
    if xp := _XP_ALONE.fullmatch(line):
        line = f"XP: {xp[1] or xp[2]}"
    if labelled := _LABELLED.fullmatch(line):
        label, value = labelled[1].lower(), labelled[2]
        if label == "name" or current is None:
            found.append(current := _Creature(number, {}, headed=True))
        if label in current.fields:
            current.fault = f"Line {number} gives its {label} again. Keep one."
        if label == "stats":
            current.add(value)
        else:
            current.fields[label] = value
        return
    if bullet := _BULLET.match(line):
        line = line[bullet.end() :]
    line = line.replace("**", "")
    if current and _belongs_to(current, line, after_gap, following):
        current.add(line)
    elif is_stat_line(line):
        name, stats = _split(_NAME_AND_MARK, line) or _split_unmarked(line) or ("", line)
        found.append(_Creature(number, {"name": name}, headed=False, stats=[stats], recognised=True))
    else:
        found.append(_Creature(number, {"name": line.removesuffix(":")}, headed=True))


def _belongs_to(current: _Creature, line: str, after_gap: bool, following: str) -> bool:
    if not is_stat_line(line):
        if after_gap:
            return current.runs_on and bool(re.search("[0-9]", line))
        if current.recognised and not current.runs_on and _is_numbered_name(line, following):
            return False
        return current.runs_on or bool(re.search("[0-9]", line)) or (current.recognised and not following)
    if _has_marked_name(line):
        return False
    if not current.recognised:
        return not (after_gap and current.stats)
    # A second weapon may have a line of its own.
    return not after_gap and (current.headed or current.runs_on) and not _figures(line)


def _has_marked_name(line: str) -> bool:
    named = _split(_NAME_AND_MARK, line)
    return named is not None and not _starts_with_figures(named[1])


def _is_numbered_name(line: str, following: str) -> bool:
    """`Guard 2` is a name, and `Morale 8` a note, by whether the next line is in need of one."""
    if not _NUMBERED_NAME.fullmatch(line) or _is_a_label(line) or not _figures(following):
        return False
    return not _has_marked_name(following) and not _split_unmarked(following)


def _split_unmarked(line: str) -> tuple[str, str] | None:
    """The name runs up to the first label, as in `Rat, Giant AC 7`, unless that takes in a class."""
    short, long = _split(_NAME_AND_COMMA, line), _split_at_a_label(line)
    if long and (long == short or _figures(long[1]) == _figures(f"{long[0]}, {long[1]}")):
        return long
    return short


def _split_at_a_label(line: str) -> tuple[str, str] | None:
    line = plain(line)
    labelled = (word.start() for word in re.finditer(r"(?<=[ ,;(])\S", line[:MAX_NAME_LENGTH]))
    start = next((at for at in labelled if labels_of(line[at:]).opening in _OPENINGS), 0)
    start -= line[start - 1] == "("
    name = re.fullmatch(rf"{_COUNT}([^;:(0-9]+?(?: [0-9]+)?)[ ,;]*", line[:start])
    return (name[1], line[start:]) if name else None


def _is_a_label(text: str) -> bool:
    words = plain(text).rstrip(" :0123456789")
    return words.lower() in ("class", "armor", "armour") or (
        " " not in words and labels_of(f"{words}: 1").opening in (*_OPENINGS, "attacks", "special", "gear")
    )


def _split(pattern: re.Pattern[str], line: str) -> tuple[str, str] | None:
    match = pattern.fullmatch(line)
    if match and is_stat_line(match[2]) and not _is_a_label(match[1]):
        return match[1], match[2]
    return None


def _figures(line: str) -> str:
    """What the line gives by itself, or nothing if it is no whole stat line."""
    with suppress(Refusal):
        for game in games_of(line):
            return game.reader.anonymous(game.reader.read(line)).line
    return ""


def _starts_with_figures(line: str) -> bool:
    return any(game.reader.starts_with_figures(line) for game in GAMES.values())


def _is_title(creature: _Creature) -> bool:
    words = " ".join([*creature.fields.values(), *creature.stats])
    has_figures = _FIGURE.search(plain(words)) or labels_of(plain(words)).main - {"class"}
    return [*creature.fields] == ["name"] and not creature.recognised and not has_figures


def _row(creature: _Creature, any_headed: bool) -> Row:
    fields = {
        key: value for key, value in (creature.fields | {"stats": "\n".join(creature.stats)}).items() if value
    }
    fault = creature.fault
    if any_headed and not creature.headed and "name" in fields and _starts_with_figures(fields["stats"]):
        fault = (
            "That could name a creature or a weapon, since other names have a line to themselves. "
            "Put a name on the line above, or take out the file's title."
        )
    return Row(f"Line {creature.line}", fields, fault)
