"""The one place that answers an interaction: in time, to the right audience, and in Discord's sizes."""

import asyncio
import logging
import math
from enum import Enum, auto
from typing import Any

import discord
from msgspec.structs import replace

from bot.transport.components import modal
from bot.transport.failures import (
    ACKNOWLEDGED,
    DISCORD_FAILURES,
    EXPIRED,
    may_pass,
    next_try,
    quietly,
    summary,
)
from bot.transport.messages import RETRY_PAUSES, PostedBoard, as_edit, as_new, paged, patience, post
from bot.transport.reply import FOLD, Form, Reply, shrunk, superseding
from bot.transport.text import MESSAGE_LIMIT, mention, size

DEFER_AFTER_SECONDS = 2.0
FIRST_RESPONSE_SECONDS = 3  # Discord takes none after that.
MAX_ATTEMPTS = 10
WENT_THROUGH = "your last command went through, though Discord lost my private reply. Do not send it again."

log = logging.getLogger(__name__)


class _Stage(Enum):
    UNANSWERED = auto()
    THINKING = auto()  # A private placeholder stands.
    UPLOADING = auto()  # A placeholder stands for the next message, which has files.
    ANSWERED = auto()
    TAKEN = auto()  # Something has answered: another process, or a request of ours whose response was lost.
    EXPIRED = auto()


class DiscordClock:
    """Tells an interaction's age, though the host's clock may be wrong."""

    def __init__(self) -> None:
        self._ahead = 0.0  # Seconds by which the host's clock seems to lead Discord's.

    def age(self, lag: float) -> float:
        """`lag` is from its making, by Discord's clock, to its arrival, by the host's."""
        self._ahead = min(self._ahead, lag)
        return lag - self._ahead

    def was_in_time(self, lag: float) -> None:
        """Discord took its deferral. If it seemed late, the clock is ahead, until a quicker one says not."""
        if self.age(lag) > DEFER_AFTER_SECONDS:
            self._ahead = lag


class Delivery:
    """A slow answer is deferred in private, since it may yet be a refusal or a secret."""

    def __init__(self, interaction: discord.Interaction[Any], clock: DiscordClock, replayed: bool) -> None:
        self.went_through = False  # Its action has been saved.
        self.boards: list[PostedBoard] = []
        self.rewritten_id = 0  # The message that was tapped, if the response has edited it.
        self._interaction, self._clock = interaction, clock
        self._stage = _Stage.UNANSWERED
        self._dropped = False
        self._left_a_stub = False
        self._deferring: asyncio.Task[None] | None = None
        loop = asyncio.get_running_loop()
        self._lag = (discord.utils.utcnow() - interaction.created_at).total_seconds()
        left = DEFER_AFTER_SECONDS - clock.age(self._lag)
        self._sure_until = -math.inf if replayed else loop.time() + left
        self._timer = loop.call_later(max(left, 0), self._defer)

    def is_surely_awaited(self) -> bool:
        """Whether it is still young, or else has been deferred in time."""
        if self._stage is _Stage.UNANSWERED:
            return asyncio.get_running_loop().time() < self._sure_until
        return self._stage is not _Stage.EXPIRED

    async def is_in_time(self) -> bool:
        """Defers now, if it has not yet, to learn whether the user is still waiting."""
        self._timer.cancel()
        await (self._deferring or self._defer())
        return self._stage in (_Stage.THINKING, _Stage.TAKEN)

    async def send(self, answer: Reply | Form | None, settled_here: bool = False) -> bool:
        """Sends the answer, and says False if the channel is still owed it.

        With `settled_here`, this process applied or refused the action, so no other will speak for it.
        """
        self._timer.cancel()
        if self._deferring:
            await self._deferring
        if isinstance(answer, Form):
            answer = await self._open(answer)
        interaction, told = self._interaction, True
        heard = False
        for message in paged(self._over_the_board(answer) if answer else None):
            if await self._respond(message, settled_here):
                heard = True
            elif settled_here and not message.private:
                heard = True
                channel_id = interaction.channel_id or 0
                told &= await post(interaction.client, channel_id, message, interaction.id, self.boards)
        if self.went_through and not heard:
            user_id = interaction.user.id
            late = Reply(f"⏱️ {mention(user_id)}, {WENT_THROUGH}", pings=[user_id])
            await post(interaction.client, interaction.channel_id or 0, late, interaction.id)
        if self._left_a_stub:
            await quietly(interaction.delete_original_response())
        for channel_id, notice in answer.notices if answer else ():
            await post(interaction.client, channel_id, notice, (interaction.id, channel_id))
        return told

    def _over_the_board(self, reply: Reply) -> Reply:
        """A tap on a board shrinks it in its own response, or while a fight gathers edits it."""
        tapped = self._interaction.message
        if not (reply.board and tapped and FOLD in tapped.content and self._stage is _Stage.UNANSWERED):
            return reply
        edited = f"{shrunk(tapped.content)}{FOLD}{reply.text.rpartition(FOLD)[2]}"
        if reply.board.in_place and size(edited) <= MESSAGE_LIMIT:
            return replace(reply, text=edited, rewrites=True)
        return superseding(tapped.content, tapped.flags.ephemeral, reply)

    def _defer(self) -> asyncio.Task[None]:
        self._deferring = asyncio.create_task(self._start_thinking())
        return self._deferring

    async def _start_thinking(self) -> None:
        for pause in (0, *RETRY_PAUSES):
            await asyncio.sleep(pause)
            try:
                async with asyncio.timeout(FIRST_RESPONSE_SECONDS):
                    await self._interaction.response.defer(ephemeral=True, thinking=True)
                self._clock.was_in_time(self._lag)
                self._stage = _Stage.THINKING
            except DISCORD_FAILURES as error:
                self._learn_from(error)
            if self._stage is not _Stage.UNANSWERED:
                return

    async def _open(self, form: Form) -> Reply | None:
        """Gives what to say if it did not open."""
        if self._stage is _Stage.UNANSWERED:
            try:
                await self._interaction.response.send_modal(modal(form))
                return None
            except DISCORD_FAILURES as error:
                self._learn_from(error)
        if self._stage is _Stage.TAKEN:
            return None
        return Reply("That form could not open in time. Please try again.", private=True)

    async def _respond(self, message: Reply, settled_here: bool) -> bool:
        """Says False once the interaction can carry nothing more."""
        pauses = iter(RETRY_PAUSES)
        for _ in range(MAX_ATTEMPTS):
            stage = self._stage
            if stage is _Stage.EXPIRED:
                break
            if stage is _Stage.TAKEN and not (settled_here or self._dropped):
                return True
            try:
                first = stage is _Stage.UNANSWERED
                async with asyncio.timeout(FIRST_RESPONSE_SECONDS if first else patience(message)):
                    if await self._post(message):
                        return True
            except DISCORD_FAILURES as error:
                self._learn_from(error)
                if self._stage is not stage:
                    continue
                if not (again := await next_try(message, error, pauses)):
                    break
                message = again
        self._stage = _Stage.EXPIRED
        return False

    async def _post(self, message: Reply) -> bool:
        """Says False if it has only made way for the message."""
        interaction = self._interaction
        if self._stage is _Stage.TAKEN:
            original = await interaction.original_response()
            self._stage = _Stage.THINKING if original.flags.loading else _Stage.ANSWERED
            if not original.flags.loading and original.content.strip() == message.text.strip():
                self._note(message, original.id)
                return True
        if self._stage is _Stage.THINKING and not message.private:
            # The first follow-up would fill the private placeholder, so fill it with something else.
            await interaction.edit_original_response(content="…")
            self._stage, self._left_a_stub = _Stage.ANSWERED, True
        if self._stage is _Stage.UNANSWERED and message.files:  # An upload could miss the deadline.
            await interaction.response.defer(ephemeral=message.private, thinking=not message.rewrites)
            self._stage = _Stage.UPLOADING
            return False
        sent_id: int | None
        match self._stage:
            case _Stage.UNANSWERED if message.rewrites:
                await interaction.response.edit_message(**as_edit(message))
                sent_id = self.rewritten_id = interaction.message.id if interaction.message else 0
            case _Stage.UNANSWERED:
                sent = await interaction.response.send_message(**as_new(message), ephemeral=message.private)
                sent_id = sent.message_id
            case _Stage.THINKING | _Stage.UPLOADING:
                sent_id = (await interaction.edit_original_response(**as_edit(message))).id
            case _:
                followup = interaction.followup
                sent_id = (await followup.send(**as_new(message), ephemeral=message.private, wait=True)).id
        self._note(message, sent_id)
        self._stage = _Stage.ANSWERED
        return True

    def _note(self, message: Reply, message_id: int | None) -> None:
        if message.board and message_id:
            self.boards.append(
                PostedBoard.of(message.board, message_id, message.text, self._interaction.token)
            )

    def _learn_from(self, error: Exception) -> None:
        code = error.code if isinstance(error, discord.HTTPException) else None
        if code == ACKNOWLEDGED:
            self._stage = _Stage.TAKEN
            return
        log.warning("Answering interaction %s: %s", self._interaction.id, summary(error))
        if may_pass(error):
            self._dropped = True
        elif code in EXPIRED:
            self._stage = _Stage.EXPIRED
