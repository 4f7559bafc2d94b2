"""/macro, and what `@name` stands for."""

from bot.context import Context
from bot.features.rolling.actions.macros import MAX_MACROS
from bot.store import macros
from tests.table import GARRICK, MORWULF


async def total(person, dice, **options):
    return int((await person.do("roll", dice=dice, **options)).public.rpartition("= ")[2])


async def test_save_use_replace_list_and_delete(table):
    player = table.player
    assert (await player.do("macro save", name="@Great Axe", dice="d1+3")).private
    await player.do("macro save", name="crit", dice="@great_axe*2")
    await table.restart()
    assert (await player.do("roll", dice="@crit")).public == "-# @crit\n(1d1 + 3) * 2\n([1] + 3) * 2 = 8"
    assert "It was d1+3" in (await player.do("macro save", name="great axe", dice="d1+4")).text
    assert await total(player, "@CRIT") == 10
    listed = await player.do("macro list")
    assert listed.private and listed.text.split("\n")[1:] == ["@crit @great_axe*2", "@great axe d1+4"]
    assert await player.complete("macro delete", "name", "g") == ["great axe"]
    assert "d1+4" in (await player.do("macro delete", name="@Great Axe")).text
    assert "In @crit: There is no saved roll or skill called “@great_axe”" in await player.refused(
        "roll", dice="@crit"
    )
    assert "crit" in await player.refused("macro delete", name="cirt")


async def test_what_could_not_be_rolled_is_not_saved(table):
    player = table.player
    await player.do("macro save", name="a", dice="d6")
    await player.do("macro save", name="b", dice="@a+1")
    assert "@a → @b → @a" in await player.refused("macro save", name="a", dice="@b")
    assert "@c → @c" in await player.refused("macro save", name="c", dice="@c")
    assert "@ghost" in await player.refused("macro save", name="c", dice="d6+@ghost")
    assert "would be lost" in await player.refused("macro save", name="c", dice="1d20 fire + 5")
    for name in ("a+1", "a-1", "a-d4", "a (big)"):
        assert "notation" in await player.refused("macro save", name=name, dice="d6")
    assert "60" in await player.refused("macro save", name="x" * 61, dice="d6")


async def test_names_and_numbers_as_people_type_them(table):
    for name in ("Two-handed", "Épée", "🔥", "Thor’s hammer", "level 3"):
        await table.player.do("macro save", name=name, dice="d1+1")
        assert await total(table.player, f"@{name}+1") == 3
    await table.player.do("macro save", name="curse", dice="−2")
    assert await total(table.player, "d1+@curse") == -1


async def test_saved_rolls_are_each_members_own(table):
    await table.player.do("macro save", name="axe", dice="d6")
    assert "@axe" in await table.players[1].refused("roll", dice="@axe")
    assert "no saved rolls" in (await table.players[1].do("macro list")).text


async def test_at_the_limit(table):
    player, dice = table.player, "d1" + "*1" * 249

    def fill(tx):
        for number in range(MAX_MACROS - 1):
            macros.save(Context(tx, None, 0, table.guild.id, 0, player.id), f"roll {number}", dice)

    await table.bot.store.write(fill)
    await player.do("macro save", name="last", dice="d6")
    assert "200" in await player.refused("macro save", name="one more", dice="d6")
    await player.do("macro save", name="LAST", dice="d8")
    listed = await player.do("macro list")
    assert listed.private and (await listed.file()).decode().count(dice) == MAX_MACROS - 1
    assert len(await player.complete("roll", "dice")) == 25


async def test_numbers_on_the_active_sheet(table):
    player, thief = table.players[:2]
    await player.do("sheet create", name="Morwulf", stats=MORWULF, skills="Athletics 2, Lore -1")
    await table.gm.do("encounter start")
    await player.do("encounter join")
    await table.gm.do("encounter edit", combatant="Morwulf", wounds=4)
    answer = await player.do("roll", dice="2d10o+@athletics-@wounds+@lore", rolled="7 5")
    assert answer.public.endswith("[7, 5] + 2 Athletics - 4 wounds + (-1 Lore) = 9")
    assert "on your sheet" in await player.refused("macro save", name="athletics", dice="d6")
    await thief.do("sheet create", name="Garrick", stats=GARRICK, skills="Open Locks 58%")
    assert "Success by 8" in (await thief.do("roll", dice="d% <= @open locks", rolled="50")).public
    assert await total(thief, "d1+@max_hp") == 24
