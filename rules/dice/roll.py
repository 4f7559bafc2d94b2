"""Rolling a tree. The result keeps every face, and says nothing about how it looks."""

from collections.abc import Sequence, Set

from msgspec import Struct

from rules.dice.limits import MAX_DICE
from rules.dice.source import Dice
from rules.dice.tree import Chain, Negated, Node, Parsed, Pool
from rules.errors import Refusal


class Throw(Struct, frozen=True):
    """One pool as it fell. The other fields speak of faces by their index in `faces`."""

    pool: Pool
    value: int
    faces: list[int]  # The pool's own dice, then each replacement and explosion in order.
    leads_to: dict[int, int] = {}  # The face that follows one; an open 0 leads to that and the next.
    rerolled: Set[int] = frozenset()
    dropped: Set[int] = frozenset()  # Here and below, a die is the index of its first face.
    counted: Set[int] = frozenset()


class Outcome(Struct, frozen=True):
    total: int
    throws: Sequence[Throw]
    success: bool | None = None  # None where the roll has no test.
    margin: int = 0  # How far the total is from the test's number.


class Rolled(Struct, frozen=True):
    parsed: Parsed
    outcomes: Sequence[Outcome]  # One for each repeat.

    @property
    def totals(self) -> list[int]:
        return [outcome.total for outcome in self.outcomes]


def roll(parsed: Parsed, dice: Dice) -> Rolled:
    """Rolls every repeat. The caller calls `dice.finish()`."""
    roller = _Roller(dice)
    outcomes = []
    for _ in range(parsed.repeats):
        roller.throws = []
        total = roller.value(parsed.expression)
        if test := parsed.test:
            outcomes.append(Outcome(total, roller.throws, test.passes(total), abs(total - test.target)))
        else:
            outcomes.append(Outcome(total, roller.throws))
    return Rolled(parsed, outcomes)


def natural(outcome: Outcome) -> int:
    """The face of the kept d20, or 0 unless the roll keeps just one."""
    d20 = None
    for thrown in outcome.throws:
        if thrown.pool.sides == 20:
            if d20:
                return 0
            d20 = thrown
    if not d20:
        return 0
    count = d20.pool.count
    if count > 1 and len(d20.pool.kept(count)) > 1:
        return 0
    die = 0
    while die in d20.dropped:
        die += 1
    if die >= count:  # Only a die from an explosion was kept.
        return 0
    while die in d20.rerolled:
        die = d20.leads_to[die]
    return d20.faces[die]


class _Roller:
    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.dice_left = MAX_DICE
        self.throws: list[Throw] = []

    def value(self, node: Node) -> int:
        if isinstance(node, Pool):
            thrown = throw(node, self.dice, self.dice_left)
            self.dice_left -= len(thrown.faces)
            self.throws.append(thrown)
            return thrown.value
        if isinstance(node, int):
            return node
        if not isinstance(node, Chain):
            return -self.value(node.inner) if isinstance(node, Negated) else self.value(node.inner)
        total = self.value(node.first)
        for sign, term in node.rest:
            value = self.value(term)
            if sign == "+":
                total += value
            elif sign == "-":
                total -= value
            elif sign == "*":
                total *= value
            elif value:
                total //= value
            else:
                raise Refusal("The divisor came to zero, so there is no total. Use one that cannot be 0.")
        return total


def throw(pool: Pool, dice: Dice, most: int = MAX_DICE) -> Throw:
    """Rolls one pool, using no more than `most` faces."""
    faces = _draw(pool, dice, pool.count, most)
    leads_to: dict[int, int] = {}
    rerolled: set[int] = set()
    if pool.reroll or pool.explode or (pool.kind == "open" and 0 in faces):
        leads_to, rerolled = _follow_up(pool, dice, faces, most)
    if not (pool.success or pool.selects):
        value = sum(faces) - sum([faces[index] for index in rerolled]) if rerolled else sum(faces)
        return Throw(pool, value, faces, leads_to, rerolled)

    values = _die_values(pool, faces, leads_to, rerolled)
    ranked = sorted(values, key=values.__getitem__)
    places = pool.kept(len(ranked))
    kept = ranked[places.start : places.stop]
    dropped = {*ranked[: places.start], *ranked[places.stop :]}
    if pool.success:
        counted = {die for die in kept if pool.success.passes(values[die])}
        return Throw(pool, len(counted), faces, leads_to, rerolled, dropped, counted)
    return Throw(pool, sum([values[die] for die in kept]), faces, leads_to, rerolled, dropped)


def _draw(pool: Pool, dice: Dice, count: int, most: int) -> list[int]:
    if count > most:
        raise Refusal(
            f"That ran past {MAX_DICE:,} dice with explosions and rerolls. Roll fewer, or on fewer faces."
        )
    if pool.kind == "plain":
        return dice.faces(pool.sides, count)
    return [face % 10 for face in dice.faces(10, count)] if pool.kind == "open" else dice.fate_faces(count)


def _follow_up(pool: Pool, dice: Dice, faces: list[int], most: int) -> tuple[dict[int, int], set[int]]:
    """Adds rerolls, explosions and open dice to `faces`, in the order that they would fall on a table."""
    rerolling, exploding, opens = pool.rerolled_faces, pool.exploding_faces, pool.kind == "open"
    leads_to: dict[int, int] = {}
    rerolled: set[int] = set()
    must_stand: set[int] = set()
    for index, face in enumerate(faces):  # Grows as it goes.
        if face in rerolling and index not in must_stand:
            rerolled.add(index)
            if pool.reroll_once:
                must_stand.add(len(faces))
            more = 1
        elif face in exploding:
            more = 1
        elif opens and face == 0:
            more = 2
        else:
            continue
        leads_to[index] = len(faces)
        faces += _draw(pool, dice, more, most - len(faces))
    return leads_to, rerolled


def _die_values(pool: Pool, faces: list[int], leads_to: dict[int, int], rerolled: set[int]) -> dict[int, int]:
    """What each die is worth to keep, drop and count. A `!!` chain or an open die is one die."""
    values = dict(enumerate(faces))
    for index, following in reversed(leads_to.items()):
        if index in rerolled:
            values[index] = values.pop(following)
        elif pool.kind == "open":
            values[index] = values.pop(following) + values.pop(following + 1)
        elif pool.compound:
            values[index] += values.pop(following)
    return values
