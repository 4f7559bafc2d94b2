"""Powers and traits as data, and the one small language that they are written in, in every game."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from rules.brackets import split

POISONED, DRAINED = "poisoned", "drained"
MAX_SPELLS = 60

# Each condition: the words for it, the save that it asks unless another is given, and how long it lasts.
_CONDITIONS = {
    "paralysed": (r"paraly\w+(?: (?:poison|venom))?", "stone", "2d4 turns"),
    "petrified": (r"petrif\w+|turn(?:s|ed)? to stone", "stone", ""),
    "asleep": (r"a?sleep(?: (?:poison|venom))?", "spells", ""),
    POISONED: (r"poison(?:ed|ous)?|venom(?:ous)?", "poison", ""),
    "dead": (r"(?<=or )(?:die|dead)", "death", ""),
    DRAINED: (r"(?:energy|level) drain", "", ""),
    "charmed": (r"charm(?:ed)?", "spells", ""),
    "afraid": (r"fear|afraid", "spells", ""),
    "blind": (r"blind(?:ed|ness)?", "spells", ""),
    "held": (r"(?<=or )held", "spells", ""),
    "webbed": (r"webbed", "spells", ""),
}
_HARMS = "fire|cold|lightning|acid|poison|sleep|charm|hold|paralysis"
# Each trait's spellings. The group, if one matches, is its detail.
_TRAITS = {
    "undead": r"undead",
    "regenerate": r"regenerat(?:es?|ion) \(?([0-9]{1,2})\)?(?: ?(?:hp|hit points?))?"
    r"(?: ?(?:/|per |a )(?:round|rd))?",
    "hit only by magic": r"(?:hit only|only hit) by magic(?:al)?(?: weapons?)?|magic to hit(?: \([0-9]\))?"
    r"|(?:\+[0-9](?: or better)?|magic(?:al)?) weapons?(?: needed| required)? to hit",
    "hit only by silver": r"(?:hit only|only hit) by silver(?: or magic)?(?: weapons?)?|silver to hit",
    "immune to": rf"immune to ({_HARMS})|({_HARMS}) immunity",
}

_DICE = r"[0-9]{0,2}d[0-9]{1,3}(?:[+-][0-9]{1,3})?"
_CONDITION = "|".join(f"(?P<{name}>{words})" for name, (words, _, _) in _CONDITIONS.items())
_SAVE = (
    r"(?P<saves>save(?: (?:vs\.? |against )?(?P<kind>spells|breath|stone|wands|death|poison))?"
    r"(?: (?:at )?(?P<bonus>[+-][0-9]{1,2})| (?P<target>[0-9]{1,2}))?)"
)
_NOT_THE_USUAL = r"(?<!no )(?<!non-)(?<!not )(?<!lethal )(?<!mild )(?<!weak )(?<! to )(?<!from )"
_SUFFERS = (
    rf"(?:{_SAVE} or (?:be )?)?{_NOT_THE_USUAL}\b(?:{_CONDITION})\b"
    r"(?: ?\(?(?:save (?:at )?)?(?P<at>(?(drained)(?!)|[+-]?)[0-9])(?![0-9d])"
    r"(?: (?:to )?save)?(?:\)|(?= ?[,;+]|$)))?"
    r"(?(drained)(?: ?\(?(?P<levels>[0-9])(?: levels?)?(?:/\w+)?\)?)?)"
    rf"(?: (?:for )?(?P<lasts>(?:{_DICE}|[0-9]{{1,3}}) (?:round|turn|day)s?)\b)?"
)
_EFFECT = re.compile(_SUFFERS, re.I)
_HALF = re.compile(rf"{_SAVE} for half(?: damage)?", re.I)
_USES = re.compile(r"([1-9][0-9]?)(?: times|x)? ?(?:/|a |per ) ?day", re.I)
_NAMED = re.compile(r"([^\W\d][^(),;:]{0,39}?) ?\((.*)\)")
_SPELL = re.compile(
    r"(?!see |none|as |by )([^\W\d][^\W\d]*(?:[ '-][^\W\d]+){0,5}?)(?: \(?x ?([1-9])\)?)?", re.I
)
_TRAIT = {kind: re.compile(spellings, re.I) for kind, spellings in _TRAITS.items()}
_COMMA = re.compile(r",")


class Power(Struct, frozen=True):
    """Something that a creature does. With no name, it rides on a blow that hits.

    `amount` is dice of harm, or the levels that are drained. `save` is the kind of save, if there is one. It
    halves the amount or else avoids the condition. `uses` are between rests.
    """

    name: str = field(default="", name="name")
    amount: str = field(default="", name="amount")
    reaches_all: bool = field(default=False, name="reaches_all")
    save: str = field(default="", name="save")
    save_bonus: int = field(default=0, name="save_bonus")
    save_target: int | None = field(default=None, name="save_target")
    save_halves: bool = field(default=False, name="save_halves")
    condition: str = field(default="", name="condition")
    lasts: str = field(default="", name="lasts")
    uses: int | None = field(default=None, name="uses")

    def __str__(self) -> str:
        effect = ", ".join(filter(None, self._clauses()))
        return f"{self.name} ({effect})" if self.name else effect

    def _clauses(self) -> Iterator[str]:
        _, usual_save, usual_time = _CONDITIONS.get(self.condition, ("", "spells", ""))
        bonus = f" {self.save_bonus:+}" if self.save_bonus else ""
        kind = f" {self.save}" if self.save != usual_save else ""
        save = f"save{kind}{bonus if self.save_target is None else f' {self.save_target}'}"
        yield "" if self.condition == DRAINED else self.amount
        yield "all" if self.reaches_all else ""
        if self.condition == DRAINED:
            yield f"energy drain {self.amount}".removesuffix(" 1")
        elif self.condition == POISONED and save == f"save{bonus}" and not self.lasts:
            yield f"poison{bonus}"
        elif self.condition:
            yield f"{save} or {self.condition}" + (f" for {self.lasts}" if self.lasts != usual_time else "")
        yield f"{save} for half" if self.save_halves else ""
        yield f"{self.uses}/day" if self.uses else ""


class Trait(Struct, frozen=True, array_like=True):
    kind: str
    detail: str = ""

    def __str__(self) -> str:
        return f"{self.kind} {self.detail}".strip()


class Specials(Struct, frozen=True):
    powers: tuple[Power, ...] = field(default=(), name="powers")
    traits: tuple[Trait, ...] = field(default=(), name="traits")
    spells: tuple[str, ...] = field(default=(), name="spells")  # Prepared, once each.
    morale: int | None = field(default=None, name="morale")

    def plus(self, special: Power | Trait) -> "Specials":
        if isinstance(special, Trait):
            return replace(self, traits=tuple(dict.fromkeys((*self.traits, special))))
        return replace(self, powers=tuple(dict.fromkeys((*self.powers, special))))

    def clauses(self, opening: str = "") -> list[str]:
        """Writes them for a stat line. Spells come last, since their list runs on."""
        own = [f"{opening * (not n)}{each}" for n, each in enumerate((*self.traits, *self.powers))]
        spells = [f"Spells: {', '.join(self.spells)}"] * bool(self.spells)
        return [f"ML {self.morale}"] * bool(self.morale) + own + spells


@lru_cache(maxsize=1024)
def take_effects(text: str) -> tuple[tuple[Power, ...], str]:
    """Finds each condition in text such as `+ poison` or `save or held`. Also gives the text without them."""
    return tuple(dict.fromkeys(map(_effect, _EFFECT.finditer(text)))), _EFFECT.sub("", text)


def read_effect(text: str) -> Power | None:
    """Reads text that is one condition and nothing more."""
    found = _EFFECT.fullmatch(text)
    return _effect(found) if found else None


@lru_cache(maxsize=1024)
def read_special(text: str) -> Power | Trait | None:
    """Reads a trait, or a power such as `gaze (save or petrified)`. Any part that is unknown spoils it."""
    for kind, spellings in _TRAIT.items():
        if found := spellings.fullmatch(text):
            return Trait(kind, "".join(filter(None, found.groups())).lower())
    if not (named := _NAMED.fullmatch(text)) or ")" in named[2]:
        return None
    power = Power(named[1].strip())
    for clause in re.split(r", ?| \+ ", named[2]):
        if not (parts := _clause(clause.strip())) or any(getattr(power, field) for field in parts):
            return None
        power = replace(power, **parts)
    is_a_power = power.condition or power.reaches_all or power.save_halves or power.uses
    return power if is_a_power and (power.amount or power.condition) else None


def read_spells(text: str) -> tuple[str, ...]:
    """Reads `Sleep, Light x2`, or gives nothing if that is no plain list of names."""
    found = [_SPELL.fullmatch(name.rstrip(".")) for _, name in split(text, _COMMA)]
    spells = tuple(spell[1] for spell in found if spell for _ in range(int(spell[2] or 1)))
    return spells if all(found) and len(spells) <= MAX_SPELLS else ()


def _clause(text: str) -> dict[str, Any]:
    """Gives the fields of a power that one clause sets."""
    if re.fullmatch(rf"{_DICE}|[1-9][0-9]{{0,2}}", text):
        return {"amount": text}
    if text.lower() in ("all", "area"):
        return {"reaches_all": True}
    if uses := _USES.fullmatch(text):
        return {"uses": int(uses[1])}
    half = _HALF.fullmatch(text)
    power = _with_save(Power(save="spells", save_halves=True), half) if half else read_effect(text)
    return {field: value for field in Power.__struct_fields__ if (value := getattr(power, field, None))}


def _effect(found: re.Match[str]) -> Power:
    condition = next(name for name in _CONDITIONS if found[name])
    if condition == DRAINED:
        return Power(amount=found["levels"] or "1", condition=DRAINED)
    if condition == "dead" and (found["kind"] or "").lower() == "poison":
        condition = POISONED
    _, save, lasts = _CONDITIONS[condition]
    power = Power(
        save=save, save_bonus=int(found["at"] or 0), condition=condition, lasts=found["lasts"] or lasts
    )
    return _with_save(power, found)


def _with_save(power: Power, found: re.Match[str]) -> Power:
    target = int(found["target"]) if found["target"] else None
    bonus = int(found["bonus"] or power.save_bonus) if target is None else 0
    return replace(power, save=(found["kind"] or power.save).lower(), save_bonus=bonus, save_target=target)
