"""Deletes old logs, and the data of servers that have removed the bot."""

import logging
from functools import partial

from bot.store import expiry
from bot.store.expiry import DAY
from bot.transport.dispatch import BaseBot

log = logging.getLogger(__name__)


async def sweep(bot: BaseBot, now: int, keep_days: int, grace_days: int) -> None:
    """Call it once the bot is ready. A server in an outage is still on Discord's list, and so is safe."""
    store = bot.store
    with_data, departed = await store.read(expiry.servers_with_data), await store.read(expiry.departed)

    def is_gone(guild_id: int) -> bool:
        return bot.serves(guild_id) and not bot.shards_away and bot.get_guild(guild_id) is None

    gone = [guild_id for guild_id in with_data - departed.keys() if is_gone(guild_id)]
    back = [guild_id for guild_id in departed if bot.get_guild(guild_id)]
    await store.write(partial(expiry.note_departures, gone=gone, back=back, now=now))
    await store.delete_in_lots(expiry.expired(now, keep_days))
    for guild_id, left_at in departed.items():
        if left_at <= now - grace_days * DAY and is_gone(guild_id):
            await store.delete_in_lots(expiry.of_server(guild_id, left_at), guild_id)
            await store.write(expiry.ask_for_wipe)
            log.info("Deleted the data of server %s, which removed the bot.", guild_id)
    await store.wipe_deleted()
