"""How long /roll takes in another channel while forecasts run: `python -m tests.bench.odds_load`."""

import asyncio
from statistics import median, quantiles
from time import perf_counter

from tests.loopback.server import Discord
from tests.loopback.world import User

SECONDS = 8
ASKERS = 4
LOADS = {
    "forecasts": ("odds encounter", {"party": "4 dwarves", "monsters": "8 kobolds", "risk": 10.0}),
    "charts": ("odds dice", {"dice": "10d10!"}),
}


async def roll_times(discord, seconds):
    channel, player = discord.add_channel(), User("Player")
    times, until = [], perf_counter() + seconds
    while perf_counter() < until:
        times.append((await discord.slash(channel, player, "roll")).seconds * 1000)
        await asyncio.sleep(0.02)
    return times


async def keep_asking(discord, command, options, answers, stop):
    channel, gm = discord.add_channel(), User("GM")
    while not stop.is_set():
        answer = await discord.slash(channel, gm, command, **options)
        message = await discord.until(lambda answer=answer: [*answer.followups, answer.message][0])
        answers.append(message)


async def main():
    async with Discord() as discord:
        await discord.start_bot("run")
        await roll_times(discord, 1)
        idle = await roll_times(discord, SECONDS / 2)
        print(f"/roll, ms{'median':>19}{'99%':>8}{'worst':>8}{'x idle':>8}{'odds answered':>15}")
        report("idle", idle, idle, [])
        for title, (command, options) in LOADS.items():  # The first also loads NumPy and matplotlib.
            answers, stop = [], asyncio.Event()
            asking = [keep_asking(discord, command, options, answers, stop) for _ in range(ASKERS)]
            askers = asyncio.gather(*asking)
            times = await roll_times(discord, SECONDS)
            stop.set()
            await askers
            assert all(message.files for message in answers)
            report(f"during {title}", times, idle, answers)


def report(title, times, idle, answers):
    usual, rare = median(times), quantiles(times, n=100, method="inclusive")[-1]
    print(f"{title:20}{usual:8.1f}{rare:8.1f}{max(times):8.1f}{usual / median(idle):8.1f}{len(answers):15}")


if __name__ == "__main__":
    asyncio.run(main())
