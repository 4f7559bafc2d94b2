"""What the bot remembers about itself."""

from sqlalchemy import select

from bot.store.tables import facts
from bot.store.transaction import Tx


def recall(tx: Tx, name: str) -> str | None:
    row = tx.row(select(facts.c.value).filter_by(name=name))
    return row.value if row else None


def remember(tx: Tx, name: str, value: str) -> None:
    tx.upsert(facts, {"name": name, "value": value})
