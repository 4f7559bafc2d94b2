"""Hit dice, as old books write them."""

import re
from functools import lru_cache

from rules.errors import Refusal, quoted
from rules.hit_points.figures import (
    MAX_LEVEL,
    SimpleDice,
    checked_hit_dice,
    figure,
    read_throw,
)

HIT_DIE = 6

_PART_HIT_DICE = {
    "1/6": SimpleDice(0, 0, 1),
    "1/2": SimpleDice(1, 3, 0),
    "1/3": SimpleDice(1, 2, 0),
    "1/4": SimpleDice(1, 2, 0),
    "1/8": SimpleDice(0, 0, 1),
}


@lru_cache(maxsize=1024)
def read_hit_dice(text: str) -> SimpleDice:
    """`5+5`, `1-1`, `1/2`, `2d8`, or hit points outright, as in `1-4 hp`."""
    dice = re.sub(r"(?<!\d) | (?!\d)", "", text).lower()
    if dice in _PART_HIT_DICE:
        return _PART_HIT_DICE[dice]
    if "d" in dice or dice.endswith("hp"):
        throw = read_throw(dice.removesuffix("hp"))
    elif match := re.fullmatch(r"([0-9]+)([+-][0-9]+)?", dice):
        count = figure(match[1], "Hit dice", 1, MAX_LEVEL)
        throw = SimpleDice(count, HIT_DIE, figure(match[2] or "0", "A bonus to hit dice", -999, 999))
    else:
        raise Refusal(f"I could not read {quoted(text)} as hit dice. Write them like 3, 5+5, 1-1 or 1/2.")
    if throw.most < 1:
        raise Refusal(f"Hit dice of {throw} never give a hit point.")
    return checked_hit_dice(throw)


def write_hit_dice(dice: SimpleDice) -> str:
    if dice == _PART_HIT_DICE["1/2"]:
        return "1/2"
    if not dice.count:
        return f"{dice} hp"
    return str(dice).replace("d6", "") if dice.sides == HIT_DIE and -dice.bonus <= dice.count else str(dice)
