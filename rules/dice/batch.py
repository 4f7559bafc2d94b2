"""All that one /roll asks for: a roll, several parted by `;`, or prose with dice in `[[ ]]`."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress

from msgspec import Struct

from rules.dice.cursor import Cursor, within_length
from rules.dice.limits import MAX_BRACKET_DEPTH, MAX_ROLLS, MAX_TOTALS, count_dice
from rules.dice.notation import parse, parse_part, uses_names
from rules.dice.parts import has_inline_dice, split_prose, split_rolls
from rules.dice.saved import NameBook
from rules.dice.tree import Parsed
from rules.errors import Refusal


class Batch(Struct, frozen=True):
    rolls: Sequence[Parsed]
    prose: Sequence[str] = ()  # The words before each roll, and after the last.

    @property
    def words(self) -> list[str]:
        """Every label, and the prose without its dice."""
        return [*(parsed.label for parsed in self.rolls), " ".join(self.prose).strip()]


def parse_batch(text: str, names: Mapping[str, str | int] | None = None) -> Batch:
    """Reads one roll or more, as `parse` reads one. The limits hold for them all together."""
    if text.isascii() and not (";" in text or "[[" in text or uses_names(text)):
        return Batch((parse(text),))  # The usual roll, which `parse` has cached.
    batch = _read(text, NameBook(names or {}), 0)
    if len(batch.rolls) > MAX_ROLLS:
        raise Refusal(f"That is {len(batch.rolls)} rolls. One command can make {MAX_ROLLS}.")
    if (totals := sum(parsed.repeats for parsed in batch.rolls)) > MAX_TOTALS:
        raise Refusal(f"With its repeats, that is {totals} totals. One command can give {MAX_TOTALS}.")
    count_dice(batch.rolls)
    return batch


def _read(text: str, names: NameBook, depth: int) -> Batch:
    within_length(text)
    if not has_inline_dice(text):
        return _listed(text, names, depth)
    with suppress(Refusal):  # `1d20 see [[Goblin]]` is a roll with a label.
        return Batch((parse_part(text, names, depth),))
    prose, parts = split_prose(text)
    rolls = []
    for number, part in enumerate(parts, 1):
        with _numbered(number, len(parts)):
            rolls.append(parse_part(part, names, depth))
    return Batch(rolls, prose)


def _listed(text: str, names: NameBook, depth: int) -> Batch:
    parts = split_rolls(Cursor(text).text, names)
    rolls: list[Parsed] = []
    for number, part in enumerate(parts, 1):
        with _numbered(number, len(parts)):
            batch = _part(part, names, depth)
            if len(parts) == 1:
                return batch
            if batch.prose:
                raise Refusal(f"{part} is text with [[ ]] in it, so it must be rolled by itself.")
        rolls += batch.rolls
    return Batch(rolls)


def _part(text: str, names: NameBook, depth: int) -> Batch:
    """Reads what stands between two `;`. A saved roll that is alone there may hold several."""
    if depth < MAX_BRACKET_DEPTH and (saved := names.saved_roll(text)):
        name, meaning = saved
        with names.reading(name):
            return _read(meaning, names, depth + 1)
    return Batch((parse_part(text, names, depth),))


@contextmanager
def _numbered(number: int, among: int) -> Iterator[None]:
    """Says in a refusal which of several rolls is at fault."""
    try:
        yield
    except Refusal as fault:
        if among == 1:
            raise
        raise type(fault)(f"In roll {number}: {fault.message}", fault.place) from fault
