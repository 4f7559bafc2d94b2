"""/privacy: seeing and deleting one's own data."""

from functools import partial

from discord.app_commands import command
from discord.ext import commands

from bot.actions import privacy
from bot.cogs.base import Interaction, act, call_of, look, off_loop, read, say, tapped
from bot.cogs.options import anywhere
from bot.store import expiry
from bot.views import privacy as views
from bot.views.reply import Reply

WIPE_AT_ONCE_BYTES = 100 * 2**20  # A larger file waits for the hourly sweep, so that no one can stall play.


@anywhere
class PrivacyCog(commands.GroupCog, name="privacy", description="Your data"):
    @command(description="All that the bot holds about you, as a file")
    async def export(self, interaction: Interaction) -> None:
        await look(interaction, privacy.export, off_loop(interaction, views.show_data))

    @command(description="Delete all that the bot holds about you; it asks first")
    async def delete(self, interaction: Interaction) -> None:
        await say(interaction, lambda: views.CONFIRM)

    @tapped("remember")
    async def keep(self, interaction: Interaction) -> None:
        await say(interaction, lambda: views.KEPT)

    @tapped("forget")
    async def forget(self, interaction: Interaction) -> None:
        await act(interaction, privacy.delete_rows, lambda _: _erase_from_fights(interaction), in_fight=False)


async def _erase_from_fights(interaction: Interaction) -> Reply:
    """A fight at a time, so that other channels' commands get their turn."""
    client, call = interaction.client, call_of(interaction)
    for encounter_id, guild_id in await read(interaction, privacy.fights_to_erase):
        erase = partial(privacy.erase_from_fight, call=call, encounter_id=encounter_id)
        for encounter in (await client.store.write(erase, guild_id)).encounters:
            if not encounter.fight.ended:
                client.trackers.refresh(encounter)
    await client.store.write(expiry.ask_for_wipe)
    await client.store.wipe_deleted(WIPE_AT_ONCE_BYTES)
    return views.DELETED
