"""Private results, and their buttons: show one to the channel, or use the monster in it."""

from functools import partial
from typing import Generic

from msgspec import field

from bot.context import Context
from bot.features.bestiary import actions as bestiary
from bot.features.fight.actions.access import gm_encounter
from bot.features.fight.actions.moves import Played, make_move
from bot.features.party.actions import loot
from bot.features.party.actions.moves import Applied
from bot.store import party_journal, payloads
from bot.store.payloads import Payload
from rules.bestiary import Monster
from rules.encounter.roster import add_copies
from rules.encounter.stats import S
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.party.state import Purse


class PrivateResult(Payload, Generic[S], frozen=True):
    kind = "result"

    id: int = field(name="id")
    text: str = field(name="text")  # All that the channel may be shown.
    monster: Monster[S] | None = field(default=None, name="monster")
    loot: Purse | None = field(default=None, name="loot")


def keep(
    ctx: Context, text: str = "", monster: Monster | None = None, loot: Purse | None = None
) -> PrivateResult:
    payloads.keep(ctx, result := PrivateResult(ctx.id, text, monster, loot))
    return result


def show(ctx: Context, kept_id: int) -> str:
    return payloads.spend(ctx, kept_id, PrivateResult, "show", "That has been shown already.").text


def add(ctx: Context, kept_id: int) -> Played:
    """Once to each fight, so that a double tap adds one."""
    encounter = gm_encounter(ctx)
    again = "That has been added to this fight already. For more, /encounter add it from your bestiary."
    monster = _monster(ctx, kept_id, f"add {encounter.id}", again)
    if monster.system != encounter.fight.system:
        raise Refusal(
            f"{monster.name} is for {GAMES[monster.system].title}, "
            f"and this fight is {GAMES[encounter.fight.system].title}."
        )
    move = partial(add_copies, model=monster.creature(encounter.next_id), count=1)
    return make_move(ctx, encounter, move)


def take(ctx: Context, kept_id: int) -> Applied:
    """Once, unless that is undone."""
    for verb, _, move_id in (use.partition(" ") for use in payloads.uses(ctx, kept_id, PrivateResult)):
        entry = party_journal.entry(ctx.tx, ctx.guild_id, int(move_id)) if verb == "take" else None
        if verb == "take" and not (entry and entry.is_undone):
            raise Refusal("That has been taken already.")
    if not (hoard := payloads.spend(ctx, kept_id, PrivateResult, f"take {ctx.id}").loot):
        raise Refusal(PrivateResult.if_gone)
    return loot.take(ctx, hoard)


def save(ctx: Context, kept_id: int) -> Monster:
    return bestiary.save_monster(ctx, _monster(ctx, kept_id, "save", "That has been saved already."))


def _monster(ctx: Context, kept_id: int, use: str, if_spent: str) -> Monster:
    if not (monster := payloads.spend(ctx, kept_id, PrivateResult, use, if_spent).monster):
        raise Refusal(PrivateResult.if_gone)
    return monster
