"""The attacks of a one-line stat line, such as `2 claws +3 (1d4) and bite +3 (1d8) or spit +2 (1d6 acid)`."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from msgspec.structs import replace

from rules.brackets import split
from rules.errors import Refusal, quoted
from rules.games.d20.reading import figures
from rules.games.d20.reading.figures import DICE, KINDS, SIGNED
from rules.games.d20.stats import Blow, Harm
from rules.hit_points.figures import figure
from rules.hit_points.routines import MAX_ROUTINES
from rules.names import MAX_NAME_LENGTH
from rules.powers.power import Power
from rules.powers.reading import read_power, read_special

MAX_BLOWS = 20
UNNAMED = "attack"

_OR = re.compile(r"(?i),? or ")
_AND = re.compile(r"(?i)[,;] (?:and )?| and |[,;\n]")
_COMMA = re.compile(r"(?i)[,;]| \+ (?!\d|d\d)| and ")
_BLOW = re.compile(
    rf"""(?ix)(?:(?P<count>\d+)\ ?x?\ )?(?:(?P<early>{SIGNED})\ )?
    (?P<name>(?:[^\W\d][^()\[\]:]*?)??)\ ?(?:\((?P<range>[^()]*)\))??:?\ ?
    (?:(?P<bonus>{SIGNED})(?:\ to\ hit)?)?[ /:]*
    (?:\((?P<effect>(?:\(*(?:d?\d|no\ damage)).*)\)|(?P<bare>\d*d\d[^()]*?|(?<=[\d][ /])\d+))
    (?:\ ?x\ ?(?P<times>\d+))?\.?"""
)
_HARM = re.compile(rf"(?i)(?:\d+ \((.+)\)|(.+?))(?: ({KINDS}))?(?: damage| dmg)?")
_PLUS = re.compile(rf"(?i) plus |(?:(?<=[a-z]{{4}})) ?\+ ?(?=\d)| \+ (?=[\dd+]+ (?:{KINDS}))")
_DAMAGE_APART = re.compile(  # As in `sword +4 to hit, 1d8+2 damage`.
    rf"(?i)(?:(?<=[+-]\d)|(?<=[+-]\d\d))(?: to hit)?[,;] (?:(?:dmg|damage):? )?({DICE}(?: (?:{KINDS}))?)"
    r"(?: damage)?(?=$|[,;.]| or )"
)
_HAS_FIGURES = re.compile(r"\dd\d|\bd\d|[+-]\d")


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
        if len(self.choices) > MAX_ROUTINES:
            raise Refusal(f"A stat line can offer {MAX_ROUTINES} attacks, and that has {len(self.choices)}.")

    def _run(self, text: str) -> list[Blow]:
        if not (found := _BLOW.fullmatch(text)) or (not found["bonus"] and read_special(text)):
            self.left_over += [text] * (text.lower().strip(".") != "none")
            if _HAS_FIGURES.search(text) and not (read_special(text) or "spell" in text.lower()):
                self.marks.append(f"{quoted(text)} is only a note. An attack is written as axe +3 (1d8+1).")
            return []
        name, bonus = found["name"].strip()[:MAX_NAME_LENGTH] or UNNAMED, found["bonus"] or found["early"]
        if found["bonus"] and found["early"]:
            name = f"{name} {found['early']}"
        if not bonus:
            self.remarks.append(f"{name} has no bonus to hit given, so it is at +0.")
        first, *rest = (part for _, part in split(found["effect"] or found["bare"], _COMMA))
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


def is_an_attack(text: str) -> bool:
    """Says whether a clause with no label is sure to be one."""
    found = _BLOW.fullmatch(_OR.split(text)[0])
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
