"""Bounded numbers and plain dice, as stat lines and GMs give them: reading them, and rolling them."""

import re
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from rules.dice.notation import parse
from rules.dice.ranges import dice_for_range
from rules.dice.roll import roll
from rules.dice.source import Dice
from rules.dice.tree import Chain, Pool
from rules.errors import Refusal, quoted
from rules.text import plain
from rules.working import Bonus, Step, add_up, sides_of

MAX_LEVEL = 99
MAX_HIT_POINTS = 9999
MAX_BONUS = 99

_FIGURE_OR_RANGE = re.compile(r"([0-9]+)(?:-([0-9]+))?([+-][0-9]+)?")


class SimpleDice(Struct, frozen=True, array_like=True):
    """Dice and a bonus, for damage or hit dice. With no dice it is a flat figure."""

    count: int
    sides: int
    bonus: int

    @property
    def most(self) -> int:
        return self.count * self.sides + self.bonus

    def __str__(self) -> str:
        if not self.count:
            return str(self.bonus)
        return f"{self.count}d{self.sides}" + (f"{self.bonus:+}" if self.bonus else "")


def figure(text: str, what: str, lowest: int, highest: int) -> int:
    number = int(re.sub("[ ,]", "", text))
    if not lowest <= number <= highest:
        raise Refusal(f"{what} can be from {lowest:,} to {highest:,}, and that is {quoted(text)}.")
    return number


@lru_cache(maxsize=1024)  # A book has few different ones.
def read_throw(text: str) -> SimpleDice:
    """Reads a flat figure, a range such as `2-8`, or dice as /roll does, such as `1d8+3`."""
    typed = text.replace(" ", "").lower()
    if found := _FIGURE_OR_RANGE.fullmatch(typed):
        low, high, plus = int(found[1]), found[2], int(found[3] or 0)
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


def checked_hit_dice(dice: SimpleDice) -> SimpleDice:
    figure(str(dice.most), "The most that hit dice give", 1, MAX_HIT_POINTS)
    return dice


def roll_throw(label: str, throw: SimpleDice, dice: Dice) -> Step:
    faces = dice.faces(throw.sides, throw.count) if throw.count else []
    if not faces:
        return add_up(label, throw.bonus, (), (), dice)
    return add_up(label, sum(faces), faces, (Bonus("", throw.bonus),), dice, throw.sides)


def roll_amount(label: str, amount: str, dice: Dice) -> Step:
    """Hit points as a GM types them: `7`, `6d6` or `2-7`."""
    if figure := re.fullmatch(r"([+-]?[0-9]{1,9})( ?hp)?", plain(amount), re.I):
        step = add_up(label, int(figure[1]), (), (), dice)
    elif span := re.fullmatch(r"([0-9]+ ?- ?[0-9]+(?: ?[+-] ?[0-9]+)?)( ?hp)?", plain(amount), re.I):
        throw = read_throw(span[1])
        step = roll_throw(f"{label} {throw}", throw, dice)
        step = replace(step, total=max(step.total, 0))
    else:
        parsed = parse(amount)
        if parsed.repeats > 1 or parsed.test:
            raise Refusal("The amount is one number or one roll, such as 7 or 6d6.")
        rolled = roll(parsed, dice).outcomes[0]
        faces = [face for thrown in rolled.throws for face in thrown.faces]
        step = add_up(
            f"{label} {parsed.echo}", max(rolled.total, 0), faces, (), dice, sides_of(rolled.throws)
        )
    if step.total < 0:
        raise Refusal(f"The amount cannot be negative, and that is {step.total}.")
    return step


def roll_d20(label: str, bonuses: Iterable[Bonus], dice: Dice) -> Step:
    face = dice.face(20)
    return add_up(label, face, [face], bonuses, dice, sides=20)
