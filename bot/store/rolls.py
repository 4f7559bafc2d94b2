"""Rolls that buttons refer to: what was typed, and a secret one's result."""

import time
from collections.abc import Sequence

from msgspec import Struct, json
from msgspec.structs import asdict, replace
from sqlalchemy import insert, select, update

from bot.context import Context
from bot.store.formats import as_json
from bot.store.tables import rolls
from bot.store.transaction import Tx

ROWS_SEARCHED = 100

_INSERT = insert(rolls)


class Roll(Struct, frozen=True):
    id: int  # The interaction's.
    guild_id: int
    channel_id: int
    user_id: int
    dice: str  # As typed. A check or a save has none.
    label: str = ""
    sealed: str | None = None
    reader_ids: tuple[int, ...] = ()  # Members, or a role.
    revealed: bool = False


def add(tx: Tx, roll: Roll, subject_ids: Sequence[int] = ()) -> None:
    """`subject_ids` has, for each line of a secret check, the player whose character it names, or 0."""
    ids = {"reader_ids": as_json(roll.reader_ids), "subject_ids": as_json(subject_ids)}
    tx.later(_INSERT, asdict(roll) | ids | {"created_at": int(time.time())})


def set_readers(tx: Tx, roll_id: int, reader_ids: Sequence[int]) -> None:
    tx.execute(update(rolls).filter_by(id=roll_id).values(reader_ids=as_json(reader_ids)))


def by_id(tx: Tx, roll_id: int) -> Roll | None:
    if row := tx.row(select(*rolls.c[*Roll.__struct_fields__]).filter_by(id=roll_id)):
        return replace(Roll(*row), reader_ids=tuple(json.decode(row.reader_ids)))
    return None


def reveal(tx: Tx, roll_id: int) -> None:
    tx.execute(update(rolls).filter_by(id=roll_id).values(revealed=True))


def recent(ctx: Context) -> list[str]:
    """What they typed, each once, the newest first."""
    theirs = select(rolls.c.dice).filter_by(guild_id=ctx.guild_id, user_id=ctx.user_id)
    rows = ctx.tx.rows(theirs.order_by(rolls.c.id.desc()).limit(ROWS_SEARCHED))
    return list(dict.fromkeys(row.dice for row in rows if row.dice))
