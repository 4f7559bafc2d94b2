"""Deleting takes only what was asked for, and says truly what it did."""

import json
import sqlite3
from contextlib import closing

import pytest

from bot.features.privacy import actions as privacy
from bot.store import journal
from bot.store.engine import sqlite_file
from bot.store.store import Unavailable
from tests.databases import sqlite_only
from tests.features.privacy.test_privacy import assert_forgotten
from tests.table import KOBOLD, MORWULF, labels


async def delete_everything(person):
    return (await person.tap("Delete everything", on=(await person.do("privacy delete")).last)).text


async def test_only_their_own_lines_of_secret_checks_go(table):
    gm, (stays, leaves, *_) = table.gm, table.players
    await table.fight()
    await leaves.do("sheet create", name="Al", stats=MORWULF)
    await leaves.do("encounter join")
    own = await stays.do("check", skill="Stealth", secret=True, rolled="3 4")
    party = await gm.do("check", skill="Stealth", character="Party", secret=True, rolled="1 1, 9 9")
    await delete_everything(leaves)
    assert "Morwulf · Stealth (not on the sheet) 3, 4 = 7" in (await stays.tap("Open", own.posted)).text
    _, first, second = (await gm.tap("Open", party.posted)).text.splitlines()
    assert first.startswith("Morwulf · Stealth") and second == "-# A deleted character's roll"


async def test_a_co_gm_takes_only_their_own_words(table):
    gm, co_gm = table.gm, table.players[1]
    await table.fight(monsters=2)
    await gm.do("encounter add", name="Wolf", hidden=True)
    await gm.do("encounter effect", combatant="Morwulf", name="Bless")
    await gm.do("encounter gm", member=co_gm)
    await co_gm.do("encounter edit", combatant="Morwulf", stats=MORWULF.replace("A5", "A6"))
    await co_gm.do("encounter edit", combatant="Morwulf", name="Zqname")
    await co_gm.do("encounter edit", combatant="Kobold 1", stats="Zqblade: P9/A1/K1; Incap 9")
    await co_gm.do("encounter edit", combatant="Wolf", hidden=False)
    await co_gm.do("encounter remove", combatant="Kobold 2")
    await co_gm.do("encounter effect", combatant="Wolf", name="Bless")
    await delete_everything(co_gm)
    await assert_forgotten(table, co_gm)
    now = await gm.combatants()
    assert list(now) == ["Morwulf", "Kobold 1", "Wolf"] and "Kobold 2 leaves" in await gm.log()
    assert now["Morwulf"]["stats"].startswith("Sword+Shield: P15/A6")
    assert now["Morwulf"]["effects"][0]["name"] == "Bless"


async def test_it_says_what_went(table):
    assert "held nothing" in await delete_everything(table.player)
    await table.fight()
    await table.player.do("macro save", name="axe", dice="1d8")
    said = await delete_everything(table.player)
    assert said == "🗑️ Your data is deleted:\n- 1 character\n- 1 saved roll\n- your id and words in 1 fight"


@sqlite_only
async def test_while_a_backup_reads_it_still_says_that_the_data_is_deleted(table):
    await table.fight()
    with closing(sqlite3.connect(sqlite_file(table.url), isolation_level=None)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM characters").fetchall()
        said = await delete_everything(table.player)
    assert said.startswith("🗑️ Your data is deleted:\n- 1 character") and "Traces stay" in said
    assert await table.bot.store.wipe_deleted()
    await assert_forgotten(table, table.player)


@pytest.mark.parametrize("commits", range(1, 8))
async def test_a_deletion_that_is_cut_short_says_so_and_finishes_later(table, monkeypatch, commits):
    gm, leaves = table.gm, table.players[1]
    monkeypatch.setattr(journal, "PAGE_SIZE", 700)
    await table.fight()
    await gm.do("encounter gm", member=leaves)
    await leaves.do("sheet create", name="Zqname", stats="Zqblade: P15/A5/K4; Incap 14")
    await leaves.do("encounter join")
    await leaves.do("encounter add", name="Zqorc", stats="Zqaxe: P9/A1/K1; Incap 9")
    await leaves.do("encounter add", name="Zqorc", stats="Zqaxe: P9/A1/K1; Incap 9")
    await leaves.do("encounter effect", combatant="party, monsters", name="Zqhex", attack=1)
    for attacker in ("Zqname", "Zqorc 1", "Zqorc 2") * 3:
        await gm.do("attack", attacker=attacker, target="Morwulf", bonus=-50)
    write, left = table.bot.store.write, iter(range(commits))

    async def until_the_disk_fills(action, *arguments):
        is_deletion = getattr(action, "func", None) in (privacy.erase_from_fight, privacy.erase_from_journal)
        if is_deletion and next(left, commits - 1) == commits - 1:
            raise Unavailable("the disk is full")
        return await write(action, *arguments)

    monkeypatch.setattr(table.bot.store, "write", until_the_disk_fills)
    said = await delete_everything(leaves)
    assert said.startswith("🗑️ Deleted: 1 character.") and "recorded" in said
    await table.restart()
    await table.bot.deletions.resume()
    await table.env.settle()
    await assert_forgotten(table, leaves)
    assert (await gm.log()).count("attacks Morwulf") == 9


async def test_the_export_has_their_parties_and_their_own_moves(table):
    await table.fight()
    await table.gm.do("encounter next", rolled="6 1")
    await table.player.do("attack", target="Kobold")
    data = json.loads(await (await table.player.do("privacy export")).file())
    assert [json.loads(row["gm_ids"]) for row in data["party_members"]] == [[table.gm.id]]
    joined, attacked = data["journal"][0]["entries"]
    assert "Morwulf enters" in joined and "Morwulf attacks Kobold" in attacked and "Parry" not in attacked


async def test_nothing_is_destroyed_on_a_prefix_and_the_reply_shows_what_went(table):
    gm = table.gm
    await gm.do("macro save", name="axe", dice="1d8")
    await gm.do("encounter prepare", name="Den", monsters="3 wolves")
    assert "whole name" in await gm.refused("macro delete", name="a")
    assert "whole name" in await gm.refused("encounter discard", prepared="d")
    assert (
        "It was (Explore): 3 × Wolf" in (await gm.do("encounter prepare", name="den", monsters="ogre")).text
    )
    assert "It was (Explore): 1 × Ogre" in (await gm.do("encounter discard", prepared="DEN")).text
    await gm.do("encounter prepare", name="Den", monsters="3 × Wolf, 1 × Ogre")
    await gm.do("sheet create", name="Al", stats="Fighter 1, AC 4, hp 5")
    await gm.do("load", items="plate, sword")
    assert "It was: plate, sword" in (await gm.do("load", items="rope")).text


async def test_deleting_a_monster_names_the_line_ups_that_use_it(table):
    gm = table.gm
    await gm.do("bestiary add", name="Orc", stats=KOBOLD)
    await gm.do("encounter prepare", name="Camp", monsters="2 orcs, wolf")
    await gm.do("encounter prepare", name="Den", monsters="wolf")
    asked = await gm.do("bestiary delete", name="Orc")
    assert "prepared fights: Camp. The starter" in asked.text and labels(asked.last) == ["Delete", "Keep"]
    to_classic = await gm.submit(
        await gm.do("bestiary edit", name="Orc"), name="Orc", stats="AC 6, HD 1", xp=""
    )
    assert to_classic.refused and "Camp" in to_classic.text
    assert (await gm.do("encounter prepare", name="camp")).text == "📋 Camp (Explore): 2 × Orc, 1 × Wolf"
    assert len((await gm.do("encounter prepare")).text.splitlines()) == 2
