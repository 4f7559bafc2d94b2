"""The collector, which the bot runs by the clock."""

import subprocess
import sys

SCRIPT = """
import asyncio, gc, weakref
from bot.runtime.serve import _collect_garbage

class Cycle: ...

async def main():
    chore = asyncio.create_task(_collect_garbage())
    await asyncio.sleep(0)
    cycle = Cycle()
    cycle.itself, freed = cycle, asyncio.Event()
    weakref.finalize(cycle, freed.set)
    del cycle
    batch = [[] for _ in range(30_000)]
    assert not freed.is_set(), "a batch's worth of objects set off a collection"
    await freed.wait()

asyncio.run(main())
"""


def test_a_batch_sets_off_no_collection_and_the_clock_frees_a_cycle():
    subprocess.run([sys.executable, "-c", SCRIPT], check=True, timeout=60)
