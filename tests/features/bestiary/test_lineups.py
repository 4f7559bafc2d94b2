"""Line-ups as GMs type them, and as the bestiary changes under them."""

from tests.table import KOBOLD


async def test_and_parts_entries_unless_it_is_in_a_name(table):
    for name in ("Rat, Giant", "Salt and Pepper"):
        await table.gm.do("bestiary add", name=name, stats=KOBOLD)
    monsters = "2 kobolds and an ogre, rat, giant & salt and pepper, and wolf"
    await table.gm.do("encounter prepare", name="Lair", monsters=monsters)
    await table.gm.do("encounter start", prepared="Lair")
    names = list(await table.gm.combatants())
    assert names == ["Kobold 1", "Kobold 2", "Ogre", "Rat, Giant", "Salt and Pepper", "Wolf"]


async def test_a_prepared_fight_follows_a_renamed_monster(table):
    gm = table.gm
    await gm.do("bestiary add", name="Snarl", stats=KOBOLD)
    await gm.do("encounter prepare", name="Lair", monsters="snarl, ogre")
    await gm.submit(await gm.do("bestiary edit", name="Snarl"), name="Growl", stats=KOBOLD, xp="")
    await gm.do("encounter start", prepared="Lair")
    assert list(await gm.combatants()) == ["Growl", "Ogre"]
