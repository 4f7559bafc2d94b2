"""Names for characters who are rolled without one."""

from collections.abc import Iterable

from rules.dice.source import Dice
from rules.names import name_key

_STARTS = (
    "Al",
    "Bran",
    "Cor",
    "Dun",
    "El",
    "Fen",
    "Gar",
    "Hal",
    "Is",
    "Jor",
    "Kel",
    "Mar",
    "Os",
    "Row",
    "Tam",
)
_ENDS = ("a", "wyn", "ric", "eth", "o", "in", "ga", "dan")


def new_name(taken: Iterable[str], dice: Dice) -> str:
    keys = set(map(name_key, taken))
    every = [start + end for start in _STARTS for end in _ENDS]
    free = [name for name in every if name_key(name) not in keys] or every
    return free[dice.face(len(free)) - 1]
