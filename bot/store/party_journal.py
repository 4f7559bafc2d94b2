"""The journal of moves that were made between fights."""

import time
from collections.abc import Iterable

from msgspec import Struct
from sqlalchemy import insert, select, update

from bot.context import Context
from bot.store.formats import as_json, from_json
from bot.store.journal import read_move
from bot.store.tables import party_journal as moves
from bot.store.transaction import Tx
from rules.encounter.events import Event
from rules.encounter.history import Change

ADVANCE = "What XP had earned"  # The cause of a level gained, or a skill raised.
_INSERT = insert(moves)


class PartyEntry(Struct, frozen=True):
    id: int  # That of the interaction which made it.
    user_id: int
    party_id: int | None
    changes: tuple[Change, ...]
    cause: str = ""
    events: tuple[Event, ...] = ()
    is_undone: bool = False


def append(ctx: Context, follows: str, entry: PartyEntry, owner_ids: Iterable[int]) -> None:
    place = {"id": ctx.id, "guild_id": ctx.guild_id, "channel_id": ctx.channel_id, "user_id": ctx.user_id}
    move = {"follows": follows, "events": as_json(entry.events), "changes": as_json(entry.changes)}
    about = {"party_id": entry.party_id, "cause": entry.cause, "owner_ids": as_json(sorted(set(owner_ids)))}
    ctx.tx.later(_INSERT, place | move | about | {"created_at": int(time.time())})


def entry(tx: Tx, guild_id: int, id_: int) -> PartyEntry | None:
    if not (row := tx.row(select(moves).filter_by(id=id_, guild_id=guild_id))):
        return None
    events, changes = read_move(row)
    return PartyEntry(row.id, row.user_id, row.party_id, changes, row.cause, events, bool(row.undone_by))


def to_rewind(ctx: Context, follows: str, redo: bool, depth: int) -> list[PartyEntry]:
    """Gives the entries that undo or redo could take, without their events. The next in line is first."""
    query = select(*moves.c["id", "user_id", "party_id", "changes", "undone_by"]).filter_by(
        channel_id=ctx.channel_id
    )
    rows = ctx.tx.rows(query.filter_by(follows=follows).order_by(moves.c.id.desc()).limit(depth))
    entries = {
        row.id: PartyEntry(row.id, row.user_id, row.party_id, from_json(row.changes, tuple[Change, ...]))
        for row in rows
    }
    if not redo:
        return [entries[row.id] for row in rows if not row.undone_by]
    # A newer move takes away a redo, if it is the caller's or is on the same characters.
    newest = {change.subject: row.id for row in rows[::-1] for change in entries[row.id].changes}
    own = next((row.id for row in rows if row.user_id == ctx.user_id), 0)
    return [
        entries[row.id]
        for row in sorted(rows, key=lambda row: -(row.undone_by or 0))
        if all((row.undone_by or 0) > max(own, newest[change.subject]) for change in entries[row.id].changes)
    ]


def advanced_since(tx: Tx, guild_id: int, id_: int) -> set[int]:
    """Gives the characters who have spent XP since that move, and whose spending stands."""
    query = select(moves.c.changes).filter_by(guild_id=guild_id, cause=ADVANCE, undone_by=None)
    rows = tx.rows(query.where(moves.c.id > id_))
    return {change.subject for row in rows for change in from_json(row.changes, tuple[Change, ...])}


def mark(tx: Tx, id_: int, undone_by: int | None) -> None:
    tx.execute(update(moves).filter_by(id=id_).values(undone_by=undone_by))
