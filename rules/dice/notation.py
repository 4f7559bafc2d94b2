"""Dice notation, read into a tree: a roll is what the player meant, or a refusal that says what to type."""

import re
from collections.abc import Mapping
from functools import lru_cache

from msgspec.structs import replace

from rules.dice import limits
from rules.dice.cursor import SIGN, Cursor, comparison, pattern
from rules.dice.digits import DIGIT_SIZES, read_digits
from rules.dice.label import ADVANTAGE, DIFFICULTY, read_label
from rules.dice.modifiers import read_pool
from rules.dice.parts import has_inline_dice, split_rolls
from rules.dice.ranges import dice_for_range
from rules.dice.saved import NameBook
from rules.dice.tree import (
    Bracketed,
    Chain,
    Comparison,
    Negated,
    Node,
    Parsed,
    Pool,
    Tagged,
    pools,
    with_pools,
)
from rules.errors import Refusal, quoted

_REPEATS = pattern(r"([0-9]+)(?: ?[#x]| (?=[0-9]+ ?d|@))")
_DICE_OR_NUMBER = pattern(r" ?(?:(?:([0-9]+) ?)?d ?([0-9]+|%|f)|([0-9]+))")
_SIGNS = pattern(r"(?: ?[+-])+")
_OPERATOR = pattern(r" ?([-+*/×÷])")
_OPEN = pattern(r" ?\(")
_CLOSE = pattern(r" ?\)")
_NAME = pattern(r" ?@")
_TAG = pattern(r" ?\[ ?([^\[\] ][^\[\]]*?) ?\]")
_ADVANTAGE = pattern(rf" ?{ADVANTAGE}")
_TEST = pattern(rf" ?{SIGN}")
_DIFFICULTY = pattern(rf" ?{DIFFICULTY}(?=@|[+-]?[0-9]++(?:$|[ ,;:#]|[.!?]$))")
_FOES = pattern(r" ?vs\.? ?[2-9] (?:[a-z-]++ )?[a-z-]++(?<=[^s]s)")  # As in `vs 3 giant rats`.
_FULL_STOP = pattern(r"[.!?]$")
_RANGE = pattern(r"(?:[0-9]+#)?\(*(([0-9]+) - ([0-9]+))")
_USUALLY_ADDED = ("3", "4", "6", "8", "10", "12", "f", "F")
_PLAIN_OPERATORS = {"+": "+", "-": "-", "*": "*", "/": "/", "×": "*", "÷": "/"}


def uses_names(text: str) -> bool:
    """Whether `parse` may need names for this text."""
    return "@" in text or "\uff20" in text or "\ufe6b" in text


def parse(text: str, names: Mapping[str, str | int] | None = None) -> Parsed:
    """Reads a roll. `names` holds what `@name` may stand for: saved rolls' text, and numbers on a sheet."""
    if names and uses_names(text):
        return parse_part(text, NameBook(names))
    return _parse_without_names(text)


def parse_part(text: str, names: NameBook, depth: int = 0) -> Parsed:
    """Reads one of the rolls that share `names`, from `depth` saved rolls down."""
    return _Parser(text, names, depth).whole_roll()


@lru_cache(maxsize=2048)
def _parse_without_names(text: str) -> Parsed:
    return _Parser(text, NameBook({})).whole_roll()


class _Parser(Cursor):
    """Recursive descent over one text. Each saved roll that it names gets a parser of its own."""

    def __init__(self, text: str, names: NameBook, depth: int = 0) -> None:
        super().__init__(text)
        self.names = names
        self.depth = depth
        self.start = 0
        # The saved roll that opens this one, and lends it repeats and a test.
        self.saved: Parsed | None = None
        self.saved_labels: list[str] = []
        self.digits: Node | None = None  # The last d66, which needs no brackets if it is the whole roll.

    def whole_roll(self) -> Parsed:
        parsed = self.roll()
        typed = limits.count_dice((parsed,))
        if limits.reach(parsed.expression) > limits.MAX_NUMBER:
            raise Refusal(f"That total could pass {limits.MAX_NUMBER:,}. Use smaller numbers.")
        if not typed and (number := _lone_number(parsed.expression)) is not None:
            die = f"d{number} for a die, or " if 1 < number <= limits.MAX_SIDES else ""
            raise self.refusal(f"There are no dice in that. Type {die}d20{number:+} to add it to a roll.", 0)
        if not typed and (span := _RANGE.match(parsed.echo)) and int(span[2]) < int(span[3]):
            count, sides, bonus = dice_for_range(int(span[2]), int(span[3]))
            dice = f"{Pool(count, sides)}{bonus:+}".removesuffix("+0")
            if span[3] in DIGIT_SIZES and span[2] == "1" * len(span[3]):
                dice = f"d{span[3]}"
            raise self.refusal(
                f"{quoted(span[1].replace(' ', ''))} has no dice in it. For that range, type {dice}.",
                self.start,
            )
        return parsed

    def roll(self) -> Parsed:
        """Reads the text as a single roll, and refuses several rolls or prose as such."""
        try:
            if ";" in self.text:
                first, *others = split_rolls(self.text, self.names)
                if others:
                    raise self.not_one_roll(f"{len(others) + 1} rolls")
                self.text = first
            return self.single_roll()
        except Refusal as fault:
            if has_inline_dice(self.text):
                raise self.not_one_roll("text with [[ ]] in it") from fault
            raise

    def not_one_roll(self, what: str) -> Refusal:
        way_out = "Use it by itself, in /roll." if self.depth else "Give just one, such as 2d6+1."
        return Refusal(f"That is {what}, and only one roll fits here. {way_out}")

    def single_roll(self) -> Parsed:
        repeats = 1
        if counted := self.take(_REPEATS):
            repeats = int(counted[1])
            if not 1 <= repeats <= limits.MAX_REPEATS:
                raise self.refusal(f"A roll can be repeated from 1 to {limits.MAX_REPEATS} times.", 0)
        self.start = self.at
        expression = self.sum()
        test, label = None, ""
        if self.at < len(self.text):
            if test := self.test():
                expression = self.advantage(expression)
            if self.at < len(self.text):
                self.names.refuse_in_label(self)
                label = read_label(self)
        if saved := self.saved:
            if (test and saved.test) or (counted and saved.repeats > 1):
                twice = "a test" if test and saved.test else "repeats"
                raise self.refusal(f"That saved roll already has {twice}: {saved.echo}.", self.start)
            repeats, test = repeats * saved.repeats, test or saved.test
            if isinstance(expression, Bracketed):
                expression = expression.inner
        elif expression is self.digits and isinstance(expression, Bracketed):
            expression = expression.inner
        return Parsed(expression, repeats, test, label or ", ".join(self.saved_labels))

    def test(self) -> Comparison | None:
        if sign := self.take(_TEST):
            return comparison(sign[1], self.target())
        words = _DIFFICULTY.match(self.text, self.at)
        if not words or _FOES.match(self.text, self.at) or (self.saved and self.saved.test):
            return None
        if self.text[words.end()] == "@" and not self.names.end_of(self.text, words.end()):
            return None  # `vs @Bob` is a label.
        self.at = words.end()
        target = self.target()
        self.take(_FULL_STOP)
        return Comparison(">=", target)

    def target(self) -> int:
        at = self.at
        target = self.factor() if at < len(self.text) else None
        if target is None or (number := _lone_number(target)) is None or abs(number) > limits.MAX_NUMBER:
            raise self.refusal(
                "A test needs one number, as in 1d20+5 >= 15. Against dice, subtract them: d20-d20 > 0.",
                at,
            )
        return number

    def sum(self) -> Node:
        """Factors and the operators between them, with * and / binding first."""
        steps = [("+", self.factor())]
        while self.at < len(self.text):
            if operator := self.take(_OPERATOR):
                sign, at = _PLAIN_OPERATORS[operator[1]], self.at
                factor = self.factor()
                if sign == "/" and _lone_number(factor) == 0:
                    raise self.refusal("Nothing can be divided by zero. Divide by another number.", at)
                steps.append((sign, factor))
            elif _ADVANTAGE.match(self.text, self.at):
                self.advantage_in_steps(steps)
            else:
                break
        return _by_precedence(steps)

    def factor(self) -> Node:
        node: Node
        if found := self.take(_DICE_OR_NUMBER):
            node = int(found[3]) if found[3] else self.dice(found)
        elif signs := self.take(_SIGNS):
            node = self.factor()
            return Negated(node) if signs[0].count("-") % 2 else node
        elif opened := self.take(_OPEN):
            node = self.bracketed(opened.end() - 1)
        elif named := self.take(_NAME):
            node = self.named(named.start())
        else:
            raise self.nothing_to_roll()
        if tag := self.take(_TAG):
            return Tagged(node.inner if isinstance(node, Tagged) else node, tag[1])
        return node

    def dice(self, found: re.Match[str]) -> Node:
        if found[1] and self.text[found.end(1)] == " ":
            self.check_loose_count(found)
        if found[2] in DIGIT_SIZES:
            self.digits = read_digits(self, found)
            return self.digits
        return read_pool(self, found)

    def check_loose_count(self, found: re.Match[str]) -> None:
        """Refuses `4 d20` and `2d20+5 d1`, where the number may not be a count. `2 d6` is plain enough."""
        start, gap = found.span(1)
        count, size = int(found[1]), found[2]
        is_a_total = size in _USUALLY_ADDED or (self.text[gap + 2] == " " and size != "1")
        if (is_a_total and self.text[start - 1 : start] in " (#") or (
            count == 1 and not self.text[self.start : start].strip()
        ):
            return
        ways = [f"{self.mended(gap, gap + 1, '')} for one group of dice"]
        if not start and 1 < count <= limits.MAX_REPEATS:
            ways.append(f"{self.mended(gap, gap + 1, '#')} for {count} separate rolls")
        elif start > self.start + 1:
            if size == "1":
                raise self.refusal(
                    f"{quoted(self.text[gap + 1 : self.at])} is apart from its dice. "
                    "To drop the lowest, put dl1 straight after the dice, as in 4d6dl1+2.",
                    gap,
                )
            ways.append(f"{self.mended(gap, gap + 1, '+')} to add {count} and one die")
        raise self.refusal(f"{quoted(found[0].strip())} is unclear. Type {', or '.join(ways)}.", start)

    def bracketed(self, at: int) -> Node:
        self.depth = self.deeper(at)
        inner = self.sum()
        self.depth -= 1
        if self.take(_CLOSE):
            return Bracketed(inner)
        if ")" in self.text[self.at :]:
            raise self.refusal("Only dice, numbers and + - * / go in brackets. Put a test or a label last.")
        raise self.refusal("This bracket is never closed. Add ) or remove it.", at)

    def deeper(self, at: int) -> int:
        if self.depth == limits.MAX_BRACKET_DEPTH:
            raise self.refusal(f"Brackets and saved rolls can nest {limits.MAX_BRACKET_DEPTH} deep.", at)
        return self.depth + 1

    def named(self, at: int) -> Node:
        name, meaning = self.names.take(self)
        if isinstance(meaning, int):
            number = Tagged(abs(meaning), name.replace("[", "(").replace("]", ")"))
            return Bracketed(Negated(number)) if meaning < 0 else number
        depth = self.deeper(at)
        with self.names.reading(name):
            saved = _Parser(meaning, self.names, depth).roll()
        if at == self.start:
            self.saved = saved
        elif saved.test or saved.repeats > 1:
            raise self.refusal(f"@{name} has repeats or a test of its own, so it must come first.", at)
        if saved.label:
            self.saved_labels.append(saved.label)
        single = isinstance(saved.expression, int | Pool | Bracketed | Tagged)
        return saved.expression if single else Bracketed(saved.expression)

    def advantage_in_steps(self, steps: list[tuple[str, Node]]) -> None:
        """Applies `adv` to the d20 just before it, or else to the only one so far."""
        index = -1
        if not _d20s(steps[-1][1]):
            rolling = [place for place, (_, node) in enumerate(steps) if _d20s(node)]
            if len(rolling) > 1:
                raise self.refusal("There is more than one d20 here. Put adv or dis straight after its d20.")
            index = rolling[0] if rolling else -1
        sign, node = steps[index]
        steps[index] = sign, self.advantage(node)

    def advantage(self, node: Node) -> Node:
        if not (word := self.take(_ADVANTAGE)):
            return node
        d20s = _d20s(node)
        if len(d20s) != 1 or d20s[0].count != 1 or d20s[0].selects:
            raise self.refusal(
                f"{quoted(word[1])} goes once, after a roll with a single d20. "
                "For other dice, keep the highest or lowest, as in 2d6kh1 or 2d20kl1.",
                word.start(),
            )
        better = word[1][0] in "aA"
        two = replace(d20s[0], count=2, keep_highest=int(better), keep_lowest=int(not better))
        return with_pools(node, lambda pool: two if pool.sides == 20 else pool)

    def nothing_to_roll(self) -> Refusal:
        if not self.text:
            return Refusal("There is nothing to roll. Type dice, such as 1d20+5.")
        if self.at == len(self.text):
            return self.refusal(f"Dice or a number must follow {quoted(self.text[-1])}.", self.at - 1)
        word = self.text[self.at :].split()[0]
        if _ADVANTAGE.match(word):
            hint = f"Put it after the roll, as in 1d20+5 {word}."
        elif word.lower() in ("l", "h") and self.text[: self.at].endswith("-"):
            hint = f"To drop a die, put d{word.lower()} straight after the dice, as in 4d6d{word.lower()}."
        elif word[0] in "*/":
            hint = "Arithmetic is a single + - * or / between dice or numbers."
        elif word[0].isalpha():
            hint = "Dice look like 2d6+1, a label goes last, and a saved roll or a skill starts with @."
        else:
            hint = "Dice look like 2d6+1."
        return self.refusal(f"Dice or a number should be here, not {quoted(word)}. {hint}")


def _by_precedence(steps: list[tuple[str, Node]]) -> Node:
    terms: list[tuple[str, Node]] = []
    factors: tuple[tuple[str, Node], ...] = ()
    for step in reversed(steps):
        sign, node = step
        if sign in "*/":
            factors = (step, *factors)
        else:
            terms.append((sign, Chain(node, factors)) if factors else step)
            factors = ()
    first = terms.pop()[1]
    return Chain(first, tuple(reversed(terms))) if terms else first


def _d20s(node: Node) -> list[Pool]:
    return [pool for pool in pools(node) if pool.sides == 20]


def _lone_number(node: Node) -> int | None:
    if isinstance(node, Pool | Chain):
        return None
    if isinstance(node, int):
        return node
    number = _lone_number(node.inner)
    return -number if number and isinstance(node, Negated) else number
