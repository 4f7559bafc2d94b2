"""Holds the starter bestiary to the rank rules."""

import csv
from importlib.resources import files

import pytest
from msgspec.structs import replace

from rules.games.explore.scaling import scale_creature, scaled_xp
from rules.games.explore.statline import READER, write_stats
from rules.powers.power import Specials

KOBOLD = "Sword: P14/A3/K0; 4/7/9/12 (14); Leather: 2"

# Skill and armour, which ranks do not decide, and then the ranks that turn a human's K0 and Incap 14 into it.
RECIPES = {
    "Giant Rat": ("Bite: P12/A1/K0", {"size": -6, "build": 2}),
    "Goblin": ("Spear: P13/A2/K0; Leather: 2", {"size": -2, "build": 1}),
    "Skeleton": ("Sword: P13/A2/K0", {"hardiness": -2}),
    "Bandit": ("Sword: P13/A3/K0; Leather: 2", {"build": 1}),
    "Zombie": ("Fists: P9/A1/K0", {"hardiness": 4, "build": 2}),
    "Wolf": ("Bite: P13/A4/K0; Fur: 1", {"size": -2, "build": 3}),
    "Orc": ("Axe+Shield: P14/A3/K0; Leather: 2", {"build": 2, "hardiness": 1}),
    "Dwarf": ("Axe+Shield: P15/A4/K0; Mail: 4", {"size": -1, "height": -1, "hardiness": 1, "build": 3}),
    "Hobgoblin": ("Sword+Shield: P15/A4/K0; Mail: 4", {"build": 2}),
    "Gnoll": ("Flail: P13/A4/K0; Leather: 2", {"size": 1, "build": 2}),
    "Giant Spider": ("Fangs: P13/A5/K0; Chitin: 2", {"size": 1, "build": 2, "hardiness": -1}),
    "Bugbear": ("Mace: P14/A4/K0; Hides: 2", {"size": 2, "build": 2}),
    "Dire Wolf": ("Bite: P13/A4/K0; Fur: 1", {"size": 1, "build": 3}),
    "Crocodile": ("Bite: P10/A3/K0; Scales: 3", {"size": 3, "build": 3}),
    "Bear": ("Claws: P12/A4/K0; Fur: 2", {"size": 3, "build": 3, "hardiness": 1}),
    "Ogre": ("Club: P12/A3/K0; Hides: 2", {"size": 3, "build": 3}),
    "Stone Statue": ("Fists: P12/A2/K0", {"material": "stone"}),
    "Minotaur": ("Great Axe: P14/A6/K0; Hide: 2", {"size": 3, "build": 3, "hardiness": 1}),
    "Troll": ("Claws: P13/A5/K0; Hide: 3", {"size": 3, "height": 1, "build": 3, "hardiness": 4}),
    "Giant": ("Club: P13/A5/K0; Hides: 2", {"size": 5, "build": 3}),
    "Dragon": ("Bite: P15/A8/K0; Scales: 6", {"size": 10, "build": 3, "hardiness": 2}),
}
ROWS = list(csv.DictReader((files("rules.games.explore") / "bestiary.csv").read_text("utf-8").splitlines()))


def scaled(name):
    line, ranks = RECIPES[name]
    return scale_creature(READER.read(f"{line}; Incap 14"), **ranks).stats


def test_the_kobold_is_the_authors():
    assert {"name": "Kobold", "stats": KOBOLD, "xp": "8"} in ROWS


def test_each_creature_is_listed_once():
    assert sorted(row["name"] for row in ROWS) == sorted([*RECIPES, "Kobold"])


@pytest.mark.parametrize("name", RECIPES)
def test_every_other_creature_follows_from_its_ranks(name):
    stats = scaled(name)
    xp = scaled_xp(READER.read(KOBOLD), 8, stats)
    (row,) = [row for row in ROWS if row["name"] == name]
    listed = READER.read(row["stats"])
    assert listed.line == row["stats"] and row["xp"] == str(xp)
    weapons = tuple(replace(weapon, riders=()) for weapon in listed.weapons)
    assert write_stats(replace(listed, weapons=weapons, specials=Specials())) == write_stats(stats)
