"""The one place that answers an interaction: in time, to the right audience, and in Discord's sizes."""

import asyncio
import io
import logging
from collections.abc import Iterator
from enum import Enum, auto
from typing import Any

import discord
from msgspec.structs import replace

from bot.views.components import Controls, modal
from bot.views.failures import ACKNOWLEDGED, DISCORD_FAILURES, EXPIRED, nonce, quietly, stand_in, summary
from bot.views.reply import File, Form, Reply
from bot.views.text import MESSAGE_LIMIT, pages, size, unmarked

DEFER_AFTER_SECONDS = 2.0
MOST_PAGES = 3
MOST_ATTEMPTS = 4

log = logging.getLogger(__name__)


class _Stage(Enum):
    UNANSWERED = auto()
    THINKING = auto()  # A private placeholder stands.
    ANSWERED = auto()
    TAKEN = auto()  # Something has answered: another process, or a request of ours whose response was lost.
    EXPIRED = auto()


class Delivery:
    """A slow answer is deferred in private, since it may yet be a refusal or a secret."""

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self._interaction = interaction
        self._stage = _Stage.UNANSWERED
        self._dropped = False
        self._left_a_stub = False
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._defer)

    async def is_in_time(self) -> bool:
        """Defers now, to learn whether the user is still waiting."""
        self._timer.cancel()
        await self._defer()
        return self._stage is not _Stage.EXPIRED

    async def send(self, answer: Reply | Form | None, settled_here: bool = False) -> None:
        """With `settled_here`, this process applied or refused the action, so no other will speak for it."""
        self._timer.cancel()
        if self._deferring:
            await self._deferring
        if isinstance(answer, Form):
            answer = await self._open(answer)
        for message in _messages(answer):
            await self._deliver(message, settled_here)
        if self._left_a_stub:
            await quietly(self._interaction.delete_original_response())

    def _defer(self) -> asyncio.Task[None]:
        self._deferring = asyncio.create_task(self._start_thinking())
        return self._deferring

    async def _start_thinking(self) -> None:
        for _ in range(MOST_ATTEMPTS):
            try:
                await self._interaction.response.defer(ephemeral=True, thinking=True)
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

    async def _deliver(self, message: Reply, settled_here: bool) -> None:
        for _ in range(MOST_ATTEMPTS):
            stage = self._stage
            if stage is _Stage.TAKEN and not (settled_here or self._dropped):
                return
            if stage is _Stage.EXPIRED and (message.private or not settled_here):
                return
            try:
                await self._post(message)
                return
            except DISCORD_FAILURES as error:
                self._learn_from(error)
                if self._stage is stage and isinstance(error, discord.HTTPException):
                    plainer = stand_in(message, error.code)
                    if not plainer:
                        if stage is _Stage.EXPIRED:
                            return
                        self._stage = _Stage.EXPIRED
                    message = plainer or message

    async def _post(self, message: Reply) -> None:
        interaction = self._interaction
        if self._stage is _Stage.TAKEN:
            original = await interaction.original_response()
            self._stage = _Stage.THINKING if original.flags.loading else _Stage.ANSWERED
            if not original.flags.loading and original.content.strip() == message.text.strip():
                return
        if self._stage is _Stage.THINKING and not message.private:
            # The first follow-up would fill the private placeholder, so fill it with something else.
            await interaction.edit_original_response(content="…")
            self._stage, self._left_a_stub = _Stage.ANSWERED, True
        match self._stage:
            case _Stage.UNANSWERED if message.rewrites:
                await interaction.response.edit_message(**_as_edit(message))
            case _Stage.UNANSWERED:
                await interaction.response.send_message(**_as_new(message), ephemeral=message.private)
            case _Stage.THINKING:
                await interaction.edit_original_response(**_as_edit(message))
            case _Stage.ANSWERED:
                await interaction.followup.send(**_as_new(message), ephemeral=message.private)
            case _:
                channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
                await channel.send(**_as_new(message), nonce=nonce(interaction.id, message.text))
                return
        self._stage = _Stage.ANSWERED

    def _learn_from(self, error: Exception) -> None:
        code = error.code if isinstance(error, discord.HTTPException) else None
        if code == ACKNOWLEDGED:
            self._stage = _Stage.TAKEN
            return
        log.warning("Answering interaction %s: %s", self._interaction.id, summary(error))
        if code is None:
            self._dropped = True
        elif code in EXPIRED:
            self._stage = _Stage.EXPIRED


def _messages(reply: Reply | None) -> Iterator[Reply]:
    """Controls and files go on the last page, where the reader ends up."""
    while reply:
        if size(reply.text) <= MESSAGE_LIMIT:
            yield reply
        else:
            *earlier, last = pages(reply.text.split("\n"))
            files = reply.files
            if len(earlier) >= MOST_PAGES:
                earlier = [
                    earlier[0],
                    "-# There is more between these than fits. It is all in the file below.",
                ]
                files = (*files, File("reply.txt", unmarked(reply.text).encode()))
            yield from (Reply(page, reply.private, pings=reply.pings) for page in earlier)
            yield replace(reply, text=last, files=files, rewrites=False)
        reply = reply.then


def _contents(reply: Reply) -> dict[str, Any]:
    users = [discord.Object(user_id) for user_id in reply.pings] or False
    mentions = discord.AllowedMentions(everyone=False, roles=False, users=users, replied_user=False)
    return {"content": reply.text, "allowed_mentions": mentions}


def _files(reply: Reply) -> list[discord.File]:
    return [
        discord.File(io.BytesIO(file.content), file.name, description=file.description)
        for file in reply.files
    ]


def _as_new(reply: Reply) -> dict[str, Any]:
    message = _contents(reply)
    if reply.rows:
        message["view"] = Controls(reply.rows)
    if reply.files:
        message["files"] = _files(reply)
    return message


def _as_edit(reply: Reply) -> dict[str, Any]:
    return _contents(reply) | {"view": Controls(reply.rows), "attachments": _files(reply)}
