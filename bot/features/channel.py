"""What is played in the caller's channel, and under whose authority."""

from bot.context import Context
from bot.store import encounters, parties, settings
from bot.store.parties import Party
from bot.store.settings import Settings
from rules.house import HouseRules


def settings_here(ctx: Context) -> Settings:
    """A thread follows its channel unless it has settings of its own."""
    return settings.in_force(ctx.tx, ctx.guild_id, *filter(None, (ctx.parent_id, ctx.channel_id)))


def system_here(ctx: Context) -> str:
    """The game of the channel's fight, or else the one that a new fight would play."""
    encounter = encounters.live(ctx.tx, ctx.channel_id)
    return encounter.fight.system if encounter else settings_here(ctx).system


def chosen_system(ctx: Context) -> str | None:
    """The game that this channel plays, if a fight or a setting has said."""
    encounter = encounters.newest(ctx.tx, ctx.channel_id)
    if encounter and not encounter.fight.ended:
        return encounter.fight.system
    own = settings.choices(ctx.tx, ctx.guild_id, *filter(None, (ctx.parent_id, ctx.channel_id))).get("system")
    last = encounter.fight.system if encounter else None
    return own or last or settings.choices(ctx.tx, ctx.guild_id, settings.WHOLE_SERVER).get("system")


def game_of_party(ctx: Context, party: Party) -> str | None:
    """Gives its delve's game, or else the one that all its living members play, if there is one."""
    if party.state.delve:
        return party.state.delve.system
    systems = {sheet.system for sheet in parties.members(ctx.tx, party) if sheet.creature.state != "dead"}
    return systems.pop() if len(systems) == 1 else None


def rules_here(ctx: Context) -> HouseRules:
    """Those of the channel's fight, or else those that a new fight would have."""
    encounter = encounters.live(ctx.tx, ctx.channel_id)
    return encounter.fight.rules if encounter else settings_here(ctx).rules


def has_authority(ctx: Context) -> bool:
    """Manage Server, or the GM role."""
    return ctx.manages_server or settings_here(ctx).gm_role in ctx.role_ids
