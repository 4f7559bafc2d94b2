"""Saved rolls, and all else that `@name` can stand for."""

import re

from msgspec import Struct

from bot.context import Context
from bot.features.sheets.actions.characters import playing_here, status_of
from bot.store import macros
from rules.dice.batch import parse_batch
from rules.errors import Refusal, quoted
from rules.names import find_whole, name_key, tidy_name
from rules.text import plain

MAX_MACROS = 200

_NOTATION_IN_A_NAME = re.compile(r"[+*/×÷()\[\]<>=≥≤#@]|-(?![^\W\d])|-d[0-9%]", re.I)
_NUMBER = re.compile(r"[+-]? ?[0-9]+")


class Macro(Struct, frozen=True):
    name: str
    dice: str
    replaced: str | None = None


def meanings(ctx: Context) -> dict[str, str | int]:
    """The caller's saved rolls, then the numbers on the sheet that they play here."""
    return _merged(macros.owned_by(ctx), _sheet_numbers(ctx))


def save(ctx: Context, name: str, dice: str) -> Macro:
    name, dice = tidy_name(plain(name).removeprefix("@")), " ".join(dice.split())
    if mark := _NOTATION_IN_A_NAME.search(name):
        raise Refusal(f"In a roll, the {quoted(mark[0])} in @{name} would look like notation. Leave it out.")
    saved, numbers = macros.owned_by(ctx), _sheet_numbers(ctx)
    replaced = next((saved.pop(old) for old in list(saved) if name_key(old) == name_key(name)), None)
    if replaced is None and name_key(name) in map(name_key, numbers):
        raise Refusal(f"@{name} is a number on your sheet already. Pick another name, such as {name} roll.")
    if len(saved) >= MAX_MACROS:
        raise Refusal(f"You have {MAX_MACROS} saved rolls, which is the limit. Drop one with /macro delete.")
    # A bare number is no roll, but it is a fine thing to add to one.
    trial = f"d20+@{name}" if _NUMBER.fullmatch(plain(dice)) else f"@{name}"
    parse_batch(trial, _merged(saved | {name: dice}, numbers))
    macros.save(ctx, name, dice)
    return Macro(name, dice, replaced)


def delete(ctx: Context, name: str) -> Macro:
    saved = {name: Macro(name, dice) for name, dice in macros.owned_by(ctx).items()}
    macro = find_whole(plain(name).removeprefix("@"), saved, "saved roll of yours")
    macros.remove(ctx, macro.name)
    return macro


def _merged(saved: dict[str, str], numbers: dict[str, int]) -> dict[str, str | int]:
    taken = set(map(name_key, saved))
    return {**saved, **{name: number for name, number in numbers.items() if name_key(name) not in taken}}


def _sheet_numbers(ctx: Context) -> dict[str, int]:
    if not (sheet := playing_here(ctx)):
        return {}
    creature = status_of(ctx.tx, sheet).creature
    health = creature.health.exported(exact=True)
    figures = {name: n for name, n in health.items() if isinstance(n, int) and not creature.skill(name)}
    return {skill.name: skill.value for skill in creature.skills} | figures
