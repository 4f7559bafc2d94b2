"""What a character carries."""

from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from bot.context import Context
from bot.features.sheets.actions.characters import commanded_sheet, playing_here
from bot.store import sheets
from bot.store.sheets import Sheet
from rules.errors import Refusal
from rules.games.classic.load import Load, weigh
from rules.games.classic.stats import ClassicStats
from rules.text import plain

NO_LOAD = "Load in stone belongs to classic D&D, and this character is for another game."
NOTHING = ("none", "nothing")


class Carried(Struct, frozen=True):
    load: Load | None  # None once it is cleared.
    name: str = ""  # The character's, if there is one.
    kept: bool = False
    replaced: str = ""  # The load that the sheet had before.


def carry(ctx: Context, items: str | None, strength: int | None, name: str | None) -> Carried:
    """A GM may weigh a party member's load, but only its player changes the sheet."""
    sheet = _bearer(ctx, name)
    if sheet is None:
        return Carried(weigh(items or "", strength))
    strong, own = cast(ClassicStats, sheet.creature.stats).ability("strength"), sheet.owner_id == ctx.user_id
    if own and plain(items or "").lower() in NOTHING:
        sheets.save(ctx.tx, replace(sheet, load="", load_strength=None))
        return Carried(None, sheet.name, kept=True, replaced=sheet.load)
    if items is None and not sheet.load:
        raise Refusal(f"{sheet.name} has no load yet. List the items, as in chain mail, shield, 2 spears.")
    if strength is None and (items is None or strong is None):
        strength = sheet.load_strength
    listed = sheet.load if items is None else "; ".join(items.splitlines()).strip()
    load = weigh(listed, strong if strength is None else strength)
    changed = replace(sheet, load=listed, load_strength=None if strength == strong else strength)
    if own and changed != sheet:
        sheets.save(ctx.tx, changed)
    return Carried(
        load, sheet.name, own or changed == sheet, sheet.load if own and listed != sheet.load else ""
    )


def _bearer(ctx: Context, name: str | None) -> Sheet | None:
    if name is None:
        likely = (playing_here(ctx), *sheets.owned_by(ctx)[:1])
        return next((sheet for sheet in likely if sheet and sheet.system == "classic"), None)
    sheet = commanded_sheet(ctx, name)
    if sheet.system != "classic":
        raise Refusal(f"{NO_LOAD} Leave out character to weigh the items alone.")
    return sheet
