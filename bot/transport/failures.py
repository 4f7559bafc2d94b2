"""What Discord's error codes mean, and what to say in place of a message that it turned away."""

import asyncio
import hashlib
import logging
from collections.abc import Awaitable, Iterator

import aiohttp
import discord
from msgspec.structs import replace

from bot.transport.reply import Reply
from bot.transport.text import MESSAGE_LIMIT, clip, mention

DISCORD_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)

ACKNOWLEDGED = 40060
EXPIRED = (10062, 10015, 50027, 40094)  # Too late, an unknown or dead token, or no follow-ups left.
PLACE_IS_GONE = (10003, 10004, 10007)
MESSAGE_IS_GONE = 10008
TOO_OLD_TO_EDIT = 30046
ARCHIVED = 50083
LOCKED = 160005
MALFORMED = (50035, 50006)
FILTERED = (200000, 240000)

_UPLOAD_REFUSED = (40005, 50045, 400001)
_ONLY_IN_PRIVATE = {
    50001: "I need **View Channel** here",
    50013: "I need **Send Messages**, **Embed Links** and **Attach Files** here",
    LOCKED: "This thread is locked",
}

log = logging.getLogger(__name__)


def stand_in(message: Reply, code: int) -> Reply | None:
    """None if no other message would fare better."""
    if code in MALFORMED:
        log.error("Discord found a reply malformed (%d). This is a fault in Killroll.", code)
        return _noted(Reply(message.text, message.private), "Discord turned away part of this reply.")
    if code in _UPLOAD_REFUSED and message.files:
        return _noted(
            replace(message, files=()), "Discord refused the file: it is too large, or uploads are off here."
        )
    if code in FILTERED:
        blocked = "⚠️ This server's filter blocked my reply. Any change is saved."
        text = " ".join([blocked, *map(mention, message.pings)])
        return Reply(text, message.private, message.rows, pings=message.pings, board=message.board)
    if code in _ONLY_IN_PRIVATE and not message.private:
        return _noted(replace(message, private=True), f"{_ONLY_IN_PRIVATE[code]}, so only you can see this.")
    if code == MESSAGE_IS_GONE and message.rewrites:
        return replace(message, rewrites=False)
    return None


async def next_try(message: Reply, error: Exception, pauses: Iterator[float]) -> Reply | None:
    """Gives the same message after a pause, if the failure may pass, or else any that would fare better."""
    if may_pass(error) and (pause := next(pauses, 0)):
        await asyncio.sleep(pause)
        return message
    return stand_in(message, getattr(error, "code", 0))


def may_pass(error: Exception) -> bool:
    """Whether the same request is worth another try."""
    if not isinstance(error, discord.HTTPException):
        return True
    return error.status >= 500 or error.status == 429


def nonce(*identity: object) -> str:
    """For a few minutes, Discord answers a repeated nonce with the message that it has already."""
    return hashlib.blake2s(repr(identity).encode(), digest_size=12).hexdigest()


def summary(error: Exception) -> str:
    """Some of aiohttp's errors quote the address, which holds an interaction's token."""
    return type(error).__name__ if isinstance(error, aiohttp.ClientError) else str(error) or repr(error)


async def quietly(request: Awaitable[object]) -> bool:
    """Makes a request whose failure changes nothing, and says whether it went through."""
    try:
        await request
    except DISCORD_FAILURES as error:
        log.info("Discord refused a side request: %s", summary(error))
        return False
    return True


def _noted(message: Reply, note: str) -> Reply:
    return replace(message, text=f"{clip(message.text, MESSAGE_LIMIT - 120)}\n-# ⚠️ {note}".lstrip())
