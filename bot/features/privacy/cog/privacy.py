"""/privacy: seeing and deleting one's own data."""

import logging
from functools import partial

from discord.app_commands import command
from discord.ext import commands

from bot.features.privacy import actions as privacy
from bot.features.privacy import views
from bot.store import personal
from bot.store.store import Store, Unavailable
from bot.transport.dispatch import Interaction, answer, look_in_worker, read, say, tapped, write
from bot.transport.options import anywhere
from bot.transport.reply import Reply

WIPE_AT_ONCE_BYTES = 8 * 2**20  # Writes wait on a wipe, so a larger file is left to the hourly sweep.

log = logging.getLogger(__name__)


@anywhere
class PrivacyCog(commands.GroupCog, name="privacy", description="Your data"):
    @command(description="All that the bot holds about you, as a file")
    async def export(self, interaction: Interaction) -> None:
        await look_in_worker(interaction, privacy.export, views.show_data)

    @command(description="Delete all that the bot holds about you; it asks first")
    async def delete(self, interaction: Interaction) -> None:
        await say(interaction, lambda: views.CONFIRM)

    @tapped("remember")
    async def keep(self, interaction: Interaction) -> None:
        await say(interaction, lambda: views.KEPT)

    @tapped("forget")
    async def forget(self, interaction: Interaction) -> None:
        await answer(interaction, self._delete(interaction))

    async def _delete(self, interaction: Interaction) -> Reply:
        """From the first commit on it is recorded, so a failure after that only delays the rest."""
        client, user_id = interaction.client, interaction.user.id
        guild_ids = await read(interaction, lambda ctx: personal.servers_of(ctx.tx, user_id))
        made = await write(interaction, partial(privacy.begin, guild_ids=guild_ids))
        try:
            fights, others = await client.finish_deletion(user_id)
        except Unavailable as error:
            log.warning("A deletion waits for the database: %s", error)
            return views.show_delayed(made)
        wiped = True
        if made or fights or others:
            wiped = await self._wipe(client.store)
        return views.show_deleted(made, fights, others, wiped)

    async def _wipe(self, store: Store) -> bool:
        try:
            return await store.wipe_deleted(WIPE_AT_ONCE_BYTES)
        except Unavailable as error:
            log.warning("A wipe waits for the next sweep: %s", error)
            return False
