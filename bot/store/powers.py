"""Each GM's own spells and powers."""

from collections.abc import Collection

from sqlalchemy import delete, select

from bot.context import Context
from bot.store.formats import as_json, from_json
from bot.store.tables import powers
from rules.names import name_key
from rules.powers.power import Power


def of_gms(ctx: Context, gm_ids: Collection[int]) -> dict[str, Power]:
    """By key. Where two have one name, the GM who is listed first has their way."""
    theirs = select(powers).where(powers.c.guild_id == ctx.guild_id, powers.c.gm_id.in_(gm_ids))
    rows = sorted(ctx.tx.rows(theirs), key=lambda row: (-list(gm_ids).index(row.gm_id), row.key))
    return {row.key: from_json(row.power, Power) for row in rows}


def save(ctx: Context, power: Power) -> None:
    owner = {"guild_id": ctx.guild_id, "gm_id": ctx.user_id}
    ctx.tx.upsert(powers, owner | {"key": name_key(power.name), "power": as_json(power)})


def remove(ctx: Context, name: str) -> None:
    ctx.tx.execute(delete(powers).filter_by(guild_id=ctx.guild_id, gm_id=ctx.user_id, key=name_key(name)))
