"""Buttons that work once, on something that a command left for them."""

from typing import TypeVar

from bot.features.context import Context
from bot.store import payloads
from bot.store.payloads import Payload
from bot.store.transaction import Tx
from rules.errors import Refusal

T = TypeVar("T")


def keep(tx: Tx, ctx: Context, content: object) -> int:
    """The id for the buttons' routes."""
    payloads.keep(tx, ctx.guild_id, Payload(ctx.id, ctx.user_id, content))
    return ctx.id


def spend(tx: Tx, ctx: Context, payload_id: int, kind: type[T], use: str, if_spent: str) -> Payload[T]:
    """If the action goes on to be refused, the use is not spent."""
    payload = payloads.by_id(tx, ctx.guild_id, payload_id, kind)
    if payload is None:
        raise Refusal("That button is too old: I no longer keep what it was for.")
    if use in payload.spent:
        raise Refusal(if_spent)
    payloads.spend(tx, payload, use)
    return payload
