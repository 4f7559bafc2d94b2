"""What a server and its channels have chosen. A channel's choice wins."""

from typing import Any

from msgspec import Struct, json
from sqlalchemy import select

from bot.store.formats import as_json
from bot.store.tables import settings
from bot.store.transaction import Tx
from rules.games.registry import DEFAULT_SYSTEM, house_rules
from rules.house import HouseRules

WHOLE_SERVER = 0


class Settings(Struct, frozen=True):
    rules: HouseRules
    system: str
    gm_role: int | None


def choices(tx: Tx, guild_id: int, *channel_ids: int) -> dict[str, Any]:
    """Only what has been set. Later channels in the list win."""
    query = select(settings).filter_by(guild_id=guild_id).where(settings.c.channel_id.in_(channel_ids))
    found = {row.channel_id: json.decode(row.choices) for row in tx.rows(query)}
    return {name: value for id_ in channel_ids for name, value in found.get(id_, {}).items()}


def in_force(tx: Tx, guild_id: int, *channel_ids: int) -> Settings:
    chosen = choices(tx, guild_id, WHOLE_SERVER, *channel_ids)
    rules = {name: chosen.get(name, rule.default) for name, rule in house_rules().items()}
    return Settings(rules, chosen.get("system", DEFAULT_SYSTEM), chosen.get("gm_role"))


def save(tx: Tx, guild_id: int, channel_id: int, chosen: dict[str, Any]) -> None:
    tx.upsert(settings, {"guild_id": guild_id, "channel_id": channel_id, "choices": as_json(chosen)})
