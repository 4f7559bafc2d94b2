"""One update of a fight's tracker message: edited or posted, then pinned, whatever Discord says."""

import asyncio
import logging
from contextlib import suppress
from datetime import timedelta
from typing import Any

import discord
from msgspec.structs import replace

from bot.features.fight.actions.access import public_sight
from bot.features.fight.views.buttons import join_button
from bot.features.fight.views.tracker import stage, tracker_embeds
from bot.store.encounters import Encounter, TrackerState
from bot.transport import failures
from bot.transport.components import Controls
from bot.transport.failures import may_pass, nonce, quietly
from bot.transport.invite import invite_link

OLD_AFTER = timedelta(hours=1)  # Discord rations edits to older messages.
EDIT_SECONDS = 5

# A new message also reopens an archived thread.
_REPOST_ON = (failures.MESSAGE_IS_GONE, failures.TOO_OLD_TO_EDIT, failures.ARCHIVED)
_TO_POST = "View Channel, Send Messages and Embed Links"
_TO_POST_IN_A_THREAD = "View Channel, Send Messages in Threads and Embed Links"
_TO_POST_IN_VOICE = "View Channel, Connect, Send Messages and Embed Links"
_VOICE = (discord.ChannelType.voice, discord.ChannelType.stage_voice)
_NEEDED_TO_POST = {
    discord.ChannelType.private_thread: f"adding to this thread, and {_TO_POST_IN_A_THREAD}",
    discord.ChannelType.public_thread: _TO_POST_IN_A_THREAD,
    discord.ChannelType.news_thread: _TO_POST_IN_A_THREAD,
    **dict.fromkeys(_VOICE, _TO_POST_IN_VOICE),
}
_CANNOT_PIN = "Pin Messages"
_NOT_SHOWN = "Discord would not show the order. A name may have met this server's filter."

log = logging.getLogger(__name__)


def is_current(encounter: Encounter) -> bool:
    return encounter.tracker.step == encounter.step and not _pin_is_due(encounter.tracker, encounter)


class TrackerMessage:
    """`state` follows what has been done. Only a failure that is worth another try is raised."""

    def __init__(
        self, client: discord.Client, encounter: Encounter, interaction: discord.Interaction[Any] | None
    ) -> None:
        self.state = replace(encounter.tracker, step=encounter.step)
        self._encounter = encounter
        self._interaction = interaction
        self._kind = (
            interaction.channel.type if interaction and interaction.channel else discord.ChannelType.text
        )
        self._channel = client.get_partial_messageable(encounter.channel_id, guild_id=encounter.guild_id)

    async def show(self, repost: bool) -> None:
        encounter = self._encounter
        if encounter.fight.is_solo:  # It is over in moments, and its board tells all.
            return
        if self.state.warned not in ("", _CANNOT_PIN) or (self.state == encounter.tracker and not repost):
            return
        needed = _NEEDED_TO_POST.get(self._kind, _TO_POST)
        if self._interaction and not self._interaction.app_permissions.embed_links:
            await self._warn(needed, "show the tracker")
            return
        try:
            try:
                await self._write(tracker_embeds(public_sight(encounter.fight)), repost)
            except discord.HTTPException as error:
                if error.code not in (*failures.FILTERED, *failures.MALFORMED):
                    raise
                log.warning("Discord turned away the tracker of fight %s: %s", encounter.id, error)
                bare = discord.Embed(title=f"⚔️ {stage(encounter.fight)}", description=_NOT_SHOWN)
                await self._write([bare], repost)
        except discord.HTTPException as error:
            if error.code in failures.PLACE_IS_GONE:
                self.state = replace(self.state, message_id=None, pinned=False)
            elif error.code == failures.LOCKED:
                await self._warn("this thread unlocked", "show the tracker")
            elif isinstance(error, discord.Forbidden):
                await self._warn(needed, "show the tracker")
            elif may_pass(error):
                raise
            else:
                log.warning("The tracker of fight %s waits for the next move: %s", encounter.id, error)

    async def pin(self) -> None:
        """Or unpins, once the fight has ended."""
        if not _pin_is_due(self.state, self._encounter):
            return
        if self._kind in _VOICE:  # Its chat has no pins.
            self.state = replace(self.state, pinned=not self.state.pinned)
            return
        message = self._channel.get_partial_message(self.state.message_id or 0)
        try:
            await (message.unpin() if self.state.pinned else message.pin())
        except discord.Forbidden:
            await self._warn(_CANNOT_PIN, "pin the tracker")
            return
        except discord.HTTPException as error:
            if may_pass(error):
                raise
            log.info("The tracker of fight %s goes on unpinned: %s", self._encounter.id, error)
        self.state = replace(self.state, pinned=not self.state.pinned)

    async def withdraw(self) -> None:
        """Deletes the message, if this update posted it."""
        if self.state.message_id and self.state.message_id != self._encounter.tracker.message_id:
            await quietly(self._channel.get_partial_message(self.state.message_id).delete())

    async def _write(self, embeds: list[discord.Embed], repost: bool) -> None:
        encounter, old_id = self._encounter, self.state.message_id
        message: dict[str, Any] = {
            "embeds": embeds,
            "view": Controls(() if encounter.fight.ended else [[join_button(encounter)]]),
            "allowed_mentions": discord.AllowedMentions.none(),
        }
        old = self._channel.get_partial_message(old_id) if old_id else None
        if old and not repost:
            try:
                async with asyncio.timeout(EDIT_SECONDS):
                    await old.edit(**message)
                return
            except TimeoutError:
                if not _is_old(old):  # discord.py waits out the ration, without saying that it met it.
                    raise
            except discord.HTTPException as error:
                if error.code not in _REPOST_ON:
                    raise
        # A retry, a restart or a second process gets the message that was posted first.
        posted = await self._channel.send(**message, nonce=nonce(encounter.channel_id, encounter.id, old_id))
        if _face(posted.embeds, [row.to_dict() for row in posted.components]) != _face(
            embeds, message["view"].to_components()
        ):
            with suppress(discord.NotFound):  # The next update replaces it.
                await posted.edit(**message)
        if old:
            await quietly(old.delete())
        self.state = replace(self.state, message_id=posted.id, pinned=False)

    async def _warn(self, needed: str, purpose: str) -> None:
        if not (interaction := self._interaction):
            return
        cause = f"I need **{needed}** here to {purpose}."
        if not interaction.client.get_guild(self._encounter.guild_id):
            link = invite_link(interaction.client)
            cause = f"To {purpose} I must be a member of this server. A manager can [add me](<{link}>)."
        if await quietly(
            interaction.followup.send(f"⚠️ {cause} Play goes on. /encounter status tries again.")
        ):
            self.state = replace(self.state, warned=needed)


def _pin_is_due(tracker: TrackerState, encounter: Encounter) -> bool:
    return bool(tracker.message_id) and not tracker.warned and tracker.pinned == encounter.fight.ended


def _face(embeds: list[discord.Embed], rows: list[Any]) -> tuple[object, ...]:
    routes = [button["custom_id"] for row in rows for button in row["components"]]
    return *((embed.title, embed.description) for embed in embeds), *routes


def _is_old(message: discord.PartialMessage) -> bool:
    return discord.utils.utcnow() - message.created_at >= OLD_AFTER
