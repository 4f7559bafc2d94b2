"""The conditions that rules read, and what each does. An effect of any other name is only a label."""

import re
from functools import lru_cache

from msgspec import Struct

from rules.names import name_key

# A failed save against one of these leaves no effect, but a state or a word to the GM.
POISONED, DEAD, DRAINED = "poisoned", "dead", "drained"
BLIND, PRONE, UNNOTICED, MAGIC_WEAPON, LIGHT = "blind", "prone", "unnoticed", "magic weapon", "light"
MISSILES_AT_THE_HELPLESS = 6
TURNS_IN = {"turn": 1, "hour": 6, "day": 144}


class Condition(Struct, frozen=True):
    """`in_books` matches it in a stat line, and `typed` as an effect's name, besides its own.

    `save` and `lasts` are what it asks, and how long it stays, where a power does not say.
    """

    name: str
    in_books: str = ""
    typed: str = ""
    save: str = ""
    lasts: str = ""
    immunity: str = ""  # As in `immune to sleep`.
    is_helpful: bool = False
    helpless: bool = False
    harm_ends: bool = False
    flees: bool = False
    changes_side: bool = False
    no_missiles: bool = False
    doubles_blows: bool = False
    attack: int = 0
    defence: int = 0
    lingers: bool = False  # Even with no time given, it outlives the fight.
    outlasts_rest: bool = False


CONDITIONS = {
    condition.name: condition
    for condition in (
        Condition(
            *("paralysed", r"paraly\w+(?: (?:poison|venom))?", "paraly[sz]ed?|paralysis", "stone"),
            lasts="2d4 turns", immunity="paralysis", helpless=True, lingers=True,
        ),
        Condition(
            *("petrified", r"petrif\w+|turn(?:s|ed)? to stone", "turned to stone", "stone"),
            immunity="petrification", helpless=True, lingers=True, outlasts_rest=True,
        ),
        Condition(
            *("asleep", r"a?sleep(?: (?:poison|venom))?", "sleep(?:ing)?|slept", "spells"),
            immunity="sleep", helpless=True, harm_ends=True, lingers=True,
        ),
        Condition(POISONED, r"poison(?:ed|ous)?|venom(?:ous)?", "", "poison", immunity="poison"),
        Condition(DEAD, r"(?<=or )(?:die|dead)", "", "death"),
        Condition(DRAINED, r"(?:energy|level) drain"),
        Condition(
            *("charmed", r"charm(?:ed)?", "", "spells"), immunity="charm", changes_side=True, lingers=True
        ),
        Condition("afraid", r"fear|afraid", "frightened", "spells", immunity="fear", flees=True),
        Condition(
            *(BLIND, r"blind(?:ed|ness)?", "blinded", "spells"),
            no_missiles=True, attack=-4, defence=-4, lingers=True,
        ),
        Condition("held", r"(?<=or )held", "", "spells", immunity="hold", helpless=True, lingers=True),
        Condition("webbed", r"webbed", "", "spells", helpless=True, lingers=True),
        Condition("turned", r"(?<=or )turned(?! to)", "", "spells", flees=True),
        Condition(PRONE, r"(?<=or )prone", "", "spells"),
        Condition("hasted", is_helpful=True, doubles_blows=True),
        Condition(UNNOTICED, is_helpful=True),
        Condition(MAGIC_WEAPON, is_helpful=True),
        Condition(LIGHT, is_helpful=True),
    )
}  # fmt: skip
AS_EFFECTS = [name for name in CONDITIONS if name not in (POISONED, DEAD, DRAINED)]
LABEL = Condition("")
UNDEAD_IGNORE = ("sleep", "charm", "hold", "poison")
KINDS_OF_HARM = {
    "fire": "fire|flame|fiery",
    "cold": "cold|frost|ice",
    "lightning": "lightning",
    "acid": "acid",
}


@lru_cache(maxsize=1024)
def condition_named(name: str) -> Condition:
    """Gives the condition that an effect's name means, or else `LABEL`."""
    key = name_key(name)
    return next(
        (c for c in CONDITIONS.values() if key == c.name or re.fullmatch(c.typed or "$.", key)), LABEL
    )
