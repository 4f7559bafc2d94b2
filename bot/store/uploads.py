"""Imports that wait for their owner to agree to overwrite.

Unlike a payload, one can be as large as a file. So a member has one at a time, and it goes once answered.
"""

import time

from sqlalchemy import delete, insert, select

from bot.store.tables import as_json, uploads
from bot.store.transaction import Tx


def hold(tx: Tx, id_: int, guild_id: int, user_id: int, content: object) -> None:
    owner = {"guild_id": guild_id, "user_id": user_id}
    tx.execute(delete(uploads).filter_by(**owner))
    tx.execute(
        insert(uploads), owner | {"id": id_, "content": as_json(content), "created_at": int(time.time())}
    )


def take(tx: Tx, id_: int, guild_id: int, user_id: int) -> str | None:
    row = tx.row(select(uploads.c.content).filter_by(id=id_, guild_id=guild_id, user_id=user_id))
    if row is None:
        return None
    tx.execute(delete(uploads).filter_by(id=id_))
    return str(row.content)
