"""Deletes old logs, and the data of servers that have removed the bot."""

import logging
from collections.abc import Iterable
from functools import partial

from bot.cogs.base import Host
from bot.store import expiry
from bot.store.expiry import DAY, Doomed
from bot.store.store import Store

log = logging.getLogger(__name__)


async def sweep(bot: Host, now: int, keep_days: int, grace_days: int) -> None:
    """Call it once the bot is ready. A server in an outage is still on Discord's list, and so is safe."""
    store = bot.store
    with_data, departed = await store.read(expiry.servers_with_data), await store.read(expiry.departed)

    def is_gone(guild_id: int) -> bool:
        return bot.serves(guild_id) and not bot.shards_away and bot.get_guild(guild_id) is None

    gone = [guild_id for guild_id in with_data - departed.keys() if is_gone(guild_id)]
    back = [guild_id for guild_id in departed if bot.get_guild(guild_id)]
    await store.write(partial(expiry.note_departures, gone=gone, back=back, now=now))
    await _delete(store, expiry.expired(now, keep_days))
    for guild_id, left_at in departed.items():
        if left_at <= now - grace_days * DAY and is_gone(guild_id):
            await _delete(store, expiry.of_server(guild_id), guild_id)
            await store.write(expiry.ask_for_wipe)
            log.info("Deleted the data of server %s, which removed the bot.", guild_id)
    if asked := await store.read(expiry.wipe_asked):
        await store.wipe_deleted()
        await store.write(partial(expiry.wiped, asked=asked))


async def _delete(store: Store, lots: Iterable[Doomed], guild_id: int = 0) -> None:
    for doomed in lots:
        while keys := await store.read(doomed.find):
            await store.write(partial(doomed.delete, keys=keys), guild_id)
