"""Joining once, the marching order, retainers and absent players, and what is kept of a party."""

import json
import time

from bot.runtime.serve import sweep
from bot.store import transfer
from bot.store.engine import sqlite_url
from bot.store.expiry import DAY
from tests.databases import every_row
from tests.features.parties import classic_party, party_state, saved, standing_party
from tests.features.privacy.test_privacy import assert_forgotten, delete_everything


async def test_those_who_fought_are_the_party_without_joining_it(table):
    await classic_party(table)
    await table.gm.do("encounter start", system="classic")
    await table.gm.tap("Bring the party")
    assert list(await table.gm.combatants()) == ["Garrick", "Tuck"]


async def test_a_retainer_lasts_and_keeps_its_wounds(table):
    await standing_party(table, members=1)
    await table.gm.do("party hire", name="Pip", stats="AC 7, hp 9, Atks spear (1d6)")
    for hp in (7, 5):
        await table.gm.do("encounter start", party=True)
        await table.gm.do("damage", targets="Pip", amount="2")
        await table.gm.do("encounter end")
        await table.restart()
        assert await saved(table, "Pip", "hp") == (hp,)
    await table.player.refused("party leave", character="Pip")
    await table.gm.do("party leave", character="Pip")
    assert [row.name for row in (await table.dump())["characters"]] == ["Garrick"]


async def test_melee_meets_the_first_two_in_the_marching_order(table):
    await standing_party(table, members=4)
    await table.player.do("party order", names="hero 4; Hero 3")
    await table.gm.do("encounter start", party=True)
    await table.gm.do("encounter add", name="Rat", stats="AC 9, HD 1, Atks bite (1)", count=12)
    await table.gm.do("encounter next", rolled="1 6")
    await table.gm.tap("Auto")
    log = await table.gm.log()
    assert {name for name in ("Garrick", "Hero 2", "Hero 3", "Hero 4") if f"attacks {name}" in log} == {
        "Hero 3",
        "Hero 4",
    }


async def test_auto_plays_a_member_whose_player_is_absent(table):
    await standing_party(table)
    shown = await table.gm.do("party show")
    assert (await table.player.pick_several(["Hero 2"], shown.last)).refused
    assert "absent" in (await table.gm.pick_several(["Hero 2"], shown.last)).text
    await table.gm.do("encounter start", party=True)
    await table.gm.do("encounter add", name="Ogre")
    began = await table.gm.do("encounter next", rolled="6 1")
    assert str(table.players[1].id) not in began.public
    await table.gm.tap("Auto")
    assert "Hero 2 attacks Ogre" in await table.gm.log() and await table.gm.awaited() == ["Garrick"]
    assert "back with their player" in (await table.players[1].do("encounter join")).public


async def full_party(table):
    await standing_party(table)
    await table.players[2].do("sheet roll", name="Zqname", **{"class": "fighter"})
    await table.players[2].do("party join")
    await table.gm.do("party hire", name="Pip", stats="Bandit")
    await table.gm.do("party order", names="Zqname")
    await table.players[2].do("gear", changes="+1 zqblade")
    await table.gm.do("party loot", gold=100, item="Orb")
    await table.gm.do("party split")


async def test_a_player_is_forgotten_and_the_delve_goes_on(table):
    await full_party(table)
    exported = json.loads(await (await table.players[2].do("privacy export")).file())
    assert "zqblade" in exported["characters"][0]["load"] and not exported["parties"]
    await delete_everything(table.players[2])
    await assert_forgotten(table, table.players[2])
    await table.gm.do("delve start")
    assert "Turn 2" in (await table.gm.tap("Next turn")).public


async def test_a_gm_is_forgotten_with_their_party_and_its_retainers(table):
    await full_party(table)
    exported = json.loads(await (await table.gm.do("privacy export")).file())
    assert exported["parties"][0]["state"]["purse"]["items"] == ["Orb"]
    await delete_everything(table.gm)
    rows = await table.dump()
    assert str(table.gm.id) not in repr(rows) and not rows["parties"]
    assert [row.name for row in rows["characters"]] == ["Garrick", "Hero 2", "Zqname"]


async def test_a_party_outlasts_its_journal_until_it_is_empty_and_idle(table):
    await standing_party(table, members=1)
    await table.gm.do("party loot", gold=7)
    years_on = int(time.time()) + 900 * DAY
    await sweep(table.bot, years_on, keep_days=90, grace_days=30)
    assert (await party_state(table)).purse.gold == 7 and not (await table.dump())["party_journal"]
    await table.player.do("party leave")
    await sweep(table.bot, years_on, keep_days=90, grace_days=30)
    assert not (await table.dump())["parties"]


async def test_a_backup_and_a_copy_have_the_party(table, tmp_path):
    await full_party(table)
    rows, copy = await every_row(table.url), sqlite_url(tmp_path / "copy.db")
    await transfer.back_up(table.url, tmp_path / "backup.db")
    await transfer.copy(table.url, copy)
    assert all(rows[name] for name in ("parties", "party_members", "party_journal"))
    assert await every_row(copy) == await every_row(sqlite_url(tmp_path / "backup.db")) == rows


async def test_a_co_gm_is_added_and_removed_between_fights_too(table):
    await standing_party(table)
    await table.player.refused("encounter gm", member=table.player)
    await table.gm.do("encounter gm", member=table.player)
    await table.player.do("party loot", gold=1)
    await table.gm.do("encounter gm", member=table.player, remove=True)
    await table.player.refused("party loot", gold=1)


async def test_a_player_looks_after_the_retainer_that_they_run(table):
    await standing_party(table)
    await table.gm.do("party hire", name="Pip", stats="Bandit", player=table.player)
    await table.player.do("gear", changes="+1 pole", character="Pip")
    assert "pole" in (await table.player.do("sheet show", character="Pip")).text
    await table.players[1].refused("gear", changes="-1 pole", character="Pip")


async def test_a_party_founded_by_mistake_is_no_bar_and_can_be_ended(table):
    await table.player.do("delve start")
    await table.gm.tap("Start another", (await table.gm.do("party show")).last)
    assert "no more" in (await table.player.do("party leave")).public
    assert [json.loads(row.gm_ids) for row in (await table.dump())["parties"]] == [[table.gm.id]]
