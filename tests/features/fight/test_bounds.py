"""The bounds on one command's dice, and on a fight's log and cast."""

from unittest.mock import patch

import pytest

from bot.features.fight.actions import moves

TOUGH = "AC 9, HD 99, hp 9999, Atks claw (99d6-999) x20"


async def test_a_command_has_one_budget_of_dice_for_all_its_targets(table):
    gm = table.gm
    await gm.do("encounter start", system="classic")
    await gm.do("encounter add", name="Ogre", stats="AC 5, HD 9, hp 9999", count=11)
    await gm.do("damage", targets="monsters", amount="5000")
    assert "10,000 dice" in await gm.refused("heal cure", patient="monsters", amount="1000d2")
    await gm.do("heal cure", patient="monsters", amount="900d2")


async def test_auto_pauses_within_the_budget_and_goes_on_from_there(table):
    gm = table.gm
    await gm.do("encounter start", system="classic")
    for name, side in (("Hydra", "monsters"), ("Golem", "party")):
        await gm.do("encounter add", name=name, stats=TOUGH, side=side, count=4)
    await gm.do("encounter next", rolled="1 6")
    assert "long enough. Auto goes on." in (await gm.do("encounter auto")).text
    assert await gm.awaited() == ["Hydra 4"]
    await gm.tap("Auto")
    assert await gm.awaited() == ["Golem 3", "Golem 4"]


@pytest.mark.parametrize(("limit", "value"), [("MAX_MOVES", 3), ("MAX_LOG_SIZE", 1)])
async def test_a_fight_with_a_full_log_can_be_read_and_ended(table, monkeypatch, limit, value):
    await table.fight()
    monkeypatch.setattr(moves, limit, value)
    assert "log is full: the limit is" in await table.gm.refused("encounter next")
    assert "Kobold" in await table.gm.log()
    assert "is over" in (await table.gm.do("encounter end")).text


async def test_a_member_can_delete_their_data_from_a_full_fight(table, monkeypatch):
    await table.fight()
    monkeypatch.setattr(moves, "MAX_LOG_SIZE", 1)
    await table.player.tap("Delete everything", (await table.player.do("privacy delete")).last)
    assert "Morwulf" not in str(await table.dump())


async def test_with_a_full_cast_no_one_enters_and_play_goes_on(table, monkeypatch):
    monkeypatch.setattr(moves, "MAX_CAST", 5)
    await table.fight(monsters=4)
    await table.gm.do("encounter remove", combatant="Kobold 4")
    assert "5 combatants from start to end" in await table.gm.refused("encounter add", name="Kobold")
    await table.gm.do("encounter next")
    await table.gm.do("encounter end")


async def test_nothing_is_wiped_for_someone_with_no_data(table):
    await table.fight()
    stranger = table.players[3]
    with patch.object(table.bot.store, "_rewrite_file") as rewrite:
        await stranger.tap("Delete everything", (await stranger.do("privacy delete")).last)
        assert await table.bot.store.wipe_deleted()  # As the hourly sweep does.
    assert not rewrite.called
