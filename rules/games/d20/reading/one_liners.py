"""A stat line such as `AC 15, hp 7, Init +2, Atks scimitar +4 (1d6+2)`, or one of Shadowdark's."""

import re

from rules.brackets import mask, split
from rules.encounter.stats import without_notes
from rules.errors import Refusal, quoted
from rules.games.d20.reading import figures
from rules.games.d20.reading.attacks import Attacks
from rules.games.d20.reading.figures import ABILITY, CHALLENGE, DICE, SIGNED
from rules.games.d20.stats import ANY_SAVE, SHORT, D20Stats
from rules.hit_points.figures import MAX_LEVEL, figure
from rules.hit_points.routines import name_routines
from rules.powers.power import Specials
from rules.powers.reading import read_special, read_spells, spell_out_immunities

HIGHEST_USUAL_MODIFIER = 5
GAP = "\0"  # Where a field has been taken out.


def _field(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?i)(?<![\w'])(?:{pattern})")


_IS = r"\.? ?[:=]? ?"
_END = r"(?= ?(?:[,;.\n\0]|$))"
_ARMOUR = r"(?:A?AC|armou?r class)"
_POINTS = r"(?:hps?|hit ?points)"
_NO_DC = r"(?! (?:or|for|half|save)\b)"
_A_SAVE = rf"(?:{ABILITY}) ?{SIGNED}"
ARMOUR_CLASS = _field(rf"{_ARMOUR}{_IS}(-?\d+)(?: asc(?:ending)?)?|(?<![^,;\n]) ?(\d+) {_ARMOUR}{_END}")
HIT_POINTS = _field(
    rf"{_POINTS}{_IS}(?:(?P<dice>{DICE})|(?P<each>\d+(?:,\d{{3}}\b)?(?:, ?\d+{_END})*)(?: \((?P<of>_+)\))?)"
    rf"|(?P<first>\d+) ?{_POINTS}{_END}"
)
INITIATIVE = _field(rf"init(?:iative)?(?: bonus)?{_IS}(?:1?d20 ?(?=[+-]))?([+-]? ?\d+)(?: \(_{{1,2}}\))?")
ATTACKS = _field(r"(?:atks?|att|attks?|attacks?)\b[.:]?(?: |\n|(?<=:))")
_SAVES = _field(rf"(?:saves?|saving throws){_IS}(?:({_A_SAVE}(?:[,/]? ?{_A_SAVE})*)|({SIGNED}){_END})")
_ONE_SAVE = _field(rf"(?:({ABILITY}) save|(fort|ref|will)(?:itude|lex)?){_IS}({SIGNED})")
_SKILLS = _field(
    rf"skills{_IS}(?:\((_+)\)|((?:(?!(?:{ABILITY}|init)\b)[a-z][a-z ]{{2,20}} {SIGNED}(?:, |{_END}))+))"
)
_ABILITY = _field(rf"({ABILITY}){_IS}(?:({SIGNED})|(\d+)\b{_NO_DC}(?: \((_{{1,3}})\))?)")
_BY_LETTER = _field(
    r",?\s".join(rf"{letter}:?\s?([+-]?\d+)" for letter in ("S", "D", "Co?", "I", "W", "(?:Ch?|Cha|X)"))
)
_LEVEL = _field(rf"(?:LV|lvl|level){_IS}(\d+)\b(?:/\d+)?")
_CHALLENGE = _field(rf"(?:CR|challenge(?: rating)?){_IS}{CHALLENGE}")
_MORALE = _field(rf"(?:ML|morale){_IS}(1[0-2]|[2-9])\b(?![%-])")
_SPELLS = _field(r"spells: ?([^;\n\0]+)")
_AFTER_ATTACKS = _field(r"(?:MV|move|speed|AL|special|gear)\b|\0|(?<=\)\.) |(?<=\))\n(?=[A-Z][a-z]+\.)")
_UP_TO_THE_TALENTS = re.compile(
    r"(?is)(?>.*?\bAC\b)(?>.*?\bHP\b)(?>.*?\bATK\b)(?>.*?\bLV:?\s?\d+)(?:,\sAL\s[LNC]\b)?"
    r"(?=\.?\n|\.? [a-z][a-z' -]{1,40}(?:\([^()]{1,40}\))?[.:] (?![+-]?\d+(?:,|$)))"
)
_FIGURE_FIRST = rf"([+-]?\d{{1,4}}) ?({_ARMOUR}|{_POINTS}|init(?:iative)?|{ABILITY})\b ?"
_FIGURES_FIRST = re.compile(rf"(?i)(?:(?<![^;\n])|(?<=[,;] ))(?:{_FIGURE_FIRST})+{_END}")
_BY_REACH = _field(r"(?:melee|ranged)(?: weapon| spell)?(?: attacks?)?: ?")
_WRAPPED = re.compile(
    r"(?<=[^\d)\s.])\n|\n(?=[+(a-z](?<!h))|(?<= \d)\n(?=[a-z])|(?:(?<=ATK \d)|(?<= or \d)|(?<=and \d))\n"
)
_RUNS_ON = re.compile(r" ?[-+/] ?\d|[.d]\d| (?:or|to|\d+) \d")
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
            raise _given_twice(taken[0][0], taken[1][0])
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


def _given_twice(first: str, second: str) -> Refusal:
    both = f"{quoted(first.strip())} and {quoted(second.strip())}"
    return Refusal(f"The stat line gives both {both}. Keep one, or put one after Notes:")


def figures_and_notes(text: str) -> tuple[str, str]:
    """Parts tidy text. Shadowdark's talents are notes that have no label."""
    text, noted = without_notes(text)
    if found := _UP_TO_THE_TALENTS.match(text):
        return found[0], f"{text[found.end() :].lstrip('. ')} {noted}"
    return text, noted


def read_one_liner(text: str) -> D20Stats:
    """Takes tidy text."""
    text, noted = figures_and_notes(text)
    line = _Line(spell_out_immunities(_with_labels_first(_unwrapped(text)), ", "))
    armour, points, initiative = map(line.take, (ARMOUR_CLASS, HIT_POINTS, INITIATIVE))
    level, rating, morale, skills, spells = map(line.take, (_LEVEL, _CHALLENGE, _MORALE, _SKILLS, _SPELLS))
    saves, (modifiers, as_scores) = _saves(line), _modifiers(line)
    attacks, specials = Attacks(), Specials(morale=int(morale[1]) if morale else None)
    while labelled := line.take_attacks():
        attacks.read(labelled)
    attacks.read_loose([clause for _, each in split(line.text, _CLAUSE) if (clause := each.strip(" .:"))])
    notes = []
    for clause in attacks.left_over:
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
        remarks=(*dict.fromkeys(attacks.remarks), *as_scores, *cut),
        marks=tuple(attacks.marks[: figures.MAX_MARKS]),
    )


def _unwrapped(text: str) -> str:
    """Opens the brackets of `(AC 15, hp 7)`, and joins a field that was wrapped onto the next line."""
    if (whole := re.fullmatch(r"([^()]*)\((.*)\)\.?", text, re.S)) and not re.search(r"\d", whole[1]):
        text = f"{whole[1]}; {whole[2]}"
    return _WRAPPED.sub(" ", text)


def _with_labels_first(text: str) -> str:
    """Turns round the likes of `18 AC 44 HP`, and labels `Melee:` and `Ranged:` as attacks."""
    turned = _FIGURES_FIRST.sub(lambda run: re.sub(_FIGURE_FIRST, r"\2 \1; ", run[0], flags=re.I), text)
    return _BY_REACH.sub(f"{GAP}Atks ", turned)


def _saves(line: _Line) -> dict[str, int]:
    saves: dict[str, int] = {}
    for one in line.take_all(_ONE_SAVE):
        saves[_OLDER_SAVES.get(one[2].lower(), one[1][:3].lower())] = figures.bonus(one[3])
    for listed in line.take_all(_SAVES):
        saves |= {ANY_SAVE: figures.bonus(listed[2])} if listed[2] else figures.saves(listed[1])
    return saves


def _modifiers(line: _Line) -> tuple[dict[str, int], list[str]]:
    """Gives them, and a remark if the scores look like modifiers that have lost their signs."""
    letters = line.take(_BY_LETTER)
    modifiers = {name: figures.bonus(letters[n]) for n, name in enumerate(SHORT, 1)} if letters else {}
    scores = []
    for each in line.take_all(_ABILITY):
        printed = each[2] or (each[4] if re.fullmatch(r"[+-]?\d+", each[4]) else "")
        name, value = each[1][:3].lower(), figures.modifier(each[3], printed)
        if modifiers.setdefault(name, value) != value:
            raise _given_twice(f"{name.title()} {modifiers[name]:+}", each[0])
        scores += [] if printed else [int(each[3])]
    remark = "An ability with no sign is a score, so 2 gives -4. Write a modifier as Dex +2."
    return modifiers, [remark] * (0 < max(scores, default=0) <= HIGHEST_USUAL_MODIFIER)
