"""Characters' sheets."""

from collections.abc import Collection, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import ColumnElement, bindparam, delete, insert, select, update

from bot.context import Context
from bot.store.formats import creature_columns, read_creatures
from bot.store.tables import characters
from bot.store.transaction import AnyRow, Tx
from rules.encounter.state import Combatant
from rules.names import name_key

_INSERT = insert(characters)
_UPDATE = update(characters).where(characters.c.id == bindparam("sheet_id"))


class Sheet(Struct, frozen=True):
    id: int
    guild_id: int
    owner_id: int
    creature: Combatant  # As it would enter a fight. During one, that fight's combatant holds the health.
    xp: int = 0
    load: str = ""
    active: bool = False
    version: int = 0
    encounter_id: int | None = None
    unchanged_since: int | None = None
    load_strength: int | None = None
    retainer_of: int | None = None  # A party. `owner_id` is then the GM who hired it.
    player_id: int | None = None  # Who runs a retainer, if not the GM.

    @property
    def name(self) -> str:
        return self.creature.name

    @property
    def system(self) -> str:
        return self.creature.system


_OWN_COLUMNS = [name for name in Sheet.__struct_fields__ if name != "creature"]


def owned_by(ctx: Context) -> list[Sheet]:
    """The active one first. Retainers are the party's."""
    theirs = (characters.c.guild_id == ctx.guild_id) & (characters.c.owner_id == ctx.user_id)
    return matching(ctx.tx, theirs, characters.c.retainer_of.is_(None))


def by_ids(tx: Tx, ids: Collection[int]) -> dict[int, Sheet]:
    return {sheet.id: sheet for sheet in matching(tx, characters.c.id.in_(ids))} if ids else {}


def matching(tx: Tx, *conditions: ColumnElement[bool]) -> list[Sheet]:
    query = select(characters).where(*conditions).order_by(characters.c.active.desc(), characters.c.id)
    return [_sheet(row) for row in tx.rows(query)]


def create(tx: Tx, sheet: Sheet) -> Sheet:
    return _sheet(tx.execute(insert(characters).returning(characters), _values(sheet)).one())


def save(tx: Tx, sheet: Sheet, by_fight: int | None = None) -> Sheet:
    sheet = replace(sheet, version=sheet.version + 1, unchanged_since=by_fight)
    tx.later(_UPDATE, _values(sheet) | {"sheet_id": sheet.id})
    return sheet


def put(tx: Tx, changed: Sequence[Sheet]) -> None:
    """Saves many at once. One with no id is created."""
    for sheet in changed:
        if sheet.id:
            save(tx, sheet)
        else:
            tx.later(_INSERT, _values(sheet))


def remove(tx: Tx, sheet: Sheet) -> None:
    tx.execute(delete(characters).filter_by(id=sheet.id))


def make_active(tx: Tx, sheet: Sheet) -> None:
    theirs = update(characters).filter_by(guild_id=sheet.guild_id, owner_id=sheet.owner_id)
    tx.execute(theirs.values(active=characters.c.id == sheet.id))


def _sheet(row: AnyRow) -> Sheet:
    (creature,) = read_creatures(f"{row.stats}\n{row.creature}")
    creature = replace(
        creature, id=row.id, owner_id=row.player_id if row.retainer_of else row.owner_id, character_id=row.id
    )
    return Sheet(creature=creature, **{column: getattr(row, column) for column in _OWN_COLUMNS})


def _values(sheet: Sheet) -> dict[str, Any]:
    values = {column: getattr(sheet, column) for column in _OWN_COLUMNS if column != "id"}
    key = name_key(sheet.name) + f"\n{sheet.retainer_of}" * bool(sheet.retainer_of)
    return (
        values
        | creature_columns(replace(sheet.creature, owner_id=None))
        | {"key": key, "system": sheet.system}
    )
