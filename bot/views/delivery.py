"""The one place that answers an interaction: in time, to the right audience, and in Discord's sizes."""

import asyncio
import io
import logging
from collections.abc import Iterator
from typing import Any

import aiohttp
import discord
from msgspec.structs import replace

from bot.views.components import Controls, modal
from bot.views.reply import File, Form, Reply
from bot.views.text import MESSAGE_LIMIT, pages, size, unmarked

DEFER_AFTER_SECONDS = 2.0
MOST_PAGES = 3
DISCORD_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)

log = logging.getLogger(__name__)


class Delivery:
    """A slow answer is deferred in private, since it may yet be a refusal or a secret."""

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self._interaction = interaction
        self._deferring: asyncio.Task[object] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._defer)

    async def send(self, answer: Reply | Form | None) -> None:
        self._timer.cancel()
        try:
            if self._deferring:
                await self._deferring
                await self._after_deferring(answer)
            elif isinstance(answer, Form):
                await self._interaction.response.send_modal(modal(answer))
            elif answer:
                await self._at_once(answer)
        except DISCORD_FAILURES as error:
            log.warning("Could not answer interaction %s: %s", self._interaction.id, error)

    def _defer(self) -> None:
        self._deferring = asyncio.create_task(self._interaction.response.defer(ephemeral=True, thinking=True))

    async def _at_once(self, reply: Reply) -> None:
        first, *rest = _messages(reply)
        response = self._interaction.response
        if first.rewrites:
            await response.edit_message(**_as_edit(first))
        else:
            await response.send_message(**_as_new(first))
        await self._follow_up(rest)

    async def _after_deferring(self, answer: Reply | Form | None) -> None:
        interaction = self._interaction
        if isinstance(answer, Form):
            answer = Reply("That took too long for a form to open. Please try again.", private=True)
        messages = list(_messages(answer)) if answer else []
        if messages and messages[0].private:
            await interaction.edit_original_response(**_as_edit(messages[0]))
            await self._follow_up(messages[1:])
            return
        # The first follow-up would fill the private placeholder, so fill it with something else.
        await interaction.edit_original_response(content="…")
        await self._follow_up(messages)
        await interaction.delete_original_response()

    async def _follow_up(self, messages: list[Reply]) -> None:
        for message in messages:
            await self._interaction.followup.send(**_as_new(message))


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
    message = _contents(reply) | {"ephemeral": reply.private}
    if reply.rows:
        message["view"] = Controls(reply.rows)
    if reply.files:
        message["files"] = _files(reply)
    if reply.embeds:
        message["embeds"] = reply.embeds
    return message


def _as_edit(reply: Reply) -> dict[str, Any]:
    return _contents(reply) | {
        "view": Controls(reply.rows),
        "attachments": _files(reply),
        "embeds": reply.embeds,
    }
