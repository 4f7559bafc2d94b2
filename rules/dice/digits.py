"""`d66` and its kin: a d6 for each digit, written out as ordinary dice and arithmetic."""

import re

from rules.dice.cursor import Cursor
from rules.dice.limits import MAX_REPEATS
from rules.dice.modifiers import MODIFIER
from rules.dice.tree import DIGIT_DICE, Bracketed, Chain, Node, Pool, Tagged

DIGIT_SIZES = frozenset(map(str, DIGIT_DICE))
_PLACES = ((1000, "thousands"), (100, "hundreds"), (10, "tens"))
_D6 = Pool(1, 6)


def read_digits(cursor: Cursor, dice: re.Match[str]) -> Node:
    """The sum that `dice`, a match of a count and one of `DIGIT_SIZES`, stands for."""
    count, size = int(dice[1] or 1), dice[2]
    reads = f"d{size} reads a d6 for each digit"
    if modifier := MODIFIER.match(cursor.text, cursor.at):
        raise cursor.refusal(
            f"{reads}, so it cannot take {modifier[1]}. To choose between two, roll 2#d{size}. "
            "To add other dice, put + before them. "
            f"For a die with {size} sides, type d0{size}.",
            modifier.start(1),
        )
    if count != 1:
        raise cursor.refusal(
            f"{reads}, so it takes no count. Type {count if 1 < count <= MAX_REPEATS else 2}#d{size} "
            f"for separate results, or join them with + to add them. For dice with {size} sides, "
            f"type {cursor.mended(dice.start(2), dice.start(2), '0')}.",
            dice.start(1),
        )
    places: list[Node] = [Chain(Tagged(_D6, name), (("*", worth),)) for worth, name in _PLACES]
    places.append(Tagged(_D6, "units"))
    first, *others = places[-len(size) :]
    return Bracketed(Chain(first, tuple(("+", place) for place in others)))
