"""From a book to a fight: paste, Import the rest, Mend, rolled counts and hit points for each copy."""

import json

import pytest

from tests.rules.books import book, with_prose
from tests.table import GARRICK, controls

MOULD = "Grey Mould\nHit Dice: 2\nAttacks: 1 puff\nDamage: 1d4\nXP: 20"
VINE = "Thorn Vine\nArmor Class: 7\nHit Dice: 2\nAttacks: 1 to 3 canes\nDamage: 1d6"


async def paste(gm, text):
    return await gm.submit(await gm.do("bestiary paste"), blocks=text)


async def own(gm):
    return {m["name"]: m for m in json.loads(await (await gm.do("bestiary export")).file())["monsters"]}


async def hit_points(gm):
    return [each["hp"] for each in (await gm.export())["combatants"]]


async def test_a_paste_shows_how_each_was_read_and_the_export_has_its_figures(table):
    pasted = await paste(table.gm, with_prose("ascending"))
    assert pasted.private and "Added 3 monsters" in pasted.text
    assert "Mire Newt: AC 6," in pasted.text and "AC 14 is ascending, and became 6" in pasted.text
    assert "lines of headings and description" in pasted.text
    figures = (await own(table.gm))["Mire Newt"]["figures"]
    assert (figures["ac"], figures["hit_dice"], figures["hp"], figures["level"]) == (6, "3d6+1", None, 3)
    assert figures["attacks"][0][2] == {
        "name": "bite", "bonus": 3, "damage": "1d8", "poison": True, "assumed": False
    }  # fmt: skip
    exported = await (await table.gm.do("bestiary export")).file()
    assert "Added 3" in (await table.player.do("bestiary import", file=("a.json", exported))).text


async def test_a_full_form_of_typeset_text_is_taken(table):
    text = "\n\n".join(book("tabbed").replace("Newt", f"Newt {letter}") for letter in "ABCD")
    assert 2500 < len(text) <= 4000 and "Added 12" in (await paste(table.gm, text)).text


async def test_the_rest_is_imported_and_then_the_left_out_and_the_marked_are_mended(table):
    gm = table.gm
    asked = await paste(gm, f"{book('labelled')}\n\n{MOULD}\n\n{VINE}")
    assert "“Grey Mould”" in asked.text and "Thorn Vine: I could not tell how many" in asked.text
    await table.restart()
    done = await gm.tap("Import the rest", asked.last)
    assert "Added 4" in done.text and "Left out 1 monster: Grey Mould" in done.text
    form = await gm.pick("Grey Mould", done.last)
    assert "Added 1" in (await gm.submit(form, blocks=f"{MOULD}\nArmor Class: 9")).text
    form = await gm.pick("Thorn Vine", done.last)
    mended = await gm.submit(form, name="Thorn Vine", stats="AC 7, HD 2, Atks 3 canes (1d6)", xp="30")
    assert "could not tell" not in mended.text
    monsters = await own(gm)
    assert (len(monsters), monsters["Grey Mould"]["xp"]) == (5, 20)
    assert len(monsters["Thorn Vine"]["figures"]["attacks"][0]) == 3


async def test_a_paste_that_cannot_be_read_can_be_mended_at_once(table):
    refused = await paste(table.gm, MOULD)
    assert "Nothing was imported" in refused.text and controls(refused.last)
    form = await table.gm.pick("Grey Mould", refused.last)
    assert "Added 1" in (await table.gm.submit(form, blocks=f"{MOULD}\nAC: 9")).text


async def test_system_refuses_the_other_games_entries(table):
    file = "a.txt", b"Orc: AC 6, HD 1"
    refused = await table.gm.attempt("bestiary import", file=file, system="explore")
    assert "Nothing was imported" in refused.text and "is for classic" in refused.text


async def test_only_the_gm_is_told_of_marks_powers_and_notes_in_a_fight(table):
    await paste(table.gm, f"{VINE}\nSpecial: Potion of Growth, hates salt")
    await table.gm.do("encounter start", system="classic")
    added = await table.gm.do("encounter add", name="thorn vine")
    for words in ("could not tell how many", "Potion of Growth", "hates salt"):
        assert words in added.text and words not in added.public
    assert "hates salt" in (await table.gm.do("encounter status")).text
    assert "figures" in (await table.gm.export())["combatants"][0]
    assert "figures" not in (await table.player.export())["combatants"][0]


@pytest.mark.parametrize(
    "options",
    [
        {"name": "goblins hp 7, 5, 4"},
        {"name": "3 goblins (hp 7, 5, 4)"},
        {"name": "3 goblins hp  7, 5, 4"},
        {"name": "Goblin", "stats": "hp 7, 5, 4"},
        {"name": "Newt", "stats": "3 newts (AC 6, HD 1, hp 7, 5, 4, #AT 1, DG 1d6)"},
        {"name": "Newt", "stats": "AC 6, HD 1, hp 7, 5, 4", "count": 3},
    ],
)
async def test_hit_points_for_each_copy_undo_and_redo_across_a_restart(table, options):
    await table.gm.do("encounter start", system="classic")
    added = await table.gm.do("encounter add", **options)
    assert added.result.response.ephemeral  # Or Discord would show the options to all.
    assert added.public and "hp" not in added.public
    await table.gm.do("encounter undo")
    await table.restart()
    await table.gm.do("encounter redo")
    assert await hit_points(table.gm) == [7, 5, 4]


async def test_a_count_is_rolled(table):
    await table.gm.do("encounter start", system="classic")
    await table.gm.do("encounter add", name="2d4 skeletons", rolled="1 2 6 5 4")
    assert await hit_points(table.gm) == [6, 5, 4]
    added = await table.gm.do("encounter add", name="1d4+1 goblins", hidden=True)
    assert not added.public and len((await table.player.export())["combatants"]) == 3


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"name": "2 goblins hp 7, 5, 4"}, "hit points for 3"),
        ({"name": "2d4 goblins hp 7, 5"}, "hit points for 2"),
        ({"name": "2d4 goblins", "count": 3}, "Leave one out"),
        ({"name": "1d4-1 goblins"}, "could come to none"),
        ({"name": "20d20 goblins"}, "could be 400"),
    ],
)
async def test_a_count_that_does_not_fit_is_refused(table, options, cause):
    await table.gm.do("encounter start", system="classic")
    assert cause in await table.gm.refused("encounter add", **options)
    assert await hit_points(table.gm) == []


async def test_a_prepared_fight_keeps_its_dice_and_hit_points_and_can_be_forecast(table):
    gm = table.gm
    typed = "goblins (hp 7, 5, 4), 2 orcs, hp 3, 2 and 2D4 skeletons"
    prepared = await gm.do("encounter prepare", name="Crypt", monsters=typed, system="classic")
    assert "3 × Goblin (hp 7, 5, 4), 2 × Orc (hp 3, 2), 2d4 × Skeleton" in prepared.text
    await table.restart()
    await gm.do("sheet create", name="Garrick", stats=GARRICK)
    assert "Garrick" in (await gm.do("odds encounter", prepared="Crypt", party="Garrick")).text
    await gm.do("encounter start", prepared="Crypt")
    points = await hit_points(gm)
    assert points[:5] == [7, 5, 4, 3, 2] and 2 <= len(points[5:]) <= 8
    assert "no hit points" in await gm.refused("encounter prepare", name="X", monsters="kobold hp 3")


async def test_a_fight_with_thousands_of_blows_exports_them_all(table):
    await table.gm.do("encounter start", system="classic")
    await table.gm.do("encounter add", name="Hydra", stats="AC 5, HD 9, Atks bite (1d6) x20", count=60)
    combatants = (await table.gm.export())["combatants"]
    assert [len(each["figures"]["attacks"][0]) for each in combatants] == [20] * 60
