"""The figures in a stat line: bounded numbers, damage and hit dice."""

import re
from functools import lru_cache

from rules.dice.notation import parse
from rules.dice.ranges import dice_for_range
from rules.dice.tree import Chain, Pool
from rules.errors import Refusal, quoted
from rules.games.classic.stats import SimpleDice

MAX_LEVEL = 99
MAX_HIT_POINTS = 9999
MAX_BONUS = 99
HIT_DIE = 6

_FIGURE_OR_RANGE = re.compile(r"([0-9]+)(?:-([0-9]+))?([+-][0-9]+)?")
_PART_HIT_DICE = {
    "1/6": SimpleDice(0, 0, 1),
    "1/2": SimpleDice(1, 3, 0),
    "1/3": SimpleDice(1, 2, 0),
    "1/4": SimpleDice(1, 2, 0),
    "1/8": SimpleDice(0, 0, 1),
}


def figure(text: str, what: str, lowest: int, highest: int) -> int:
    number = int(re.sub("[ ,]", "", text))
    if not lowest <= number <= highest:
        raise Refusal(f"{what} can be from {lowest:,} to {highest:,}, and that is {quoted(text)}.")
    return number


@lru_cache(maxsize=1024)  # A book has few different ones.
def read_throw(text: str) -> SimpleDice:
    """Reads a flat figure, a range such as `2-8`, or dice as /roll does, such as `1d8+3`."""
    typed = text.replace(" ", "").lower()
    if plain := _FIGURE_OR_RANGE.fullmatch(typed):
        low, high, plus = int(plain[1]), plain[2], int(plain[3] or 0)
        if high and int(high) <= low:
            raise Refusal(f"{quoted(f'{low}-{high}')} is no range: it must rise, as 2-8 does.")
        count, sides, bonus = dice_for_range(low, int(high)) if high else (0, 0, low)
    else:
        bonus = 0
        match parse(typed.replace("d66", "d066")).expression:  # Here, a d66 has 66 sides.
            case Pool(count, sides):
                plus = 0
            case Chain(Pool(count, sides), [(sign, int(term))]):
                plus = int(f"{sign}{term}")
            case _:
                raise Refusal(f"I could not read {quoted(text)} as dice. Write them like 1d8+3 or 2-8.")
    if sides:
        figure(str(count), "A number of dice", 1, MAX_LEVEL)
        figure(str(sides), "A die's sides", 1, 100)
    return SimpleDice(count, sides, figure(str(bonus + plus), "A flat figure", -999 if count else 0, 999))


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
    if throw.count * throw.sides + throw.bonus < 1:
        raise Refusal(f"Hit dice of {throw} never give a hit point.")
    figure(str(throw.count * throw.sides + throw.bonus), "The most that hit dice give", 1, MAX_HIT_POINTS)
    return throw


def write_hit_dice(dice: SimpleDice) -> str:
    if dice == _PART_HIT_DICE["1/2"]:
        return "1/2"
    if not dice.count:
        return f"{dice} hp"
    return str(dice).replace("d6", "") if dice.sides == HIT_DIE and -dice.bonus <= dice.count else str(dice)
