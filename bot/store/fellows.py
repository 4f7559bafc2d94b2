"""Who shares a party with whom."""

from collections import defaultdict
from collections.abc import Collection

from sqlalchemy import select

from bot.store.tables import party_members
from bot.store.transaction import Tx

Party = tuple[int, int]  # A channel, and a GM there.


def parties_of(tx: Tx, character_ids: Collection[int]) -> defaultdict[int, set[Party]]:
    parties: defaultdict[int, set[Party]] = defaultdict(set)
    for row in tx.rows(select(party_members).where(party_members.c.character_id.in_(character_ids))):
        parties[row.character_id].add((row.channel_id, row.gm_id))
    return parties
