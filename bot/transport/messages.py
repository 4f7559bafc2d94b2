"""A reply as the messages that Discord takes, and posting them in a channel."""

import asyncio
import io
import logging
from collections.abc import Iterator
from typing import Any, NamedTuple, Self

import discord
from msgspec.structs import replace

from bot.transport.components import Controls
from bot.transport.failures import DISCORD_FAILURES, may_pass, next_try, nonce, summary
from bot.transport.reply import FOLD, Board, File, Reply, shrunk
from bot.transport.text import MESSAGE_LIMIT, pages, size, unmarked

MAX_PAGES = 3
RETRY_PAUSES = (0.1, 0.3, 0.9)  # Seconds. All the tries fit in an interaction's three.
REQUEST_SECONDS, UPLOAD_SECONDS = 10, 60
_GOES_ON = f"-# ⋯{FOLD}\n"  # For a board to shrink to, when all its news is on earlier pages.

log = logging.getLogger(__name__)


class PostedBoard(NamedTuple):
    """They sort in order of play. An edit by its interaction's `token` spares the global rate limit."""

    step: int
    message_id: int
    encounter_id: int
    shrunk: str
    token: str = ""

    @classmethod
    def of(cls, board: Board, message_id: int, text: str, token: str = "") -> Self:
        return cls(board.step, message_id, board.encounter_id, shrunk(text), token)

    def is_after(self, step: int, message_id: int | None) -> bool:
        return (self.step, self.message_id) > (step, message_id or 0)


async def post(
    client: discord.Client,
    channel_id: int,
    reply: Reply,
    identity: object,
    boards: list[PostedBoard] | None = None,
) -> bool:
    """Sends a reply straight to a channel, once for each `identity`. False means try again later.

    Any board that it posts is added to `boards`.
    """
    channel = client.get_partial_messageable(channel_id)
    for message in paged(reply):
        pauses = iter(RETRY_PAUSES)
        for _ in range(len(RETRY_PAUSES) + 3):
            try:
                async with asyncio.timeout(patience(message)):
                    sent = await channel.send(**as_new(message), nonce=nonce(identity, message.text))
                if message.board and boards is not None:
                    boards.append(PostedBoard.of(message.board, sent.id, message.text))
                break
            except DISCORD_FAILURES as error:
                log.warning("Posting in channel %s: %s", channel_id, summary(error))
                if not (again := await next_try(message, error, pauses)) or again.private:
                    return not may_pass(error)
                message = again
    return True


def patience(message: Reply) -> float:
    return UPLOAD_SECONDS if message.files else REQUEST_SECONDS


def paged(reply: Reply | None) -> Iterator[Reply]:
    """Controls and files go on the last page, where the reader ends up."""
    while reply:
        if size(reply.text) <= MESSAGE_LIMIT:
            yield reply
        else:
            *earlier, last = pages(reply.text.split("\n"), MESSAGE_LIMIT - len(_GOES_ON) * bool(reply.board))
            if reply.board and FOLD in reply.text and FOLD not in last:
                last = _GOES_ON + last
            files = reply.files
            if len(earlier) >= MAX_PAGES:
                earlier = [
                    earlier[0],
                    "-# There is more between these than fits. It is all in the file below.",
                ]
                files = (*files, File("reply.txt", unmarked(reply.text).encode()))
            yield from (Reply(page, reply.private, pings=reply.pings) for page in earlier)
            yield replace(reply, text=last, files=files, rewrites=reply.rewrites and not earlier)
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


def as_new(reply: Reply) -> dict[str, Any]:
    message = _contents(reply)
    if reply.rows:
        message["view"] = Controls(reply.rows)
    if reply.files:
        message["files"] = _files(reply)
    return message


def as_edit(reply: Reply) -> dict[str, Any]:
    return _contents(reply) | {"view": Controls(reply.rows), "attachments": _files(reply)}
