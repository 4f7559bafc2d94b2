import json
from unittest.mock import patch

import pytest

from tests.table import GARRICK, KOBOLD, MORWULF, labels

GARRICKS_ENTRY = (
    "Garrick, Dwarven Fighter Level 5 (Lawful). S16, I15, W11, D18, C13, X15. Magic: Sword +1, "
    "+3 vs. trolls, "
    'Potion of Fire Resistance (3 doses), Displacer Cloak. Thus: AC -2, MV 9", hp 23, Atks Sword, magic +8 '
    "(1d8+3) or Spear, thrown +7 (1d6), Spec Infravision 60', Resist Magic +4, Rapid Strike feat "
    "(x2 melee atks), Cloak gives +2 to targeted saves, etc."
)
DWARFS_GEAR = (
    "plate mail, battle axe, shield, helmet, mace, 50' rope, 12 iron spikes, iron rations, backpack, "
    "small sack, dagger"
)


async def shown(person, **options):
    return (await person.do("sheet show", **options)).text


async def exported(person):
    return await (await person.do("sheet export")).file()


async def test_garricks_whole_entry_pastes_in_and_the_reply_names_the_notes(table):
    answer = await table.player.do("sheet create", name="Garrick", stats=GARRICKS_ENTRY)
    assert answer.private
    for part in (
        "23/23 hp",
        "Fighter 5, Str 16",
        "AC -2",
        "+8 (1d8+3) x2",
        "Spear, thrown",
        "Saves +4 vs spells",
    ):
        assert part in answer.text
    assert "Infravision 60'" in answer.text.split("Kept only as notes")[1]
    await table.players[1].do("sheet import", file=("g.txt", GARRICKS_ENTRY.encode()))
    (first,), (second,) = [json.loads(await exported(p))["characters"] for p in table.players[:2]]
    assert (second["name"], second["health"]) == (first["name"], first["health"])


async def test_a_filled_in_form_survives_a_restart_and_a_stale_one_changes_nothing(table):
    player = table.player
    await player.do("sheet create", name="Morwulf", stats=MORWULF, skills="Healing 3")
    await player.do("sheet create", name="Ada", stats=MORWULF)
    taken, form, stale = [await player.do("sheet edit") for _ in range(3)]
    assert "Healing 3" in json.dumps(form.result.modal) and "P15/A5/K4" in json.dumps(form.result.modal)
    assert "already have" in (await player.submit(taken, name="ADA", stats=MORWULF)).text
    await table.restart()
    assert not (await player.submit(form, name="Wulf", stats=KOBOLD, skills="")).refused
    assert "has changed since" in (await player.submit(stale, name="Old", stats=MORWULF)).text
    sheet = await shown(player)
    assert "Wulf" in sheet and "P14" in sheet and "Healing" not in sheet


async def test_an_edit_keeps_lost_hit_points_and_the_game(table):
    await table.fight(monsters=0, stats=GARRICK, system="classic")
    await table.gm.do("encounter edit", combatant="Morwulf", hp=20)
    await table.gm.do("encounter end")
    player = table.player
    wrong = await player.submit(await player.do("sheet edit"), name="Morwulf", stats=MORWULF)
    assert wrong.refused and "is for Explore" in wrong.text
    stats = GARRICK.replace("hp 23", "hp 30")
    assert "27/30 hp" in (await player.submit(await player.do("sheet edit"), name="M", stats=stats)).text


async def test_use_list_and_delete_which_asks_first(table):
    player = table.player
    for name in ("Ada", "Bo"):
        await player.do("sheet create", name=name, stats=MORWULF)
    await player.do("sheet use", character="b")
    assert "Bo 🔴 unhurt · Explore · 0 XP · active" in (await player.do("sheet list")).text
    await player.tap("Keep", (await player.do("sheet delete", character="Bo")).last)
    question, second = [await player.do("sheet delete", character="Bo") for _ in range(2)]
    assert await player.complete("sheet show", "character") == ["Bo", "Ada"]
    await table.restart()
    await player.tap("Delete", question.last)
    assert (await player.try_tap("Delete", second.last)).refused
    assert (await player.do("sheet list")).text.endswith("Ada 🔴 unhurt · Explore · 0 XP · active")


async def test_a_character_in_a_fight_shows_its_wounds_there_and_cannot_be_changed(table):
    player = table.player
    await player.do("sheet create", name="Morwulf", stats=MORWULF)
    form, question = await player.do("sheet edit"), await player.do("sheet delete")
    await table.gm.do("encounter start")
    await player.do("encounter join")
    await table.gm.do("encounter edit", combatant="Morwulf", wounds=3)
    assert "3 wounds" in await shown(player)
    file = await exported(player)
    assert json.loads(file)["characters"][0]["health"] == {"wounds": 3}
    asked = await player.do("sheet import", file=("a.json", file))
    before = await table.dump()
    for text in (
        await player.refused("sheet edit"),
        await player.refused("sheet delete"),
        (await player.submit(form, name="X", stats=MORWULF)).text,
        (await player.try_tap("Delete", question.last)).text,
        (await player.try_tap("Overwrite", asked.last)).text,
    ):
        assert "/encounter leave" in text
    assert await table.dump() == before
    assert "Skipped 1 character" in (await player.tap("Skip these", asked.last)).text


async def test_a_gm_sees_a_party_members_sheet_and_never_edits_it(table):
    await table.fight(monsters=0, stats=GARRICK, system="classic")
    await table.gm.do("encounter end")
    await table.players[1].do("sheet create", name="Stranger", stats=MORWULF)
    before = await table.dump()
    assert "AC -2" in await shown(table.gm, character="mor")
    assert "Morwulf" in (await table.gm.do("sheet list")).text
    assert "Not kept" in (await table.gm.do("load", items="shield", character="Morwulf")).text
    assert await table.dump() == before
    await table.gm.refused("sheet edit", character="Morwulf")
    await table.gm.refused("sheet delete", character="Morwulf")
    await table.gm.refused("sheet show", character="Stranger")
    await table.players[1].refused("sheet show", character="Morwulf")


async def test_the_partys_gm_awards_and_corrects_xp(table):
    await table.fight(monsters=0, players=2)
    gm = table.gm
    assert (await gm.do("sheet xp", amount=63)).public.count("+63 XP, now 63 (6 skill points)") == 2
    await gm.do("encounter end")
    assert "now 59 (5 skill points)" in (await gm.do("sheet xp", amount=-4, character="Mor")).text
    assert "Hero 2 +10 XP, now 73" in (await gm.do("sheet xp", amount=21, mode="share")).text
    await gm.do("sheet xp", amount=20, character="Hero", mode="set")
    assert "XP 20 (2 skill points)" in await shown(table.players[1])
    assert "Hero 2 has 20 XP" in await gm.refused("sheet xp", amount=-21)
    assert "party's GM" in await table.player.refused("sheet xp", amount=5, character="Morwulf")


async def test_xp_completes_the_last_name_of_a_list(table):
    await table.fight(monsters=0, players=2)
    assert await table.gm.complete("sheet xp", "character", "Morwulf, he") == ["Morwulf, Hero 2"]


async def test_the_dwarfs_load_and_each_boundary_with_no_sheet(table):
    async def load(items, **options):
        return (await table.player.do("load", items=items, **options)).text

    assert '8 stone: move 6"' in await load(DWARFS_GEAR, strength=9)
    assert '8 stone: move 9"' in await load(DWARFS_GEAR, strength=12)
    for stone, move in ((4, 12), (5, 9), (8, 9), (9, 6), (12, 6), (13, 3), (24, 3)):
        assert f'{stone} stone: move {move}"' in await load(f"anvil ({stone})", strength=12)
    assert "cannot move" in await load("anvil (25)", strength=12)
    unknown = await load("shield, ukulele")
    assert "Uncounted: ukulele" in unknown and "Give strength" in unknown
    assert "List the items" in await table.player.refused("load")


async def test_a_load_is_kept_on_a_classic_sheet(table):
    player = table.player
    await player.do("sheet create", name="Garrick", stats=GARRICK)
    await player.do("sheet create", name="Morwulf", stats=MORWULF)
    await player.do("load", items=DWARFS_GEAR)
    assert '8 stone: move 9" at Strength 16' in await shown(player)
    await player.do("load", strength=9)
    await table.restart()
    assert '8 stone: move 6" at Strength 9' in await shown(player)
    assert "Strength 9" in (await player.do("load")).text
    assert "belongs to classic" in await player.refused("load", items="shield", character="Morwulf")
    await player.do("load", items="none")
    assert "stone" not in await shown(player)


async def test_json_round_trips_health_xp_and_load(table):
    player, other, gm = *table.players[:2], table.gm
    await table.fight(monsters=0)
    await gm.do("encounter edit", combatant="Morwulf", wounds=4, state="down")
    await gm.do("encounter end")
    await player.do("sheet create", name="=1+1", stats=GARRICKS_ENTRY, skills="Hide 40%")
    await gm.do("encounter start", system="classic")
    await player.do("encounter join", character="=1+1")
    await gm.do("encounter edit", combatant="=1+1", hp=7)
    await gm.do("encounter end")
    await gm.do("sheet xp", amount=63)
    await player.do("load", items=DWARFS_GEAR, strength=9, character="=")
    await player.do("sheet use", character="=")
    file = await exported(player)
    assert "Added 2 characters" in (await other.do("sheet import", file=("a.json", file))).text
    assert await exported(other) == file
    for name in ("Morwulf", "=1+1"):
        assert await shown(other, character=name) == await shown(player, character=name)
    assert "7/23 hp" in await shown(other) and "down, 4 wounds" in await shown(other, character="M")
    for format_ in ("csv", "text"):
        lesser = await (await other.do("sheet export", format=format_)).file()
        await other.tap("Overwrite", (await other.do("sheet import", file=("a", lesser))).last)
        assert await exported(other) == file


async def test_fifty_characters_import_list_and_are_the_limit(table):
    player = table.player
    text = "\n".join(f"{'x' * 52} hero {number}: {MORWULF}" for number in range(50))
    await player.do("sheet import", file=("a.txt", text.encode()))
    assert (await player.do("sheet list")).text.count("unhurt") == 50
    assert "limit" in await player.refused("sheet create", name="Ada", stats=MORWULF)
    assert "limit is 50" in await player.refused("sheet import", file=("a.txt", f"Ada: {MORWULF}".encode()))
    again = await player.do("sheet import", file=("a.json", await exported(player)))
    assert labels(again.last) == ["Overwrite", "Skip these", "Cancel"]


@pytest.mark.parametrize("command", ["sheet import", "bestiary import"])
async def test_a_file_over_the_limit_is_refused_before_it_is_fetched(table, command):
    with patch("discord.Attachment.read", side_effect=AssertionError):
        assert "over 1 MB" in await table.gm.refused(command, file=("a.csv", b"x" * (1024 * 1024 + 1)))
