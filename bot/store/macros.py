"""Each member's saved rolls in a server."""

from sqlalchemy import delete, select

from bot.store.tables import macros
from bot.store.transaction import Tx
from rules.names import name_key


def owned_by(tx: Tx, guild_id: int, user_id: int) -> dict[str, str]:
    """Each name's dice."""
    theirs = select(macros.c.name, macros.c.dice).filter_by(guild_id=guild_id, user_id=user_id)
    return {row.name: row.dice for row in tx.rows(theirs.order_by(macros.c.key))}


def save(tx: Tx, guild_id: int, user_id: int, name: str, dice: str) -> None:
    owner = {"guild_id": guild_id, "user_id": user_id}
    tx.upsert(macros, owner | {"key": name_key(name), "name": name, "dice": dice})


def remove(tx: Tx, guild_id: int, user_id: int, name: str) -> None:
    tx.execute(delete(macros).filter_by(guild_id=guild_id, user_id=user_id, key=name_key(name)))
