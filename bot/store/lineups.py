"""Fights that a GM has prepared."""

from msgspec import Struct, json
from sqlalchemy import delete, select

from bot.context import Context
from bot.store.formats import as_json
from bot.store.tables import lineups
from rules.lineups import Squad
from rules.names import name_key


class Lineup(Struct, frozen=True):
    name: str
    system: str
    monsters: tuple[Squad, ...]  # Each has its name in the bestiary.


def of_gm(ctx: Context) -> dict[str, Lineup]:
    """By name."""
    rows = ctx.tx.rows(
        select(lineups).filter_by(guild_id=ctx.guild_id, gm_id=ctx.user_id).order_by(lineups.c.key)
    )
    monsters = tuple[Squad, ...]
    return {row.name: Lineup(row.name, row.system, json.decode(row.monsters, type=monsters)) for row in rows}


def save(ctx: Context, lineup: Lineup) -> None:
    owner = {"guild_id": ctx.guild_id, "gm_id": ctx.user_id, "key": name_key(lineup.name)}
    ctx.tx.upsert(
        lineups, owner | {"name": lineup.name, "system": lineup.system, "monsters": as_json(lineup.monsters)}
    )


def discard(ctx: Context, name: str) -> None:
    ctx.tx.execute(delete(lineups).filter_by(guild_id=ctx.guild_id, gm_id=ctx.user_id, key=name_key(name)))
