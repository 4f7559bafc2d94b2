"""Whose party a player is in."""

from sqlalchemy import select

from bot.store.tables import characters, party_members
from bot.store.transaction import Tx


def gms_of(tx: Tx, channel_id: int, owner_id: int) -> tuple[int, ...]:
    query = (
        select(party_members.c.gm_id)
        .join(characters)
        .where(party_members.c.channel_id == channel_id, characters.c.owner_id == owner_id)
    )
    return tuple(sorted({row.gm_id for row in tx.rows(query)}))
