"""Tend, Patch and Left behind, after a fight."""

from tests.features.parties import classic_party, explore_party, saved
from tests.table import MORWULF, AsSeen, labels


async def test_the_buttons_outlive_restarts_and_each_reply_has_those_still_needed(table):
    healer = table.players[1]
    end = await explore_party(table, down=["Morwulf"])
    assert labels(end.last) == ["Tend", "Patch", "Left behind", "Undo"]
    await table.restart()
    tended = await healer.tap("Tend")
    assert labels(tended.last) == ["Patch", "Undo"] and await saved(table, "Morwulf", "untended") == (False,)
    await table.restart()
    patched = await healer.tap("Patch", on=end.last)
    assert "Patching by Sage" in patched.public and labels(patched.last) == ["Undo"]


async def test_an_unhurt_party_needs_none(table):
    assert labels((await explore_party(table)).last) == ["Undo"]


async def test_a_double_tap_acts_once(table):
    end = await explore_party(table, wounds=3, down=["Morwulf"])
    for label in ("Tend", "Patch"):
        taps = [await table.players[1].try_tap(label, on=end.last) for _ in range(2)]
        assert [tap.refused for tap in taps] == [False, True]


async def test_with_several_down_it_asks_whom(table):
    gm = table.gm
    end = await explore_party(table, down=["Morwulf", "Sage"])
    assert (await table.player.pick("Sage", (await table.player.tap("Tend")).last)).refused
    menus = [await gm.tap("Tend", on=end.last) for _ in range(2)]
    assert menus[0].private and await saved(table, "Sage", "untended") == (True,)
    tended = await gm.pick("Sage", menus[0].last)
    assert labels(tended.last) == ["Tend", "Patch", "Left behind", "Undo"]
    assert (await gm.pick("Sage", menus[1].last)).refused
    assert await saved(table, "Morwulf", "untended") == (True,)


async def test_left_behind_is_the_gms_always_asks_and_can_be_undone(table):
    gm, healer = table.gm, table.players[1]
    await explore_party(table, down=["Morwulf"])
    assert "Only the GM" in (await healer.try_tap("Left behind")).text
    menu = await gm.tap("Left behind")
    assert await saved(table, "Morwulf", "state") == ("down",)
    left = await gm.pick("Morwulf", menu.last)
    assert "dead" in left.public and await saved(table, "Morwulf", "state") == ("dead",)
    await table.restart()
    assert (await table.player.try_tap("Undo", on=left.last)).refused
    undone = await gm.tap("Undo", on=left.last)
    assert labels(undone.last) == ["Tend", "Patch", "Left behind"]
    assert await saved(table, "Morwulf", "state") == ("down",)


async def test_one_tended_while_the_gm_was_choosing_is_not_left(table):
    end = await explore_party(table, down=["Morwulf"])
    menu = await table.gm.tap("Left behind")
    await table.players[1].tap("Tend", on=end.last)
    assert (await table.gm.pick("Morwulf", menu.last)).refused


async def test_in_classic_the_gm_says_who_at_0_hit_points_is_dead(table):
    end = await classic_party(table, hp=0)
    assert labels(end.last) == ["Left behind", "Undo"]
    await table.gm.pick("Garrick", (await table.gm.tap("Left behind")).last)
    assert await saved(table, "Garrick", "state") == ("dead",)


async def test_strangers_and_stale_buttons_change_nothing(table):
    gm, stranger = table.gm, table.players[2]
    end = await explore_party(table, down=["Morwulf"])
    end = AsSeen(end.last)
    await stranger.do("sheet create", name="Quack", stats=MORWULF, skills="Healing 9")
    assert (await stranger.try_tap("Patch", on=end)).refused
    await gm.do("encounter undo")
    assert "earlier" in (await gm.try_tap("Tend", on=end)).text
    await gm.do("encounter redo")
    await gm.do("encounter start")
    assert "earlier" in (await gm.try_tap("Tend", on=end)).text
    assert await saved(table, "Morwulf", "untended", "incap_tried") == (True, 0)


async def test_a_party_too_large_for_one_menu(table):
    gm = table.gm
    await gm.do("encounter start")
    for number in range(30):
        await table.player.do("sheet create", name=f"Hero {number}", stats=MORWULF)
        await table.player.do("encounter join", character=f"Hero {number}")
    await gm.do("encounter edit", combatant="party", state="down")
    await gm.do("encounter end")
    tended = await gm.pick("Everyone", (await gm.tap("Tend")).last)
    assert tended.public.count("will live") == 30
