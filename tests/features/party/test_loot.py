"""The purse, Take, the split and gear."""

import random
import re

import pytest

from rules.party.gear import count_of
from tests.features.parties import party_state, saved, standing_party


async def test_a_split_neither_makes_nor_loses_a_coin(table):
    await standing_party(table, members=4)
    await table.gm.do("party hire", name="Pip", stats="Bandit")
    luck, gold, silver = random.Random(18), 0, 0
    for _ in range(25):
        more = luck.randrange(9, 10 ** luck.randint(1, 9)), luck.randrange(10 ** luck.randint(1, 9))
        gold, silver = gold + more[0], silver + more[1]
        await table.gm.attempt("party loot", gold=more[0], silver=more[1])
        shares = f"Garrick {luck.choice(['0', '1/3', '1', '70%'])}, Pip {luck.randint(0, 1)}"
        await table.gm.do("party split", shares=shares)
        purse, loads = (await party_state(table)).purse, [r.load for r in (await table.dump())["characters"]]
        assert purse.gold + sum(count_of(load, "gp") or 0 for load in loads) == gold
        assert purse.silver + sum(count_of(load, "sp") or 0 for load in loads) == silver
    assert max(purse.gold, purse.silver) < 20


async def test_a_retainer_has_half_a_share_and_coin_weighs(table):
    await standing_party(table)
    await table.gm.do("party hire", name="Pip", stats="Bandit")
    added = await table.gm.do("party loot", gold=25_001)
    light = (await table.player.do("gear")).text
    assert (await table.player.try_tap("Split", added.last)).refused
    assert await table.gm.double_tap("Split", added.last)
    assert await saved(table, "Garrick", "xp") + await saved(table, "Pip", "xp") == (10_000, 5000)
    assert (await party_state(table)).purse.gold == 1
    stones = [
        float(re.search(r"Load (\d+)", text)[1]) for text in (light, (await table.player.do("gear")).text)
    ]
    assert stones[1] == stones[0] + 10


async def test_a_hoard_is_taken_once(table):
    await standing_party(table)
    hoard = await table.gm.do("dungeon treasure", level=1, rolled="3, 50 2, 5 2 30 1 4 95 6, 1 1 10 1 2 3, 4")
    await table.restart()
    await table.gm.tap("Take", hoard.last)
    assert (await table.gm.try_tap("Take", hoard.last)).refused
    await table.gm.do("encounter undo")
    assert await table.gm.double_tap("Take", hoard.last)
    purse = (await party_state(table)).purse
    assert purse.gold * 10 + purse.silver + purse.valuables == 21_500 and len(purse.items) == 1


async def test_the_purse_makes_change_and_cannot_be_overspent(table):
    await standing_party(table)
    await table.gm.do("party loot", gold=2)
    assert "1 gp, 7 sp" in (await table.gm.do("party loot", silver=-3)).public
    assert "only 1 gp, 7 sp" in await table.gm.refused("party loot", gold=-2)
    await table.player.refused("party loot", gold=2)


@pytest.mark.parametrize(
    ("item", "in_line"),
    [
        ("Weapon +1", "Sword +1 +9 (1d8+4)"),
        ("Spear +2", "Spear +2 +"),
        ("Ring of Protection +1", "AC -3"),
        ("Potion of Healing", "Potion of Healing"),
    ],
)
async def test_a_plain_bonus_or_a_potion_works_once_it_is_given(table, item, in_line):
    await standing_party(table)
    asked = await table.gm.pick(item, (await table.gm.do("party loot", item=item)).last)
    await table.gm.tap("Garrick", asked.last)
    assert in_line in (await saved(table, "Garrick", "stats"))[0]
    await table.gm.do("encounter undo")
    assert in_line not in (await saved(table, "Garrick", "stats"))[0]
    assert (await party_state(table)).purse.items == (item,)
    await table.gm.do("encounter redo")
    await table.player.do("gear", changes=f"-{item}")
    assert in_line not in (await saved(table, "Garrick", "stats"))[0]


@pytest.mark.parametrize(
    ("load", "changes", "after"),
    [
        ("sword", "+6 torches", "sword, 6 torches"),
        ("Torches (6), sword", "-1 TORCH", "5 torches, sword"),
        ("torches; rope", "-2 torches; -rope", "4 torches"),
        ("backpack (rope, 2 flasks of oil)", "-1 oil", "backpack (rope, flasks of oil)"),
        ("6 torches, 20 arrows", "torches -2, Arrows +3, oil +1", "4 torches, 23 arrows, oil"),
        ("spear, shield, 50' rope, mace", "drop spear, Remove Shield, -rope", "mace"),
        ("3 flasks oil", "+6 torches -1 oil", "2 flasks oil, 6 torches"),
        ("2 gp", "-3 sp", "1 gp, 7 sp"),
        ("2 rations", "-3 rations", "11 days of rations"),
        ("1,200 gp, sword", "+1,000 gold and -1 sword", "2200 gp"),
    ],
)
async def test_gear_is_changed_in_its_owners_words(table, load, changes, after):
    await standing_party(table, members=1, gear="")
    await table.player.do("load", items=load)
    await table.player.do("gear", changes=changes)
    assert await saved(table, "Garrick", "load") == (after,)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ("-1 oil", "no oil"),
        ("-9 torches", "only 5 torches"),
        ("+6", "could not read"),
        ("sword -1", "cursed"),
    ],
)
async def test_bad_gear_changes_nothing(table, changes, cause):
    await standing_party(table, members=1)
    assert cause in await table.player.refused("gear", changes=f"+1 rope, {changes}")
    await table.players[1].refused("gear", changes="+1 rope", character="Garrick")


async def test_an_old_split_button_does_not_split_later_money(table):
    await standing_party(table)
    old = await table.gm.do("party loot", gold=10)
    await table.gm.do("party loot", gold=900)
    assert "has changed" in (await table.gm.try_tap("Split", old.last)).text


async def test_a_split_is_not_undone_while_a_level_that_it_bought_stands(table):
    await standing_party(table, members=1)
    before = await saved(table, "Garrick", "stats", "max_hp", "xp")
    await table.gm.do("party loot", gold=40_000)
    split = await table.gm.do("party split")
    offer = await table.player.tap("Level up", split.last)
    await table.player.tap("Level 6", offer.last)
    assert "Only the party's GM" in await table.player.refused("encounter undo")
    assert "has spent that XP" in (await table.gm.try_tap("Undo", split.last)).text
    await table.gm.do("encounter undo")
    await table.gm.tap("Undo", split.last)
    assert await saved(table, "Garrick", "stats", "max_hp", "xp") == before
