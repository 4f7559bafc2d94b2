"""How a game makes a character from nothing, and how one advances."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from rules.dice.source import Dice
from rules.encounter.state import Combatant
from rules.house import HouseRules
from rules.working import Step


class Box(Struct, frozen=True):
    """One field of the form for a typed sheet. `part` is its place in the stat line."""

    label: str
    about: str
    example: str
    part: str = "{}"
    required: bool = True


class Made(Struct, frozen=True):
    calling: str
    stats: str
    skills: str
    gear: str
    steps: tuple[Step, ...] = ()


class Advance(Struct, frozen=True):
    key: str  # It names the step too, so that a button for it is stale once it has been taken.
    label: str


class Advanced(Struct, frozen=True):
    creature: Combatant
    text: str
    steps: tuple[Step, ...] = ()


class Careers(ABC):
    callings: Sequence[str]
    boxes: Sequence[Box]  # At most three: the form also has the name and the skills.
    joint: str  # Between their parts.
    advancing: str  # On the button.
    companions: int  # Of the first calling, for a lone beginner's solo delve.

    def line(self, typed: Sequence[str]) -> str:
        """Joins what was typed in the boxes. A box's own label may have been typed with it."""
        parts = (
            text if text.lower().startswith(box.part[:3].lower()) else box.part.format(text)
            for box, text in zip(self.boxes, map(str.strip, typed), strict=False)
            if text
        )
        return self.joint.join(parts)

    def roll_scores(self, dice: Dice) -> tuple[Step, ...]:
        """Rolls what is known before a calling is picked."""
        return ()

    @abstractmethod
    def make(self, calling: str, scores: Sequence[int], rules: HouseRules, dice: Dice) -> Made: ...

    @abstractmethod
    def advances(self, creature: Any, xp: int) -> list[Advance]:
        """Gives those that it can take now."""

    @abstractmethod
    def advance(self, creature: Any, key: str, dice: Dice) -> Advanced: ...

    @abstractmethod
    def progress(self, creature: Any, xp: int) -> str:
        """Says what its XP comes to, for its sheet."""
