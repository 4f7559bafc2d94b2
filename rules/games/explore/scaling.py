"""Creatures and items at another size, or in another material."""

import re
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from rules.encounter.state import MAX_XP
from rules.errors import Refusal
from rules.games.explore.ladders import DENSITY, HEIGHT, WEIGHT, Rung, Shift, shift
from rules.games.explore.statline import READER, write_stats
from rules.games.explore.stats import ExploreStats, derive_thresholds
from rules.measures import OUNCE, read_length, read_weight, read_weights
from rules.names import find
from rules.text import plain

HUMAN = READER.read("P12/A2/K0; Incap 14")
MAX_MODIFIER = 40

# Pounds a cubic foot. The blog ranks the first five and gold; the others are the real materials, rounded.
MATERIALS = {
    "flesh": 50,
    "wood": 50,
    "water": 50,
    "ice": 50,
    "stone": 150,
    "gold": 1200,
    "bone": 110,
    "clay": 110,
    "glass": 160,
    "iron": 450,
    "steel": 490,
    "bronze": 540,
    "silver": 650,
    "lead": 710,
}
POINTS_TO_DOUBLE = 6


class Bonuses(Struct, frozen=True):
    strength: int
    kill: int
    survive: int
    armour: int
    encumbrance: int
    athletics: int


class ScaledCreature(Struct, frozen=True):
    stats: ExploreStats
    bonuses: Bonuses
    material: str
    density: Rung
    # A stat line has no measures, so these three are for a base as big as a human.
    height: Rung
    weight: Rung
    worth_gp: int | None  # Only for gold.


class Item(Struct, frozen=True):
    size: int
    kill: int
    length: Shift | None
    weights: tuple[Shift, ...]

    @property
    def total_weight(self) -> Fraction:
        return sum((weight.end.value for weight in self.weights), Fraction(0))


def scale_creature(
    base: ExploreStats = HUMAN,
    *,
    size: int = 0,
    height: int = 0,
    hardiness: int = 0,
    build: int = 0,
    material: str = "flesh",
) -> ScaledCreature:
    """`material` is one of MATERIALS, or a density in pounds a cubic foot."""
    for name, modifier in {"Size": size, "Height": height, "Hardiness": hardiness, "Build": build}.items():
        if abs(modifier) > MAX_MODIFIER:
            raise Refusal(f"{name} runs from -{MAX_MODIFIER} to +{MAX_MODIFIER}, not {modifier:+}.")
    material, density = _read_material(material)
    weight = WEIGHT.at(size + density.rank)
    strength = size + 2 * density.rank + build
    bonuses = Bonuses(
        strength=strength,
        kill=strength,
        survive=weight.rank + hardiness,
        armour=max(density.rank, -base.armour),  # A light material cannot take armour below none.
        encumbrance=size + hardiness,
        athletics=min(size, 0),
    )
    return ScaledCreature(
        stats=_with_bonuses(base, bonuses),
        bonuses=bonuses,
        material=material,
        density=density,
        height=HEIGHT.at(size + height),
        weight=weight,
        worth_gp=int(weight.value / OUNCE) if material == "gold" else None,
    )


def scale_item(
    *,
    length: str | None = None,
    weight: str | None = None,
    size: int | None = None,
    to_length: str | None = None,
) -> Item:
    """An item, or a list of weights, moved by `size` ranks or by as many as take it to `to_length`."""
    if length is None and weight is None:
        raise Refusal("Give the item's usual length, its usual weight, or both.")
    if to_length is not None:
        if length is None:
            raise Refusal("To build an item to a new length, give its usual length too.")
        if size is not None:
            raise Refusal("Give a size or a new length, not both: each decides the other.")
        size = HEIGHT.nearest(read_length(to_length)).rank - HEIGHT.nearest(read_length(length)).rank
    size = size or 0
    weights = () if weight is None else read_weights(weight)
    return Item(
        size=size,
        kill=size,
        length=None if length is None else shift(HEIGHT, read_length(length), size),
        weights=tuple(shift(WEIGHT, pounds, size) for pounds in weights),
    )


def _read_material(typed: str) -> tuple[str, Rung]:
    if figure := re.fullmatch(r"(?i)([-+0-9.,]+) ?(?:lbs?(?:/(?:cu ft|ft3))?)?", plain(typed)):
        density = DENSITY.nearest(read_weight(figure[1]))
        return density.text, density
    name = find(typed, {name: name for name in MATERIALS}, "material")
    return name, DENSITY.nearest(Fraction(MATERIALS[name]))


def _with_bonuses(base: ExploreStats, bonuses: Bonuses) -> ExploreStats:
    armour = base.armour + bonuses.armour
    if bonuses.survive:
        thresholds = derive_thresholds(base.unarmoured[-1] + bonuses.survive, armour)
    else:
        thresholds = tuple(threshold + armour for threshold in base.unarmoured)
    scaled = ExploreStats(
        weapons=tuple(replace(weapon, kill=weapon.kill + bonuses.kill) for weapon in base.weapons),
        thresholds=thresholds,
        armour=armour,
        armour_name="" if bonuses.armour else base.armour_name,  # Leather on stone is no longer just leather.
        specials=base.specials,
    )
    # Reading the line back refuses one that has outgrown a stat line's limits, and so could not be saved.
    return replace(READER.read(write_stats(scaled)), typed="")


def scaled_xp(known: ExploreStats, known_xp: int, scaled: ExploreStats) -> int:
    """A known creature's XP, doubled for each 6 points that the scaled one has over it."""
    return min(round(known_xp * 2 ** ((_points(scaled) - _points(known)) / POINTS_TO_DOUBLE)), MAX_XP)


def _points(stats: ExploreStats) -> int:
    weapon = stats.weapons[0]
    return weapon.parry + weapon.attack + weapon.kill + stats.thresholds[-1]
