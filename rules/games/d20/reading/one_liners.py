"""A stat line such as `AC 15, hp 7, Init +2, Atks scimitar +4 (1d6+2)`, or one of Shadowdark's."""

import re

from rules.brackets import mask, split
from rules.encounter.stats import without_notes
from rules.errors import Refusal, quoted
from rules.games.d20.reading import figures
from rules.games.d20.reading.attacks import Attacks, is_an_attack
from rules.games.d20.reading.figures import ABILITY, CHALLENGE, DICE, SIGNED
from rules.games.d20.stats import ANY_SAVE, SHORT, D20Stats
from rules.hit_points.figures import MAX_LEVEL, figure
from rules.hit_points.routines import name_routines
from rules.powers.power import Specials
from rules.powers.reading import read_special, read_spells, spell_out_immunities

GAP = "\0"  # Where a field has been taken out.


def _field(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?i)(?<![\w'])(?:{pattern})")


_IS = r"\.? ?[:=]? ?"
_END = r"(?= ?(?:[,;.\n\0]|$))"
_ARMOUR = r"(?:A?AC|armou?r class)"
_POINTS = r"(?:hps?|hit ?points)"
_A_SAVE = rf"(?:{ABILITY}) ?{SIGNED}"
ARMOUR_CLASS = _field(rf"{_ARMOUR}{_IS}(-?\d+)(?: asc(?:ending)?)?|(?<![^,;\n]) ?(\d+) {_ARMOUR}{_END}")
HIT_POINTS = _field(
    rf"{_POINTS}{_IS}(?:(?P<dice>{DICE})|(?P<each>\d+(?:,\d{{3}}\b)?(?:, ?\d+{_END})*)(?: \((?P<of>_+)\))?)"
    rf"|(?P<first>\d+) ?{_POINTS}{_END}"
)
INITIATIVE = _field(rf"init(?:iative)?(?: bonus)?{_IS}([+-]? ?\d+)(?: \(_{{1,2}}\))?")
ATTACKS = _field(r"(?:atks?|att|attks?|attacks?)\b[.:]?(?: |\n|(?<=:))")
_SAVES = _field(rf"(?:saves?|saving throws){_IS}(?:({_A_SAVE}(?:[,/]? ?{_A_SAVE})*)|({SIGNED}){_END})")
_ONE_SAVE = _field(rf"(?:({ABILITY}) save|(fort|ref|will)(?:itude|lex)?){_IS}({SIGNED})")
_SKILLS = _field(
    rf"skills{_IS}(?:\((_+)\)|((?:(?!(?:{ABILITY}|init)\b)[a-z][a-z ]{{2,20}} {SIGNED}(?:, |{_END}))+))"
)
_ABILITY = _field(rf"({ABILITY}){_IS}(?:({SIGNED})|(\d+)\b(?: \((_{{1,3}})\))?)")
_BY_LETTER = _field(",? ".join(rf"{letter} ([+-]?\d+)" for letter in ("S", "D", "C", "I", "W", "(?:Ch|X)")))
_LEVEL = _field(rf"(?:LV|lvl|level){_IS}(\d+)\b(?:/\d+)?")
_CHALLENGE = _field(rf"(?:CR|challenge(?: rating)?){_IS}{CHALLENGE}")
_MORALE = _field(rf"(?:ML|morale){_IS}(1[0-2]|[2-9])\b(?![%-])")
_SPELLS = _field(r"spells: ?([^;\n\0]+)")
_AFTER_ATTACKS = _field(r"(?:MV|move|speed|AL|special|gear)\b|\0|(?<=\)\.) |(?<=\))\n(?=[A-Z][a-z]+\.)")
_AFTER_THE_LEVEL = re.compile(r"(?is)\bATK\b.*?\bLV:? ?\d+(?=\.? ?\n|\.? [A-Z][a-z]+(?: [A-Z][a-z]+)?\. )")
_RUNS_ON = re.compile(r" ?[-+/] ?\d|[.d]\d| (?:or|to) \d")
_CLAUSE = re.compile(r"[,;\n\0]")
_OLDER_SAVES = {"fort": "con", "ref": "dex", "will": "wis"}


class _Line:
    """Each field that is taken leaves a gap, so that what is left at the end is notes."""

    def __init__(self, text: str) -> None:
        self.text, self.masked = text, mask(text)

    def take_all(self, pattern: re.Pattern[str]) -> list[dict[str | int, str]]:
        """Gives the groups of each match, by number and by name, with what is in brackets."""
        taken = []
        for found in pattern.finditer(self.masked):
            if _RUNS_ON.match(self.masked, found.end()):
                shown = re.split("[,;\n]", self.text[found.start() :])[0]
                raise Refusal(f"{quoted(shown)} is more than one figure. Give just one.")
            groups = (*range(pattern.groups + 1), *pattern.groupindex)
            taken.append({group: self.text[slice(*found.span(group))] for group in groups})
            # As in `AC 15 (chain mail)`, whose note makes no sense without it.
            self.blank(found, keeps_words=self.masked.startswith(" (", found.end()))
        return taken

    def take(self, pattern: re.Pattern[str]) -> dict[str | int, str] | None:
        taken = list({each[0].lower().strip(): each for each in self.take_all(pattern)}.values())
        if taken[1:]:
            first, second = (quoted(each[0].strip()) for each in taken[:2])
            raise Refusal(f"The stat line gives both {first} and {second}. Keep one, or put one after Notes:")
        return taken[0] if taken else None

    def blank(self, found: re.Match[str], keeps_words: bool = False) -> None:
        start, end = found.span()
        filler = GAP + "_" * (end - start - 1) if keeps_words else GAP * (end - start)
        self.masked = self.masked[:start] + filler + self.masked[end:]
        if keeps_words:
            self.text = self.text[: max(start - 1, 0)] + GAP * bool(start) + self.text[start:]
        else:
            self.text = self.text[:start] + filler + self.text[end:]

    def take_attacks(self) -> str:
        if not (label := ATTACKS.search(self.masked)):
            return ""
        after = _AFTER_ATTACKS.search(self.masked, label.end())
        end = after.start() if after else len(self.text)
        attacks = self.text[label.end() : end].replace(GAP, "")
        self.text = self.text[: label.start()] + GAP + self.text[end:]
        self.masked = self.masked[: label.start()] + GAP + self.masked[end:]
        return attacks.strip(" ,;.\n")


def read_one_liner(text: str) -> D20Stats:
    """Takes tidy text."""
    text, noted = without_notes(text)
    if talents := _AFTER_THE_LEVEL.search(text):  # Shadowdark's, which may speak of AC and HP.
        text, noted = text[: talents.end()], f"{text[talents.end() :].lstrip('. ')} {noted}"
    line = _Line(spell_out_immunities(_unwrapped(text), ", "))
    armour, points, initiative = map(line.take, (ARMOUR_CLASS, HIT_POINTS, INITIATIVE))
    level, rating, morale, skills, spells = map(line.take, (_LEVEL, _CHALLENGE, _MORALE, _SKILLS, _SPELLS))
    saves, modifiers = _saves(line), _modifiers(line)
    attacks, specials = Attacks(), Specials(morale=int(morale[1]) if morale else None)
    while labelled := line.take_attacks():
        attacks.read(labelled)
    loose = [clause for _, each in split(line.text, _CLAUSE) if (clause := each.strip(" .:"))]
    attacks.read(", ".join(filter(is_an_attack, loose)))
    notes = []
    for clause in (*attacks.left_over, *(clause for clause in loose if not is_an_attack(clause))):
        if special := read_special(re.sub(r"(?i)^special: ?", "", clause)):
            specials = specials.plus(special)
        else:
            notes.append(clause)
    if spells and (names := read_spells(spells[1].strip(" ,"))):
        specials = specials.with_spells(names)
    elif spells:
        notes.append(spells[0])
    each_hp = re.findall(r"\d+(?:,\d{3}\b)?", points["each"] + points["first"]) if points else []
    hit_points = [figures.hit_points(each) for each in each_hp]
    notation = (points["dice"] or points["of"]) if points else ""
    dice = figures.hit_dice(notation) if re.fullmatch(DICE, notation, re.I) else None
    notes += [f"hp: {notation}"] * bool(notation and not dice)
    prose, cut = figures.as_prose(["; ".join(notes) + "." * bool(notes and noted.strip()), noted])
    return D20Stats(
        armour_class=figures.armour_class(armour[1] or armour[2]) if armour else None,
        hp=hit_points[0] if hit_points else None,
        more_hp=tuple(hit_points[1:]),
        hit_dice=dice,
        level=figure(level[1], "A level", 0, MAX_LEVEL) if level else dice.count if dice else 1,
        initiative=figures.bonus(initiative[1]) if initiative else modifiers.get("dex", 0),
        modifiers=figures.by_ability(modifiers),
        saves=figures.by_ability(saves),
        trained=figures.skills(skills[1] or skills[2]) if skills else (),
        challenge=rating["challenge"] if rating else "",
        worth=figures.worth(rating["challenge"], rating["worth"]) if rating else 0,
        routines=name_routines(attacks.choices),
        specials=specials,
        prose=prose,
        remarks=(*dict.fromkeys(attacks.remarks), *cut),
        marks=tuple(attacks.marks[:3]),
    )


def _unwrapped(text: str) -> str:
    """Opens the brackets of `(AC 15, hp 7)`, and joins a field that was wrapped onto the next line."""
    if (whole := re.fullmatch(r"([^()]*)\((.*)\)\.?", text, re.S)) and not re.search(r"\d", whole[1]):
        text = f"{whole[1]}; {whole[2]}"
    return re.sub(r"(?<=[^\d)\s.])\n|\n(?=[+(a-z](?<!h))|(?<= \d)\n(?=[a-z])", " ", text)


def _saves(line: _Line) -> dict[str, int]:
    saves: dict[str, int] = {}
    for one in line.take_all(_ONE_SAVE):
        saves[_OLDER_SAVES.get(one[2].lower(), one[1][:3].lower())] = figures.bonus(one[3])
    for listed in line.take_all(_SAVES):
        saves |= {ANY_SAVE: figures.bonus(listed[2])} if listed[2] else figures.saves(listed[1])
    return saves


def _modifiers(line: _Line) -> dict[str, int]:
    """A figure with a sign is a modifier, and one without is a score."""
    letters = line.take(_BY_LETTER)
    modifiers = {name: figures.bonus(letters[n]) for n, name in enumerate(SHORT, 1)} if letters else {}
    for each in line.take_all(_ABILITY):
        printed = each[2] or (each[4] if re.fullmatch(r"[+-]?\d+", each[4]) else "")
        score = 10 if printed else figure(each[3], "An ability's score", 0, 99) or 10
        modifiers[each[1][:3].lower()] = figures.bonus(printed) if printed else (score - 10) // 2
    return modifiers
