"""A roll's working, in a form that every game fills in and one view shows."""

from collections.abc import Callable, Iterable

from msgspec import Struct, field
from msgspec.structs import replace

from rules.dice.notation import parse
from rules.dice.roll import Throw, roll
from rules.dice.shown import shown_dice
from rules.dice.source import Dice
from rules.dice.tree import Node, Parsed

# The verdicts on a roll to hit. A game may add to `HIT`, as `CRITICAL` does.
HIT, MISS, MAY_HIT, CRITICAL = "hit", "miss", "may hit", "hit, critical"
CHAIN = "→"  # Among a step's faces, it leads from a die to those that follow from it.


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

    @property
    def is_to_hit(self) -> bool:
        return self.verdict in (MISS, MAY_HIT) or self.verdict.startswith(HIT)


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
    """Rolls dice such as `1d6+1` so many times, and adds them up. A bare number takes no die."""
    return rolled_as(label, int(notation) if notation.isdigit() else parse(notation).expression, dice, times)


def rolled_as(label: str, expression: Node, dice: Dice, times: int = 1) -> Step:
    if isinstance(expression, int):
        return add_up(label, expression * times, (), (), dice)
    outcomes = roll(Parsed(expression, times), dice).outcomes
    throws = [thrown for outcome in outcomes for thrown in outcome.throws]
    on_the_dice = sum(thrown.value for thrown in throws)
    rest = Bonus("", sum(outcome.total for outcome in outcomes) - on_the_dice)
    faces = [die for thrown in throws for die in shown_dice(thrown)]
    return add_up(label, on_the_dice, faces, [rest], dice, sides_of(throws))


def with_advantage(advantage: int, attempt: Callable[[], Step]) -> Step:
    """Rolls twice and keeps the better, or with an `advantage` of -1 the worse. With 0 it rolls once."""
    if not advantage:
        return attempt()
    both = attempt(), attempt()
    kept = (max if advantage > 0 else min)(both, key=lambda step: (step.verdict == "success", step.total))
    return replace(
        kept, faces=", ".join(step.faces if step is kept else f"~~{step.faces}~~" for step in both)
    )


def judged(step: Step, target: int | None, passed: str, failed: str) -> Step:
    """The step with its verdict, where there is a total to reach."""
    if target is None:
        return step
    return replace(step, against=str(target), verdict=passed if step.total >= target else failed)


def chance_in_6(label: str, chance: int, passed: str, failed: str, dice: Dice) -> Step:
    face = dice.face(6)
    step = add_up(label, face, [face], (), dice, sides=6)
    return replace(step, against=f"{chance} in 6", verdict=passed if face <= chance else failed)
