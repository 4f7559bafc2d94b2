"""Everything that is stored about one user, in every server."""

import time
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import chain
from typing import Any

from msgspec import json
from sqlalchemy import Column, ColumnElement, Select, delete, func, select, union, update

from bot.store import tables
from bot.store.expiry import RowsToDelete
from bot.store.formats import as_json
from bot.store.tables import (
    characters,
    combatants,
    deletions,
    encounters,
    journal,
    parties,
    party_members,
    rolls,
)
from bot.store.transaction import Tx

# Each of these is limited for a member in a server, so all of them can go in one commit.
_LIMITED = (
    characters.c.owner_id,
    tables.monsters.c.gm_id,
    tables.lineups.c.gm_id,
    tables.powers.c.gm_id,
    tables.macros.c.user_id,
)
# Each of the rest, with a key to delete it by and how many keys to take at once.
_UNLIMITED = (
    (rolls.c.user_id, rolls.c.id, 500),
    (tables.payloads.c.user_id, tables.payloads.c.id, 500),
    (tables.party_journal.c.user_id, tables.party_journal.c.id, 50),
    (tables.faces.c.user_id, tables.faces.c.channel_id, 1),
)
OWNER_COLUMNS = (*_LIMITED, *(owner for owner, _, _ in _UNLIMITED), deletions.c.user_id)

DELETED_LINE = "-# A deleted character's roll"

# A combatant's id or a move's number, and any that points at one, counts the hidden.
_COUNTING = ("id", "felled_by", "queued", "follows", "tried_by", "owner_ids", "by_fight")
_DOCUMENTS = ("fight", "stats", "creature", "events", "changes", "power")

Rows = Iterator[dict[str, Any]]


def rows_of(tx: Tx, user_id: int) -> dict[str, Rows]:
    """By table. Of fights, only what is theirs: another's monsters are not for them to see."""
    found = {c.table.name: _dicts(tx, select(c.table).where(c == user_id)) for c in OWNER_COLUMNS}
    run_for_others = _dicts(
        tx, select(characters).where(characters.c.player_id == user_id, characters.c.owner_id != user_id)
    )
    found["characters"] = chain(found["characters"], run_for_others)
    is_theirs, is_led = characters.c.owner_id == user_id, _lists(parties.c.gm_ids, user_id)
    joined = select(party_members, *parties.c["channel_id", "gm_ids"]).join(parties).join(characters)
    found["party_members"] = _dicts(tx, joined.where(is_theirs | is_led))
    found["parties"] = (
        row | {"state": json.decode(row["state"])} for row in _dicts(tx, select(parties).where(is_led))
    )
    run_by_them = _lists(encounters.c.gm_ids, user_id)
    in_their_fights = combatants.c.encounter_id.in_(select(encounters.c.id).where(run_by_them))
    theirs = (combatants.c.owner_id == user_id) | (in_their_fights & combatants.c.owner_id.is_(None))
    return found | {
        "encounters": _dicts(tx, select(encounters).where(run_by_them)),
        "party_journal": map(_without_ids, found["party_journal"]),
        "combatants": map(_without_ids, _dicts(tx, select(combatants).where(theirs))),
    }


def fights_of(tx: Tx, user_id: int) -> list[tuple[int, int]]:
    """The id and server of each fight that knows of them. It reads every log, so keep it off the writer."""
    named_as_gm = journal.c.events.contains(f'"user_id":{user_id}')
    ids = union(
        select(combatants.c.encounter_id).filter_by(owner_id=user_id),
        select(journal.c.encounter_id).where((journal.c.user_id == user_id) | named_as_gm),
    )
    query = select(encounters.c.id, encounters.c.guild_id).where(encounters.c.id.in_(ids))
    return [(row.id, row.guild_id) for row in tx.rows(query.order_by(encounters.c.ended, encounters.c.id))]


def servers_of(tx: Tx, user_id: int) -> list[int]:
    """Where `begin_deletion` has rows to delete. It reads whole tables, so keep it off the writer."""
    query = union(*(select(owner.table.c.guild_id).where(owner == user_id) for owner in _LIMITED))
    return [row[0] for row in tx.rows(query)]


def begin_deletion(tx: Tx, user_id: int, guild_ids: Collection[int]) -> Counter[str]:
    """Records the request, deletes what they made, and counts that by table."""
    tx.upsert(deletions, {"user_id": user_id, "created_at": int(time.time())})
    deleted: Counter[str] = Counter()
    for owner in _LIMITED if guild_ids else ():
        theirs = delete(owner.table).where(owner.table.c.guild_id.in_(guild_ids), owner == user_id)
        deleted[owner.table.name] = tx.execute(theirs).rowcount
    return +deleted


def other_rows(user_id: int) -> Iterator[RowsToDelete]:
    yield from (RowsToDelete(key, owner == user_id, at_once) for owner, key, at_once in _UNLIMITED)
    # Another's move on their character may hold the names of its spells.
    yield RowsToDelete(tables.party_journal.c.id, _lists(tables.party_journal.c.owner_ids, user_id), 50)


def parties_of(tx: Tx, user_id: int) -> list[tuple[int, int]]:
    """The id and server of each party that they are a GM of, or that has a retainer whom they run."""
    hired = select(characters.c.retainer_of).filter_by(player_id=user_id)
    theirs = _lists(parties.c.gm_ids, user_id) | parties.c.id.in_(hired)
    return [(row.id, row.guild_id) for row in tx.rows(select(*parties.c["id", "guild_id"]).where(theirs))]


def forget_moves_in(tx: Tx, channel_id: int) -> None:
    tx.execute(delete(tables.party_journal).filter_by(channel_id=channel_id))


def rolls_naming(tx: Tx, user_id: int) -> list[int]:
    """Some of the secret rolls that they may open, or that were made for a character of theirs."""
    naming = _lists(rolls.c.reader_ids, user_id) | _lists(rolls.c.subject_ids, user_id)
    return [row.id for row in tx.rows(select(rolls.c.id).where(naming).limit(50))]


def erase_from_rolls(tx: Tx, user_id: int, roll_ids: Collection[int]) -> None:
    """Each stays its roller's, without this member's lines."""
    for row in tx.rows(select(rolls).where(rolls.c.id.in_(roll_ids))):
        subjects, lines = json.decode(row.subject_ids), row.sealed.split("\n")
        for index, subject in enumerate(subjects):
            if subject == user_id:
                subjects[index], lines[index] = 0, DELETED_LINE
        readers = [reader for reader in json.decode(row.reader_ids) if reader != user_id]
        values = {
            "reader_ids": as_json(readers),
            "subject_ids": as_json(subjects),
            "sealed": "\n".join(lines),
        }
        tx.execute(update(rolls).filter_by(id=row.id).values(values))


def unfinished_deletions(tx: Tx) -> list[int]:
    return [row.user_id for row in tx.rows(select(deletions))]


def end_deletion(tx: Tx, user_id: int) -> None:
    tx.execute(delete(deletions).filter_by(user_id=user_id))


def _lists(ids: Column[str], user_id: int) -> ColumnElement[bool]:
    """Whether a JSON list of ids has this one, and not just one with the same digits in it."""
    return func.replace(func.replace(ids, "[", ","), "]", ",").contains(f",{user_id},")


def _dicts(tx: Tx, query: Select[*tuple[Any, ...]]) -> Rows:
    for row in tx.stream(query, at_once=200):
        yield {str(k): json.decode(value) if k in _DOCUMENTS else value for k, value in row._mapping.items()}


def _without_ids(row: dict[str, Any]) -> dict[str, Any]:
    return {k: _without_ids(v) if k == "creature" else v for k, v in row.items() if k not in _COUNTING}
