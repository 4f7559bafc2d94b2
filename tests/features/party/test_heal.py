"""The wound cycle, and who may do what in it."""

import re

import pytest

from tests.features.parties import FELLING, classic_party, explore_party, saved
from tests.table import MORWULF

WOUNDS = ("wounds", "patched", "incap", "state")
HIGH, LOW = "9 9 ", "1 1 "


async def test_the_blogs_patching_example(table):
    gm = table.gm
    await explore_party(table, wounds=4)
    reply = await gm.do("heal patch", patient="morw", healer="Sage", rolled="7 4, 5 2, 1 4, 9 4")
    assert re.findall(r"= (\d+) vs 14 → (\w+)", reply.public) == [
        ("14", "patched"),
        ("10", "failed"),
        ("8", "failed"),
        ("16", "patched"),
    ]
    assert await saved(table, "Morwulf", *WOUNDS) == (2, 2, 0, "standing")
    await table.restart()
    assert "today's attempt" in await gm.refused("heal patch", patient="Morwulf")
    await gm.do("hazard fall", height="10", character="Morwulf", rolled="1 1")
    again = await gm.do("heal patch", patient="Morwulf", rolled="7 4")
    assert "= 14 vs 15 → failed" in again.public and "0 of 1 patched" in again.public


async def test_down_tended_patched_rested_and_fighting_again_with_restarts(table, full_working):
    gm, player, healer = table.gm, *table.players[:2]
    await explore_party(table, wounds=1, down=["Morwulf"])
    await table.restart()
    assert "untended" in await player.refused("heal rest")
    await healer.do("heal tend", patient="Morwulf")
    await table.restart()
    patched = await gm.do("heal patch", patient="Morwulf", rolled=HIGH * 4 + LOW + HIGH)
    assert "vs 16" in patched.public and "1 incapacitation wound left" in patched.public
    assert await saved(table, "Morwulf", *WOUNDS) == (0, 5, 1, "down")
    await table.restart()
    assert "stands up" in (await player.do("heal rest")).public
    assert await saved(table, "Morwulf", *WOUNDS) == (0, 4, 0, "standing")
    await table.restart()
    assert "healed on day 4" in (await player.do("heal rest", days=30)).public
    await gm.do("encounter start")
    await player.do("encounter join")
    await gm.do("encounter add", name="Kobold")
    await gm.do("encounter next", rolled="6 1")
    assert "Morwulf attacks" in (await player.do("attack", target="Kobold")).public
    morwulf = (await gm.combatants())["Morwulf"]
    assert (morwulf["wounds"], morwulf["patched"], morwulf["incapacitated"]) == (0, 0, False)


async def test_rest_heals_incapacitation_first_and_gives_a_fresh_attempt(table):
    gm = table.gm
    await explore_party(table, wounds=2, down=["Morwulf"])
    await gm.do("heal patch", patient="Morwulf", rolled=LOW * 7)
    await gm.do("heal rest", character="Morwulf", days=4)
    assert await saved(table, "Morwulf", *WOUNDS) == (2, 0, 1, "down")
    assert "vs 13" in (await gm.do("heal patch", patient="Morwulf", rolled=HIGH + LOW * 2)).public
    assert await saved(table, "Morwulf", *WOUNDS) == (2, 1, 0, "standing")


async def test_the_party_rests_with_a_healer_who_patches_each_day(table):
    gm = table.gm
    await explore_party(table, wounds=5)
    await gm.do("hazard fall", height="10", character="Sage", rolled="1 1")
    reply = await gm.do("heal rest", days=2, healer="Sage", rolled=HIGH * 2 + LOW * 2 + LOW)
    assert re.findall(r"(Day \d).* vs (\d+)", reply.public) == [("Day 1", "14")] * 4 + [("Day 2", "12")]
    assert await saved(table, "Morwulf", *WOUNDS) == (1, 1, 0, "standing")
    assert await saved(table, "Sage", *WOUNDS) == (0, 0, 0, "standing")
    assert "today's attempt" in await gm.refused("heal patch", patient="Morwulf")


async def test_revive_makes_ordinary_wounds_of_those_that_are_left(table):
    await explore_party(table, wounds=1, down=["Morwulf"])
    await table.gm.do("heal patch", patient="Morwulf", rolled=HIGH * 2 + LOW * 4)
    await table.players[1].do("heal revive", patient="Morwulf")
    assert await saved(table, "Morwulf", *WOUNDS) == (4, 2, 0, "standing")
    assert "today's attempt" in await table.gm.refused("heal patch", patient="Morwulf")
    assert "not down" in await table.gm.refused("heal revive", patient="Morwulf")


async def test_in_a_fight_revive_is_logged_and_undoable_and_patching_waits(table):
    gm, healer = table.gm, table.players[1]
    await explore_party(table, down=["Morwulf"], end=False)
    assert "battle's end" in await healer.refused("heal patch", patient="Morwulf")
    assert "battle's end" in await healer.refused("heal rest")
    await healer.do("heal revive", patient="Morwulf")
    assert (await gm.combatants())["Morwulf"]["wounds"] == 5 and "Revive: Morwulf" in await gm.log()
    await gm.do("encounter undo")
    assert (await gm.combatants())["Morwulf"]["incapacitated"]
    await healer.do("heal tend", patient="Morwulf")
    await gm.do("encounter end")
    assert await saved(table, "Morwulf", "state", "untended") == ("down", False)


async def test_monsters_are_the_gms_to_heal_and_hidden_ones_stay_hidden(table):
    gm, player = table.gm, table.player
    await explore_party(table, end=False)
    await gm.do("encounter add", name="Kobold")
    await gm.do("encounter add", name="Ogre", hidden=True)
    await gm.do("damage", targets="Kobold, Ogre", amount="10", rolled="5 5 5 5")
    assert await player.complete("heal revive", "patient") == []
    assert "Ogre" in await gm.complete("heal revive", "patient")
    assert "Ogre" not in await player.refused("heal revive", patient="ogr")
    await player.refused("heal revive", patient="Kobold")
    reply = await gm.do("heal revive", patient="monsters")
    assert "Kobold" in reply.public and "Ogre" not in reply.public and "Ogre" in reply.text
    assert "Ogre" not in await player.log()


async def test_who_may_heal_whom(table):
    gm, (player, healer, stranger, _) = table.gm, table.players
    await explore_party(table, wounds=2, down=["Morwulf"])
    await stranger.do("sheet create", name="Quack", stats=MORWULF, skills="Healing 9")
    for command in ("heal tend", "heal patch", "heal revive"):
        assert "Morwulf" not in await stranger.refused(command, patient="morw")
        assert "no character standing" in await player.refused(command, patient="Morwulf")
    await gm.refused("heal rest", character="Quack")
    await gm.refused("heal patch", patient="Morwulf", healer="Quack")
    assert "not yours" in await healer.refused("heal rest", character="Morwulf")
    await healer.refused("heal rest", character="party")
    await healer.do("heal revive", patient="Morwulf")
    assert "Healing skill" in await player.refused("heal patch", patient="Morwulf")
    assert "not yours" in await player.refused("heal patch", patient="Morwulf", healer="Sage")
    assert await healer.complete("heal patch", "healer") == ["Sage"]
    assert "Patching by Sage" in (await healer.do("heal patch", patient="Morwulf")).public


async def test_typed_faces_are_the_gms_in_any_channel_until_a_house_rule_or_leaving(table):
    gm, healer = table.gm, table.players[1]
    await explore_party(table, wounds=1)
    await gm.do("hazard fall", height="10", character="Sage", rolled="1 1")
    for channel in (table.channel, table.new_channel("tavern")):
        assert "Only the GM" in await healer.refused(
            "heal patch", patient="Sage", rolled=HIGH, channel=channel
        )
    await gm.do("settings", players_type_faces=True)
    await healer.do("heal patch", patient="Morwulf", rolled=HIGH)
    await gm.do("settings", players_type_faces=False)
    await healer.do("encounter leave")
    await gm.refused("heal patch", patient="Sage")
    assert "typed" in (await healer.do("heal patch", patient="Sage", rolled=HIGH)).public


async def test_one_who_fights_in_another_channel_is_left_out(table):
    gm, cellar = table.gm, table.new_channel("cellar")
    await explore_party(table, wounds=3)
    await gm.do("encounter start", channel=cellar)
    await table.player.do("encounter join", channel=cellar)
    assert "another channel" in await gm.refused("heal rest", character="Morwulf")
    assert "Left out: Morwulf" in (await gm.do("heal rest", character="party")).public


@pytest.mark.parametrize(
    ("rolled", "cause"), [("9 9", "Too few"), (HIGH * 3, "Too many"), ("9 9 9 11", "cannot")]
)
async def test_wrong_faces_change_nothing(table, rolled, cause):
    await explore_party(table, wounds=2)
    assert cause in await table.gm.refused("heal patch", patient="Morwulf", rolled=rolled)


async def test_a_long_rest_fits_discord_and_an_absurd_one_is_refused(table):
    gm = table.gm
    await explore_party(table, wounds=40)
    assert "healed on day" in (await gm.do("heal rest", days=365, healer="Sage")).text
    await gm.do("encounter start")
    await table.player.do("encounter join")
    await gm.do("encounter edit", combatant="Morwulf", wounds=9999)
    await gm.do("encounter end")
    assert "2,000 rolls" in await gm.refused("heal rest", days=365, healer="Sage")
    assert "2,000 rolls" in await gm.refused("heal patch", patient="Morwulf")


async def test_cure_takes_dice_stops_at_full_and_stands_the_fallen(table):
    gm, cleric = table.gm, table.players[1]
    await classic_party(table, hp=0)
    await gm.do("heal cure", patient="Garrick", amount="1d6+1", rolled="4")
    assert await saved(table, "Garrick", "hp", "state") == (5, "standing")
    assert "negative" in await cleric.refused("heal cure", patient="Garrick", amount="-3")
    assert "23/23 hp · +18 hp" in (await cleric.do("heal cure", patient="Garrick", amount="50")).public
    assert "full hit points" in await cleric.refused("heal cure", patient="Garrick", amount="1")


@pytest.mark.parametrize(("days", "hp"), [(1, 10), (2, 11), (7, 13), (365, 23)])
async def test_classic_rest_gives_a_hit_point_every_other_day(table, days, hp):
    await classic_party(table, hp=10)
    await table.gm.do("heal rest", character="party", days=days)
    assert await saved(table, "Garrick", "hp") == (hp,)


async def test_curing_a_monster_gives_away_no_hit_points(table):
    gm = table.gm
    await classic_party(table, end=False)
    await gm.do("encounter add", name="Brute", stats="AC 5, HD 9, hp 47")
    await gm.do("encounter edit", combatant="Brute", hp=34)
    reply = await gm.do("heal cure", patient="Brute", amount="20")
    assert "unhurt" in reply.public and not re.search("47|34|13", reply.public.partition("\n\n")[0])
    await gm.do("encounter undo")
    assert (await gm.combatants())["Brute"]["hp"] == 34


async def test_each_game_refuses_the_others_healing_with_the_reason(table):
    gm = table.gm
    await explore_party(table, wounds=1)
    await table.players[2].do("sheet create", name="Tuck", stats="Cleric 3, AC 4, hp 12")
    assert "no hit points" in await gm.refused("heal cure", patient="Morwulf", amount="3")
    for command in ("heal patch", "heal tend", "heal revive"):
        assert "hit points, not wounds" in await table.players[2].refused(command, patient="Tuck")
    assert "only Explore" in await table.players[2].refused("heal rest", healer="Tuck")


async def test_the_dead_stay_dead(table):
    gm = table.gm
    await explore_party(table, end=False)
    await gm.do("damage", targets="Morwulf", **FELLING)
    await gm.do("encounter edit", combatant="Morwulf", state="dead")
    await gm.do("encounter end")
    for command in ("heal tend", "heal patch", "heal revive"):
        assert "is dead" in await gm.refused(command, patient="Morwulf")
