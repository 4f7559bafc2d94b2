"""The odds of one blow, and all that the other odds know about a game. No NumPy, so menus can use it."""

from typing import Protocol

from msgspec import Struct

from rules.encounter.game import Swing
from rules.encounter.state import Combatant
from rules.house import HouseRules


class Spread(Struct, frozen=True, cache_hash=True):
    """The chances of `least`, the next number and so on."""

    least: int
    chances: tuple[float, ...] = (1.0,)

    @property
    def most(self) -> int:
        return self.least + len(self.chances) - 1


class BlowOdds(Struct, frozen=True):
    """Each chance includes the next."""

    hits: float
    fells: float  # Outright, however little harm the defender carries.
    kills: float
    harm: Spread  # The wounds or damage of a hit that does not fell outright.


class GameOdds(Protocol):
    harm: str  # What a blow deals.

    def hits(self, swing: Swing, rules: HouseRules) -> float: ...

    def blow(self, swing: Swing, rules: HouseRules) -> BlowOdds: ...

    def most_harm(self, attacker: Combatant, weapon: int) -> int:
        """The most harm that one turn can deal. It prices the work."""

    def hit_points(self, creature: Combatant) -> Spread | None:
        """The harm that fells it. None where harm is wounds, which only make the next blow worse."""
