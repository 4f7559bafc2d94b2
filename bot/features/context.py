"""Who is asking, and from where."""

from collections.abc import Callable
from typing import TypeVar

from msgspec import Struct

from bot.store import encounters, settings
from bot.store.settings import Settings
from bot.store.transaction import Tx
from rules.dice.source import Dice, DiceBudget, TypedDice
from rules.errors import Refusal
from rules.house import HouseRules

T = TypeVar("T")
U = TypeVar("U")


class Stamp(Struct, frozen=True):
    """What a button was made for. It is stale once the fight is past that turn, or that step."""

    encounter_id: int
    turn: str | None = None
    step: int | None = None


class Context(Struct, frozen=True):
    id: int  # The interaction's.
    guild_id: int  # 0 outside a server.
    channel_id: int
    user_id: int
    dice: DiceBudget
    parent_id: int | None = None  # A thread's channel.
    manages_server: bool = False
    role_ids: tuple[int, ...] = ()
    stamp: Stamp | None = None


def chained(action: Callable[[Tx, Context], T], ctx: Context, then: Callable[[T], U], tx: Tx) -> U:
    """Runs the action, and passes its result on. Unlike a lambda, a `partial` of it can be pickled."""
    return then(action(tx, ctx))


def settings_here(tx: Tx, ctx: Context) -> Settings:
    """A thread follows its channel unless it has settings of its own."""
    return settings.in_force(tx, ctx.guild_id, *filter(None, (ctx.parent_id, ctx.channel_id)))


def system_here(tx: Tx, ctx: Context) -> str:
    """The game of the channel's fight, or else the one that a new fight would play."""
    encounter = encounters.live(tx, ctx.channel_id)
    return encounter.fight.system if encounter else settings_here(tx, ctx).system


def chosen_system(tx: Tx, ctx: Context) -> str | None:
    """The game that this channel plays, if a fight or a setting has said."""
    encounter = encounters.newest(tx, ctx.channel_id)
    if encounter and not encounter.fight.ended:
        return encounter.fight.system
    own = settings.choices(tx, ctx.guild_id, *filter(None, (ctx.parent_id, ctx.channel_id))).get("system")
    last = encounter.fight.system if encounter else None
    return own or last or settings.choices(tx, ctx.guild_id, settings.WHOLE_SERVER).get("system")


def rules_here(tx: Tx, ctx: Context) -> HouseRules:
    """Those of the channel's fight, or else those that a new fight would have."""
    encounter = encounters.live(tx, ctx.channel_id)
    return encounter.fight.rules if encounter else settings_here(tx, ctx).rules


def has_authority(tx: Tx, ctx: Context) -> bool:
    """Manage Server, or the GM role."""
    return ctx.manages_server or settings_here(tx, ctx).gm_role in ctx.role_ids


def dice_for(ctx: Context, rolled: str | None, may_type: bool = True) -> Dice:
    if rolled is None:
        return ctx.dice
    if not may_type:
        raise Refusal("Only the GM may type faces for this. Leave out rolled, and I will roll.")
    return TypedDice(rolled)
