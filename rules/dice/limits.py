"""How large a roll may be, and how large one is likely to get."""

from collections.abc import Iterable
from math import inf

from rules.dice.tree import Chain, Node, Parsed, Pool, pools
from rules.errors import Refusal

MAX_TEXT_LENGTH = 500
MAX_LENGTH_WITH_NAMES = 2_000
MAX_TYPED_DICE = 1_000
MAX_DICE = 10_000
MAX_SIDES = 1_000_000
MAX_REPEATS = 20
MAX_ROLLS = 20
MAX_TOTALS = 40  # So many of the largest still fit in a message.
MAX_BRACKET_DEPTH = 20
MAX_NUMBER = 10**15

TOO_MANY_DICE = f"That is too many dice. A roll can have {MAX_TYPED_DICE:,}."


def count_dice(rolls: Iterable[Parsed]) -> int:
    """How many dice were typed. Refuses rolls that between them have, or would throw, too many."""
    typed, expected = 0, 0.0
    for parsed in rolls:
        for pool in pools(parsed.expression):
            typed += pool.count
            expected += expected_dice(pool) * parsed.repeats
    if typed > MAX_TYPED_DICE:
        raise Refusal(TOO_MANY_DICE)
    if expected > MAX_DICE:
        raise Refusal(
            f"That would throw about {expected:,.0f} dice. "
            f"A roll can throw {MAX_DICE:,}, with its repeats, explosions and rerolls."
        )
    return typed


def expected_dice(pool: Pool) -> float:
    """How many dice `pool` throws on average, with every reroll and explosion. Infinite if it may not end."""
    if not (pool.reroll or pool.explode or pool.kind == "open"):
        return pool.count
    sides, rerolled, exploding = pool.sides, pool.rerolled_faces, pool.exploding_faces
    both = len(range(max(rerolled.start, exploding.start), min(rerolled.stop, exploding.stop)))
    offspring = 2 if pool.kind == "open" else len(exploding)  # New dice, summed over the faces.
    if pool.reroll_once:
        ways, throws = sides * sides, sides * (sides + len(rerolled))
        offspring = (offspring - both) * sides + offspring * len(rerolled)
    else:
        ways, throws = sides - len(rerolled), sides
        offspring -= both
    return pool.count * throws / (ways - offspring) if offspring < ways else inf


def reach(node: Node) -> int:
    """A size that neither the expression's value nor any step towards it can pass."""
    if isinstance(node, int):
        return abs(node)
    if isinstance(node, Pool):
        return node.sides * (MAX_DICE if node.explode or node.kind == "open" else node.count)
    if not isinstance(node, Chain):
        return reach(node.inner)
    size = reach(node.first)
    for sign, term in node.rest:
        if sign == "*":
            size = max(size, 1) * max(reach(term), 1)
        else:
            size = max(size, reach(term)) if sign == "/" else size + reach(term)
    return size
