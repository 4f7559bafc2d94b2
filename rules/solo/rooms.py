"""Deals rooms from the tables in rooms.toml, at the odds in the later house rules of Delta's D&D Hotspot."""

import tomllib
from collections.abc import Container
from importlib.resources import files

from msgspec import Struct, convert

from rules.dice.source import Dice, any_of

MONSTER_IN_6, GUARDED_IN_6, HIDDEN_IN_6 = 2, 3, 1
BARS_IN_6 = 5
SHAPES_REMEMBERED = 15


class Feature(Struct, frozen=True, forbid_unknown_fields=True):
    text: str
    does: str = ""
    trap: bool = False
    dare: str = ""
    outcomes: tuple[tuple[str, str], ...] = ()


class _Tables(Struct, frozen=True, forbid_unknown_fields=True):
    shapes: tuple[str, ...]
    hints: tuple[str, ...]
    effects: dict[str, str]
    features: tuple[Feature, ...]


class Room(Struct, frozen=True):
    shape: int  # Its place in the table.
    feature: Feature | None  # With none, it has a monster.
    has_treasure: bool  # The monster's, or else hidden.
    hint: str = ""  # Of hidden treasure. It is true half the time.

    @property
    def text(self) -> str:
        return TABLES.shapes[self.shape]


TABLES = convert(tomllib.loads((files(__package__) / "rooms.toml").read_text("utf-8")), _Tables)
DARES = {feature.dare: feature for feature in TABLES.features if feature.dare}


def deal_room(dice: Dice, seen: Container[int] = ()) -> Room:
    """Its shape is none of those that have been `seen` lately."""
    shape = any_of([n for n in range(len(TABLES.shapes)) if n not in seen], dice)
    if dice.face(6) <= MONSTER_IN_6:
        return Room(shape, None, dice.face(6) <= GUARDED_IN_6)
    feature, face = any_of(TABLES.features, dice), dice.face(6)
    hint = any_of(TABLES.hints, dice) if face <= 2 * HIDDEN_IN_6 else ""
    return Room(shape, feature, face <= HIDDEN_IN_6, hint)


def as_told_to_a_gm(feature: Feature, dice: Dice) -> str:
    """Gives its text, and what it does, with any die for that rolled."""
    if feature.dare:
        text, does = any_of(feature.outcomes, dice)
        return f"{feature.text} {feature.dare}: {text} {TABLES.effects.get(does, '')}".rstrip()
    does = feature.does
    if does == "elevator":
        does = "down" if elevator_descends(dice.face(6)) else "bars"
    return f"{feature.text} {TABLES.effects.get(does, '')}".rstrip()


def elevator_descends(face: int) -> bool:
    """Otherwise, bars fall behind the party."""
    return face > BARS_IN_6
