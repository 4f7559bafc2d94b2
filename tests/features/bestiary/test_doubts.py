"""Text that could mean two things is asked about, and a refusal gives its real cause."""

import json

import pytest

from tests.features.parties import saved
from tests.table import GARRICK, KOBOLD, MORWULF, labels

SNEAK = "Sword: P15/A5/K4; Incap 14; Stealth 3"
BORS = "Fighter 5, AC 4, hp 20, Atks Sword +1 (1d8)"


def fields(form):
    return {
        box["component"]["custom_id"]: box["component"].get("value", "")
        for box in form.result.modal["components"]
    }


@pytest.mark.parametrize(("kind", "create"), [("sheet", "create"), ("bestiary", "add")])
async def test_a_form_gives_back_what_was_typed_so_thresholds_follow_armour(table, kind, create):
    typed, gm = "sword: p15 a5 k4, incap 14, Armour 2", table.gm
    await gm.do(f"{kind} {create}", name="Al", stats=typed)
    await table.restart()
    form = await gm.do(f"{kind} edit", **{"name": "Al"} if kind == "bestiary" else {})
    assert fields(form)["stats"] == typed
    assert "8/11/14/17 (20)" in (await gm.submit(form, **fields(form) | {"stats": typed[:-1] + "6"})).text


async def test_a_line_whose_words_are_unknown_is_given_with_incap(table):
    form = await table.gm.do("bestiary edit", name="Kobold")
    assert fields(form)["stats"] == "Sword: P14/A3/K0; Incap 12; Leather: 2"
    await table.player.do("sheet create", name="Al", stats="cleric 1, ac 5")
    (hp,) = await saved(table, "Al", "max_hp")
    assert fields(await table.player.do("sheet edit"))["stats"] == f"cleric 1, ac 5, hp {hp}"


@pytest.mark.parametrize(
    ("line", "answer", "stored"),
    [
        (SNEAK, "Leave it out", "Sword: P15/A5/K4; 2/5/8/11 (14)"),
        (SNEAK, "It is armour", "Sword: P15/A5/K4; 5/8/11/14 (17); Stealth armour: 3"),
        (SNEAK.replace("Stealth", "Hide"), "Leave it out", "Sword: P15/A5/K4; 2/5/8/11 (14)"),
        (BORS, "+1 in all", BORS),
        (BORS, "On top: +6", BORS.replace("+1", "+1 +6")),
    ],
)
async def test_a_doubt_is_settled_by_a_button_once_and_for_all(table, line, answer, stored):
    player = table.player
    asked = await player.do("sheet create", name="Al", stats=line)
    assert asked.private and not (await table.dump())["characters"]
    await table.restart()
    await player.tap(answer, asked.last)
    assert await saved(table, "Al", "stats") == (stored,)
    form = await player.do("sheet edit")
    assert "saved" in (await player.submit(form, **fields(form) | {"name": "Bo"})).text.rpartition("\n")[2]
    assert await saved(table, "Bo", "stats") == (stored,)


@pytest.mark.parametrize(
    "armour", ["Mail & Steel Cap 5", "thick fur: 5", "Chainmail 5", "Hide: 5", "Armor 5"]
)
async def test_what_is_plainly_armour_needs_no_question(table, armour):
    assert (
        "(19)"
        in (await table.player.do("sheet create", name="Al", stats=f"P9/A1/K1; Incap 14; {armour}")).text
    )


async def test_a_fights_doubt_keeps_the_other_options_and_stays_private(table):
    gm = table.gm
    await gm.do("encounter start", system="classic")
    assert "Only this fight's GM" in await table.player.refused("encounter add", name="Guard", stats=BORS)
    asked = await gm.do("encounter add", name="Guard", stats=f"{BORS}, XP 7", count=2, hidden=True)
    assert (await gm.tap("On top", asked.last)).private
    await gm.do("encounter edit", combatant="Guard", hidden=False, state="dead")
    assert "Sword +1 +6" in (await gm.combatants())["Guard 2"]["stats"]
    assert "14 XP" in (await gm.do("encounter end")).public
    assert "+1 in all" in await gm.refused("odds attack", attacker=BORS, defender="Orc")


async def test_a_files_doubts_are_asked_before_anything_is_saved(table):
    file = ("a.csv", f'name,stats\nBors,"{BORS}"\nSneak,{SNEAK}\nPlain,{KOBOLD}\n'.encode())
    asked = await table.gm.do("bestiary import", file=file)
    assert labels(asked.last) == ["As written", "Amended", "Cancel"] and not (await table.dump())["monsters"]
    await table.gm.tap("Amended", asked.last)
    stats = [json.loads(row.stats)["line"] for row in (await table.dump())["monsters"]]
    assert stats == [BORS.replace("+1", "+1 +6"), "Sword: P15/A5/K4; 2/5/8/11 (14)", KOBOLD]


@pytest.mark.parametrize(
    ("content", "as_read"),
    [
        ("\n".join(["name,stats", ",".join(["Гоблин", KOBOLD])]).encode("cp1251"), "Ãîáëèí"),
        (f"name,stats\nNazgûl,{KOBOLD}\nx".encode() + f"é,{KOBOLD}".encode("cp1252"), "NazgÃ»l"),
        (f"name,stats\nÉlan,{KOBOLD}".encode("cp1252"), "Élan"),
    ],
)
async def test_a_file_that_is_not_unicode_shows_its_names_first(table, content, as_read):
    asked = await table.gm.do("bestiary import", file=("a.csv", content))
    assert as_read in asked.text and "UTF-8" in asked.text and not (await table.dump())["monsters"]
    await table.gm.tap("Import as read", asked.last)
    assert (await table.dump())["monsters"][0].name == as_read


async def test_free_text_is_the_first_offer_unless_it_begins_a_name(table):
    gm = table.gm
    await table.fight()
    await gm.do("bestiary add", name="Wolf Rider", stats=KOBOLD)
    line = "Kobold bite: P12/A3/K1; Incap 9"
    for command, option, typed, first in [
        ("encounter add", "name", "Goblin King", "Goblin King"),
        ("encounter add", "name", "Gob", "Goblin"),
        ("encounter add", "name", "wolf", "Wolf"),
        ("odds attack", "attacker", line, line),
        ("size creature", "base", line, line),
        ("encounter effect", "name", "on", "on"),
        ("save", "against", "poison gas", "poison gas"),
    ]:
        assert (await gm.complete(command, option, typed))[0] == first
    assert await gm.complete("odds duel", "first", f"{line}; {'Kobold ' * 12}") == []


async def test_a_refusal_gives_the_real_cause(table):
    gm, player = table.gm, table.player
    await player.do("sheet create", name="Morwulf", stats=MORWULF)
    other_game = "Owlbear is a monster for classic D&D"
    for command, options, cause in [
        ("encounter prepare", {"name": "Den", "monsters": "owlbear"}, other_game),
        ("odds encounter", {"monsters": "owlbear", "party": "2 dwarves"}, other_game),
        ("odds encounter", {"monsters": "ogre", "party": MORWULF}, "cannot take a stat line"),
        ("encounter prepare", {"name": "Den", "monsters": KOBOLD}, "cannot take a stat line"),
        ("odds duel", {"first": "Morwulf", "second": "Ogre"}, "once it has joined"),
        ("odds encounter", {"monsters": "ogre", "party": "Morwulf"}, "once it has joined"),
        ("sheet show", {"character": "Morwulf"}, "once it has joined"),
        ("sheet create", {"name": "Al", "stats": "Fighter 1"}, "needs an armour class"),
        ("odds duel", {"first": "Fighter 1, hp 6", "second": GARRICK}, "needs an armour class"),
        ("sheet create", {"name": "Al", "stats": "Incap 14; Armour 2"}, "needs Parry, Attack and Kill"),
    ]:
        assert cause in await gm.refused(command, **options), options
    await gm.do("encounter start")
    await player.do("encounter join")
    await gm.do("encounter add", name="Kobold")
    await gm.do("encounter surprise", rolled="1 6 1")
    await gm.do("encounter next")
    assert "is surprised, and cannot act until round 2" in await player.refused("attack", target="Kobold")


async def test_a_tiny_weight_is_shown(table):
    assert "0.001 feather" in (await table.player.do("load", items="feather (0.001)")).text


async def test_a_question_does_not_outlive_its_fight(table):
    await table.fight()
    asked = await table.gm.do("encounter edit", combatant="Kobold", stats=SNEAK)
    await table.gm.do("encounter end")
    await table.gm.do("encounter start")
    await table.gm.do("encounter add", name="Kobold")
    assert "earlier turn or fight" in (await table.gm.try_tap("Leave it out", asked.last)).text
