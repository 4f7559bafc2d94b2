"""Explore's open dice: a d10 reads 0 to 9, and a 0 is replaced by two more."""

from rules.dice.roll import throw
from rules.dice.shown import shown_dice
from rules.dice.source import Dice
from rules.dice.tree import Pool


def roll_open(dice: Dice, count: int) -> tuple[int, list[str]]:
    """The total of `count` open dice, and each die with its nesting, such as `0→(2+4)`."""
    thrown = throw(Pool(count, 10, "open"), dice)
    return thrown.value, shown_dice(thrown)
