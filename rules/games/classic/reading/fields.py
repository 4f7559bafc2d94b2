"""The second stage of reading: a small grammar for each field that holds a figure.

Each takes its figure from the start of the field's text. What follows it is left loose.
"""

import re
from contextlib import suppress

from rules.errors import Refusal, quoted
from rules.games.classic.hit_dice import read_hit_dice
from rules.games.classic.reading.findings import Findings
from rules.games.classic.reading.layout import Field
from rules.games.classic.stats import SAVES, TARGET
from rules.hit_points.figures import MAX_BONUS, MAX_HIT_POINTS, SimpleDice, figure, read_throw
from rules.powers.power import Trait
from rules.skills import ABILITIES

BEST_ARMOUR_CLASS = -30
WORST_ARMOUR_CLASS = 11  # No armour, and the worst Dexterity.


def _grammar(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.I | re.X)


_CHOICE = r"(?P<choice>(?:\ ?/\ ?|,?\ or\ |\ to\ )-?\d[\d+]*(?:\ ?\[[\d+]+\])?)*"
_HP = r"(?:hps?|hit\ ?points?)\b"
_ARMOUR_CLASS = _grammar(
    rf"""(?P<first>[+-]?\ ?\d+)? (?:\ ?\[\ ?(?P<second>\d+)\ ?\])? {_CHOICE}
    (?:\ \(?asc(?:ending)?\b\)?)? (?P<descends>\ \(?desc(?:ending)?\b\)?)? (?:\ \((?P<needs>[ms])\))?"""
)
_HIT_DICE = _grammar(
    rf"""(?P<dice>(?:\d\ )?\d+\ ?/\ ?\d+ | \d*d\d+(?:\ ?[+-]\ ?\d+)? | \d+(?:\ ?[+-]\ ?\d+(?![\dd]|-\d))?)
    (?P<in_points>\ ?{_HP})? {_CHOICE}
    (?:\ ?\((?:{_HP}\ ?(?P<hp>\d[\d,\ ]*)|(?P<hp_first>\d[\d,\ ]*?)\ ?{_HP})(?:\ each)?\))?
    (?:\ ?\((?P<bonus>\+\d+)\))?"""
)
_HIT_POINTS = _grammar(
    r"""(?P<list>-?\d+(?:,\d{3}\b)? (?:(?:,\ ?|,?\ and\ )\d+(?=\ ?[,;.]|\ and\ \d|\ each|$))*) (?:\ each\b)?
    (?:\ \((?P<dice>\d+d\d+(?:\ ?[+-]\ ?\d+)?)\))?"""
)
_MODE = r"(?:fly(?:ing)?|swim(?:ming)?|burrow(?:ing)?|climb(?:ing)?|fl|sw|br|unarmou?red|web|human\ form)\b"
_PACE = r"""\d+(?:''|['"]|\ ?(?:ft\b\.?|feet\b))?(?![\dd])"""
_SPEED = rf"""(?:{_MODE}\ )? (?:{_PACE}|(?:double\ )?near\b|close\b|(?=\())
    (?:\ ?\((?:{_MODE}\ ?)?(?:{_PACE})?(?:\ {_MODE})?\))? (?:\ {_MODE}(?!\ \d))?"""
_MOVE = _grammar(rf"{_SPEED} (?:(?:\ ?/+\ ?(?=\w)|,?\ (?={_MODE}\ \d)) {_SPEED})*")
_SIGNED = _grammar(r"(?P<figure>[+-]?\ ?\d+)(?:\ ?\[[+-]\d+\])?")
_MORALE = _grammar(r"(?P<figure>1[0-2]|[2-9])(?![\d%]|-\d)")
_APPEARING = _grammar(
    r"(?:(?:wild|lair)\ |0\ \((?=\d))?(?P<dice>\d*d\d+(?:\ ?[+-]\ ?\d+)?|\d+-\d+|[1-9]\d*)"
    r"(?P<times>\ ?x\ ?\d{1,3})?\)?"
)
_ABILITY = _grammar(r"(?P<score>\d+)(?:(?<=18)\ ?(?:/\ ?\d{2,3}\b%?|\(\d\d\)))?")
_SAVE_KIND = r"(?:spells?|magic|(?:dragon\ )?breath|stone|petrification|wands?|death(?:\ ray)?|poisons?)\b"
_SAVES = _grammar(
    rf"""(?P<bonus>[+-]\ ?\d+)(?!\d)
    (?:\ (?:vs?\.?|versus|against)
    \ (?P<kinds>{_SAVE_KIND}(?:(?:\ ?[/&]\ ?|\ and\ |\ or\ |,\ ?){_SAVE_KIND})*))?+
    (?!\ ?\(|\ (?:vs?|versus|against|if|when|while|with|in|for|from|only|on)\b)"""
)
_RUNS_ON = re.compile(r"(?i)(?: ?[-+/] ?|[.d]| or | to )\d|-[a-z]{3}\b")
_SAVE_WORDS = {"magic": ("spells", "wands"), "spell": ("spells",), "wand": ("wands",), "petrif": ("stone",)}
_ABILITY_BY_LETTER = dict(zip("siwdcx", ABILITIES, strict=True))
_NEEDS = {"m": Trait("hit only by magic"), "s": Trait("hit only by silver")}


def armour_class(field: Field, all_ascend: bool, found: Findings) -> int:
    read = _take(_ARMOUR_CLASS, field, found)
    if not (read["first"] or read["second"]):
        raise Refusal(f"I could not read {quoted(field.text)} as an armour class.")
    if read["needs"]:
        found.specials = found.specials.plus(_NEEDS[read["needs"].lower()])
    printed = int((read["first"] or read["second"]).replace(" ", ""))
    if read["first"] and read["second"]:
        if printed + int(read["second"]) not in (19, 20, 21):
            raise Refusal(f"The two figures of {quoted(f'AC {read[0]}')} disagree. Keep the descending one.")
    elif says_it_ascends(field) or (not read["descends"] and (all_ascend or printed > WORST_ARMOUR_CLASS)):
        printed = figure(str(printed), "An ascending armour class", 0, TARGET - BEST_ARMOUR_CLASS)
        found.remarks.append(f"AC {printed} is ascending, and became {TARGET - printed}.")
        return TARGET - printed
    return figure(str(printed), "A descending armour class", BEST_ARMOUR_CLASS, TARGET)


def says_it_ascends(field: Field) -> bool:
    return bool(re.search(r"(?i)^aac|\basc(?:ending)?\b|^\D*\[", field.label + field.text[:20]))


def hit_dice(field: Field, found: Findings) -> tuple[SimpleDice, list[int], int | None]:
    """Also gives any hit points and attack bonus that are in brackets after them."""
    read = _take(_HIT_DICE, field, found)
    dice = read["dice"].replace(" ", "", 0 if re.match(r"\d \d", read["dice"]) else -1)
    span = re.fullmatch(r"(\d+)-(\d+)", dice)
    if span and int(span[2]) > int(span[1]) and not read["in_points"]:
        found.remarks.append(f"HD {dice} is a choice, and I took {span[1]}.")
        dice = span[1]
    throw = read_hit_dice(dice + "hp" * bool(read["in_points"]))
    if read["in_points"] and throw.bonus > 8:
        found.remarks.append("It gives hit points in place of hit dice, so it attacks and saves as HD 1.")
    bonus = figure(read["bonus"], "An attack bonus", 0, MAX_BONUS) if read["bonus"] else None
    return throw, _hit_points(read["hp"] or read["hp_first"] or ""), bonus


def hit_points(field: Field, found: Findings) -> tuple[list[int], SimpleDice | None]:
    """Gives one figure, or one for each copy, and any dice in brackets after it."""
    read = _take(_HIT_POINTS, field, found)
    return _hit_points(read["list"]), read_hit_dice(read["dice"]) if read["dice"] else None


def move(field: Field, found: Findings) -> str:
    read = _MOVE.match(field.text)
    found.loose.append(field.text[read.end() :] if read and read[0] else field.label + field.text)
    return read[0].strip() if read else ""


def attack_bonus(field: Field, found: Findings) -> int:
    """Under Target 20, a THAC0 of 17 is +3."""
    printed = int(_take(_SIGNED, field, found)["figure"].replace(" ", ""))
    bonus = TARGET - printed if field.name == "thac0" else printed
    return figure(str(bonus), "An attack bonus", -MAX_BONUS, MAX_BONUS)


def morale(field: Field, found: Findings) -> int | None:
    """Only a figure for 2d6 is taken. Where the book says more, all of it is also a note."""
    read = _MORALE.match(field.text)
    _leave_the_rest(read, field, found)
    return int(read["figure"]) if read else None


def appearing(field: Field, found: Findings) -> str:
    read, dice = _APPEARING.match(field.text), ""
    with suppress(Refusal):
        dice = f"{read_throw(read['dice'])}{read['times'] or ''}".replace(" ", "") if read else ""
    _leave_the_rest(read if dice else None, field, found)
    return dice


def ability(field: Field, found: Findings) -> tuple[str, int]:
    label = field.label.lower()
    name = "charisma" if label.startswith("ch") else _ABILITY_BY_LETTER[label[0]]
    return name, figure(_take(_ABILITY, field, found)["score"], name.title(), 1, 25)


def saves(field: Field, found: Findings) -> list[tuple[str, int]]:
    """Gives each kind of save with its bonus. A bonus that has a condition stays a note."""
    if not (read := _SAVES.match(field.text)):
        found.loose.append(field.label + field.text)
        return []
    found.loose.append(field.text[read.end() :])
    return saves_against(read["kinds"] or "", read["bonus"])


def saves_against(kinds: str, bonus: str) -> list[tuple[str, int]]:
    meant = [kind for word, them in _SAVE_WORDS.items() if word in kinds.lower() for kind in them]
    named = [kind for kind in SAVES if kind in kinds.lower() or kind in meant] or [""]
    return [(kind, figure(bonus, "A bonus to saves", -MAX_BONUS, MAX_BONUS)) for kind in named]


def _take(grammar: re.Pattern[str], field: Field, found: Findings) -> re.Match[str]:
    read = grammar.match(field.text)
    if not read or _RUNS_ON.match(field.text, read.end()):
        shown = field.label + re.split("[,;]", field.text)[0]
        raise Refusal(f"{quoted(shown)} is more than one figure. Give just one.")
    if read.groupdict().get("choice"):
        found.remarks.append(f"{quoted(field.label + read[0])} is a choice, and I took the first.")
    rest = field.text[read.end() :]
    found.loose.append(
        field.label + field.text if re.match(r" ?\(.*\)$", rest) and "d" not in rest[:5] else rest
    )
    return read


def _leave_the_rest(read: re.Match[str] | None, field: Field, found: Findings) -> None:
    """What qualifies the figure is a note, under its label. After a comma, anything may follow."""
    rest = field.text[read.end() :] if read else field.text
    if read and not re.match(r"(?i) ?\(| (?:on|or|to|if)\b|,? ?(?:wild|lair)\b", rest):
        found.loose.append(rest)
    else:
        found.notes.append(field.label + field.text)


def _hit_points(text: str) -> list[int]:
    return [figure(each, "Hit points", 0, MAX_HIT_POINTS) for each in re.findall(r"-?\d+(?:,\d{3}\b)?", text)]
