"""Each stated limit, on a process that is capped in memory and in processor time."""

import asyncio
import os
import resource
from pathlib import Path

from tests.databases import sqlite_only
from tests.loopback.world import Upload
from tests.table import KOBOLD

MOST_MEMORY = 512 * 2**20
MOST_SECONDS = 10  # For all the refusals together. Waiting for a busy processor does not count.


def monsters(count, first=0):
    rows = "".join(f'Beast {number},"{KOBOLD}"\n' for number in range(first, first + count))
    return Upload("monsters.csv", f"name,stats\n{rows}".encode())


REFUSALS = [
    ("encounter add", {"name": "Orc", "stats": KOBOLD}, "100"),
    ("encounter edit", {"combatant": "Kobold 1", "name": "x" * 61}, "60"),
    ("encounter edit", {"combatant": "Kobold 1", "name": "\ufdfa" * 4}, "60"),  # Each is spelt out as 18.
    ("encounter end", {"shares": "\u2a76" * 2000}, "2,000"),
    ("encounter prepare", {"name": "No1", "monsters": "\ufdfa" * 2000}, "2,000"),
    ("sheet import", {"file": Upload("wide.csv", b"name,stats" + b"," * 300_000 + b"\na" * 300_000)}, "50"),
    ("sheet import", {"file": Upload("wide.csv", b"name,stats" + b",a" * 300_000 + b"\na")}, "200"),
    ("sheet create", {"name": "One more", "stats": KOBOLD}, "50"),
    ("macro save", {"name": "more", "dice": "1d6"}, "200"),
    ("encounter prepare", {"name": "More", "monsters": "Kobold"}, "200"),
    ("bestiary add", {"name": "One more", "stats": KOBOLD}, "2,000"),
    ("bestiary import", {"file": monsters(1, first=2000)}, "2,000"),
    ("bestiary import", {"file": monsters(15_000)}, "2,000"),
    ("bestiary import", {"file": Upload("big.csv", b"x" * (2**20 + 1))}, "1 MB"),
    ("sheet import", {"file": Upload("big.json", b"x" * (2**20 + 1))}, "1 MB"),
    ("sheet import", {"file": Upload("deep.json", b"[" * 2**20)}, ""),
    ("roll", {"dice": "1+" * 250 + "1"}, "500"),
    ("roll", {"dice": "999999999d6"}, "1,000"),
    ("roll", {"dice": "1d999999999"}, "1,000,000"),
    ("roll", {"dice": "1000d1000000!>1"}, "10,000"),
    ("roll", {"dice": "(" * 240 + "1d6" + ")" * 240}, ""),
    ("roll", {"dice": "999999*" * 60 + "1"}, ""),
    ("odds dice", {"dice": "999999999d6"}, "1,000"),
    ("damage", {"targets": "Kobold", "amount": "9" * 40}, ""),
]


def cap(pid):
    ticks = sum(map(int, Path(f"/proc/{pid}/stat").read_text().split()[13:15]))
    seconds = ticks // os.sysconf("SC_CLK_TCK") + 1 + MOST_SECONDS
    resource.prlimit(pid, resource.RLIMIT_CPU, (seconds, seconds))
    resource.prlimit(pid, resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))


@sqlite_only
async def test_up_to_each_limit_all_is_well_and_past_it_comes_a_quick_refusal(club):
    club.env["OPENBLAS_NUM_THREADS"] = 1  # It reserves memory for each processor.
    bot = await club.start()
    channel = club.discord.add_channel()
    await club.do(channel, "encounter start")
    await club.do(channel, "encounter add", name="Kobold", count=100)
    await club.do(channel, "bestiary import", file=monsters(2000))
    for command, count, options in (
        ("sheet create", 50, {"stats": KOBOLD}),
        ("macro save", 200, {"dice": "1d6"}),
        ("encounter prepare", 200, {"monsters": "Kobold"}),
    ):
        for first in range(0, count, 25):
            names = (f"No{number}" for number in range(first, first + 25))
            await asyncio.gather(*(club.do(channel, command, name=name, **options) for name in names))
    cap(bot.pid)
    wrong = []
    for command, options, limit in REFUSALS:
        answer = await club.discord.slash(channel, club.gm, command, **options)
        if not (answer.text.startswith("🚫") and answer.ephemeral and limit in answer.text):
            wrong.append((command, answer.text))
    assert not wrong
    await club.do(channel, "encounter next")
