"""Each GM's own monsters."""

from collections.abc import Collection

from sqlalchemy import select

from bot.store.tables import monsters
from bot.store.transaction import Tx
from rules.bestiary import Monster


def names(tx: Tx, guild_id: int, gm_id: int, system: str) -> dict[str, str]:
    """Each name, by its key."""
    query = select(*monsters.c["key", "name"]).filter_by(guild_id=guild_id, gm_id=gm_id, system=system)
    return {row.key: row.name for row in tx.rows(query.order_by(monsters.c.key))}


def by_keys(tx: Tx, guild_id: int, gm_id: int, system: str, keys: Collection[str]) -> dict[str, Monster]:
    query = select(monsters).filter_by(guild_id=guild_id, gm_id=gm_id, system=system)
    rows = tx.rows(query.where(monsters.c.key.in_(keys)))
    return {row.key: Monster(row.system, row.name, row.stats, row.xp) for row in rows}
