"""Remembers each fight's newest board, and shrinks those that it has taken over from."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import discord

from bot.store.encounters import Encounter
from bot.transport.failures import quietly
from bot.transport.messages import PostedBoard
from bot.transport.reply import FOLD, shrunk

TOKEN_SECONDS = 14 * 60  # Discord's last for 15 minutes.
SHRINK_SECONDS = 3  # The tracker waits for it.
MOST_AT_ONCE = 4  # No table types more moves than this between two of its tracker's edits.


@dataclass(slots=True)
class _Posted:
    noted_at: float = 0.0
    boards: list[PostedBoard] = field(default_factory=list)  # The newest is last.
    seen_ids: set[int] = field(default_factory=set)  # Since the last shrinking.


class Boards:
    """A board that this process has forgotten, or never knew, is shrunk by the id that the fight stores."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._fights: OrderedDict[int, _Posted] = OrderedDict()

    def note(self, posted: Sequence[PostedBoard], rewritten_id: int = 0) -> None:
        now = time.monotonic()
        for board in posted:
            known = self._fights.pop(board.encounter_id, None) or _Posted()
            standing = (
                each for each in known.boards if each.message_id not in (rewritten_id, board.message_id)
            )
            known.boards, known.noted_at = sorted([*standing, board])[-MOST_AT_ONCE - 1 :], now
            known.seen_ids |= {rewritten_id, board.message_id}
            self._fights[board.encounter_id] = known
            while next(iter(self._fights.values())).noted_at < now - TOKEN_SECONDS:
                self._fights.popitem(last=False)

    def newest(self, encounter: Encounter) -> PostedBoard | None:
        """Gives it only if the fight has yet to store it."""
        known = self._fights.get(encounter.id)
        is_newer = known and known.boards[-1].is_after(encounter.board_step, encounter.board_id)
        return known.boards[-1] if known and is_newer else None

    async def shrink_superseded(self, encounter: Encounter) -> None:
        """Each is tried once. The buttons of one that Discord will not edit say that they are stale."""
        if not (known := self._fights.get(encounter.id)):
            return
        *superseded, newest = known.boards
        is_unknown = self.newest(encounter) and encounter.board_id not in known.seen_ids
        known.boards, known.seen_ids = [newest], {newest.message_id}
        with suppress(TimeoutError):
            async with asyncio.timeout(SHRINK_SECONDS):
                for board in superseded:
                    await quietly(self._shrink(encounter, board))
                if is_unknown and encounter.board_id:
                    await quietly(self._shrink_unknown(encounter, encounter.board_id))

    async def _shrink(self, encounter: Encounter, board: PostedBoard) -> None:
        is_fresh = (
            discord.utils.utcnow() - discord.utils.snowflake_time(board.message_id)
        ).total_seconds() < TOKEN_SECONDS
        if board.token and is_fresh:
            hook = discord.Webhook.partial(self._client.application_id or 0, board.token, client=self._client)
            await hook.edit_message(board.message_id, content=board.shrunk, view=None)
        else:
            await self._message(encounter, board.message_id).edit(content=board.shrunk, view=None)

    async def _shrink_unknown(self, encounter: Encounter, message_id: int) -> None:
        """The first edit gives back its text, which the bot may have no permission to fetch."""
        message = await self._message(encounter, message_id).edit(view=None)
        if FOLD in message.content:
            await message.edit(content=shrunk(message.content))

    def _message(self, encounter: Encounter, message_id: int) -> discord.PartialMessage:
        channel = self._client.get_partial_messageable(encounter.channel_id, guild_id=encounter.guild_id)
        return channel.get_partial_message(message_id)
