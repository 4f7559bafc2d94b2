"""Parties: the characters that have joined one GM's fights in one channel."""

from collections import defaultdict
from collections.abc import Collection

from sqlalchemy import delete, select

from bot.store.sheets import Sheet, matching
from bot.store.tables import characters, party_members
from bot.store.transaction import Tx

Party = tuple[int, int]  # A channel, and a GM there.


def of_characters(tx: Tx, character_ids: Collection[int]) -> defaultdict[int, set[Party]]:
    parties: defaultdict[int, set[Party]] = defaultdict(set)
    for row in tx.rows(select(party_members).where(party_members.c.character_id.in_(character_ids))):
        parties[row.character_id].add((row.channel_id, row.gm_id))
    return parties


def members(tx: Tx, channel_id: int, gm_id: int) -> list[Sheet]:
    ids = select(party_members.c.character_id).filter_by(channel_id=channel_id, gm_id=gm_id)
    return matching(tx, characters.c.id.in_(ids))


def gms_of(tx: Tx, channel_id: int, owner_id: int) -> tuple[int, ...]:
    """Those whose party here has one of this player's characters."""
    query = (
        select(party_members.c.gm_id)
        .join(characters)
        .where(party_members.c.channel_id == channel_id, characters.c.owner_id == owner_id)
    )
    return tuple(sorted({row.gm_id for row in tx.rows(query)}))


def join(tx: Tx, channel_id: int, gm_id: int, character_id: int) -> None:
    tx.upsert(party_members, {"channel_id": channel_id, "gm_id": gm_id, "character_id": character_id})


def leave(tx: Tx, channel_id: int, character_id: int, gm_id: int | None = None) -> bool:
    """With no `gm_id`, every party in the channel. Says whether it was in one."""
    rows = delete(party_members).filter_by(channel_id=channel_id, character_id=character_id)
    return tx.execute(rows if gm_id is None else rows.filter_by(gm_id=gm_id)).rowcount > 0
