"""Seeing and deleting one's data, and what expires."""

import json
import time

import pytest

from bot.runtime.serve import sweep
from bot.store import personal, tables
from bot.store.engine import sqlite_file
from bot.store.expiry import DAY
from tests.databases import sqlite_only
from tests.table import GARRICK, MORWULF

# Everything that the leaver types has "zq" in it.
GAMES = {
    "explore": ("Zqblade: P15/A5/K4; Zqbow: P9/A1/K1; Incap 14; Zqmail: 5", MORWULF, "-9"),
    "classic": (
        "Fighter 3, AC 2, hp 90, Atks zqblade (1d8) or zqbow (1d6), Spec zqsight",
        GARRICK,
        "1d2[zqtag]",
    ),
}


async def delete_everything(person):
    asked = await person.do("privacy delete")
    assert "deleted" in (await person.tap("Delete everything", on=asked.last)).text


async def assert_forgotten(table, person):
    rows = repr(await table.dump()).lower()
    assert "zq" not in rows and str(person.id) not in rows
    if path := sqlite_file(table.url):
        stored = b"".join(
            file.read_bytes() for file in path.parent.glob(f"{path.name}*") if "shm" not in file.name
        )
        assert str(person.id).encode() not in stored and person.id.to_bytes(8) not in stored
        assert not any(
            word in stored.lower() for word in (b"zqblade", b"zqname", b"zqhex", b"zqroll", b"zqtag")
        )


@pytest.mark.parametrize("system", GAMES)
async def test_a_player_is_forgotten_and_the_fight_goes_on(table, system):
    their_stats, other_stats, _ = GAMES[system]
    gm, (stays, leaves, *_) = table.gm, table.players
    await table.fight(system=system, stats=other_stats, monster="Orc")
    await leaves.do("sheet create", name="Zqname", stats=their_stats, skills="Zqskill 3")
    await leaves.do("macro save", name="zqroll", dice="1d6 zqlabel")
    await leaves.do("roll", dice="@zqroll", secret=True)
    await leaves.do("roll", dice="2d6 zqroll")
    for _ in range(2):
        await leaves.do("encounter join")
        await gm.do("check", skill="Zqskill", character="Zqname", secret=True)
        await gm.do("attack", attacker="Zqname", target="Morwulf", bonus=-50)
        await gm.do("encounter end")
        await gm.do("encounter start", system=system)
        await stays.do("encounter join")
    await leaves.do("encounter join")
    await gm.do("encounter add", name="Orc", player=leaves)
    await gm.do("encounter next")
    await gm.do("encounter edit", combatant="Zqname", initiative=9)

    exported = json.loads(await (await leaves.do("privacy export")).file())
    assert [row["name"] for row in exported["characters"]] == ["Zqname"]
    assert "Morwulf" not in str(exported) and len(exported["combatants"]) == 4
    asked = await leaves.do("privacy delete")
    await leaves.tap("Keep it", on=asked.last)
    assert "Zqname" in (await leaves.do("sheet show")).text

    await delete_everything(leaves)
    await assert_forgotten(table, leaves)
    assert "Zqname" not in table.tracker() and "Morwulf enters" in await stays.log()
    await gm.do("encounter next")
    await gm.do("encounter end")


@pytest.mark.parametrize("system", GAMES)
async def test_a_gm_is_forgotten_and_a_player_takes_the_fight_over(table, system):
    their_stats, other_stats, amount = GAMES[system]
    gm, player = table.gm, table.player
    await table.fight(monsters=0, system=system, stats=other_stats, name="Zqname's lair")
    await gm.do("bestiary add", name="Zqname", stats=their_stats)
    await gm.do("encounter add", name="Zqname", count=3)
    await gm.do("encounter edit", combatant="Zqname 3", name="Zqname the Great", hidden=True)
    await gm.do("encounter remove", combatant="Zqname 2")
    await gm.do("encounter effect", combatant="party, monsters", name="Zqhex", attack=-1)
    await gm.do("attack", attacker="Zqname 1", target="Morwulf", weapon="zqbow", bonus=-50)
    await gm.do("attack", attacker="Morwulf", target="Zqname 1", bonus=-50)
    await gm.do("damage", targets="Morwulf", amount=amount, rolled="1" if system == "classic" else "1 1")
    await gm.do("encounter gm", member=table.players[1])
    await gm.do("encounter gm", member=table.players[1], remove=True)
    await player.do("roll", secret=True)

    await delete_everything(gm)
    await assert_forgotten(table, gm)
    await player.do("encounter gm", member=player)
    await player.do("encounter next")
    await player.do("attack", attacker="Unknown #2", target="Morwulf")
    assert "Morwulf attacks Unknown #2" in await player.log()


def test_every_table_is_accounted_for():
    owned = {column.table for column in personal.OWNER_COLUMNS}
    of_fights = {tables.encounters, tables.combatants, tables.journal}
    of_parties = {tables.parties, tables.party_members}
    about_no_one = {tables.settings, tables.interactions, tables.departures, tables.facts}
    assert owned | of_fights | of_parties | about_no_one == set(tables.metadata.sorted_tables)


async def counts_after(table, days):
    await sweep(table.bot, int(time.time()) + days * DAY, keep_days=90, grace_days=30)
    return {name: len(rows) for name, rows in (await table.dump()).items() if rows and name != "facts"}


async def test_ended_logs_expire_but_live_fights_and_sheets_never_do(table):
    await table.fight()
    await table.gm.do("encounter end")
    await table.gm.do("encounter start")
    await table.player.do("roll")
    early = await counts_after(table, 89)
    assert (early["encounters"], early["rolls"]) == (2, 1)
    late = await counts_after(table, 9000)
    assert (late["encounters"], late["journal"], late["characters"]) == (1, 1, 1) and "rolls" not in late
    await table.player.do("encounter join")


async def test_a_servers_data_goes_after_the_grace_period_unless_the_bot_comes_back(table, monkeypatch):
    await table.fight()
    await table.gm.do("settings", open_numbers=True)
    await table.player.do("macro save", name="axe", dice="1d8")
    elsewhere = table.env.create_guild("Another club")
    await table.env.settle()
    other = table.person("Other", guild=elsewhere)
    await other.do(
        "sheet create", name="Morwulf", stats=MORWULF, channel=table.new_channel("hall", elsewhere)
    )
    present = table.bot.get_guild

    def removed(guild_id):
        return None if guild_id == table.guild.id else present(guild_id)

    for day, servers in ((0, removed), (29, removed), (30, present), (31, removed), (60, removed)):
        monkeypatch.setattr(table.bot, "get_guild", servers)
        assert (await counts_after(table, day))["characters"] == 2
    assert await counts_after(table, 61) == {"characters": 1}


@sqlite_only
@pytest.mark.parametrize("at_once", [True, False])
async def test_no_copy_stays_in_the_gaps_of_split_pages(table, monkeypatch, at_once):
    if not at_once:
        monkeypatch.setattr("bot.features.privacy.cog.WIPE_AT_ONCE_BYTES", 0)
    for sides in range(90, 101):
        for player in table.players:
            await player.do("roll", dice=f"300d{sides}")
    for player in table.players:
        await delete_everything(player)
        if not at_once:
            await counts_after(table, 0)
        await assert_forgotten(table, player)
