"""The grammar of damage: `1d4, poison`, `1-3/1-3/1-8`, or `1d4 claw, 1d8 + poison bite`."""

import re
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from rules.brackets import split
from rules.errors import quoted
from rules.hit_points.figures import SimpleDice, figure, read_throw
from rules.hit_points.routines import MAX_BLOWS
from rules.powers.power import Power
from rules.powers.reading import take_effects

USUAL_DAMAGE = SimpleDice(1, 6, 0)

_NO_BONUS = r"(?!\d|d\d|-\d|/r| ?(?:points? )?(?:of )?(?:str|int|wis|dex|con|cha|level))"
_THROW = rf"(?:\d*d\d+|\d+ ?- ?\d+|\d+(?![\dd]))(?: ?[+-] ?\d+{_NO_BONUS})?"
_NOT_DAMAGE = r"\d| ?(?:/|per |each )(?:round|rd|turn|day)|'| (?:round|turn|level|feet|ft)s?\b"
_DAMAGE = re.compile(
    rf"(?:(?P<throw>{_THROW})(?!{_NOT_DAMAGE})(?: ?\+ ?(?P<extra>\d*d\d+)(?!\d| ?/| per ))?"
    rf"|(?:by|as|per) weapon(?: type)?(?P<plus> ?[+-] ?\d+{_NO_BONUS})?)"
    r"(?P<assumed> assumed)?(?: ?(?:hp|points?|damage|dmg|each)\b)*"
    r"(?: ?x ?(?P<times>\d+)| ?\(x ?(?P<times_>\d+)\))?",
    re.I,
)
_JOINT = re.compile(
    r"(?i),? or (?!be |die|dead|held|para|petr|asleep|charmed|afraid|blind|webbed|poisoned)"
    r"|,(?! ?\d{3}\b)| ?/ ?(?=d?\d|by |poison|special)| \+ (?=[a-z ]{0,20}(?:breath|gaze)\b)"
)
_RUNS_ON = re.compile(r"(?i) ?(?:[-+*/x.]|plus|to)? ?d?\d+ ?$")
_FILLER = re.compile(r"(?i)\b(?:plus|and|all|each|per|on|a)\b|\W")


class Damage(Struct, frozen=True):
    """One entry of a list of damage. With no `dice`, it is only words."""

    joint: str
    text: str
    dice: SimpleDice | None = None
    assumed: bool = False
    effects: tuple[Power, ...] = ()
    words: tuple[str, ...] = ()  # What is left, which may name its attack.
    unsure: str = ""


@lru_cache(maxsize=1024)  # A book has few different ones.
def read_damage(text: str) -> tuple[Damage, ...]:
    entries = []
    for joint, part in split(text, _JOINT):
        read = _DAMAGE.match(part)
        effects, rest = take_effects(part[read.end() :] if read else part)
        entry = Damage(joint, part, effects=effects, words=tuple(_FILLER.sub(" ", rest.lower()).split()))
        if not read:
            entries.append(entry)
        elif _RUNS_ON.fullmatch(rest):
            entries.append(_unsure(_with_dice(entry, read), part))
        else:
            entries += [_with_dice(entry, read)] * read_count(read["times"] or read["times_"] or "1")
    return tuple(entries)


def read_count(text: str) -> int:
    return figure(text, "A number of attacks", 1, MAX_BLOWS)


def _with_dice(entry: Damage, read: re.Match[str]) -> Damage:
    if not read["throw"]:
        dice = read_throw(f"{USUAL_DAMAGE}{read['plus'] or ''}")
        return replace(entry, dice=dice, assumed=True, words=("weapon", *entry.words))
    entry = replace(entry, dice=(dice := read_throw(read["throw"])), assumed=bool(read["assumed"]))
    if not read["extra"]:
        return entry
    extra = read_throw(read["extra"])
    if dice.count and extra.sides != dice.sides:
        return _unsure(replace(entry, words=(*entry.words, read["extra"])), entry.text)
    return replace(entry, dice=read_throw(str(SimpleDice(dice.count + extra.count, extra.sides, dice.bonus))))


def _unsure(entry: Damage, text: str) -> Damage:
    return replace(entry, assumed=True, unsure=f"I could not read the damage {quoted(text)} whole.")
