"""Keeps each fight's channel current, in few requests: its tracker, boards, reminder and untold moves."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import discord
from msgspec.structs import replace

from bot.features.fight.actions import reports
from bot.features.fight.cog.boards import Boards
from bot.features.fight.cog.tracker_message import TrackerMessage, is_current
from bot.features.fight.views.moves import announcement, reminder
from bot.store import encounters
from bot.store.encounters import Encounter, TrackerState
from bot.store.store import Store, Unavailable
from bot.store.transaction import Tx
from bot.transport.failures import DISCORD_FAILURES, summary
from bot.transport.messages import PostedBoard, post
from bot.transport.reply import Reply

MERGE_SECONDS = 2.0
RESTORE_AFTER_SECONDS = 2 * MERGE_SECONDS  # By then, a process that this one overlaps has stored its boards.
RETRY_SECONDS = (2, 10, 60)
CATCH_UP_GAP_SECONDS = 0.2  # Leaves most of Discord's 50 requests a second to live play.

log = logging.getLogger(__name__)


@dataclass(slots=True)
class _Wanted:
    encounter_id: int
    guild_id: int
    channel_id: int
    interaction: discord.Interaction[Any] | None = None  # The latest, to report a missing permission through.
    repost: bool = False
    due: bool = True
    overtaken: bool = False  # The last edit may have landed on top of another process's newer one.
    as_saved: Encounter | None = None  # For the first update, which then need not load it.


class Trackers:
    """The first change shows at once. Those in the next few seconds share one edit."""

    def __init__(self, client: discord.Client, store: Store, merge_seconds: float) -> None:
        self._client = client
        self._store = store
        self._merge_seconds = merge_seconds
        self._boards = Boards(client)
        self._wanted: dict[int, _Wanted] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def refresh(
        self,
        encounter: Encounter,
        interaction: discord.Interaction[Any] | None = None,
        repost: bool = False,
        is_as_saved: bool = False,
    ) -> None:
        """With `is_as_saved`, the fight has just been committed, and nothing is owed for that move."""
        is_first = encounter.id not in self._wanted
        wanted = self._want(encounter.id, encounter.guild_id, encounter.channel_id)
        is_plain = is_first and not repost and encounter.tracker.pinned and not encounter.untold
        wanted.as_saved = encounter if is_plain and is_as_saved else None
        wanted.repost |= repost
        if interaction and interaction.channel_id == encounter.channel_id:
            wanted.interaction = interaction

    def note_boards(self, posted: Sequence[PostedBoard], rewritten_id: int = 0) -> None:
        self._boards.note(posted, rewritten_id)

    async def restore_boards(self, serves: Callable[[int], bool]) -> None:
        """At the start: a kill may have come between a board's shrinking and the next one's posting."""
        lost = await self._store.read(encounters.with_lost_boards)
        await asyncio.sleep(RESTORE_AFTER_SECONDS)
        for encounter_id, guild_id, step in lost:
            owe = partial(reports.owe_a_board, encounter_id=encounter_id, step=step)
            if serves(guild_id):
                for encounter in (await self._store.write(owe, guild_id)).encounters:
                    self.refresh(encounter)
                    await asyncio.sleep(CATCH_UP_GAP_SECONDS)

    async def remind(self, serves: Callable[[int], bool], now: int) -> None:
        """Each reminder is struck off before it is posted, so that none comes twice."""
        for encounter_id, guild_id in await self._store.read(partial(encounters.due_reminders, now=now)):
            take = partial(reports.take_reminder, encounter_id=encounter_id, now=now)
            if serves(guild_id) and (encounter := (await self._store.write(take, guild_id)).result):
                await self._post(encounter, reminder(encounter), (encounter.id, encounter.step, "reminder"))
                self.refresh(encounter)
                await asyncio.sleep(CATCH_UP_GAP_SECONDS)

    async def owe(self, moved: Encounter) -> None:
        """Records that the reply to a move did not reach its channel."""
        with suppress(Unavailable):
            await self._store.write(partial(reports.owe, moved=moved), moved.guild_id)

    async def catch_up(self, serves: Callable[[int], bool]) -> None:
        """Updates the trackers that a crash or an outage left behind, in this process's servers."""
        for encounter_id, guild_id, channel_id in await self._store.read(encounters.with_stale_trackers):
            if serves(guild_id) and encounter_id not in self._wanted:
                self._want(encounter_id, guild_id, channel_id)
                await asyncio.sleep(CATCH_UP_GAP_SECONDS)

    async def finish(self) -> None:
        """Makes the edits that were waiting to be merged. Any that fails is caught up at the next start."""
        waiting = list(self._wanted.values())
        await self.close()
        await asyncio.gather(*map(self._update, waiting), return_exceptions=True)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _want(self, encounter_id: int, guild_id: int, channel_id: int) -> _Wanted:
        wanted = self._wanted.get(encounter_id)
        if wanted is None:
            wanted = self._wanted[encounter_id] = _Wanted(encounter_id, guild_id, channel_id)
            task = asyncio.create_task(self._keep_current(wanted))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        wanted.due = True
        return wanted

    async def _keep_current(self, wanted: _Wanted) -> None:
        retries = iter(RETRY_SECONDS)
        try:
            while wanted.due:
                wanted.due = False
                try:
                    await self._update(wanted)
                    pause, retries = self._merge_seconds, iter(RETRY_SECONDS)
                except (*DISCORD_FAILURES, Unavailable) as error:
                    log.warning("The tracker of fight %s is behind: %s", wanted.encounter_id, summary(error))
                    pause = next(retries, 0)
                    wanted.due = pause > 0
                await asyncio.sleep(pause)
        except Exception:
            log.exception("The tracker of fight %s failed", wanted.encounter_id)
        finally:
            del self._wanted[wanted.encounter_id]

    async def _update(self, wanted: _Wanted) -> None:
        encounter, wanted.as_saved = wanted.as_saved, None
        if not encounter:  # Through the writer, so that many trackers share one load.
            load = partial(_load, wanted=wanted)
            encounter = (await self._store.write(load, wanted.guild_id, wanted.channel_id)).result
        if encounter and not encounter.untold:
            await self._show(encounter, wanted)
        elif encounter:
            both = self._tell(encounter, wanted), self._show(encounter, wanted)
            for failure in filter(None, await asyncio.gather(*both, return_exceptions=True)):
                raise failure  # Neither has waited on the other.

    async def _tell(self, encounter: Encounter, wanted: _Wanted) -> None:
        """Announces the moves that were made from elsewhere, or whose replies Discord lost."""
        moves = await self._store.read(partial(reports.untold, encounter=encounter))
        identity = (encounter.id, encounter.untold)
        if moves and not await self._post(encounter, announcement(moves), identity):
            raise ConnectionError("a move is still to be announced")
        await self._store.write(partial(reports.told, as_told=encounter), encounter.guild_id)
        wanted.due = True  # For the board that this one takes over from.

    async def _post(self, encounter: Encounter, reply: Reply, identity: object) -> bool:
        posted: list[PostedBoard] = []
        is_settled = await post(self._client, encounter.channel_id, reply, identity, posted)
        self._boards.note(posted)
        return is_settled

    async def _show(self, encounter: Encounter, wanted: _Wanted) -> None:
        repost = wanted.repost
        if wanted.overtaken:
            encounter = replace(encounter, tracker=replace(encounter.tracker, step=-1))
        board = self._boards.newest(encounter)
        await self._boards.shrink_superseded(encounter)
        if is_current(encounter) and not (repost or board):
            return
        message = TrackerMessage(self._client, encounter, wanted.interaction)
        await message.show(repost)
        if repost:
            wanted.repost = False
        try:
            await message.pin()
        finally:
            await self._record(message, encounter.tracker, board, wanted)

    async def _record(
        self, message: TrackerMessage, before: TrackerState, board: PostedBoard | None, wanted: _Wanted
    ) -> None:
        """Another process may have been at the same tracker. The first to record a new message keeps it."""
        shown = message.state

        def record(tx: Tx) -> Encounter | None:
            now = _load(tx, wanted)
            if now and now.tracker.message_id in (before.message_id, shown.message_id):
                encounters.save_tracker(tx, now.id, now.channel_id, shown)
            if now and board and board.is_after(now.board_step, now.board_id):
                encounters.save_board(tx, now, board.message_id, board.step)
            return now

        now = (await self._store.write(record, wanted.guild_id, wanted.channel_id)).result
        outposted = now is not None and now.tracker.message_id not in (before.message_id, shown.message_id)
        if outposted:
            await message.withdraw()
        wanted.overtaken = now is not None and now.step != shown.step
        wanted.due |= outposted or wanted.overtaken


def _load(tx: Tx, wanted: _Wanted) -> Encounter | None:
    newest = encounters.newest(tx, wanted.channel_id)
    return (
        newest if newest and newest.id == wanted.encounter_id else encounters.by_id(tx, wanted.encounter_id)
    )
