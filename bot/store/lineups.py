"""Fights that a GM has prepared."""

from msgspec import Struct, json
from sqlalchemy import delete, select

from bot.store.formats import as_json
from bot.store.tables import lineups
from bot.store.transaction import Tx
from rules.names import name_key


class Lineup(Struct, frozen=True):
    name: str
    system: str
    monsters: tuple[tuple[int, str], ...]  # Each count, and its name in the bestiary.


def of_gm(tx: Tx, guild_id: int, gm_id: int) -> dict[str, Lineup]:
    """By name."""
    rows = tx.rows(select(lineups).filter_by(guild_id=guild_id, gm_id=gm_id).order_by(lineups.c.key))
    monsters = tuple[tuple[int, str], ...]
    return {row.name: Lineup(row.name, row.system, json.decode(row.monsters, type=monsters)) for row in rows}


def save(tx: Tx, guild_id: int, gm_id: int, lineup: Lineup) -> None:
    owner = {"guild_id": guild_id, "gm_id": gm_id, "key": name_key(lineup.name)}
    tx.upsert(
        lineups, owner | {"name": lineup.name, "system": lineup.system, "monsters": as_json(lineup.monsters)}
    )


def discard(tx: Tx, guild_id: int, gm_id: int, name: str) -> None:
    tx.execute(delete(lineups).filter_by(guild_id=guild_id, gm_id=gm_id, key=name_key(name)))
