"""The grammar of text with no label: a class and level, attacks, traits and powers. The rest is notes."""

import re

from rules.brackets import mask, split
from rules.errors import quoted
from rules.games.classic.reading.findings import Findings
from rules.hit_points.figures import MAX_LEVEL, figure

# Races come last, so that a Dwarf Thief is a thief.
_CLASSES = {
    "fighter|fighting[- ]man|ftr|paladin|ranger": "fighter",
    "cleric|clr|druid": "cleric",
    "thief|thf|assassin": "thief",
    "wizard|wiz|magic[- ]?user|mage|m-?u|illusionist": "wizard",
    "dwarf|elf|halfling|hobbit": "fighter",
}
_INITIALS = {"f": "fighter", "t": "thief", "m": "wizard"}
CLASS = "|".join(_CLASSES)
LEVEL = r"(?:level|lvl|lv)\.?"
CLASS_LEVEL = re.compile(
    rf"(?:\b(?P<class>{CLASS})(?: ?/ ?(?:{CLASS}))*[ :,]*(?:{LEVEL}:? ?|L)?"
    rf"|(?:^|(?<=[,;/] )|(?<=/))(?P<initial>[FTM])|\b{LEVEL}:? ?|\b(?=\d+(?:st|nd|rd|th)[- ]{LEVEL}))"
    rf"(?P<level>\d+)(?:(?:st|nd|rd|th)[- ]{LEVEL})?\b(?: ?[/-] ?\d+\b)*"
    rf"(?(class)|(?: (?P<after>(?:(?:{CLASS}) )?(?:{CLASS}))\b)?)",
    re.I,
)
_CLASS_IN_BRACKETS = re.compile(rf"(?i)\(((?:{CLASS}) ?\d+(?:/(?:{CLASS}) ?\d+)*)\)")
_ANOTHERS = re.compile(r"(?i)\b(?:as|saves?|sv|spells?)\b")
_DICE = re.compile(r"(?i)(?<!\w)\d*d\d|\(\d+-\d+[,)]|\(\d+, ")
_SAVES_AS = re.compile(r"(?:^| )(?:[FCTMDEH]|MU|NM)\d*$")
_LEADING = re.compile(r"^(?:[ ,.:|/]|-(?!\d))+")
_SEMICOLON = re.compile(";")


def tidy(texts: list[str]) -> list[str]:
    """Gives each stretch between semicolons once, without the punctuation around it."""
    stretches = (part for text in texts if text for _, part in split(text, _SEMICOLON))
    trimmed = (_LEADING.sub("", part).rstrip(" ,;.:|/-") for part in stretches)
    return [part for part in dict.fromkeys(trimmed) if part]


def take_class(has_hit_dice: bool, found: Findings) -> tuple[str, int]:
    """Takes the class and level out of the loose text, or gives no class and level 0.

    Beside hit dice, `F2` and `level 3` are only what it saves as, or where it lives.
    """
    loose = found.loose = [_CLASS_IN_BRACKETS.sub(r"\1", text) for text in found.loose]
    named = [
        (index, read)
        for index, text in enumerate(loose)
        if any(char.isdigit() for char in text)
        for read in CLASS_LEVEL.finditer(mask(text))
        if not _ANOTHERS.search(text, 0, read.start())
        and (not has_hit_dice or read["class"] or read["after"])
    ]
    if not named:
        return "", 0
    index, read = named[0]
    if named[1:] or "/" in read[0] or re.search(r"\d ?- ?\d", read[0]):
        found.remarks.append(
            f"It has more than one class or level, and I took the first in {quoted(loose[index])}."
        )
        found.notes += [loose[each] for each, _ in named]
        found.loose = [text for each, text in enumerate(loose) if each not in dict(named)]
    else:
        loose[index : index + 1] = tidy([loose[index][: read.start()], loose[index][read.end() :]])
    name = _INITIALS.get((read["initial"] or "").lower()) or _class_in(read["class"] or read["after"] or "")
    return name or _class_in(" ".join(loose) * (not has_hit_dice)), figure(
        read["level"], "A level", 1, MAX_LEVEL
    )


def take_attacks(found: Findings) -> str:
    """`AC 6, HD 1, spear (1d6)` needs no label; dice among other words might be anything."""
    rolled = [text for text in found.loose if _DICE.search(text)]
    if not rolled:
        return ""
    if rolled[1:] or re.search("[,:]", re.split(r"[(\d]", rolled[0])[0]):
        found.marks.append(f"If {quoted(rolled[0])} holds an attack, put Atks before it.")
        return ""
    found.loose.remove(rolled[0])
    saves_as = _SAVES_AS.search(rolled[0])
    found.notes.append(saves_as[0] if saves_as else "")
    return _SAVES_AS.sub("", rolled[0])


def _class_in(text: str) -> str:
    return next((name for words, name in _CLASSES.items() if re.search(rf"(?i)\b(?:{words})\b", text)), "")
