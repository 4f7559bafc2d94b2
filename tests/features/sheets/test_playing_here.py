"""A command that names no character, and the rules in force, follow the channel."""

import json

import pytest

from tests.features.parties import explore_party, saved
from tests.table import GARRICK, MORWULF


async def two_sheets(player):
    """Morwulf is the active one."""
    await player.do("sheet create", name="Morwulf", stats=MORWULF)
    await player.do("sheet create", name="Garrick", stats=GARRICK, skills="Lore 3")


@pytest.mark.parametrize("stage", ["fight", "after it", "setting"])
async def test_the_character_of_this_channel_is_meant(table, stage):
    gm, player = table.gm, table.player
    await two_sheets(player)
    if stage == "setting":
        await gm.do("settings", scope="channel", system="classic")
    else:
        await gm.do("encounter start", system="classic")
        assert "Garrick enters" in (await player.tap("Join")).public
    if stage == "after it":
        await gm.do("encounter end")
    for command, options in [
        ("hazard fall", {"height": "10'"}),
        ("save", {}),
        ("check", {"skill": "Lore"}),
        ("load", {"items": "plate"}),
        ("sheet show", {}),
    ]:
        text = (await player.do(command, **options)).text
        assert "Garrick" in text and "Morwulf" not in text, command
    assert "3[Lore]" in (await player.do("roll", dice="d20+@Lore")).text
    assert "Morwulf" in (await player.do("save", channel=table.new_channel("tavern"))).text


async def test_the_living_take_the_place_of_the_dead(table):
    await table.fight()
    await table.gm.do("encounter edit", combatant="Morwulf", state="dead")
    await table.player.do("sheet create", name="Heir", stats=MORWULF)
    assert "Heir 🔴" in (await table.player.tap("Join")).public
    assert (await table.player.try_tap("Join")).refused
    await table.gm.do("encounter end")
    assert "Heir" in (await table.player.do("save")).text


@pytest.mark.parametrize("skill", ["Climbing", "Swimming", "Running", "Climb Walls", "Jump"])
async def test_wounds_hinder_all_that_is_athletic(table, skill):
    await explore_party(table, wounds=4)
    assert "−4 wounds = 8" in (await table.player.do("check", skill=skill, rolled="7 5")).text
    assert "wounds" not in (await table.player.do("check", skill="Runes", rolled="7 5")).text


@pytest.mark.parametrize(
    ("system", "silver_standard", "xp"),
    [("classic", False, 35), ("classic", True, 350), ("explore", False, 350)],
)
async def test_loot_is_worth_1_xp_for_each_coin_of_the_standard_metal(table, system, silver_standard, xp):
    await table.fight(monsters=0, system=system, stats=GARRICK if system == "classic" else MORWULF)
    if silver_standard:
        await table.gm.do("settings", scope="fight", silver_standard=True)
    await table.gm.do("encounter end", silver=300, gold=5)
    await table.gm.do("encounter undo")
    assert f"Morwulf +{xp} XP" in (await table.gm.do("encounter redo")).public
    assert await saved(table, "Morwulf", "xp") == (xp,)


async def test_a_fights_own_rules_hold_for_treasure(table):
    await table.gm.do("encounter start", system="classic")
    await table.gm.do("settings", scope="fight", silver_standard=True)
    assert " sp in all" in (await table.gm.do("dungeon treasure", level=1)).text
    assert " sp, median" in (await table.gm.do("dungeon expect", level=1)).text


async def test_the_gm_is_told_of_an_import_that_changes_xp_or_harm(table):
    await explore_party(table, wounds=4)
    elsewhere = table.new_channel("tavern")

    async def overwrite(**fields):
        character = {"name": "Morwulf", "stats": MORWULF} | fields
        file = ("a.json", json.dumps({"version": 1, "characters": [character]}).encode())
        before = len(table.channel.history())
        await table.player.tap(
            "Overwrite", (await table.player.do("sheet import", file=file, channel=elsewhere)).last
        )
        return [message.content for message in table.channel.history()[before:]]

    assert await overwrite(skills="Lore 1") == []
    (notice,) = await overwrite(xp=5000, health={})
    assert f"<@{table.gm.id}>" in notice and "0 XP → 5,000 XP" in notice and "4 wounds → 🔴 unhurt" in notice


async def test_a_command_of_one_game_takes_the_active_sheet_of_that_game(table):
    player = table.player
    await table.fight()
    await table.gm.do("encounter end")
    await player.do("sheet create", name="Garrick", stats=GARRICK)
    assert "still mean Morwulf" in (await player.do("sheet use", character="Garrick")).text
    assert "Garrick carries" in (await player.do("load", items="sword")).text
    assert "Garrick" in (await player.do("hazard exposure", lack="water", duration="1 day")).text
