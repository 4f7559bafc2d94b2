"""Parties: the characters that have joined one GM's fights in one channel."""

import time
from collections import defaultdict
from collections.abc import Collection

from msgspec import json
from sqlalchemy import delete, select

from bot.store.sheets import Sheet, matching
from bot.store.tables import characters, combatants, encounters, party_members
from bot.store.transaction import Tx

IDLE_AFTER_SECONDS = 7 * 86400

Party = tuple[int, int]  # A channel, and a GM there.


def of_characters(tx: Tx, character_ids: Collection[int]) -> defaultdict[int, set[Party]]:
    parties: defaultdict[int, set[Party]] = defaultdict(set)
    for row in tx.rows(select(party_members).where(party_members.c.character_id.in_(character_ids))):
        parties[row.character_id].add((row.channel_id, row.gm_id))
    return parties


def in_channel(tx: Tx, channel_id: int, character_ids: Collection[int]) -> set[int]:
    """Those of the characters that are in any GM's party there."""
    joined = of_characters(tx, character_ids)
    return {id_ for id_, theirs in joined.items() if any(place == channel_id for place, _ in theirs)}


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


def running_fights(
    tx: Tx, guild_id: int, here: int, character_ids: Collection[int], of_their_parties: bool
) -> list[tuple[int, int, list[int]]]:
    """Each character, with the channel and GMs of each running fight that it has been in, or its party is.

    An abandoned fight must not hold a character for ever, so outside the channel `here` an idle one is over.
    """
    if not character_ids:
        return []
    is_here, is_busy = (
        encounters.c.channel_id == here,
        encounters.c.changed_at > int(time.time()) - IDLE_AFTER_SECONDS,
    )
    running = select(encounters.c.channel_id, encounters.c.gm_ids).where(
        encounters.c.guild_id == guild_id, ~encounters.c.ended, is_here | is_busy
    )
    fought = combatants.c.initiative.is_not(None) | (combatants.c.acted_in > 0)
    been_in = running.add_columns(combatants.c.character_id).join(combatants)
    rows = list(tx.rows(been_in.where(combatants.c.character_id.in_(character_ids), is_here | fought)))
    if of_their_parties:
        led = running.add_columns(party_members.c.character_id, party_members.c.gm_id).where(
            party_members.c.channel_id == encounters.c.newest_in,
            party_members.c.character_id.in_(character_ids),
        )
        rows += [row for row in tx.rows(led) if row.gm_id in json.decode(row.gm_ids)]
    return [(row.character_id, row.channel_id, json.decode(row.gm_ids)) for row in rows]


def join(tx: Tx, channel_id: int, gm_id: int, character_id: int) -> None:
    tx.upsert(party_members, {"channel_id": channel_id, "gm_id": gm_id, "character_id": character_id})


def leave(tx: Tx, channel_id: int, character_id: int, gm_id: int | None = None) -> bool:
    """With no `gm_id`, every party in the channel. Says whether it was in one."""
    rows = delete(party_members).filter_by(channel_id=channel_id, character_id=character_id)
    return tx.execute(rows if gm_id is None else rows.filter_by(gm_id=gm_id)).rowcount > 0
