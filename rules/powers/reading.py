"""Reads powers, traits, potions and lists of spells."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from rules.brackets import split
from rules.errors import Refusal, quoted
from rules.powers.conditions import CONDITIONS, DEAD, DRAINED, KINDS_OF_HARM, POISONED, condition_named
from rules.powers.power import POTION, Potions, Power, Trait
from rules.skills import ABILITIES
from rules.text import plain

MAX_SPELLS = 60
EXAMPLE = "3d6, fire, several, save for half"

_IMMUNITIES = "|".join([*KINDS_OF_HARM, *filter(None, (each.immunity for each in CONDITIONS.values()))])
# Each trait's spellings. The group, if one matches, is its detail.
_TRAITS = {
    "undead": r"undead",
    "regenerate": r"regenerat(?:es?|ion) \(?([0-9]{1,2})\)?(?: ?(?:hp|hit points?))?"
    r"(?: ?(?:/|per |a )(?:round|rd))?",
    "hit only by magic": r"(?:hit only|only hit) by magic(?:al)?(?: weapons?)?|magic to hit(?: \([0-9]\))?"
    r"|(?:\+[0-9](?: or better)?|magic(?:al)?) weapons?(?: needed| required)? to hit",
    "hit only by silver": r"(?:hit only|only hit) by silver(?: or magic)?(?: weapons?)?|silver to hit",
    "immune to": rf"immune to ({_IMMUNITIES})|({_IMMUNITIES}) immunity",
}
_DICE = r"(?:[1-9][0-9]?)?d(?!66)(?:100|[1-9][0-9]|[2-9])(?:[+-][0-9]{1,3})?"
_AMOUNT = rf"(?:{_DICE}|[1-9][0-9]{{0,2}})"
_TIME = rf"(?:{_AMOUNT}|an?|one) (?:round|turn|hour|day)s?"
_SIGNED = r"([+-][1-9][0-9]?)"
_PER = r"(?: ?(?:per |a |/|every )(?:([1-9]) )?(level)s?)"
_IN_BOOKS = [condition for condition in CONDITIONS.values() if condition.in_books]
_SAVE = (
    r"(?P<saves>save(?: (?:vs\.? |against )?(?P<kind>spells|breath|stone|wands|death|poison"
    r"|str|dex|con|int|wis|cha))?"
    r"(?: (?:at )?(?P<bonus>[+-][0-9]{1,2})| (?P<target>[0-9]{1,2}))?)"
)
_NOT_THE_USUAL = r"(?<!no )(?<!non-)(?<!not )(?<!lethal )(?<!mild )(?<!weak )(?<! to )(?<!from )"
_EFFECT = re.compile(
    rf"(?:{_SAVE} or (?:be )?)?{_NOT_THE_USUAL}"
    rf"\b(?:{'|'.join(f'(?P<{each.name}>{each.in_books})' for each in _IN_BOOKS)})\b"
    r"(?: ?\(?(?:save (?:at )?)?(?P<at>(?(drained)(?!)|[+-]?)[0-9])(?![0-9d])"
    r"(?: (?:to )?save)?(?:\)|(?= ?[,;+]|$)))?"
    r"(?(drained)(?: ?\(?(?P<levels>[0-9])(?: levels?)?(?:/\w+)?\)?)?)"
    rf"(?: (?:for )?(?P<lasts>{_TIME})\b)?",
    re.I,
)
_HALF_OR_NONE = re.compile(rf"{_SAVE} (?:for (?P<half>half)(?: damage)?|negates|for none)", re.I)
_NAMED = re.compile(r"([^\W\d][^(),;:]{0,39}?) ?\((.*)\)")
_WORDS = r"[^\W\d]+(?:[ '-][^\W\d]+){0,5}?"
_SPELL = re.compile(rf"(?!see |none|as |by )({_WORDS})(?: \(?[x×] ?([1-9][0-9]?)\)?)?", re.I)
_POTIONS = re.compile(
    rf"(?:([1-9]) |an? )?(?:potions?(?: of|:) ({_WORDS})|(healing) potions?)"
    r"(?: \(?(?:[x×] ?([1-9][0-9]?)|([1-9]) doses?)\)?)?(?:(?<=healing) \(1d6\+1\))?",
    re.I,
)
_TRAIT = {kind: re.compile(spellings, re.I) for kind, spellings in _TRAITS.items()}
_AND = re.compile(r"(?i),? (?:and|or|&) |, ?|/")
_IMMUNE_TO = re.compile(
    rf"(?i)\bimmune to ((?:(?!undead)[a-z]{{3,15}}(?:{_AND.pattern[4:]})){{1,9}}"
    rf"(?:{_IMMUNITIES})(?= ?(?:[,;.\n]|$)))"
)
_COMMA = re.compile(r",")
_NO_SAVE = "no save"
_ABILITY = "|".join(f"{name[:3]}(?:{name[3:]})?" for name in ABILITIES)
_WITH_A_DC = re.compile(
    rf"\b(?:save )?(?:({_ABILITY}) (?:save )?)?dc ?([0-9]{{1,2}})(?: ({_ABILITY})\b)?(?: save| saving throw)?"
)

Fields = dict[str, Any]


def _per_levels(levels: str | None, given: str | None) -> int:
    return int(levels or 1) if given else 0


def _lasting(time: str | None) -> Fields:
    return {"lasts": re.sub(r"(?i)^(?:an?|one) ", "1 ", time or "").lower()}


# Each clause of a power, in lower case, and the fields that its groups set.
_CLAUSES: dict[str, Callable[..., Fields]] = {
    rf"(?:(heals?|cures?) )?k?\+?({_AMOUNT}|0)(?: damage| hp)?{_PER}?(?: ({'|'.join(KINDS_OF_HARM)}))?": (
        lambda heals, amount, levels, per, kind: {
            "amount": amount,
            "heals": bool(heals),
            "per_levels": _per_levels(levels, per),
            "kind_of_harm": kind,
        }
    ),
    rf"blow(?: x([1-9]))?(?: \+1{_PER})?": (
        lambda times, levels, per: {"blow": int(times or 1), "per_levels": _per_levels(levels, per)}
    ),
    r"(?:at most|max) ([1-9][0-9]?)": lambda most: {"most_times": int(most)},
    f"({'|'.join(KINDS_OF_HARM)})": lambda kind: {"kind_of_harm": kind},
    r"(?:the )?(one|self|several|split|all|party|area)(?: target| foes)?": (
        lambda reach: {"reach": {"area": "all", "one": ""}.get(reach, reach)}
    ),
    r"(undead|living) only": lambda kind: {"only": kind},
    r"unaware only": lambda: {"unaware": True},
    rf"up to ((?:{_AMOUNT}\+)?level(?:[+-][0-9])?|{_AMOUNT}) (?:hd|hit dice)": (
        lambda most: {"most_hit_dice": most}
    ),
    rf"({_AMOUNT}) (?:hit dice|hd)": lambda dice: {"hit_dice": dice},
    rf"({_AMOUNT}) creatures?": lambda dice: {"creatures": dice},
    r"destroys ([1-9]) levels? below": lambda levels: {"destroys_below": int(levels)},
    r"once each": lambda: {"once_each": True},
    rf"{_SIGNED} (?:to hit|attack)(?: for ({_TIME}))?": lambda n, time: {"attack": int(n)} | _lasting(time),
    rf"{_SIGNED} defen[cs]e(?: for ({_TIME}))?": lambda n, time: {"defence": int(n)} | _lasting(time),
    rf"(?:for )?({_TIME})": _lasting,
    r"revives?": lambda: {"revives": True},
    r"([1-9][0-9]?)(?: times|x)? ?(?:/|a |per ) ?day": lambda uses: {"uses": int(uses)},
    r"(wizard|cleric) ([1-9])": lambda name, level: {"lists": ((name, int(level)),)},
    r"every (wizard|cleric|thief|fighter)": lambda name: {"lists": ((name, 0),)},
}
_CLAUSE = {re.compile(pattern): fields for pattern, fields in _CLAUSES.items()}
_BY_NAME = re.compile(rf"(ends )?([a-z ]+?)(?: for ({_TIME}))?")


def spell_out_immunities(text: str, joint: str) -> str:
    """Writes `immune to sleep and poison` as two traits, so that the second is taken for no attack."""
    return _IMMUNE_TO.sub(
        lambda found: joint.join(f"immune to {each}" for each in _AND.split(found[1])), text
    )


@lru_cache(maxsize=1024)
def take_effects(text: str) -> tuple[tuple[Power, ...], str]:
    """Finds each condition in text such as `+ poison` or `save or held`. Also gives the text without them."""
    return tuple(dict.fromkeys(map(_effect, _EFFECT.finditer(text)))), _EFFECT.sub("", text)


def read_effect(text: str) -> Power | None:
    """Reads text that is one condition and nothing more."""
    found = _EFFECT.fullmatch(text)
    return _effect(found) if found else None


@lru_cache(maxsize=1024)
def read_special(text: str) -> Power | Trait | Potions | None:
    """Reads a trait, potions, or a power such as `gaze (save or petrified)`. An unknown part spoils it."""
    for kind, spellings in _TRAIT.items():
        if found := spellings.fullmatch(text):
            return Trait(kind, "".join(filter(None, found.groups())).lower())
    if found := _POTIONS.fullmatch(text):
        name = POTION + (found[2] or found[3]).title()
        return Potions((name,) * int(found[1] or found[4] or found[5] or 1))
    if not (named := _NAMED.fullmatch(text)) or ")" in named[2]:
        return None
    try:
        power = read_power(named[1].strip(), named[2])
    except Refusal:
        return None
    # With less, `sword (1d8)`, `ring (+1 to hit)` or `flight (3 turns)` would pass for one.
    is_a_power = power.reach != "one" or power.save or power.uses or power.heals or power.blow
    return power if power.does_something and (is_a_power or (power.is_hostile and power.condition)) else None


def read_power(name: str, effect: str) -> Power:
    """Reads what a power does, or refuses and names the clause at fault."""
    fields: Fields = {}
    effect = _WITH_A_DC.sub(_as_a_save, plain(effect).lower())
    clauses = [each.strip(" .") for each in re.split(r"[,;]| \+ (?![0-9]|level)", effect)]
    for clause in filter(None, clauses):
        if (parts := {} if clause == _NO_SAVE else _clause(clause)) is None:
            raise Refusal(f"I could not read {quoted(clause)} in a power. /help powers lists the words.")
        if "lasts" in parts and "condition" in fields and not _gives_a_time(clauses[: clauses.index(clause)]):
            fields.pop("lasts", None)  # The condition's usual time gives way.
        elif "lasts" in fields and "condition" in parts and not _gives_a_time([clause]):
            parts.pop("lasts", None)
        lists = fields.pop("lists", ()) + parts.pop("lists", ())
        if not fields.keys().isdisjoint(parts):
            raise Refusal(f"{quoted(clause)} says again what an earlier part has said. Keep one.")
        fields |= parts | {"lists": lists}
    power = Power(name, **fields)
    if _NO_SAVE in clauses:
        if any(re.match(r"save\b", clause) for clause in clauses):
            raise Refusal("That gives a save, and also says no save. Keep one.")
        power = replace(power, save="", save_bonus=0)
    if fault := _fault_in(power):
        raise Refusal(fault)
    return power


def read_spells(text: str) -> tuple[str, ...]:
    """Reads `Sleep, Light x2`, or gives nothing if that is no plain list of names."""
    found = [_SPELL.fullmatch(name.rstrip(".")) for _, name in split(text, _COMMA)]
    spells = tuple(spell[1] for spell in found if spell for _ in range(int(spell[2] or 1)))
    return spells if all(found) and len(spells) <= MAX_SPELLS else ()


def _as_a_save(found: re.Match[str]) -> str:
    """Writes `DC 13 Dexterity save` as `save dex 13`."""
    return " ".join(filter(None, ("save", (found[1] or found[3] or "")[:3], found[2])))


def _gives_a_time(clauses: list[str]) -> bool:
    return any(re.search(_TIME, clause) for clause in clauses)


def _fault_in(power: Power) -> str:
    """Says what does not hang together, so that no part is silently ignored."""
    picks = power.counts_hit_dice or power.reach != "one"
    faults = {
        "A save for half needs an amount of harm, such as 3d6.": power.save_halves and not power.harms,
        "At most needs an amount that grows, such as 1d6 per level.": power.most_times
        and not power.per_levels,
        "Split needs an amount of harm, such as 1d6 per level.": power.reach == "split" and not power.harms,
        "A power either heals or hinders. Make two.": (power.heals or power.revives) and power.is_hostile,
        "A blow takes only a bonus to hit, a multiplier and whom it is for.": power.blow
        and (power.amount or power.leaves_effect or power.save or power.ends or picks),
        "Give hit dice or creatures, not both.": power.hit_dice and power.creatures,
        f"That does nothing. Add an amount or a condition, as in {EXAMPLE}.": not power.does_something
        and power != Power(power.name, lists=power.lists or (("", 0),)),
    }
    return next((fault for fault, is_there in faults.items() if is_there), "")


def _clause(text: str) -> Fields | None:
    """Gives the fields of a power that one clause sets."""
    tight = re.sub(r"(?<=[0-9l]) ?([+-]) ?(?=[0-9l])(?!1 per)", r"\1", text)
    for pattern, fields in _CLAUSE.items():
        if found := pattern.fullmatch(text) or pattern.fullmatch(tight):
            return {name: value for name, value in fields(*found.groups()).items() if value}
    if half := _HALF_OR_NONE.fullmatch(text):
        power: Power | None = _with_save(Power(save="spells", save_halves=bool(half["half"])), half)
    elif not (power := read_effect(text)):
        if not (named := _BY_NAME.fullmatch(text)) or not (condition := condition_named(named[2])).name:
            return None
        if named[1]:
            return {"ends": condition.name}
        power = Power(
            amount="1" * (condition.name == DRAINED),
            save=condition.save,
            condition=condition.name,
            **_lasting(named[3]),
        )
    blank = Power()
    return {f: value for f in Power.__struct_fields__ if (value := getattr(power, f)) != getattr(blank, f)}


def _effect(found: re.Match[str]) -> Power:
    condition = next(each for each in _IN_BOOKS if found[each.name])
    if condition.name == DRAINED:
        return Power(amount=found["levels"] or "1", condition=DRAINED)
    if condition.name == DEAD and (found["kind"] or "").lower() == "poison":
        condition = CONDITIONS[POISONED]
    power = Power(save=condition.save, save_bonus=int(found["at"] or 0), condition=condition.name)
    return _with_save(replace(power, **_lasting(found["lasts"] or condition.lasts)), found)


def _with_save(power: Power, found: re.Match[str]) -> Power:
    target = int(found["target"]) if found["target"] else None
    bonus = int(found["bonus"] or power.save_bonus) if target is None else 0
    return replace(power, save=(found["kind"] or power.save).lower(), save_bonus=bonus, save_target=target)
