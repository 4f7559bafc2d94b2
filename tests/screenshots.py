"""Draws the pictures in docs/images: `python -m tests.screenshots`. It needs Chromium on PATH."""

import asyncio
import tempfile
from pathlib import Path

from PIL import Image

from tests.table import DESKTOP, PHONE, open_table

IMAGES = Path(__file__).parents[1] / "docs" / "images"


async def draw(table, name, viewer, height, width=PHONE):
    """The foot of the channel, in 256 colours to keep the file small."""
    path = IMAGES / f"{name}.png"
    await table.screenshot(path, viewer, width=width, height=height)
    with Image.open(path) as picture:
        small = picture.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1)
    small.save(path, optimize=True)


async def tap(table, person, label, faces=""):
    table.script(faces)
    return await person.tap(label)


async def draw_a_first_evening(table):
    """docs/first-evening.md reads these dice out, so change the two together."""
    gm, (warrior, healer, *_) = table.gm, table.players
    await gm.do("party show")
    party = (await gm.tap("Start one")).last
    for player, name, calling in ((warrior, "Mardan", "Human Warrior"), (healer, "Elin", "Human Healer")):
        await player.do("sheet roll", name=name)
        await player.tap(calling)
        await player.tap("Join the party")
    await gm.tap("Delve", party)
    await tap(table, gm, "Search", "5 5 5")
    await draw(table, "phone-delve", warrior, height=500)

    await gm.tap("Fight")
    form = await gm.tap("Name them")
    table.script("2 2  6 3")
    await gm.submit(form, monsters="3 kobolds")
    await tap(table, gm, "Next", "5 3 6 2 2")
    await tap(table, gm, "Auto", "1  0 6 5 4  3 4")
    await tap(table, warrior, "Kobold 1", "6 7  6 5")
    await tap(table, healer, "Kobold 2", "7 6  4 3")
    await tap(table, gm, "Auto", "2 1 4  1 3 2")
    await tap(table, gm, "Next", "6 4 2 1")
    await draw(table, "phone-turn", warrior, height=865)
    await draw(table, "fight", warrior, height=705, width=DESKTOP - 180)

    await warrior.tap("Pass")
    await warrior.tap("Undo")
    await tap(table, warrior, "Kobold 2", "4 3  5 4")
    await tap(table, healer, "Kobold 3", "8 7  7 6")
    await gm.tap("End")
    await draw(table, "phone-end", healer, height=475)


async def draw_a_solo_delve(table):
    player, table.channel = table.players[2], table.new_channel("solo")
    await player.do("delve start", solo=True)
    await player.tap("Take companions")
    await tap(table, player, "Go in", "1 1 6 1 3  2 6 6 2 2")
    await draw(table, "phone-solo", player, height=420)


async def draw_a_d20_fight(table):
    gm, (first, second, *_), table.channel = table.gm, table.players, table.new_channel("ambush")
    await gm.do("encounter start", system="d20")
    for player, name, hp, face in ((first, "Paladin", 28, "15"), (second, "Rogue", 21, "9")):
        table.script(face)
        await player.do("init", bonus=2, name=name, hp=hp, ac=16)
    await gm.do(
        "encounter add", name="Goblin", count=2, stats="AC 15, hp 7, Init +2, Atks scimitar +4 (1d6+2)"
    )
    await tap(table, gm, "Next", "18 4")
    await tap(table, gm, "Auto", "2 14 3")
    await draw(table, "phone-d20", first, height=450)


async def main():
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        async with open_table(f"sqlite:///{folder}/pictures.db", seed=4, pictures=True) as table:
            await draw_a_first_evening(table)
            await draw_a_solo_delve(table)
            await draw_a_d20_fight(table)


if __name__ == "__main__":
    asyncio.run(main())
