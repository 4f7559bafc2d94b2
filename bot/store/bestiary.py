"""Each GM's own monsters."""

from collections.abc import Collection, Sequence
from typing import Any

from msgspec import Struct
from sqlalchemy import bindparam, delete, insert, literal, select

from bot.context import Context
from bot.store.formats import NO_STATS, as_json, from_json
from bot.store.tables import monsters
from bot.store.transaction import AnyRow, Tx
from rules.bestiary import Monster
from rules.encounter.stats import Stats
from rules.names import name_key


class SavedMonster(Struct, frozen=True):
    id: int  # New each time that the monster is saved, so an old form or button finds nothing.
    monster: Monster


def names(ctx: Context, system: str) -> dict[str, str]:
    """Each name, by its key."""
    query = select(*monsters.c["key", "name"]).filter_by(
        guild_id=ctx.guild_id, gm_id=ctx.user_id, system=system
    )
    return {row[0]: row[1] for row in ctx.tx.rows(query.order_by(monsters.c.key))}


def levels(ctx: Context, system: str) -> dict[str, int]:
    """Each one's level among wanderers, by its key."""
    query = select(*monsters.c["key", "level"]).filter_by(
        guild_id=ctx.guild_id, gm_id=ctx.user_id, system=system
    )
    return {row[0]: row[1] for row in ctx.tx.rows(query.order_by(monsters.c.key))}


def by_keys(ctx: Context, system: str, keys: Collection[str]) -> dict[str, Monster]:
    query = select(monsters).filter_by(guild_id=ctx.guild_id, gm_id=ctx.user_id, system=system)
    rows = ctx.tx.rows(query.where(monsters.c.key.in_(keys)))
    return {row.key: _monster(row) for row in rows}


def keys(ctx: Context) -> set[tuple[str, str]]:
    """Each monster's game and key."""
    query = select(*monsters.c["system", "key"]).filter_by(guild_id=ctx.guild_id, gm_id=ctx.user_id)
    return {(system, key) for system, key in ctx.tx.rows(query)}


def entries(ctx: Context, brief: bool = False, **matching: Any) -> list[SavedMonster]:
    """With `brief`, they lack their stats."""
    stats = literal(NO_STATS).label("stats") if brief else monsters.c.stats
    query = select(*monsters.c["id", "system", "name", "xp"], stats).order_by(*monsters.c["key", "system"])
    rows = ctx.tx.rows(query.filter_by(guild_id=ctx.guild_id, gm_id=ctx.user_id, **matching))
    return [SavedMonster(row.id, _monster(row)) for row in rows]


def put(ctx: Context, new: Sequence[Monster]) -> None:
    """Each takes the place of any with its name and game."""
    owner = {"guild_id": ctx.guild_id, "gm_id": ctx.user_id}
    rows = [
        owner
        | {"key": name_key(m.name), "system": m.system, "name": m.name, "stats": as_json(m.stats), "xp": m.xp}
        | {"level": m.level}
        for m in new
    ]
    ctx.tx.execute(
        delete(monsters).filter_by(**owner, key=bindparam("key"), system=bindparam("system")), rows
    )
    ctx.tx.execute(insert(monsters), rows)


def remove(tx: Tx, id_: int) -> None:
    tx.execute(delete(monsters).filter_by(id=id_))


def _monster(row: AnyRow) -> Monster:
    return Monster(row.system, row.name, from_json(row.stats, Stats), row.xp)
