"""Draws the pictures in docs/images: `python -m tests.screenshots`. It needs Chromium on PATH."""

import asyncio
import tempfile
from pathlib import Path

from tests.table import DESKTOP, MORWULF, open_table

IMAGES = Path(__file__).parents[1] / "docs" / "images"


async def draw(table):
    gm, (first, second, *_) = table.gm, table.players
    await gm.do("encounter start", name="Kobold warren")
    await first.do("sheet create", name="Morwulf", stats=MORWULF)
    await second.do(
        "sheet create", name="Ranger", stats="Spear: P14/A4/K3; Incap 14; Leather: 2", skills="Healing 3"
    )
    for player in (first, second):
        await player.do("encounter join")
    await gm.do("encounter add", name="Kobold", count=4)
    for name, wounds in (("Kobold 2", 3), ("Kobold 3", 1), ("Morwulf", 2)):
        await gm.do("encounter edit", combatant=name, wounds=wounds)
    await gm.do("encounter effect", combatant="Kobold 4", name="prone")
    await gm.do("encounter next", rolled="5 3 6 2 2 1")
    table.script("1  0 6 5 4  3 4")
    await gm.tap("Auto")
    table.script("4 7 5 3")
    await first.tap("Kobold 2")
    table.script("2 3")
    await second.tap("Kobold 3")
    table.script("2 1 4  1 3 2")
    await gm.tap("Auto")
    table.script("6 4 2 2 1")
    await gm.tap("Next")
    await table.screenshot(IMAGES / "fight.png", second, width=DESKTOP - 180, height=860)
    await table.screenshot(IMAGES / "phone-turn.png", second)
    for attacker, target in (("Ranger", "Kobold 3"), ("Kobold 4", "Ranger"), ("Morwulf", "Kobold 1")):
        await gm.do("attack", attacker=attacker, target=target, rolled="8 7, 9 9")
    await gm.do("encounter edit", combatant="Kobold 4", state="fled")
    await gm.do("encounter end", silver=15)
    await table.screenshot(IMAGES / "phone-end.png", first)


async def draw_a_delve(table):
    gm, table.channel = table.gm, table.new_channel("barrow")
    await gm.do("delve start", system="classic", wanderers="never")
    for player, calling in zip(table.players, ("fighter", "cleric", "wizard", "thief"), strict=True):
        await player.do("sheet roll", system="classic", **{"class": calling})
        await player.tap("Join the party")
    await gm.do("party loot", gold=120, item="Potion of Healing")
    await gm.do("delve start")
    for button in ("Next turn", "Search", "Next turn"):
        await gm.tap(button, table.newest_public())
    await table.screenshot(IMAGES / "phone-delve.png", table.player)


async def main():
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        async with open_table(f"sqlite:///{folder}/pictures.db", seed=4, pictures=True) as table:
            await draw(table)
            await draw_a_delve(table)


if __name__ == "__main__":
    asyncio.run(main())
