"""Each GM's own monsters."""

from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import bindparam, delete, insert, select

from bot.store.tables import monsters
from bot.store.transaction import Tx
from rules.bestiary import Monster
from rules.names import name_key


class SavedMonster(Struct, frozen=True):
    id: int  # New each time that the monster is saved, so an old form or button finds nothing.
    monster: Monster


def names(tx: Tx, guild_id: int, gm_id: int, system: str) -> dict[str, str]:
    """Each name, by its key."""
    query = select(*monsters.c["key", "name"]).filter_by(guild_id=guild_id, gm_id=gm_id, system=system)
    return {row[0]: row[1] for row in tx.rows(query.order_by(monsters.c.key))}


def by_keys(tx: Tx, guild_id: int, gm_id: int, system: str, keys: Collection[str]) -> dict[str, Monster]:
    query = select(monsters).filter_by(guild_id=guild_id, gm_id=gm_id, system=system)
    rows = tx.rows(query.where(monsters.c.key.in_(keys)))
    return {row.key: Monster(row.system, row.name, row.stats, row.xp) for row in rows}


def keys(tx: Tx, guild_id: int, gm_id: int) -> set[tuple[str, str]]:
    """Each monster's game and key."""
    query = select(*monsters.c["system", "key"]).filter_by(guild_id=guild_id, gm_id=gm_id)
    return {(system, key) for system, key in tx.rows(query)}


def entries(tx: Tx, guild_id: int, gm_id: int, **matching: int | str) -> list[SavedMonster]:
    query = select(*monsters.c["id", "system", "name", "stats", "xp", "typed"]).order_by(
        *monsters.c["key", "system"]
    )
    rows = tx.rows(query.filter_by(guild_id=guild_id, gm_id=gm_id, **matching))
    return [SavedMonster(id_, Monster(*fields)) for id_, *fields in rows]


def put(tx: Tx, guild_id: int, gm_id: int, new: Sequence[Monster]) -> None:
    """Each takes the place of any with its name and game."""
    owner = {"guild_id": guild_id, "gm_id": gm_id}
    rows = [asdict(monster) | owner | {"key": name_key(monster.name)} for monster in new]
    tx.execute(delete(monsters).filter_by(**owner, key=bindparam("key"), system=bindparam("system")), rows)
    tx.execute(insert(monsters), rows)


def remove(tx: Tx, id_: int) -> None:
    tx.execute(delete(monsters).filter_by(id=id_))
