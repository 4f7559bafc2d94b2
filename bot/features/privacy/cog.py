"""/privacy, and carrying a deletion through in short commits, even across a kill."""

import asyncio
import logging
from functools import partial

from discord.app_commands import command
from discord.ext import commands

from bot.features.fight.cog.trackers import Trackers
from bot.features.privacy import actions as privacy
from bot.features.privacy import views
from bot.store import journal, personal
from bot.store.store import Store, Unavailable
from bot.transport.dispatch import Interaction, answer, look_in_worker, read, say, tapped, write
from bot.transport.options import anywhere
from bot.transport.reply import Reply
from rules.dice.source import Dice
from rules.encounter.erasure import Eraser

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


class Deletions:
    def __init__(self, store: Store, trackers: Trackers, dice: Dice) -> None:
        self._store, self._trackers, self._dice = store, trackers, dice
        self._turn = asyncio.Lock()  # Each reads whole tables, so they go one at a time.

    async def finish(self, user_id: int, resumed: bool = False) -> tuple[int, int]:
        """Deletes all that a recorded deletion has left. Counts the fights, and the other things found."""
        store = self._store
        async with self._turn:
            fights = 0
            for encounter_id, guild_id in await store.read(partial(personal.fights_of, user_id=user_id)):
                fights += await self._erase(Eraser(user_id), encounter_id, guild_id)
            others = await store.delete_in_lots(personal.other_rows(user_id))
            for party_id, guild_id in await store.read(partial(personal.parties_of, user_id=user_id)):
                await store.write(
                    partial(privacy.erase_from_party, party_id=party_id, user_id=user_id), guild_id
                )
                others += 1
            while ids := await store.read(partial(personal.rolls_naming, user_id=user_id)):
                await store.write(partial(personal.erase_from_rolls, user_id=user_id, roll_ids=ids))
                others += len(ids)
            await store.write(partial(privacy.end, user_id=user_id, wipe=bool(resumed or fights or others)))
        return fights, others

    async def resume(self) -> None:
        """Finishes those that a kill or an outage cut short."""
        async with self._turn:
            unfinished = await self._store.read(personal.unfinished_deletions)
        for user_id in unfinished:
            await self.finish(user_id, resumed=True)
            log.info("Finished a deletion that had been cut short.")
        if unfinished:
            await self._store.wipe_deleted()

    async def _erase(self, eraser: Eraser, encounter_id: int, guild_id: int) -> bool:
        store = self._store
        *earlier, last = await store.read(partial(journal.pages, encounter_id=encounter_id)) or [range(0)]
        for page in earlier:
            await store.read(partial(privacy.study, eraser=eraser, encounter_id=encounter_id, numbers=page))
        erase = partial(
            privacy.erase_from_fight,
            eraser=eraser,
            encounter_id=encounter_id,
            studied=last.start,
            dice=self._dice,
        )
        saved = await store.write(erase, guild_id)
        for encounter in saved.encounters:
            if not encounter.fight.ended:
                self._trackers.refresh(encounter)
        for page in reversed(earlier) if saved.result else ():
            await store.write(
                partial(privacy.erase_from_journal, eraser=eraser, encounter_id=encounter_id, numbers=page),
                guild_id,
            )
        return saved.result
