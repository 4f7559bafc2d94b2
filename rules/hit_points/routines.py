"""A creature's choices of attack, each a run of blows."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct, field

from rules.encounter.stats import AttackChoice
from rules.errors import Refusal
from rules.names import MAX_NAME_LENGTH, name_key

MAX_ROUTINES = 10
MAX_BLOWS = 20


class AnyBlow(Protocol):
    @property
    def name(self) -> str: ...

    def figures(self) -> dict[str, Any]: ...


B = TypeVar("B", bound=AnyBlow)


class Routine(Struct, Generic[B], frozen=True):
    """The blows of one turn."""

    name: str = field(name="name")
    runs: tuple[tuple[B, int], ...] = field(name="runs")  # Each blow, and how many times in a row.

    @classmethod
    def of(cls, name: str, blows: Iterable[B]) -> "Routine[B]":
        return cls(name, tuple((blow, len(list(run))) for blow, run in groupby(blows)))

    @property
    def blows(self) -> tuple[B, ...]:
        return tuple(blow for blow, times in self.runs for _ in range(times))

    def blow(self, number: int) -> B:
        return self.blows[number] if number else self.runs[0][0]

    @property
    def choice(self) -> AttackChoice:
        return AttackChoice(self.name, sum(times for _, times in self.runs))

    def figures(self) -> list[dict[str, Any]]:
        return [each for blow, times in self.runs for each in [blow.figures()] * times]


def name_routines(choices: Iterable[Sequence[B]]) -> tuple[Routine[B], ...]:
    """Calls each routine after its blows, and numbers it where that name is taken."""
    routines: dict[str, Routine[B]] = {}
    for blows in choices:
        names = [blow.name for blow in blows]
        distinct = list(dict.fromkeys(names))
        stem = "/".join(names if len(distinct) > 1 and len(names) <= 4 else distinct)[:MAX_NAME_LENGTH]
        name, number = stem, 1
        while name_key(name) in routines:
            number += 1
            name = f"{stem[: MAX_NAME_LENGTH - 3]} {number}"
        routines[name_key(name)] = Routine.of(name, blows)
    return tuple(routines.values())


def check_routines(count: int) -> None:
    if count > MAX_ROUTINES:
        raise Refusal(f"A stat line can offer {MAX_ROUTINES} attacks, and that has {count}.")
