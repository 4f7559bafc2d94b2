"""How often each face has come up."""

from collections import Counter
from collections.abc import Iterable

from sqlalchemy import func, select

from bot.store.tables import faces
from bot.store.transaction import Tx

MAX_COUNTED_DIE = 100  # Past this, nearly every roll would need a row of its own.


def count(tx: Tx, guild_id: int, channel_id: int, user_id: int, drawn: Iterable[tuple[int, int]]) -> None:
    place = {"guild_id": guild_id, "channel_id": channel_id, "user_id": user_id}
    for (sides, face), times in Counter(drawn).items():
        if sides <= MAX_COUNTED_DIE:
            tx.upsert(faces, place | {"sides": sides, "face": face, "times": times}, add_to="times")


def counts(tx: Tx, guild_id: int, channel_id: int | None, user_id: int | None) -> dict[tuple[int, int], int]:
    """How often each (sides, face) came up. None stands for every channel, or everyone."""
    query = select(faces.c.sides, faces.c.face, func.sum(faces.c.times)).filter_by(guild_id=guild_id)
    if channel_id is not None:
        query = query.filter_by(channel_id=channel_id)
    if user_id is not None:
        query = query.filter_by(user_id=user_id)
    rows = tx.rows(query.group_by(faces.c.sides, faces.c.face))
    return {(sides, face): int(times) for sides, face, times in rows}
