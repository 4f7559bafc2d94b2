"""A roll as it was read, and its one proper spelling."""

from collections.abc import Callable, Iterator
from operator import eq, ge, gt, le, lt
from typing import Any, Literal

from msgspec import Struct

COMPARE: dict[str, Callable[[Any, int], Any]] = {">=": ge, ">": gt, "<=": le, "<": lt, "=": eq}

# Typed as sizes, these are a d6 for each digit. A die that has so many sides takes a 0 in front.
DIGIT_DICE = frozenset({66, 666, 6666})


class Comparison(Struct, frozen=True):
    sign: str
    target: int

    def passes(self, value: int) -> bool:
        return bool(COMPARE[self.sign](value, self.target))

    def among(self, faces: range) -> range:
        """The faces that pass, which always lie side by side."""
        start = faces.start if "<" in self.sign else self.target + (self.sign == ">")
        stop = faces.stop if ">" in self.sign else self.target + (self.sign != "<")
        return range(max(start, faces.start), min(stop, faces.stop))

    def __str__(self) -> str:
        return f"{self.sign}{self.target}"


class Pool(Struct, frozen=True):
    """Dice of one size. However it was typed, they are rerolled, then explode, are kept, and are counted."""

    count: int
    sides: int
    kind: Literal["plain", "fate", "open"] = "plain"
    reroll: Comparison | None = None
    reroll_once: bool = False
    explode: Comparison | None = None
    compound: bool = False
    keep_highest: int = 0
    keep_lowest: int = 0
    drop_lowest: int = 0
    drop_highest: int = 0
    success: Comparison | None = None

    @property
    def faces(self) -> range:
        """The faces that stand as shown. An open die's 0 is not one: it is always replaced."""
        if self.kind == "plain":
            return range(1, self.sides + 1)
        return range(1, 10) if self.kind == "open" else range(-1, 2)

    @property
    def rerolled_faces(self) -> range:
        return self.reroll.among(self.faces) if self.reroll else range(0)

    @property
    def exploding_faces(self) -> range:
        return self.explode.among(self.faces) if self.explode else range(0)

    @property
    def grows(self) -> bool:
        """Whether each explosion is a die of its own."""
        return self.explode is not None and not self.compound

    @property
    def selects(self) -> bool:
        return bool(self.keep_highest or self.keep_lowest or self.drop_lowest or self.drop_highest)

    def kept(self, dice: int) -> range:
        """The places that count when there are `dice` dice, sorted from the lowest."""
        if self.keep_highest:
            return range(max(dice - self.keep_highest, 0), dice)
        if self.keep_lowest:
            return range(min(self.keep_lowest, dice))
        return range(self.drop_lowest, dice - self.drop_highest)

    def __str__(self) -> str:
        size = "F" if self.kind == "fate" else f"0{self.sides}" if self.sides in DIGIT_DICE else self.sides
        text = f"{self.count}d{size}"
        if self.kind == "open":
            text += "o"
        if self.reroll:
            bare = self.reroll.sign == "=" and self.reroll.target >= 0
            text += f"{'ro' if self.reroll_once else 'rr'}{self.reroll.target if bare else self.reroll}"
        if self.explode:
            text += "!!" if self.compound else "!"
            if self.explode != Comparison("=", self.faces[-1]):
                text += str(self.explode)
        if self.keep_highest:
            text += f"kh{self.keep_highest}"
        if self.keep_lowest:
            text += f"kl{self.keep_lowest}"
        if self.drop_lowest:
            text += f"dl{self.drop_lowest}"
        if self.drop_highest:
            text += f"dh{self.drop_highest}"
        return f"{text}cs{self.success}" if self.success else text


class Negated(Struct, frozen=True):
    inner: "Node"


class Bracketed(Struct, frozen=True):
    inner: "Node"


class Tagged(Struct, frozen=True):
    inner: "Node"
    tag: str


class Chain(Struct, frozen=True):
    """Arithmetic of one precedence, worked from the left: + and -, or * and /."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]


Node = int | Pool | Negated | Bracketed | Tagged | Chain


class Parsed(Struct, frozen=True, cache_hash=True):
    expression: Node
    repeats: int = 1
    test: Comparison | None = None
    label: str = ""

    @property
    def echo(self) -> str:
        """The notation as it was read, as plain text, with names filled in and without the label."""
        return self.framed(written(self.expression, str, "[{}]".format))

    def framed(self, expression: str) -> str:
        """`expression` between this roll's repeats and its test."""
        if self.repeats > 1:
            expression = f"{self.repeats}#{expression}"
        return f"{expression} {self.test.sign} {self.test.target}" if self.test else expression


def written(node: Node, pool: Callable[[Pool], str], tag: Callable[[str], str], times: str = "*") -> str:
    """The expression from left to right, with each pool and tag as the caller writes it."""
    if isinstance(node, Pool):
        return pool(node)
    if isinstance(node, int):
        return str(node)
    if isinstance(node, Chain):
        text = written(node.first, pool, tag, times)
        for sign, term in node.rest:
            text += f" {times if sign == '*' else sign} {written(term, pool, tag, times)}"
        return text
    inner = written(node.inner, pool, tag, times)
    if isinstance(node, Tagged):
        return inner + tag(node.tag)
    return f"-{inner}" if isinstance(node, Negated) else f"({inner})"


def pools(node: Node) -> Iterator[Pool]:
    if isinstance(node, Pool):
        yield node
    elif isinstance(node, Chain):
        yield from pools(node.first)
        for _, term in node.rest:
            yield from pools(term)
    elif not isinstance(node, int):
        yield from pools(node.inner)


def with_pools(node: Node, change: Callable[[Pool], Node]) -> Node:
    if isinstance(node, Pool):
        return change(node)
    if isinstance(node, int):
        return node
    if isinstance(node, Chain):
        first = with_pools(node.first, change)
        return Chain(first, tuple((sign, with_pools(term, change)) for sign, term in node.rest))
    inner = with_pools(node.inner, change)
    return Tagged(inner, node.tag) if isinstance(node, Tagged) else type(node)(inner)
