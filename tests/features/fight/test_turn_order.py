"""Whose turn it is, where undo, hiding, healing and the GM's edits meet."""

import pytest

from tests.table import GARRICK, KOBOLD, MORWULF

CLASSIC = {"system": "classic", "stats": GARRICK, "monster": "Ogre"}


async def order_of_a_round(gm):
    order = []
    while awaited := await gm.awaited():
        order.append(awaited)
        await gm.do("encounter next")
    return order


async def test_undo_never_overwrites_a_later_hidden_change(table):
    gm = table.gm
    await table.fight(**CLASSIC)
    await gm.do("encounter add", name="Lurker", stats="AC 7, hp 20", hidden=True)
    public = await gm.do("damage", targets="monsters", amount="1")
    await gm.do("damage", targets="Lurker", amount="10")
    tapped = await gm.try_tap("Undo", public.posted)
    assert tapped.refused and tapped.private and "/encounter undo" in tapped.text
    for hp in (9, 19, 20):
        assert (await gm.combatants())["Lurker"]["hp"] == hp
        await gm.do("encounter undo")


async def test_a_hidden_monster_has_its_turn_in_a_round_that_is_played_again(table):
    gm = table.gm
    await table.fight()
    started = await gm.do("encounter next", rolled="3 2")
    await gm.do("encounter add", name="Wolf", hidden=True, rolled="6")
    await gm.tap("Undo", started.posted)
    await gm.do("encounter next", rolled="3 2 1")
    await gm.do("encounter edit", combatant="Wolf", hidden=False)
    assert await order_of_a_round(gm) == [["Morwulf"], ["Kobold"], ["Wolf"]]


async def test_one_whose_join_was_undone_has_its_turn(table):
    gm, late = table.gm, table.players[1]
    await table.fight(**CLASSIC)
    await late.do("sheet create", name="Late", stats=GARRICK)
    await gm.do("encounter next", rolled="6 1")
    await late.do("encounter join")
    await late.do("encounter undo")
    await late.do("encounter join")
    assert await gm.awaited() == ["Morwulf", "Late"]


async def test_whoever_is_revealed_or_moved_to_the_top_is_up(table):
    gm = table.gm
    await table.fight()
    await gm.do("encounter add", name="Wolf", hidden=True)
    await gm.do("encounter next", rolled="3 2 6")
    await gm.do("encounter edit", combatant="Wolf", hidden=False)
    assert await gm.awaited() == ["Wolf"]
    await gm.do("encounter edit", combatant="Kobold", initiative=7)
    assert await order_of_a_round(gm) == [["Kobold"], ["Wolf"], ["Morwulf"]]


async def test_one_felled_in_a_shared_slot_and_then_tended_still_strikes(table, full_working):
    gm = table.gm
    await table.fight()
    await gm.do("encounter next", rolled="3 3")
    await gm.do("attack", attacker="Kobold", target="Morwulf", bonus=9, rolled="9 9, 9 9 9")
    await gm.do("heal tend", patient="Morwulf")
    assert "Morwulf attacks Kobold" in (await table.player.do("attack", target="Kobold")).public


async def test_an_attack_queued_before_a_fall_is_off(table):
    gm = table.gm
    await table.fight(**CLASSIC)
    await gm.do("settings", scope="fight", queue_attacks=True)
    await gm.do("encounter next", rolled="1 6")
    await table.player.do("attack", target="Ogre")
    assert "queued is off" in (await gm.do("damage", targets="Morwulf", amount="30")).public
    await gm.do("heal cure", patient="Morwulf", amount="9")
    asked = await gm.do("encounter next")
    assert "attacks" not in asked.text and f"<@{table.player.id}>" in asked.public


@pytest.mark.parametrize("surprise", [False, True])
async def test_an_edited_initiative_is_for_this_round_and_means_what_it_says(table, surprise):
    gm = table.gm
    await table.fight(players=2, **CLASSIC)
    if surprise:
        await gm.do("encounter surprise", rolled="5 1 1")
        await gm.do("encounter next")
        await order_of_a_round(gm)
    await gm.do("encounter next", **{} if surprise else {"rolled": "5 3"})
    await gm.do("encounter edit", combatant="Morwulf", initiative=1)
    assert await order_of_a_round(gm) == [["Hero 2"], ["Ogre"], ["Morwulf"]]
    await gm.do("encounter next")
    assert await order_of_a_round(gm) == [["Morwulf", "Hero 2"], ["Ogre"]]


async def test_the_tracker_shows_initiative_0_and_who_waits(table):
    gm = table.gm
    await table.fight()
    await gm.do("encounter next", rolled="3 2")
    await gm.do("encounter edit", combatant="Kobold", initiative=0)
    await gm.do("encounter add", name="Wolf", rolled="6")
    assert "▫️ 0 Kobold" in table.tracker() and "⏳ 6 Wolf" in table.tracker()
    await order_of_a_round(gm)
    await gm.do("encounter next", rolled="3 2 6")
    await gm.do("pass")
    assert "☑️ 6 Wolf" in table.tracker()


async def test_hidden_moves_never_push_out_a_players_undo(table):
    await table.fight()
    await table.gm.do("encounter add", name="Wolf", hidden=True)
    await table.gm.do("encounter next", rolled="6 1 1")
    await table.player.do("pass")
    for wounds in range(55):
        await table.gm.do("encounter edit", combatant="Wolf", wounds=wounds)
    assert "undid: ⏭️ Morwulf passes" in (await table.player.do("encounter undo")).public


async def test_the_gm_can_name_hidden_copies_apart_from_visible_ones(table):
    gm = table.gm
    await table.fight(monsters=2)
    added = await gm.do("encounter add", name="Kobold", count=3, hidden=True)
    assert "Kobold 1 (hidden), Kobold 2 (hidden), Kobold 3 enter" in added.text
    assert "Kobold (hidden)" in await gm.complete("damage", "targets", "kob")
    for names, wounds in (("Kobold (hidden)", 1), ("Kobold (visible)", 2), ("hidden kobold 3", 3)):
        await gm.do("encounter edit", combatant=names, wounds=wounds)
    assert [each["wounds"] for each in (await gm.export())["combatants"]] == [0, 2, 2, 1, 1, 3]
    assert (await gm.do("attack", attacker="Kobold 3 (hidden)", target="Morwulf")).public.startswith(
        "⚔️ Something"
    )
    await gm.do("encounter edit", combatant="Kobold 1", hidden=False)
    assert [each["wounds"] for each in (await table.player.export())["combatants"]][1:] == [2, 2, 1]


@pytest.mark.parametrize("claws", ["Claw x2: P12/A4/K6", "2 claws: P12/A4/K6", "Claw: P12/A4/K6 ×2"])
async def test_an_explore_weapon_can_strike_twice(table, claws):
    gm = table.gm
    await table.fight(monsters=0)
    await gm.do("encounter add", name="Bear", stats=f"{claws}; Incap 14")
    odds = (await gm.do("odds attack", attacker="Bear", defender="Morwulf")).text
    assert len(odds.partition("Each blow hits: ")[2].splitlines()[0].split(", ")) == 2
    await gm.do("attack", attacker="Bear", target="Morwulf", rolled="6 5, 1 1, 6 5, 1 1")
    assert (await gm.combatants())["Morwulf"]["wounds"] == 2
    assert "1 to 20 blows" in await gm.refused("encounter add", name="Hydra", stats=f"x21: {KOBOLD[7:]}")


@pytest.mark.parametrize("name", ["2 handed axe", "3 javelins", "10 ft spears", "Claw/Claw/Bite"])
async def test_a_weapons_name_may_hold_a_number_that_is_no_count(table, name):
    await table.fight(stats=MORWULF.replace("Sword+Shield", name))
    await table.gm.do("attack", attacker="Morwulf", target="Kobold", rolled="1 1")
    assert (await table.gm.log()).count("To hit") == 1
    assert (
        "strikes 1 blow"
        in (await table.gm.do("bestiary add", name="Al", stats=f"{name}: P9/A1/K1; Incap 9")).text
    )
