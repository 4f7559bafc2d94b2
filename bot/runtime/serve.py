"""`killroll run`: the life of the process and its upkeep, from its first connection to a clean stop."""

import asyncio
import gc
import itertools
import logging
import os
import signal
import threading
import time
from contextlib import suppress
from functools import partial
from importlib.metadata import version

import aiohttp
import discord

from bot.runtime.app import STOP_WITHIN_SECONDS, Killroll
from bot.runtime.config import HOW_TO_GET_A_TOKEN, Config
from bot.runtime.heartbeat import BEAT_SECONDS, Heartbeat
from bot.runtime.logs import start_logging
from bot.store import expiry, facts
from bot.store.drafts import sweep_drafts
from bot.store.engine import described
from bot.store.expiry import DAY
from bot.store.files import held_alone
from bot.store.migrate import migrate
from bot.store.outages import MAC_CERTIFICATES
from bot.store.store import Unavailable
from bot.transport.dispatch import BaseBot
from bot.transport.failures import summary
from rules.errors import Refusal

CATCH_UP_SECONDS = 300
SWEEP_SECONDS = 3600
COLLECTION_SECONDS, FULL_COLLECTION_SECONDS = 4, 3600

_REJECTED = f"Discord rejected DISCORD_TOKEN.\n{HOW_TO_GET_A_TOKEN}"
_CLOSE_CODES = {
    4004: _REJECTED,
    4010: "Discord refused these shards. Check KILLROLL_SHARD_COUNT and KILLROLL_SHARD_IDS.",
    4011: "Discord wants more shards. Raise KILLROLL_SHARD_COUNT, or leave it unset.",
}
_OUT_OF_DATE = "Discord refused the connection (code {}). Upgrade Killroll."

log = logging.getLogger(__name__)


async def serve(config: Config) -> None:
    token, database = config.bot_token(), config.database()
    start_logging(token, database)
    with held_alone(database), suppress(asyncio.CancelledError):
        _cancel_on_signals()
        await migrate(database)
        log.info("Killroll %s is using %s.", version("killroll"), described(database))
        async with Killroll(database, shard_count=config.shard_count, shard_ids=config.shard_ids) as bot:
            await _run(bot, token, config)
    log.info("Stopped.")


def pause_before_connecting(limits: discord.SessionStartLimits, shards: int) -> float:
    """Discord resets the token of a bot that connects too often in a day, as one in a crash loop would.

    Once half of the day's connections are spent, the rest are spread out, and a tenth is kept back.
    """
    if limits.remaining > limits.total / 2:
        return 0
    spare = limits.remaining - limits.total / 10
    return limits.reset_after / 1000 * shards / max(spare, shards)


def _cancel_on_signals() -> None:
    loop, task = asyncio.get_running_loop(), asyncio.current_task()

    def stop() -> None:
        if task and not task.cancelling():
            log.info("Finishing what is under way.")
            task.cancel()
            # Whatever hangs: all that was announced is on disk, and the workers follow by themselves.
            backstop = threading.Timer(STOP_WITHIN_SECONDS - 0.3, os._exit, [0])
            backstop.daemon = True
            backstop.start()

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))


async def _run(bot: Killroll, token: str, config: Config) -> None:
    upkeep: list[asyncio.Task[None]] = []
    try:
        await bot.login(token)
        upkeep.append(asyncio.create_task(_collect_garbage()))
        limits = await bot.fetch_session_start_limits()
        if pause := pause_before_connecting(limits, len(bot.shard_ids or range(bot.shard_count or 1))):
            log.warning("%d connections are left for today, so I wait %.0f s.", limits.remaining, pause)
            await asyncio.sleep(pause)
        chores = (_catch_up(bot), _expire(bot, config), _report_health(bot, Heartbeat(config)))
        upkeep += map(asyncio.create_task, (*chores, _restore_boards(bot)))
        await bot.connect()
    except Unavailable as error:
        raise Refusal(f"I cannot use the database: {error}") from None
    except discord.LoginFailure:
        raise Refusal(_REJECTED) from None
    except discord.PrivilegedIntentsRequired:
        raise Refusal(_OUT_OF_DATE.format(4014)) from None
    except discord.ConnectionClosed as error:
        raise Refusal(_CLOSE_CODES.get(error.code, _OUT_OF_DATE.format(error.code))) from None
    except discord.HTTPException as error:
        raise Refusal(f"Discord would not let the bot sign in or sync its commands: {error}") from None
    except aiohttp.ClientConnectorCertificateError as error:
        raise Refusal(
            f"I cannot check Discord's certificate: {error.certificate_error}\n{MAC_CERTIFICATES}\n"
            "Elsewhere, check the clock and install the system's root certificates (ca-certificates)."
        ) from None
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound) as error:
        raise Refusal(f"I cannot reach Discord ({summary(error)}). Check the network.") from None
    finally:
        for task in upkeep:
            task.cancel()
        # One that is cancelled again while it gives up a connection may never end.
        await asyncio.gather(*upkeep, return_exceptions=True)


async def _collect_garbage() -> None:
    """Collects by the clock, since counts of objects mislead both ways.

    A batch of moves makes tens of thousands, none in cycles, while one cycle can hold a whole file.
    """
    gc.freeze()
    gc.set_threshold(100_000, 10, 10)
    for second in itertools.count(COLLECTION_SECONDS, COLLECTION_SECONDS):
        await asyncio.sleep(COLLECTION_SECONDS)
        gc.collect(1 if second % FULL_COLLECTION_SECONDS else 2)


async def _restore_boards(bot: Killroll) -> None:
    with suppress(Unavailable):
        await bot.trackers.restore_boards(bot.serves)


async def _catch_up(bot: Killroll) -> None:
    while True:
        with suppress(Unavailable):
            await bot.deletions.resume()
        with suppress(Unavailable):
            await bot.trackers.catch_up(bot.serves)
            await bot.trackers.remind(bot.serves, int(time.time()))
        await asyncio.sleep(CATCH_UP_SECONDS)


async def _expire(bot: Killroll, config: Config) -> None:
    await bot.wait_until_ready()
    while True:
        try:
            await sweep(bot, int(time.time()), config.keep_logs_days, config.grace_days)
        except Unavailable as error:
            log.warning("Old data waits for the next sweep: %s", error)
        await asyncio.to_thread(sweep_drafts, config.database())
        await asyncio.sleep(SWEEP_SECONDS)


async def _report_health(bot: Killroll, heartbeat: Heartbeat) -> None:
    try:
        while True:
            healthy = bool(bot.shards) and not bot.shards_away and await _has_database(bot)
            with suppress(OSError):  # Then `killroll health` says no, and play goes on.
                (heartbeat.beat if healthy else heartbeat.stop)()
            await asyncio.sleep(BEAT_SECONDS if healthy else 1)
    finally:
        with suppress(OSError):
            heartbeat.stop()


async def _has_database(bot: Killroll) -> bool:
    try:
        await bot.store.write(lambda tx: facts.recall(tx, ""))
    except Unavailable:
        return False
    return True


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
