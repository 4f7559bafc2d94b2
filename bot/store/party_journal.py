"""The journal of moves that were made between fights."""

import time

from sqlalchemy import insert, select, update

from bot.context import Context
from bot.store.formats import as_json, from_json
from bot.store.journal import Entry, read_move
from bot.store.tables import party_journal as moves
from bot.store.transaction import Tx
from rules.encounter.history import Change
from rules.encounter.play import Result

_INSERT = insert(moves)


def append(ctx: Context, follows: str, result: Result) -> None:
    place = {"id": ctx.id, "guild_id": ctx.guild_id, "channel_id": ctx.channel_id, "user_id": ctx.user_id}
    move = {"follows": follows, "events": as_json(result.events), "changes": as_json(result.changes)}
    ctx.tx.later(_INSERT, place | move | {"created_at": int(time.time())})


def entry(tx: Tx, guild_id: int, id_: int) -> tuple[Entry, bool] | None:
    """Also says whether it has been undone."""
    row = tx.row(select(moves).filter_by(id=id_, guild_id=guild_id))
    return (Entry(row.id, row.user_id, False, (), *read_move(row)), bool(row.undone_by)) if row else None


def to_rewind(tx: Tx, channel_id: int, follows: str, redo: bool, depth: int) -> list[Entry]:
    """Gives the entries that undo or redo could take, without their events. The next in line is first."""
    query = select(*moves.c["id", "user_id", "changes", "undone_by"]).filter_by(channel_id=channel_id)
    rows = tx.rows(query.filter_by(follows=follows).order_by(moves.c.id.desc()).limit(depth))
    if redo:  # A new move takes away the redo of all that were undone before it.
        rows = sorted(
            (row for row in rows if (row.undone_by or 0) > rows[0].id), key=lambda row: -row.undone_by
        )
    return [
        Entry(row.id, row.user_id, False, (), (), from_json(row.changes, tuple[Change, ...]))
        for row in rows
        if redo or not row.undone_by
    ]


def mark(tx: Tx, id_: int, undone_by: int | None) -> None:
    tx.execute(update(moves).filter_by(id=id_).values(undone_by=undone_by))
