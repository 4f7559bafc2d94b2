"""Times a full bestiary's import, and autocomplete over it, through the real commands."""

import asyncio
import statistics
import tempfile
import time

from rules.bestiary import MAX_MONSTERS
from tests.table import open_table

# Every line differs, so that no cache of stat lines helps.
LINES = {
    "explore": "Claw {n}: P{a}/A{b}/K-1; Bite: P12/A2/K{b}; Incap {a}; Hide: {b}",
    "classic": "AC {b}, MV 12, HD {a}+1, hp {n}, Atks 2 claws (1d4), bite (2d6, poison), Spec darkvision",
}
BLOCK = """Beast {n} of the Deep
No. Enc.: 1d4 (2d6)
Movement: {a}0' (20')
Armor Class: 1{b}
Hit Dice: {a}+1 ({n} hp)
Attacks: 3 (2 claws, 1 bite)
Damage: 1d4+{b} claw, {a}d6 + poison bite
Save: F{a}
Morale: 8
XP: {n}

It has lain in pit {n} for an age, and no one who has seen it rise
has cared to tell of it afterwards.
"""
TYPED = ("", "b", "beast 19", "of the deep", "baest 1999")


def csv_of(line):
    rows = (
        f'Beast {n} of the Deep,"{line.format(n=n, a=n % 20 + 5, b=n % 9)}",{n}'
        for n in range(1, MAX_MONSTERS + 1)
    )
    return "\n".join(["name,stats,xp", *rows]).encode()


def file_of(layout):
    if layout in LINES:
        return "a.csv", csv_of(LINES[layout])
    blocks = (BLOCK.format(n=n, a=n % 20 + 5, b=n % 9) for n in range(1, MAX_MONSTERS + 1))
    return "a.txt", "\n".join(blocks).encode()


async def seconds(work):
    start = time.perf_counter()
    await work
    return time.perf_counter() - start


async def watch_loop(stalls):
    while True:
        stalls.append(await seconds(asyncio.sleep(0.005)) - 0.005)


async def measure(system, folder):
    async with open_table(f"sqlite:///{folder}/{system}.db") as table:
        gm = table.gm

        async def completions():
            return [
                await seconds(gm.complete("bestiary show", "name", typed))
                for typed in TYPED
                for _ in range(10)
            ]

        empty = statistics.median(await completions())
        stalls = []
        watcher = asyncio.create_task(watch_loop(stalls))
        imported = await seconds(gm.do("bestiary import", file=file_of(system)))
        assert "2,000 of yours" in (await gm.do("bestiary list")).text
        watcher.cancel()
        full = await completions()
        print(
            f"{system}: import {imported:.2f} s, longest stall of the loop {max(stalls) * 1000:.0f} ms; "
            f"autocomplete median {statistics.median(full) * 1000:.0f} ms, worst {max(full) * 1000:.0f} ms, "
            f"{statistics.median(full) / empty:.1f} times that over the starters alone"
        )


async def main():
    with tempfile.TemporaryDirectory() as folder:
        for system in (*LINES, "book"):
            await measure(system, folder)


if __name__ == "__main__":
    asyncio.run(main())
