"""Whether monsters hold their nerve. It serves both games."""

from msgspec.structs import replace

from rules.classic.combat import roll_throw
from rules.classic.dungeon import row_for
from rules.classic.stats import Throw
from rules.dice.source import Dice
from rules.working import Step

# From each total of 2d6 up.
MORALE = {2: "surrenders", 3: "flees", 6: "withdraws", 9: "fights on", 12: "fights to the death"}


def roll_morale(bonus: int, dice: Dice) -> Step:
    step = roll_throw("Morale", Throw(2, 6, bonus), dice)
    return replace(step, verdict=row_for(max(step.total, min(MORALE)), MORALE))
