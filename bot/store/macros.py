"""Each member's saved rolls in a server."""

from sqlalchemy import delete, select

from bot.context import Context
from bot.store.tables import macros
from rules.names import name_key


def owned_by(ctx: Context) -> dict[str, str]:
    """Each name's dice."""
    theirs = select(macros.c.name, macros.c.dice).filter_by(guild_id=ctx.guild_id, user_id=ctx.user_id)
    return {row.name: row.dice for row in ctx.tx.rows(theirs.order_by(macros.c.key))}


def save(ctx: Context, name: str, dice: str) -> None:
    owner = {"guild_id": ctx.guild_id, "user_id": ctx.user_id}
    ctx.tx.upsert(macros, owner | {"key": name_key(name), "name": name, "dice": dice})


def remove(ctx: Context, name: str) -> None:
    ctx.tx.execute(delete(macros).filter_by(guild_id=ctx.guild_id, user_id=ctx.user_id, key=name_key(name)))
