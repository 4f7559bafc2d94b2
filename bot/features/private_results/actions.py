"""Private results, and their buttons: show one to the channel, or use the monster in it."""

from msgspec import Struct

from bot.features import payloads
from bot.features.bestiary import actions as bestiary
from bot.features.context import Context
from bot.features.fight.actions import roster
from bot.features.fight.actions.access import gm_encounter
from bot.features.fight.actions.moves import Played
from bot.store.transaction import Tx
from rules.bestiary import Monster
from rules.errors import Refusal
from rules.games.registry import GAMES


class PrivateResult(Struct, frozen=True):
    id: int
    text: str  # All that the channel may be shown.
    monster: Monster | None = None


class _Shown(Struct, frozen=True):
    text: str


class _Offered(Struct, frozen=True):
    monster: Monster


def keep(tx: Tx, ctx: Context, text: str = "", monster: Monster | None = None) -> PrivateResult:
    kept = PrivateResult(ctx.id, text, monster)
    payloads.keep(tx, ctx, kept)
    return kept


def show(tx: Tx, ctx: Context, kept_id: int) -> str:
    return payloads.spend(tx, ctx, kept_id, _Shown, "show", "That has been shown already.").content.text


def add(tx: Tx, ctx: Context, kept_id: int) -> Played:
    """Once to each fight, so that a double tap adds one."""
    encounter = gm_encounter(tx, ctx)
    again = "That has been added to this fight already. For more, /encounter add it from your bestiary."
    monster = payloads.spend(tx, ctx, kept_id, _Offered, f"add {encounter.id}", again).content.monster
    if monster.system != encounter.fight.system:
        raise Refusal(
            f"{monster.name} is for {GAMES[monster.system].title}, "
            f"and this fight is {GAMES[encounter.fight.system].title}."
        )
    return roster.add(tx, ctx, monster.name, monster.stats, xp=monster.xp)


def save(tx: Tx, ctx: Context, kept_id: int) -> Monster:
    monster = payloads.spend(
        tx, ctx, kept_id, _Offered, "save", "That has been saved already."
    ).content.monster
    return bestiary.save_monster(tx, ctx, monster)
