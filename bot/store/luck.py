"""How often each face has come up."""

from collections import Counter
from collections.abc import Iterable

from bot.store.tables import faces
from bot.store.transaction import Tx

LARGEST_COUNTED_DIE = 100  # Past this, nearly every roll would need a row of its own.


def count(tx: Tx, guild_id: int, channel_id: int, user_id: int, drawn: Iterable[tuple[int, int]]) -> None:
    place = {"guild_id": guild_id, "channel_id": channel_id, "user_id": user_id}
    for (sides, face), times in Counter(drawn).items():
        if sides <= LARGEST_COUNTED_DIE:
            tx.upsert(faces, place | {"sides": sides, "face": face, "times": times}, add_to="times")
