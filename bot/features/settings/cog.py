"""/settings: house rules, the default game and the GM role."""

from functools import partial

import discord
from discord.app_commands import command, describe, guild_only
from discord.ext import commands

from bot.features.fight.actions.moves import Played
from bot.features.fight.views.moves import show_move
from bot.features.settings import actions as settings
from bot.features.settings.views import RULE_DESCRIPTIONS, show_settings
from bot.transport.dispatch import Interaction, act, look
from bot.transport.reply import Reply
from rules.games.registry import System
from rules.house import Edition


def _show(result: settings.InForce | Played) -> Reply:
    return show_move(result) if isinstance(result, Played) else show_settings(result)


class SettingsCog(commands.Cog):
    @command(name="settings", description="Show or change the house rules, the default game and the GM role")
    @guild_only()
    @describe(
        scope="What to change; the server if left out, or your fight if that is all you may change",
        system="The game that a new fight plays",
        gm_role="Its members may change settings, and take over a fight",
        reset="Forget what was set for this scope",
        **RULE_DESCRIPTIONS,
    )
    async def change(
        self,
        interaction: Interaction,
        scope: settings.Scope | None = None,
        system: System | None = None,
        gm_role: discord.Role | None = None,
        extra_die_at_ten: bool | None = None,
        deadly_blows: bool | None = None,
        target_21: bool | None = None,
        natural_rolls: bool | None = None,
        silver_standard: bool | None = None,
        initiative: Edition | None = None,
        surprise: Edition | None = None,
        open_numbers: bool | None = None,
        players_type_faces: bool | None = None,
        auto_monsters: bool | None = None,
        auto_rounds: bool | None = None,
        queue_attacks: bool | None = None,
        reset: bool = False,
    ) -> None:
        chosen = {
            name: value for name, value in interaction.namespace if name in (*RULE_DESCRIPTIONS, "system")
        }
        if gm_role:
            chosen["gm_role"] = gm_role.id
        if chosen or reset:
            await act(interaction, partial(settings.change, scope=scope, chosen=chosen, reset=reset), _show)
        else:
            await look(interaction, settings.in_force, show_settings)
