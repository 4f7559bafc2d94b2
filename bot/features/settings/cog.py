"""/settings: house rules, the default game and the GM role."""

from functools import partial
from inspect import signature
from typing import Any

import discord
from discord.app_commands import command, describe, guild_only
from discord.ext import commands
from msgspec.structs import replace

from bot.context import Stamp
from bot.features.fight.views.moves import show_move
from bot.features.settings import actions as settings
from bot.features.settings.views import BESIDE_THE_RULES, RESET, ask_to_reset, show_choices, show_settings
from bot.transport.dispatch import Interaction, act, look, tapped
from bot.transport.options import System
from bot.transport.reply import Reply
from rules.games.registry import house_rules


def _show(panel: settings.Panel) -> Reply:
    return show_move(panel.played) if panel.played else show_settings(panel)


def _show_in_place(panel: settings.Panel) -> Reply:
    """Rewrites the panel that was tapped, and tells the channel of a change to its fight."""
    return replace(
        show_settings(panel, rewrites=True), then=show_move(panel.played) if panel.played else None
    )


def _stamp(scope: settings.Scope, fight_id: int) -> Stamp | None:
    """Keeps the panel of one fight from changing the next."""
    return Stamp(fight_id) if scope == "fight" else None


def _roles(interaction: Interaction) -> dict[int, str]:
    """Gives the names of the roles that members can be given, by id."""
    roles = sorted(
        interaction.guild.roles if interaction.guild else (), key=lambda role: role.name.casefold()
    )
    return {role.id: role.name for role in roles if not (role.is_default() or role.managed)}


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
        reset="Forget what was set for this scope",
        **BESIDE_THE_RULES,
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
            await look(interaction, lambda ctx: settings.panel(ctx, scope), show_settings)

    @tapped("settings")
    async def turn_to(
        self, interaction: Interaction, scope: settings.Scope, fight_id: int, page: str
    ) -> None:
        view = ask_to_reset if page == RESET else _show_in_place
        await look(interaction, lambda ctx: settings.panel(ctx, scope), view, _stamp(scope, fight_id))

    @tapped("setting")
    async def pick(
        self, interaction: Interaction, scope: settings.Scope, fight_id: int, _menu: int, picked: str
    ) -> None:
        """Sets `name=value`, or opens the choices of a name alone."""
        name, sets, value = picked.partition("=")
        stamp = _stamp(scope, fight_id)
        if sets:
            await act(interaction, lambda ctx: settings.pick(ctx, scope, name, value), _show_in_place, stamp)
        else:
            view = partial(show_choices, name=name, roles=_roles(interaction))
            await look(interaction, lambda ctx: settings.panel(ctx, scope), view, stamp)

    @tapped("settings_reset")
    async def reset(self, interaction: Interaction, scope: settings.Scope, fight_id: int) -> None:
        action = partial(settings.change, scope=scope, chosen={}, reset=True)
        await act(interaction, action, _show_in_place, _stamp(scope, fight_id))
