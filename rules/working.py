"""A roll's working, in a form that every game fills in and one view shows."""

from collections.abc import Iterable

from msgspec import Struct, field
from msgspec.structs import replace

from rules.dice.notation import parse
from rules.dice.roll import Throw, roll
from rules.dice.source import Dice


class Bonus(Struct, frozen=True, array_like=True):
    name: str
    value: int
    secret: bool = False  # One of the target's numbers.


class Step(Struct, frozen=True):
    label: str = field(name="label")
    faces: str = field(name="faces")
    bonuses: tuple[Bonus, ...] = field(name="bonuses")
    total: int = field(name="total")
    typed: bool = field(default=False, name="typed")
    against: str = field(default="", name="against")  # As secret as the target's numbers, which it names.
    verdict: str = field(default="", name="verdict")
    sides: int = field(default=0, name="sides")  # Of its dice, where that is known and they are all alike.


def add_up(
    label: str, rolled: int, faces: Iterable[object], bonuses: Iterable[Bonus], dice: Dice, sides: int = 0
) -> Step:
    counted = tuple(bonus for bonus in bonuses if bonus.value or bonus.secret)  # AC 0 is an AC.
    total = rolled + sum(bonus.value for bonus in counted)
    return Step(label, ", ".join(map(str, faces)), counted, total, dice.typed, sides=sides)


def sides_of(throws: Iterable[Throw]) -> int:
    """Gives the size of die that they share, or 0. A Fate die has no size."""
    sizes = {0 if thrown.pool.kind == "fate" else thrown.pool.sides for thrown in throws}
    return sizes.pop() if len(sizes) == 1 else 0


def rolled(label: str, notation: str, dice: Dice, times: int = 1) -> Step:
    """Rolls plain dice such as `1d6+1` so many times, and adds them up. A bare number takes no die."""
    if notation.isdigit():
        return add_up(label, int(notation) * times, (), (), dice)
    outcomes = [roll(parse(notation), dice).outcomes[0] for _ in range(times)]
    faces = [face for outcome in outcomes for thrown in outcome.throws for face in thrown.faces]
    rest = Bonus("", sum(outcome.total for outcome in outcomes) - sum(faces))
    return add_up(label, sum(faces), faces, [rest], dice, sides_of(t for o in outcomes for t in o.throws))


def judged(step: Step, target: int | None, passed: str, failed: str) -> Step:
    """The step with its verdict, where there is a total to reach."""
    if target is None:
        return step
    return replace(step, against=str(target), verdict=passed if step.total >= target else failed)
