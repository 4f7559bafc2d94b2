"""Keeps each fight's tracker message current, with as few requests as will do."""

import asyncio
import logging
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import discord
from msgspec.structs import replace

from bot.actions.access import public_sight
from bot.store import encounters
from bot.store.encounters import Encounter, TrackerState
from bot.store.store import Store, Unavailable
from bot.store.transaction import Tx
from bot.views.components import Controls
from bot.views.delivery import DISCORD_FAILURES
from bot.views.fight_buttons import fight_buttons
from bot.views.tracker import tracker_embeds

MERGE_SECONDS = 2.0
RETRY_SECONDS = (2, 10, 60)
OLD_AFTER = timedelta(hours=1)  # Discord rations edits to older messages.

_REPOST_ON = (10008, 30046)  # The message is gone, or too old to edit now.
_PLACE_IS_GONE = (10003, 10004)
_ARCHIVED = 50083
_CANNOT_POST = "View Channel, Send Messages and Embed Links"
_CANNOT_PIN = "Pin Messages"

log = logging.getLogger(__name__)


@dataclass(slots=True)
class _Wanted:
    encounter_id: int
    guild_id: int
    channel_id: int
    interaction: discord.Interaction[Any] | None = None  # The latest, to report a missing permission through.
    repost: bool = False
    due: bool = True


class Trackers:
    """The first change shows at once. Those in the next few seconds share one edit."""

    def __init__(self, client: discord.Client, store: Store, merge_seconds: float = MERGE_SECONDS) -> None:
        self._client = client
        self._store = store
        self._merge_seconds = merge_seconds
        self._wanted: dict[int, _Wanted] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def refresh(
        self,
        encounter: Encounter,
        interaction: discord.Interaction[Any] | None = None,
        repost: bool = False,
    ) -> None:
        wanted = self._wanted.get(encounter.id)
        if wanted is None:
            wanted = self._wanted[encounter.id] = _Wanted(
                encounter.id, encounter.guild_id, encounter.channel_id
            )
            task = asyncio.create_task(self._keep_current(wanted))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        wanted.due = True
        wanted.repost |= repost
        if interaction and interaction.channel_id == encounter.channel_id:
            wanted.interaction = interaction

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _keep_current(self, wanted: _Wanted) -> None:
        retries = iter(RETRY_SECONDS)
        try:
            while wanted.due:
                wanted.due = False
                try:
                    await self._update(wanted)
                    pause = self._merge_seconds
                except (*DISCORD_FAILURES, Unavailable) as error:
                    log.warning("Could not update the tracker of fight %s: %r", wanted.encounter_id, error)
                    pause = next(retries, 0)
                    wanted.due = pause > 0
                await asyncio.sleep(pause)
        except Exception:
            log.exception("The tracker of fight %s failed", wanted.encounter_id)
        finally:
            del self._wanted[wanted.encounter_id]

    async def _update(self, wanted: _Wanted) -> None:
        # Through the writer, so that many trackers share one load.
        loaded = await self._store.write(lambda tx: _load(tx, wanted), wanted.guild_id, wanted.channel_id)
        encounter = loaded.result
        if encounter is None or (encounter.tracker.step == encounter.step and not wanted.repost):
            return
        tracker = await self._show(encounter, wanted)
        wanted.repost = False
        try:
            tracker = await self._pin(encounter, tracker, wanted)
        finally:
            await self._store.write(
                lambda tx: encounters.save_tracker(tx, encounter.id, encounter.channel_id, tracker),
                encounter.guild_id,
            )

    async def _show(self, encounter: Encounter, wanted: _Wanted) -> TrackerState:
        tracker = replace(encounter.tracker, step=encounter.step)
        if _CANNOT_POST in tracker.warned:
            return tracker
        channel = self._client.get_partial_messageable(encounter.channel_id, guild_id=encounter.guild_id)
        message: dict[str, Any] = {
            "embeds": tracker_embeds(public_sight(encounter.fight)),
            "view": Controls(() if encounter.fight.ended else fight_buttons(encounter)),
            "allowed_mentions": discord.AllowedMentions.none(),
        }
        old = channel.get_partial_message(tracker.message_id) if tracker.message_id else None
        try:
            if wanted.interaction and not wanted.interaction.app_permissions.embed_links:
                return await _warn(tracker, wanted, _CANNOT_POST, "show the tracker")
            if old and not wanted.repost and discord.utils.utcnow() - old.created_at < OLD_AFTER:
                try:
                    await old.edit(**message)
                    return tracker
                except discord.HTTPException as error:
                    if error.code not in (*_REPOST_ON, _ARCHIVED):  # A new message reopens a thread.
                        raise
            posted = await channel.send(**message)
        except discord.Forbidden:
            return await _warn(tracker, wanted, _CANNOT_POST, "show the tracker")
        except discord.NotFound as error:
            if error.code not in _PLACE_IS_GONE:
                raise
            return replace(tracker, message_id=None, pinned=False)
        if old:
            await _quietly(old.delete())
        return replace(tracker, message_id=posted.id, pinned=False)

    async def _pin(self, encounter: Encounter, tracker: TrackerState, wanted: _Wanted) -> TrackerState:
        if not tracker.message_id or tracker.warned or tracker.pinned != encounter.fight.ended:
            return tracker
        channel = self._client.get_partial_messageable(encounter.channel_id)
        message = channel.get_partial_message(tracker.message_id)
        try:
            await (message.unpin() if tracker.pinned else message.pin())
        except discord.Forbidden:
            return await _warn(tracker, wanted, _CANNOT_PIN, "pin the tracker")
        except discord.HTTPException as error:
            log.info("The tracker of fight %s goes on unpinned: %s", encounter.id, error)
        return replace(tracker, pinned=not tracker.pinned)


def _load(tx: Tx, wanted: _Wanted) -> Encounter | None:
    newest = encounters.newest(tx, wanted.channel_id)
    return (
        newest if newest and newest.id == wanted.encounter_id else encounters.by_id(tx, wanted.encounter_id)
    )


async def _warn(tracker: TrackerState, wanted: _Wanted, permissions: str, purpose: str) -> TrackerState:
    if not wanted.interaction:
        return tracker
    text = f"⚠️ I need **{permissions}** here to {purpose}. Play goes on. /encounter status tries again."
    await _quietly(wanted.interaction.followup.send(text))
    return replace(tracker, warned=permissions)


async def _quietly(request: Any) -> None:
    """For a request whose failure changes nothing."""
    try:
        await request
    except DISCORD_FAILURES as error:
        log.info("Discord refused a tracker's side request: %s", error)
