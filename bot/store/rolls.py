"""Rolls that buttons refer to, with a secret one's result, and how often each face has come up."""

import time
from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct, json
from msgspec.structs import asdict, replace
from sqlalchemy import func, insert, select, update

from bot.context import Context
from bot.store.formats import as_json
from bot.store.tables import faces, rolls
from bot.store.transaction import Tx

ROWS_SEARCHED = 100

_INSERT = insert(rolls)
MAX_COUNTED_DIE = 100  # Past this, nearly every roll would need a row of its own.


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


def count_faces(
    tx: Tx, guild_id: int, channel_id: int, user_id: int, drawn: Iterable[tuple[int, int]]
) -> None:
    place = {"guild_id": guild_id, "channel_id": channel_id, "user_id": user_id}
    for (sides, face), times in Counter(drawn).items():
        if sides <= MAX_COUNTED_DIE:
            tx.upsert(faces, place | {"sides": sides, "face": face, "times": times}, add_to="times")


def face_counts(
    tx: Tx, guild_id: int, channel_id: int | None, user_id: int | None
) -> dict[tuple[int, int], int]:
    """How often each (sides, face) came up. None stands for every channel, or everyone."""
    query = select(faces.c.sides, faces.c.face, func.sum(faces.c.times)).filter_by(guild_id=guild_id)
    if channel_id is not None:
        query = query.filter_by(channel_id=channel_id)
    if user_id is not None:
        query = query.filter_by(user_id=user_id)
    rows = tx.rows(query.group_by(faces.c.sides, faces.c.face))
    return {(sides, face): int(times) for sides, face, times in rows}
