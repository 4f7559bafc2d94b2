"""The GM's dungeon tables."""

import subprocess
import sys

from rules.bestiary import starters
from rules.games.classic.dungeon import monster_level
from tests.table import labels

# Silver; gold; two gems, the first rising once; one piece of jewelry; a magic item.
HOARD = "3, 50 2, 5 2 30 1 4 95 6, 1 1 10 1 2 3, 4"


async def test_a_hoard_is_private_until_shown_once_and_exactly_as_rolled(table):
    gm = table.gm
    hoard = await gm.do("dungeon treasure", level=1, rolled=HOARD)
    assert hoard.private and "2,150 gp in all" in hoard.text
    for part in ("300 sp", "20 gp", "500 30 (up from 100)", "worth 600 gp", "A magic item", "typed"):
        assert part in hoard.text
    await gm.do("settings", silver_standard=True)
    await table.restart()
    assert (await gm.tap("Show", on=hoard.last)).public == hoard.text
    assert "already" in (await gm.try_tap("Show", on=hoard.last)).text


async def test_the_silver_standard_and_added_gems(table):
    await table.gm.do("settings", silver_standard=True)
    hoard = await table.gm.do("dungeon treasure", level=1, gems="add", rolled=HOARD)
    assert "2,250 sp in all" in hoard.text and "30 sp" in hoard.text
    assert " sp" in (await table.gm.do("dungeon expect", level=3)).text


async def test_the_blogs_means_and_always_a_median(table):
    added = (await table.gm.do("dungeon expect", level=1, gems="add")).text
    for figure in ("233.5 ", "3,410", "500.78", "140.14", "12,075.14", "median"):
        assert figure in added
    assert "417.56" in (await table.gm.do("dungeon expect", level=1)).text


def test_numpy_waits_until_it_is_needed():
    code = "import sys, bot.features.classic.cog; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


async def test_a_wandering_monster_is_shown_without_its_numbers_and_added_at_a_tap(table):
    gm = table.gm
    await gm.do("encounter start", system="classic")
    found = await gm.do("dungeon wandering", level=2, rolled="1 6")
    name = found.text.splitlines()[0].partition(": ")[2]
    assert found.private and "level IV" in found.text and "AC " in found.text
    assert monster_level(starters("classic")[name.lower()].stats) == 4
    await table.restart()
    shown = await gm.tap("Show", on=found.last)
    assert name in shown.public and "AC " not in shown.public
    await gm.tap("Add", on=found.last)
    assert (await gm.try_tap("Add", on=found.last)).refused
    assert list(await gm.combatants()) == [name]


async def test_the_gms_own_monsters_wander_too(table):
    gm = table.gm
    for monster in starters("classic").values():
        if monster_level(monster.stats) == 4:
            await gm.do("bestiary add", name=monster.name, stats="AC 9, HD 1")
    assert "has none" in (await gm.do("dungeon wandering", level=2, rolled="1 6")).text
    await gm.do("bestiary add", name="Grue", stats="AC 2, HD 6")
    assert "Grue" in (await gm.do("dungeon wandering", level=2, rolled="1 6")).text
    assert "Grue" not in (await table.player.do("dungeon wandering", level=2, rolled="1 6")).text


async def test_mostly_nothing_wanders(table):
    quiet = await table.gm.do("dungeon wandering", level=9, rolled="2")
    assert "Nothing" in quiet.text and labels(quiet.last) == ["Show to the channel"]
    assert "Too many" in await table.gm.refused("dungeon wandering", level=9, rolled="2 6")


async def test_each_boundary_of_morale_and_the_elevator(table):
    gm = table.gm
    verdicts = {
        "1 1": "surrenders",
        "1 2": "flees",
        "2 3": "flees",
        "3 3": "withdraws",
        "4 4": "withdraws",
        "4 5": "fights on",
        "5 6": "fights on",
        "6 6": "fights to the death",
    }
    for faces, verdict in verdicts.items():
        assert f"→ {verdict}" in (await gm.do("dungeon morale", rolled=faces)).text
    assert "surrenders" in (await gm.do("dungeon morale", bonus=-9, rolled="1 2")).text
    assert "Bars fall" in (await gm.do("dungeon elevator", rolled="5")).text
    assert "down a level" in (await gm.do("dungeon elevator", rolled="6")).text
