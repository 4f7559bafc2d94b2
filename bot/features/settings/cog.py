"""/settings: house rules, the default game and the GM role."""

from inspect import signature
from typing import Any

import discord
from discord.app_commands import command, describe, guild_only
from discord.ext import commands

from bot.features.fight.actions.moves import Played
from bot.features.fight.views.moves import show_move
from bot.features.settings import actions as settings
from bot.features.settings.views import show_settings
from bot.transport.dispatch import Interaction, act, look
from bot.transport.options import System
from bot.transport.reply import Reply
from rules.games.registry import house_rules


def _show(result: settings.InForce | Played) -> Reply:
    return show_move(result) if isinstance(result, Played) else show_settings(result)


def _with_house_rules(callback: Any) -> Any:
    """Gives a command an option for each house rule, before its last."""
    *first, last, _ = signature(callback).parameters.values()
    rules = (
        last.replace(name=name, default=None, annotation=rule.kind) for name, rule in house_rules().items()
    )
    callback.__signature__ = signature(callback).replace(parameters=[*first, *rules, last])
    return callback


class SettingsCog(commands.Cog):
    @command(name="settings", description="Show or change the house rules, the default game and the GM role")
    @guild_only()
    @describe(
        scope="What to change; the server if left out, or your fight if that is all you may change",
        system="The game that a new fight plays",
        gm_role="Its members may change settings, and take over a fight",
        reset="Forget what was set for this scope",
        **{name: rule.description for name, rule in house_rules().items()},
    )
    @_with_house_rules
    async def change(
        self,
        interaction: Interaction,
        scope: settings.Scope | None = None,
        system: System | None = None,
        gm_role: discord.Role | None = None,
        reset: bool = False,
        **rules: Any,
    ) -> None:
        chosen = {name: value for name, value in (rules | {"system": system}).items() if value is not None}
        if gm_role:
            chosen["gm_role"] = gm_role.id
        if chosen or reset:
            await act(interaction, lambda ctx: settings.change(ctx, scope, chosen, reset), _show)
        else:
            await look(interaction, settings.in_force, show_settings)
