"""Picking a caster's spells for the day."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.context import Context
from bot.features.powers.actions.book import book_of_sheet
from bot.features.sheets.actions.sheets import unchanged
from bot.store import sheets
from bot.store.sheets import Sheet
from rules.encounter.repertoire import Book, look_up, repertoire
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.names import tag_of
from rules.powers.power import Power

CLEAR = 0  # In place of a spell's tag.


class SpellLevel(Struct, frozen=True):
    level: int
    slots: int
    prepared: Sequence[str]
    choices: Sequence[Power]


class Preparing(Struct, frozen=True):
    sheet: Sheet
    levels: Sequence[SpellLevel]


def begin(ctx: Context, sheet_id: int) -> Preparing:
    sheet = unchanged(ctx, sheet_id, None)
    return _preparing(sheet, book_of_sheet(ctx, sheet))


def pick(ctx: Context, sheet_id: int, version: int, level: int, tag: int) -> Preparing:
    """Adds a spell of that level. Where the level is full, the one that was picked first gives way."""
    sheet = unchanged(ctx, sheet_id, version)
    book = book_of_sheet(ctx, sheet)
    at_level, stats = _preparing(sheet, book).levels[level - 1], sheet.creature.stats
    picked = [power.name for power in at_level.choices if tag_of(power.name) == tag]
    if not picked and tag != CLEAR:
        raise Refusal("That spell is no longer on the list. Tap Prepare again.")
    others = [name for name in stats.specials.spells if name not in at_level.prepared]
    spells = (*others, *[*at_level.prepared, *picked][-at_level.slots :]) if picked else tuple(others)
    specials = replace(stats.specials, spells=()).with_spells(spells)
    creature = replace(
        sheet.creature, stats=GAMES[sheet.system].reader.rewrite(replace(stats, specials=specials))
    )
    return _preparing(sheets.save(ctx.tx, replace(sheet, creature=creature)), book)


def _preparing(sheet: Sheet, book: Book) -> Preparing:
    stats = sheet.creature.stats
    if not (slots := GAMES[sheet.system].spells_a_day(stats)):
        raise Refusal(f"{sheet.name} has no spells to prepare at this level.")
    if any(
        known.source == "spell" and known.left != known.uses for known in repertoire(sheet.creature, book)
    ):
        raise Refusal(f"{sheet.name} has cast a spell since resting. Prepare again after /heal rest.")
    levels = []
    for level, count in enumerate(slots, 1):
        choices = [power for power in book.values() if (stats.class_and_level[0], level) in power.lists]
        prepared = [name for name in stats.specials.spells if look_up(name, book) in choices]
        levels.append(SpellLevel(level, count, prepared, choices))
    return Preparing(sheet, levels)
