"""What is played in the caller's channel, and under whose authority."""

from bot.context import Context
from bot.store import encounters, settings
from bot.store.settings import Settings
from bot.store.transaction import Tx
from rules.house import HouseRules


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
