"""Uploads the pictures as the application's emoji, once, and learns their ids."""

import asyncio
import logging
import time
from typing import Any, Self

from discord.ext import commands

from bot.features.pictures.images import image
from bot.transport.dispatch import BaseBot
from bot.transport.failures import DISCORD_FAILURES, summary
from bot.transport.pictures import PICTURES, STAND_INS, Pictures

FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 60, 3600
LONGEST_REST_SECONDS = 2

log = logging.getLogger(__name__)


class PicturesCog(commands.Cog):
    """Discord's list is the only record of what is uploaded, so a start after a kill goes on from there."""

    def __init__(self) -> None:
        self._pictures = Pictures()
        self._task: asyncio.Task[None] | None = None

    async def _inject(self, bot: Any, *args: Any, **options: Any) -> Self:
        """Starts the work as the cog is added. No public hook of a cog is given the bot."""
        PICTURES.set(self._pictures)
        if bot.application_id:  # It has signed in.
            self._task = asyncio.create_task(self._gather(bot))
        return await super()._inject(bot, *args, **options)

    async def cog_unload(self) -> None:
        if self._task:
            self._task.cancel()

    async def _gather(self, bot: BaseBot) -> None:
        """Tries, ever more rarely, until every picture is there."""
        pause = FIRST_RETRY_SECONDS
        while True:
            try:
                if await self._complete(bot):
                    return
            except DISCORD_FAILURES as error:
                log.info("Text stands in for missing dice pictures, for %d s: %s", pause, summary(error))
            await asyncio.sleep(pause)
            pause = min(2 * pause, LONGEST_RETRY_SECONDS)

    async def _complete(self, bot: BaseBot) -> bool:
        """Says whether all are there. One process uploads for all: the one with shard 0."""
        ids = {emoji.name: emoji.id for emoji in await bot.fetch_application_emojis()}
        self._pictures.know(ids)
        missing = [name for name in STAND_INS if name not in ids]
        if not missing or not bot.serves(0):
            return not missing
        for name in missing:
            started = time.monotonic()
            ids[name] = (await bot.create_application_emoji(name=name, image=image(name))).id
            took = time.monotonic() - started
            self._pictures.know(ids)
            await asyncio.sleep(
                min(took, LONGEST_REST_SECONDS)
            )  # The slower Discord is, the less it is asked.
        log.info("Uploaded %d dice pictures.", len(missing))
        return True
