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
    move["owner_ids"] = as_json(sorted({c.owner_id or 0 for c in result.fight.combatants.values()}))
    ctx.tx.later(_INSERT, place | move | {"created_at": int(time.time())})


def entry(tx: Tx, guild_id: int, id_: int) -> tuple[Entry, bool] | None:
    """Also says whether it has been undone."""
    row = tx.row(select(moves).filter_by(id=id_, guild_id=guild_id))
    return (Entry(row.id, row.user_id, False, (), *read_move(row)), bool(row.undone_by)) if row else None


def to_rewind(ctx: Context, follows: str, redo: bool, depth: int) -> list[Entry]:
    """Gives the entries that undo or redo could take, without their events. The next in line is first."""
    query = select(*moves.c["id", "user_id", "changes", "undone_by"]).filter_by(channel_id=ctx.channel_id)
    rows = ctx.tx.rows(query.filter_by(follows=follows).order_by(moves.c.id.desc()).limit(depth))
    entries = {
        row.id: Entry(row.id, row.user_id, False, (), (), from_json(row.changes, tuple[Change, ...]))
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


def mark(tx: Tx, id_: int, undone_by: int | None) -> None:
    tx.execute(update(moves).filter_by(id=id_).values(undone_by=undone_by))
