"""The odds of one blow, and all that the other odds know about a game. Menus use it too."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import reduce
from operator import mul
from typing import Generic

from msgspec import Struct
from typing_extensions import TypeVar

from rules.encounter.actions import Swing
from rules.encounter.state import Combatant
from rules.encounter.stats import Health, Stats
from rules.house import HouseRules
from rules.powers.power import Power

MAX_PRODUCTS_IN_PYTHON = 40_000
MAX_HARM_AT_A_GLANCE = 100

S = TypeVar("S", bound=Stats, default=Stats)
H = TypeVar("H", bound=Health, default=Health)


class Spread(Struct, frozen=True, cache_hash=True):
    """The chances of `least`, the next number and so on."""

    least: int
    chances: tuple[float, ...] = (1.0,)

    @property
    def most(self) -> int:
        return self.least + len(self.chances) - 1

    def at_least(self, floor: int) -> "Spread":
        """Counts the numbers under `floor` as it."""
        raised = max(floor - self.least, 0) + 1
        return Spread(max(self.least, floor), (sum(self.chances[:raised]), *self.chances[raised:]))


class BlowOdds(Struct, frozen=True):
    """Each chance includes the next."""

    hits: float
    fells: float  # Outright, however little harm the defender carries.
    kills: float
    harm: Spread  # The wounds or damage of a hit that does not fell outright.


class GameOdds(ABC, Generic[S, H]):
    harm: str  # What a blow deals.

    @abstractmethod
    def hits(self, swing: Swing[S, H], defender: Combatant[S, H], rules: HouseRules) -> float: ...

    @abstractmethod
    def blow(self, swing: Swing[S, H], defender: Combatant[S, H], rules: HouseRules) -> BlowOdds: ...

    @abstractmethod
    def saves(self, defender: Combatant[S, H], power: Power) -> float:
        """Gives the chance that it makes the power's save."""

    @abstractmethod
    def blast(self, amount: int, defender: Combatant[S, H], rules: HouseRules) -> BlowOdds:
        """Gives the odds of harm that needs no attack roll, once its amount is known."""

    @abstractmethod
    def most_harm(self, attacker: Combatant[S, H], weapon: int) -> int:
        """The most harm that one turn can deal. It prices the work."""

    @abstractmethod
    def hit_points(self, creature: Combatant[S, H]) -> Spread | None:
        """The harm that fells it. None where harm is wounds, which only make the next blow worse."""

    @abstractmethod
    def as_found(self, health: H, more_wounds: int) -> H:
        """Gives only as much of the health as changes a blow's odds, with wounds added."""

    def is_quick(self, attacker: Combatant[S, H], weapon: int) -> bool:
        """Says whether a menu has time for the odds of its harm."""
        return self.most_harm(attacker, weapon) <= MAX_HARM_AT_A_GLANCE

    def wounds(self, health: H) -> int:
        return 0


def convolve(first: Sequence[float], second: Sequence[float]) -> tuple[float, ...]:
    """Gives the chance of each sum of two numbers, from the chances of each from 0 up."""
    if len(first) * len(second) > MAX_PRODUCTS_IN_PYTHON:  # No menu asks for so many.
        import numpy as np

        return tuple(np.convolve(first, second).tolist())
    short, long = sorted((first, second), key=len)
    backwards, padded = short[::-1], [0.0] * (len(short) - 1) + list(long)
    return tuple(sum(map(mul, backwards, padded[at : at + len(short)])) for at in range(len(padded)))


def sum_of_dice(count: int, sides: int) -> tuple[float, ...]:
    """Gives the chance of each total, from `count` up."""
    return reduce(convolve, [(1 / sides,) * sides] * count, (1.0,))
