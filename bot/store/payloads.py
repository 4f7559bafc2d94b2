"""What a button acts on, where that is too long for the button's id."""

import time
from collections.abc import Iterable
from typing import Any, ClassVar, TypeVar

from msgspec import Struct, json
from sqlalchemy import Row, delete, insert, select, update

from bot.context import Context
from bot.store.formats import as_json, from_json
from bot.store.tables import payloads
from rules.errors import Refusal

# These can be as large as a file. So a member has one of each at a time, and it goes once it is spent.
LARGE = IMPORT, TO_MEND = "import", "mend"

_INSERT = insert(payloads)


class Payload(Struct, frozen=True):
    kind: ClassVar[str]
    if_gone: ClassVar[str] = "That button is too old: I no longer keep what it was for."


P = TypeVar("P", bound=Payload)


def keep(ctx: Context, payload: Payload) -> int:
    """Gives the id for the buttons' routes."""
    owner: dict[str, Any] = {"guild_id": ctx.guild_id, "user_id": ctx.user_id, "kind": payload.kind}
    if payload.kind in LARGE:
        ctx.tx.execute(delete(payloads).filter_by(**owner))
    row = {"id": ctx.id, "content": as_json(payload), "spent": "[]", "created_at": int(time.time())}
    ctx.tx.later(_INSERT, owner | row)
    return ctx.id


def spend(ctx: Context, id_: int, kind: type[P], use: str = "", if_spent: str = "") -> P:
    """Gives the payload, once for each `use`. If the action goes on to be refused, the use is not spent."""
    row = _row(ctx, id_, kind)
    if use in (spent := json.decode(row.spent)):
        raise Refusal(if_spent)
    change = delete(payloads) if kind.kind in LARGE else update(payloads).values(spent=as_json([*spent, use]))
    ctx.tx.execute(change.filter_by(id=id_))
    return from_json(row.content, kind)


def spend_each(ctx: Context, id_: int, kind: type[Payload], uses: Iterable[str]) -> list[str]:
    """Spends those of the uses that are left, and gives them."""
    spent = json.decode(_row(ctx, id_, kind).spent)
    if fresh := [use for use in uses if use not in spent]:
        ctx.tx.execute(update(payloads).values(spent=as_json([*spent, *fresh])).filter_by(id=id_))
    return fresh


def uses(ctx: Context, id_: int, kind: type[Payload]) -> list[str]:
    """Gives those that have been spent."""
    return json.decode(_row(ctx, id_, kind).spent, type=list[str])


def read(ctx: Context, id_: int, kind: type[P]) -> P:
    return from_json(_row(ctx, id_, kind).content, kind)


def _row(ctx: Context, id_: int, kind: type[Payload]) -> Row[Any]:
    row = ctx.tx.row(select(payloads).filter_by(id=id_, guild_id=ctx.guild_id, kind=kind.kind))
    if row is None or (kind.kind in LARGE and row.user_id != ctx.user_id):
        raise Refusal(kind.if_gone)
    return row
