"""What a button acts on, where that is too long for the button's id."""

import time
from typing import Any, ClassVar, TypeVar

from msgspec import Struct, json
from sqlalchemy import delete, insert, select, update

from bot.context import Context
from bot.store.formats import as_json, from_json
from bot.store.tables import payloads
from rules.errors import Refusal

IMPORT = "import"  # It can be as large as a file. So a member has one at a time, and it goes once answered.

_INSERT = insert(payloads)


class Payload(Struct, frozen=True):
    kind: ClassVar[str]
    if_gone: ClassVar[str] = "That button is too old: I no longer keep what it was for."


P = TypeVar("P", bound=Payload)


def keep(ctx: Context, payload: Payload) -> int:
    """Gives the id for the buttons' routes."""
    owner: dict[str, Any] = {"guild_id": ctx.guild_id, "user_id": ctx.user_id, "kind": payload.kind}
    if payload.kind == IMPORT:
        ctx.tx.execute(delete(payloads).filter_by(**owner))
    row = {"id": ctx.id, "content": as_json(payload), "spent": "[]", "created_at": int(time.time())}
    ctx.tx.later(_INSERT, owner | row)
    return ctx.id


def spend(ctx: Context, id_: int, kind: type[P], use: str = "", if_spent: str = "") -> P:
    """Gives the payload, once for each `use`. If the action goes on to be refused, the use is not spent."""
    row = ctx.tx.row(select(payloads).filter_by(id=id_, guild_id=ctx.guild_id, kind=kind.kind))
    if row is None or (row.kind == IMPORT and row.user_id != ctx.user_id):
        raise Refusal(kind.if_gone)
    if use in (spent := json.decode(row.spent)):
        raise Refusal(if_spent)
    change = delete(payloads) if row.kind == IMPORT else update(payloads).values(spent=as_json([*spent, use]))
    ctx.tx.execute(change.filter_by(id=id_))
    return from_json(row.content, kind)
