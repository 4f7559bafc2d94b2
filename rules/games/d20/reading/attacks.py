"""The attacks of a one-line stat line, such as `2 claws +3 (1d4) and bite +3 (1d8) or spit +2 (1d6 acid)`."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import filterfalse

from msgspec.structs import replace

from rules.brackets import split
from rules.errors import Refusal, quoted
from rules.games.d20.reading import figures
from rules.games.d20.reading.figures import DICE, KINDS, SIGNED
from rules.games.d20.stats import Blow, Harm
from rules.hit_points.figures import figure
from rules.hit_points.routines import MAX_BLOWS, check_routines
from rules.names import MAX_NAME_LENGTH
from rules.powers.power import Power
from rules.powers.reading import read_power, read_special

UNNAMED = "attack"

_NEXT_BLOW = r"(?=[^\W\d][^()+,]{0,60}[+-]\d+ ?\()"
_OR = re.compile(rf"(?i),? or |(?<=\)) ?/ ?{_NEXT_BLOW}")
_AND = re.compile(rf"(?i)[,;] (?:and )?| and |[,;\n]|(?<=\)) {_NEXT_BLOW}")
_COMMA = re.compile(r"(?i)[,;]| \+ (?!\d|d\d)| and ")
_BLOW = re.compile(
    rf"""(?ix)(?:(?P<count>\d+)\ ?x?\ )?(?:(?P<early>{SIGNED})\ )?
    (?P<name>(?:[^\W\d][^()\[\]:]*?)??)\ ?(?:\((?P<range>[^()]*)\))??:?\ ?
    (?:(?P<bonus>{SIGNED})(?:\ to\ hit)?)?[ /:]*
    (?:\((?P<effect>(?:\(*(?:d?\d|no\ damage)).*)\)|(?P<bare>\d*d\d[^()]*?|(?<=[\d][ /])\d+))
    (?:\ ?x\ ?(?P<times>\d+))?\.?"""
)
_HARM = re.compile(rf"(?i)(?:\d+ \((.+)\)|(.+?))(?: ({KINDS}))?(?: damage| dmg)?")
_PLUS = re.compile(rf"(?i) plus |(?:(?<=[a-z]{{4}})) ?\+ ?(?=\d)| \+ (?=\d*d[\d+]+ (?:{KINDS}))")
_MORE_HARM = re.compile(rf"(?i){DICE} (?:{KINDS})(?: damage)?")
_DAMAGE_APART = re.compile(  # As in `sword +4 to hit, 1d8+2 damage`.
    rf"(?i)(?:(?<=[+-]\d)|(?<=[+-]\d\d))(?: to hit)?[,;] (?:(?:dmg|damage):? )?({DICE}(?: (?:{KINDS}))?)"
    r"(?: damage)?(?=$|[,;.]| or )"
)
_HAS_FIGURES = re.compile(r"\dd\d|\bd\d|[+-]\d")
_MEANT_AS_ONE = re.compile(r"(?i)^\d+$|\d to hit|[+-]\d.*\dd\d|\dd\d.*[ (]\+\d+\)?$")
_NO_NAME = re.compile(r"(?i)\bx ?\d|\dd\d|\d/$")  # It has taken in a figure.
_DICE_AND_WORDS = re.compile(rf"(?i){DICE} (?!{KINDS}|damage|dmg|plus)[a-z]")
# Other ways to write a blow, each with the usual way.
_SPELLINGS = [
    (re.compile(pattern, re.I), usual)
    for pattern, usual in (
        (rf"\b1?d20 ?(?={SIGNED})", ""),
        (rf"\(({SIGNED})(?: to hit)?[,;] ?(?=\d*d\d)", r"\1 ("),
        (rf"\(({SIGNED})(?: to hit)?\)(?= \(?\d*d\d)", r"\1"),
        (rf" \(?(x ?\d+)\)?((?: {SIGNED})? \([^()]*\))", r"\2 \1"),
        (r"^two (?=[a-z]+s\b)", "2 "),
        (r"^three (?=[a-z]+s\b)", "3 "),
        (rf"^(\d+ .* {SIGNED}) \((?!d\d|no damage)([a-z][a-z ]*)\)$", r"\1 (0, \2)"),  # `1 touch +3 (chill)`
    )
]


@dataclass
class Attacks:
    choices: list[list[Blow]] = field(default_factory=list)
    left_over: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    marks: list[str] = field(default_factory=list)

    def read(self, text: str) -> None:
        for _, choice in split(_DAMAGE_APART.sub(r" (\1)", text), _OR):
            blows = [blow for _, run in split(choice, _AND) for blow in self._run(run)]
            self.choices += [blows] * bool(blows)
            figure(str(len(blows)), "The blows of one turn", 0, MAX_BLOWS)
        check_routines(len(self.choices))

    def read_loose(self, clauses: Sequence[str]) -> None:
        """Reads those clauses with no label that are sure to be attacks. The others are left over."""
        sure = {clause: _is_an_attack(clause) for clause in clauses}
        self.read(", ".join(filter(sure.get, clauses)))
        for clause in filterfalse(sure.get, clauses):
            self.left_over.append(clause)
            if _MEANT_AS_ONE.search(clause) and not read_special(clause):
                self._mark(clause)

    def _mark(self, text: str) -> None:
        self.marks.append(f"{quoted(text)} is only a note. An attack is written as axe +3 (1d8+1) x2.")

    def _run(self, text: str) -> list[Blow]:
        if not (found := _blow_in(text)) or (not found["bonus"] and read_special(text)):
            self.left_over += [text] * (text.lower().strip(".") != "none")
            if _HAS_FIGURES.search(text) and not (read_special(text) or "spell" in text.lower()):
                self._mark(text)
            return []
        name, bonus = found["name"].strip()[:MAX_NAME_LENGTH] or UNNAMED, found["bonus"] or found["early"]
        if found["bonus"] and found["early"]:
            name = f"{name} {found['early']}"
        if not bonus:
            self.remarks.append(f"{name} has no bonus to hit given, so it is at +0.")
        first, *rest = (part for _, part in split(found["effect"] or found["bare"], _COMMA))
        while rest and _MORE_HARM.fullmatch(rest[0]):
            first += f" plus {rest.pop(0)}"
        riders = {part: _rider(part) for part in rest}
        if said := [*filter(None, [found["range"]]), *(part for part in rest if not riders[part])]:
            self.left_over.append(f"{name}: {', '.join(said)}")
        damage = () if first.lower() in ("0", "no damage") else tuple(map(_harm, _PLUS.split(first)))
        if damage[1:]:
            figures.damage(
                "+".join([*(each.dice for each in damage), "1d1"])
            )  # The limits hold for all of it.
        blow = Blow(name, figures.bonus(bonus or "0"), damage, tuple(filter(None, riders.values())))
        return [blow] * figure(found["count"] or found["times"] or "1", "The blows of one turn", 1, MAX_BLOWS)


def _blow_in(text: str) -> re.Match[str] | None:
    """Gives the parts of one blow, unless a figure among them would be lost or mistaken."""
    for pattern, usual in _SPELLINGS:
        text = pattern.sub(usual, text)
    if not (found := _BLOW.fullmatch(text)) or _NO_NAME.search(found["name"]):
        return None
    is_counted_twice = found["times"] and found["count"] not in (None, "1", found["times"])
    return None if is_counted_twice or (not found["bonus"] and _DICE_AND_WORDS.match(text)) else found


def _is_an_attack(text: str) -> bool:
    found = _blow_in(_OR.split(text)[0])
    return bool(found and found["bonus"])


def _harm(text: str) -> Harm:
    if not (found := _HARM.fullmatch(text.strip())):
        raise Refusal("Some damage has no dice. Write it like 1d8+3 plus 2d6 fire.")
    return Harm(figures.damage(found[1] or found[2]), (found[3] or "").lower())


def _rider(text: str) -> Power | None:
    """Only a condition with a DC is rolled for. Any other is the GM's to rule on."""
    with suppress(Refusal):
        power = read_power("", text)
        plain = Power(save=power.save, save_target=power.save_target, condition=power.condition)
        if power.condition and power.save_target is not None and replace(power, lasts="") == plain:
            return power
    return None
