"""The real process under load, over loopback. It reads /proc, so it needs Linux.

python -m tests.bench.load [rate] [lone] [crowd] [growth] [start] [requests]

With KILLROLL_BENCH_DATABASE_URL set to an empty PostgreSQL database, `rate` and `crowd` use that.
"""

import asyncio
import gc
import itertools
import os
import re
import statistics
import sys
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from tests.loopback.server import IDLE_BOT, Discord
from tests.loopback.world import User

GM = User("GM")
GMS = defaultdict(lambda: User("GM"))  # One for each channel, as at real tables.
TOUGH = "Sword: P14/A3/K0; 4/7/9/12 (999)"  # It is wounded as a kobold is, but does not fall.
CHANNELS = 200


def database():
    url = os.environ.get("KILLROLL_BENCH_DATABASE_URL")
    return {"KILLROLL_DATABASE_URL": url} if url else {}


def percentile(seconds, share):
    return sorted(seconds)[min(int(len(seconds) * share), len(seconds) - 1)] * 1000


def megabytes(bot):
    """Resident, with its workers."""
    total = 0
    for pid in (bot.pid, *bot.children()):
        with suppress(OSError, TypeError):  # It has just gone.
            total += int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1])
    return total / 1024


def cpu_seconds(bot):
    threads = Path(f"/proc/{bot.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def accepted(answer):
    assert not answer.text.startswith(("🚫", "⚠️")), answer.text
    return answer


async def open_fight(discord, channel, heroes=4, kobolds=8):
    for command, options in (
        ("start", {}),
        ("add", {"name": "Hero", "stats": TOUGH, "count": heroes, "side": "party"}),
        ("add", {"name": "Kobold", "stats": TOUGH, "count": kobolds}),
        ("next", {}),
    ):
        accepted(await discord.slash(channel, GMS[channel], f"encounter {command}", **options))


async def open_fights(discord, count):
    """Four against eight in each, and ten fights to a server."""
    guilds = [discord.add_guild() for _ in range(-(-count // 10))]
    channels = [discord.add_channel(guilds[index // 10]) for index in range(count)]
    for start in range(0, count, 20):
        await asyncio.gather(*(open_fight(discord, channel) for channel in channels[start : start + 20]))
    return channels


def attack(discord, channel, turn):
    hero, kobold = f"Hero {turn % 4 + 1}", f"Kobold {turn % 8 + 1}"
    attacker, target = (hero, kobold) if turn % 3 == 0 else (kobold, hero)
    return discord.slash(channel, GMS[channel], "attack", attacker=attacker, target=target)


async def flat_out(bot, channels, send, each):
    """Commands a second, and the bot's CPU time for each, with one always under way in every channel."""

    async def play(channel):
        for turn in range(each):
            accepted(await send(channel, turn))

    began, used = time.perf_counter(), cpu_seconds(bot)
    await asyncio.gather(*map(play, channels))
    count = len(channels) * each
    return count / (time.perf_counter() - began), (cpu_seconds(bot) - used) / count * 1e6


async def rate():
    """Saved attacks beside a do-nothing command, taking turns so that both meet the same noise."""
    async with Discord(record=False) as idle, Discord(record=False) as real:
        idle_bot, bot = await idle.start_bot(module=IDLE_BOT), await real.start_bot("run", env=database())
        quiet = [idle.add_channel() for _ in range(CHANNELS)]
        channels = await open_fights(real, CHANNELS)
        shares = []
        for _ in range(5):
            pings, ping_cpu = await flat_out(
                idle_bot, quiet, lambda at, _: idle.slash(at, GMS[at], "ping"), 60
            )
            edits = real.counts["edit"]
            attacks, cpu = await flat_out(bot, channels, lambda at, turn: attack(real, at, turn), 30)
            await asyncio.sleep(4)
            shares.append(attacks / pings)
            print(
                f"do nothing {pings:.0f}/s ({ping_cpu:.0f} µs CPU), "
                f"attacks {attacks:.0f}/s ({cpu:.0f} µs CPU), "
                f"{real.counts['edit'] - edits} tracker edits: {shares[-1]:.0%}"
            )
        print(
            f"Saved attacks run at {statistics.median(shares):.0%} of a do-nothing command's rate (median)."
        )


async def lone():
    """The CPU that one attack takes when nothing else is under way, beside a do-nothing command's."""
    async with Discord(record=False) as idle, Discord(record=False) as real:
        idle_bot, bot = await idle.start_bot(module=IDLE_BOT), await real.start_bot("run", env=database())
        quiet, channels = idle.add_channel(), await open_fights(real, CHANNELS)

        async def cpu_each(process, send):
            await asyncio.sleep(2.5)
            used = cpu_seconds(process)
            for turn in range(2 * CHANNELS):
                accepted(await send(turn))
                await asyncio.sleep(0.012)
            await asyncio.sleep(2.5)
            return (cpu_seconds(process) - used) / (2 * CHANNELS) * 1e6

        for _ in range(3):
            ping = await cpu_each(idle_bot, lambda _: idle.slash(quiet, GM, "ping"))
            alone = await cpu_each(bot, lambda turn: attack(real, channels[0], turn))
            spread = await cpu_each(bot, lambda turn: attack(real, channels[turn % CHANNELS], turn))
            print(
                f"do nothing {ping:.0f} µs; an attack {alone:.0f} µs, {alone / ping:.1f}x; "
                f"with a tracker edit and a shrunk board of its own {spread:.0f} µs, {spread / ping:.1f}x"
            )


async def crowd():
    """10,000 open fights: the wait at 200 commands a second, then memory over 200,000 commands."""
    async with Discord(record=False) as discord:
        bot = await discord.start_bot("run", env=database())
        channels = await open_fights(discord, 10_000)
        await asyncio.sleep(5)
        gc.freeze()  # Or pauses in this process, which holds every message, would count against the bot.
        began, used, answers = time.perf_counter(), cpu_seconds(bot), []
        for index in range(200 * 30):
            await asyncio.sleep(began + index / 200 - time.perf_counter())
            answers.append(attack(discord, channels[index * 7 % len(channels)], index))
        waits = [accepted(await answer).seconds for answer in answers]
        print(
            f"200 attacks a second for 30 s: median {percentile(waits, 0.5):.1f} ms, "
            f"99th percentile {percentile(waits, 0.99):.1f} ms, {megabytes(bot):.0f} MB, "
            f"{(cpu_seconds(bot) - used) / 30:.0%} of a core"
        )
        del answers
        blocks = itertools.cycle(range(0, len(channels), CHANNELS))
        for done in range(1, 51):
            start = next(blocks)
            await flat_out(bot, channels[start : start + CHANNELS], lambda at, n: attack(discord, at, n), 20)
            if done % 10 == 0:
                print(f"after {done * CHANNELS * 20:,} more commands: {megabytes(bot):.0f} MB")


async def growth():
    """One attack's time, against the length of the log, the other fights and the combatants."""
    async with Discord(record=False) as discord:
        await discord.start_bot("run")

        async def timed(label, channel):
            await asyncio.sleep(3)
            waits = [accepted(await attack(discord, channel, turn)).seconds for turn in range(300)]
            print(f"{label}: median {percentile(waits, 0.5):.2f} ms")

        usual, long, large = (discord.add_channel() for _ in range(3))
        await asyncio.gather(open_fight(discord, usual), open_fight(discord, long))
        await open_fight(discord, large, heroes=20, kobolds=80)
        await timed("12 combatants, a short log", usual)
        await timed("100 combatants", large)
        for _ in range(250):
            edits = (
                discord.slash(long, GMS[long], "encounter edit", combatant="Hero 1", wounds=n)
                for n in range(40)
            )
            await asyncio.gather(*edits)
        await timed("a log of 10,000 actions", long)
        await open_fights(discord, 2000)
        await timed("2,000 other fights", usual)


async def start():
    """From starting the process to the answer to a command sent as soon as it is connected."""
    async with Discord() as discord:
        channel = discord.add_channel()
        for label in ("a new database", "a restart", "a restart", "a restart"):
            began = time.perf_counter()
            bot = await discord.start_bot("run")
            accepted(await discord.slash(channel, GM, "roll"))
            print(f"{label}: {time.perf_counter() - began:.2f} s")
            await bot.terminate()


async def requests():
    """What a round of four players and eight kobolds asks of Discord, played by buttons at a table's pace."""
    async with Discord() as discord:
        await discord.start_bot("run")
        channel = discord.add_channel()
        players = [User(f"Player {number}") for number in range(4)]
        await discord.slash(channel, GM, "encounter start")
        for player in players:
            await discord.slash(channel, player, "sheet create", name=player.name, stats=TOUGH)
            await discord.slash(channel, player, "encounter join")
        await discord.slash(channel, GM, "encounter add", name="Kobold", stats=TOUGH, count=8)
        await asyncio.sleep(3)
        discord.counts.clear()
        rounds, gm_taps, player_taps, since = 0, 0, 0, len(channel.messages)
        while True:
            newest = next(m for m in reversed(channel.messages) if "Next" in m.buttons)
            if "Auto" in newest.buttons or "Pass" not in newest.buttons:
                rounds += "Auto" not in newest.buttons
                if rounds > 10:
                    break
                accepted(await discord.click(newest, GM, "Auto" if "Auto" in newest.buttons else "Next"))
                gm_taps += 1
            else:
                player = next(p for p in players if p.name in newest.text.rpartition("👉")[2])
                accepted(await discord.click(newest, player, next(iter(newest.buttons))))
                player_taps += 1
            await asyncio.sleep(2.2)
        lines = sum(len(message.content.splitlines()) for message in channel.messages[since:])
        print(f"A round, over ten: {gm_taps / 10} taps by the GM, {player_taps / 10} by the players")
        print(f"{lines / 10} lines")
        print(", ".join(f"{count / 10} {route}" for route, count in discord.counts.items()))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (rate, lone, crowd, growth, start, requests)}
    for name in sys.argv[1:] or parts:
        print(f"## {name}: {parts[name].__doc__}")
        asyncio.run(parts[name]())
