"""Characters' sheets."""

from collections.abc import Collection, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace
from sqlalchemy import ColumnElement, bindparam, delete, insert, select, update

from bot.store.tables import characters
from bot.store.transaction import AnyRow, Tx
from rules.encounter.state import Combatant, Health
from rules.names import name_key

_UPDATE = update(characters).where(characters.c.id == bindparam("sheet_id"))


class Sheet(Struct, frozen=True):
    id: int
    guild_id: int
    owner_id: int
    system: str
    creature: Combatant  # As it would enter a fight. During one, that fight's combatant holds the health.
    xp: int = 0
    load: str = ""
    active: bool = False
    version: int = 0
    encounter_id: int | None = None
    unchanged_since: int | None = None
    load_strength: int | None = None
    typed: str = ""  # The stat line in its author's words.

    @property
    def name(self) -> str:
        return self.creature.name


def owned_by(tx: Tx, guild_id: int, owner_id: int) -> list[Sheet]:
    """The active one first."""
    return matching(tx, characters.c.guild_id == guild_id, characters.c.owner_id == owner_id)


def by_ids(tx: Tx, ids: Collection[int]) -> dict[int, Sheet]:
    return {sheet.id: sheet for sheet in matching(tx, characters.c.id.in_(ids))} if ids else {}


def matching(tx: Tx, *conditions: ColumnElement[bool]) -> list[Sheet]:
    query = select(characters).where(*conditions).order_by(characters.c.active.desc(), characters.c.id)
    return [_sheet(row) for row in tx.rows(query)]


def create(tx: Tx, sheet: Sheet) -> Sheet:
    id_ = tx.execute(insert(characters).returning(characters.c.id), _values(sheet)).scalar_one()
    return replace(sheet, id=id_, creature=replace(sheet.creature, character_id=id_, owner_id=sheet.owner_id))


def save(tx: Tx, sheet: Sheet, by_fight: int | None = None) -> Sheet:
    sheet = replace(sheet, version=sheet.version + 1, unchanged_since=by_fight)
    tx.later(_UPDATE, _values(sheet) | {"sheet_id": sheet.id})
    return sheet


def put(tx: Tx, changed: Sequence[Sheet]) -> None:
    """Saves many at once. One with no id is created."""
    if new := [_values(sheet) for sheet in changed if not sheet.id]:
        tx.execute(insert(characters), new)
    if old := [
        _values(sheet) | {"sheet_id": sheet.id, "version": sheet.version + 1, "unchanged_since": None}
        for sheet in changed
        if sheet.id
    ]:
        tx.execute(_UPDATE, old)


def remove(tx: Tx, sheet: Sheet) -> None:
    tx.execute(delete(characters).filter_by(id=sheet.id))


def make_active(tx: Tx, sheet: Sheet) -> None:
    theirs = update(characters).filter_by(guild_id=sheet.guild_id, owner_id=sheet.owner_id)
    tx.execute(theirs.values(active=characters.c.id == sheet.id))


def _sheet(row: AnyRow) -> Sheet:
    creature = Combatant(
        0,
        row.name,
        "party",
        row.stats,
        row.skills,
        owner_id=row.owner_id,
        character_id=row.id,
        state=row.state,
        weapon=row.weapon,
        health=Health(*row[-len(Health.__struct_fields__) :]),
    )
    upkeep = (row.xp, row.load, row.active, row.version, row.encounter_id, row.unchanged_since)
    return Sheet(
        row.id, row.guild_id, row.owner_id, row.system, creature, *upkeep, row.load_strength, row.typed
    )


def _values(sheet: Sheet) -> dict[str, Any]:
    values = asdict(sheet)
    del values["id"], values["creature"]
    creature = sheet.creature
    values |= {field: getattr(creature, field) for field in ("name", "stats", "skills", "state", "weapon")}
    return values | asdict(creature.health) | {"key": name_key(creature.name)}
