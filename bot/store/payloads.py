"""What a button acts on, where that is too long for the button's id."""

import time
from typing import Generic, TypeVar

from msgspec import Struct, json
from sqlalchemy import insert, select, update

from bot.store.tables import as_json, payloads
from bot.store.transaction import Tx

T = TypeVar("T")

_INSERT = insert(payloads)


class Payload(Struct, Generic[T], frozen=True):
    id: int  # The interaction's.
    user_id: int
    content: T
    spent: tuple[str, ...] = ()


def keep(tx: Tx, guild_id: int, payload: Payload[T]) -> None:
    owner = {
        "id": payload.id,
        "guild_id": guild_id,
        "user_id": payload.user_id,
        "created_at": int(time.time()),
    }
    tx.later(_INSERT, owner | {"content": as_json(payload.content), "spent": as_json(payload.spent)})


def by_id(tx: Tx, guild_id: int, payload_id: int, kind: type[T]) -> Payload[T] | None:
    if row := tx.row(select(payloads).filter_by(id=payload_id, guild_id=guild_id)):
        return Payload(
            row.id, row.user_id, json.decode(row.content, type=kind), tuple(json.decode(row.spent))
        )
    return None


def spend(tx: Tx, payload: Payload[T], use: str) -> None:
    tx.execute(update(payloads).filter_by(id=payload.id).values(spent=as_json((*payload.spent, use))))
