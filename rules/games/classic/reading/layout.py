"""The first stage of reading: text, however it is laid out, into labelled fields."""

import re
import tomllib
from collections.abc import Iterator
from functools import lru_cache
from importlib.resources import files

from msgspec import Struct, convert

from rules.brackets import groups, mask
from rules.powers.reading import spell_out_immunities
from rules.text import cells_as_labels, plain_lines

LOOSE = ""  # The field of text that has no label.
PROSE = ("note", "special", "gear", "spells")  # Their text is words, which may mention other fields.


class Field(Struct, frozen=True):
    name: str
    label: str  # As it was printed, with what parts it from the text.
    text: str


class _Label(Struct, frozen=True, forbid_unknown_fields=True):
    field: str
    labels: list[str]
    opens: str = ""
    skips: str = ""
    ends: str = ""
    colon: bool = False
    clause: bool = False
    counted: bool = False

    @property
    def pattern(self) -> str:
        spelt = "|".join(
            re.escape(label).replace(r"\ ", r"\s") for label in sorted(self.labels, key=len)[::-1]
        )
        start = _CLAUSE * self.clause + r"(?:(?:\d+|an?) )?" * self.counted
        label = rf"(?:{spelt})(?![^\W\d])\.?"
        usual = rf"{start}{label}(?> ?[:=]\s?| |\n)?(?={self.opens})"
        return rf"{label} ?[:=]\s?|(?<![^\n]){label}\s|{usual}" if self.colon else usual


_CLAUSE = r"(?:(?<![^,;|\n])|(?<=[,;.:|\d)\]'\"] ))"
_TABLE = tomllib.loads((files(__package__) / "labels.toml").read_text("utf-8"))
_LABELS = [*convert(_TABLE["label"], list[_Label]), _Label("note", [])]
_UNKNOWN_LABEL = r"(?<=\n)[a-z%#][\w %./'-]{0,30}:\s?"
_FIRST_WORDS = {re.findall("#|[a-z]+", label.lower())[0] for row in _LABELS for label in row.labels}
# The group that matches gives the row.
_ANY_LABEL = re.compile(
    "|".join(f"(?:{pattern})()" for pattern in (*(row.pattern for row in _LABELS[:-1]), _UNKNOWN_LABEL)), re.I
)
(_ARMOUR_CLASS,) = (
    re.compile(rf"(?<![\w#'])(?:{row.pattern})", re.I) for row in _LABELS if row.field == "ac"
)
_WORD = re.compile(r"(?<![\w#'])(?:([a-z]+|#)|\d+(?= [a-z]))|(?<=\n)%", re.I)
_IN_A_LIST = (" or ", " + ", " and ", " plus ")
_IN_NAMES = re.compile(r"(?i)cure|healing|potion")  # As in `Spells: Cure Light Wounds`.
_MID_WORD = re.compile(r"(?<=[a-z])-\n(?=[a-z])|(?<=[\d/-])\n(?=/)|(?<=[/\d][/-])\n")
_MARKUP = re.compile(r"(?m)\*+|__|^\|? ?:?-{3}[-:| ]*$|^\| ?| ?\|$|^> ?|^[-•] (?=\D)")
# `9 hp`, `2 HD`, `2 attacks` and `+2 to saves`, as clauses of their own.
_FIGURE_FIRST = re.compile(
    r"(?i)(?:(?<![^,;|\n])|(?<=[,;.|] )|(?<=\) ))(\+?-?\d[\d/+d-]{0,8}(?:,\d{3})?) ?(?:(?:to|on) )?(?:all )?"
    r"(HD|hit dic?e|hps?|hit ?points?|attacks?|atks?|saves?)(?: each|( (?:vs?\.?|against) [^,;.\n]{1,40}))?"
    r"(?= ?(?:[,;.|\n]|$))"
)


@lru_cache(maxsize=16)  # The same text is asked about, and then read.
def fields_of(text: str) -> tuple[Field, ...]:
    """Gives every part of the text, in order."""
    line = spell_out_immunities(_unwrapped(tidy(text)), ", ")
    line = _outside_brackets(_FIGURE_FIRST, r"\2 \1\3", line)
    masked, fields = mask(line), []
    row, label, start, in_block = _Label(LOOSE, []), "", 0, False
    for found in (*_labels_in(masked), None):
        end = found.start() if found else len(line)
        stops = (
            [masked.find(mark, start, end) for mark in f";{row.ends}"] if row.field and not in_block else []
        )
        middle = min((stop for stop in stops if stop >= 0), default=end)
        fields += [
            Field(row.field, label, _one_line(line[start:middle])),
            Field(LOOSE, "", _one_line(line[middle:end])),
        ]
        if found:
            row, label, start = (
                _row_of(found),
                line[found.start() : found.end()].replace("\n", " "),
                found.end(),
            )
            in_block = row.field in PROSE and _opens_a_line(found) and "\n" in line
    return tuple(field for field in fields if field.name or field.text)


@lru_cache(maxsize=16)
def tidy(text: str) -> str:
    """Takes out Markdown, and the symbols that PDFs and phones put in."""
    lines = plain_lines(text.replace("½", " 1/2")).replace("\u2044", "/").replace("×", "x")
    return plain_lines(cells_as_labels(_MARKUP.sub("", lines)))


def armour_class_in(text: str) -> str | None:
    """Gives the text from the first armour class on, whatever its brackets."""
    line = tidy(text)
    return next((line[found.end() :][:20] for found in _ARMOUR_CLASS.finditer(line)), None)


def labels_in(line: str) -> Iterator[tuple[int, str]]:
    """Yields the place and the field of each label in a tidy line, whatever its brackets."""
    return ((found.start(), _row_of(found).field) for found in _labels_in(line))


def _labels_in(masked: str) -> Iterator[re.Match[str]]:
    seen: set[str] = set()
    field, in_block, is_list, free_from = LOOSE, False, False, 0
    for word in _WORD.finditer(masked):
        at = word.start()
        may_be_one = not word[1] or word[1].lower() in _FIRST_WORDS or word[1] in ("a", "an")
        if at < free_from or not (may_be_one or masked[at - 1] == "\n"):
            continue
        if not (found := _ANY_LABEL.match(masked, at)):
            continue
        row, is_plain = _row_of(found), ":" in found[0] or _opens_a_line(found)
        if field == row.field == "attacks" and ":" not in found[0] and row.clause:  # It names a blow.
            continue
        if field in ("attacks", "damage") and not is_plain and masked.endswith(_IN_A_LIST, 0, at):
            continue  # As in `bite or special`.
        if field in PROSE and not is_plain and (in_block or row.field in seen - {*PROSE, "ability", "saves"}):
            continue
        if field in ("spells", "gear") and not is_plain and is_list and _IN_NAMES.search(found[0]):
            continue
        is_list = ":" in found[0]
        yield found
        field, in_block = row.field, _opens_a_line(found) and "\n" in masked
        seen.add(field)
        skipped = row.skips and re.compile(row.skips, re.I).match(masked, found.end())
        # The first word after Atks or Dmg is theirs, so that `Dmg d8` is no Dexterity.
        free_from = (skipped or found).end() + (field in ("attacks", "damage"))


def _row_of(found: re.Match[str]) -> _Label:
    return _LABELS[(found.lastindex or 1) - 1]


def _opens_a_line(found: re.Match[str]) -> bool:
    return not found.start() or found.string[found.start() - 1] == "\n"


def _unwrapped(line: str) -> str:
    """Opens the brackets of `4 orcs (AC 6, HD 1)`."""
    if _ARMOUR_CLASS.search(mask(line)):
        return line
    for start, end in groups(line):
        if _ARMOUR_CLASS.search(inside := line[start + 1 : end - 1]):
            return f"{line[:start]}; {inside}; {line[end:]}"
    return line


def _outside_brackets(pattern: re.Pattern[str], replacement: str, line: str) -> str:
    for found in [*pattern.finditer(mask(line))][::-1]:
        line = line[: found.start()] + found.expand(replacement) + line[found.end() :]
    return line


def _one_line(text: str) -> str:
    return " ".join((_MID_WORD.sub("", text) if "\n" in text[:-1] else text).split())
