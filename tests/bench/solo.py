"""Plays seeded solo delves through the real cogs, and says how they went.

python -m tests.bench.solo careful|random GAME DELVES [FIRST SEED]
"""

import asyncio
import statistics
import sys
import tempfile
from pathlib import Path
from random import Random

from tests.databases import fresh_database
from tests.features.solo.delvers import Delve, at_random, carefully
from tests.table import open_table

AT_A_TABLE = 10


async def main(policy, system, count, first_seed=0):
    delves = []
    for seed in range(int(first_seed), int(first_seed) + int(count) // AT_A_TABLE):
        choose = carefully if policy == "careful" else at_random(Random(seed))
        with tempfile.TemporaryDirectory() as folder, fresh_database(Path(folder)) as url:
            async with open_table(url, seed) as table:
                for _ in range(AT_A_TABLE):
                    delve = await Delve(table, system, choose).play()
                    delves.append((delve.is_home, delve.rooms, delve.taps))
    home, rooms, taps = zip(*delves, strict=True)
    low, middle, high = statistics.quantiles([n for n, is_home in zip(rooms, home, strict=True) if is_home])
    print(f"{len(delves):,} {policy} delves in {system}, of {statistics.mean(taps):.0f} taps each")
    print(f"{statistics.mean(home):.0%} came home, after a median of {middle:.0f} rooms")
    print(f"The middle half of those saw {low:.0f} to {high:.0f}")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
