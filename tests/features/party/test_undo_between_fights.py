"""Every move between fights can be undone and redone, by its button or by /encounter undo."""

import json

import pytest

from tests.features.parties import classic_party, explore_party, saved
from tests.table import GARRICK, MORWULF, labels

HARM = ("wounds", "patched", "incap", "untended", "wounds_tried", "state")


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("heal tend", {"patient": "Morwulf"}),
        ("heal patch", {"patient": "Morwulf"}),
        ("heal revive", {"patient": "Morwulf"}),
        ("heal rest", {"character": "party", "days": 3, "healer": "Sage"}),
    ],
)
async def test_each_is_undone_and_redone_across_a_restart_with_the_same_dice(table, command, options):
    await explore_party(table, wounds=2, down=["Morwulf"])
    before = await saved(table, "Morwulf", *HARM)
    done = await table.gm.do(command, **options)
    after = await saved(table, "Morwulf", *HARM)
    await table.restart()
    assert "Undone" in (await table.gm.tap("Undo", done.last)).public
    assert await saved(table, "Morwulf", *HARM) == before != after
    assert "undone already" in (await table.gm.try_tap("Undo", done.last)).text
    assert "Redone" in (await table.gm.do("encounter redo")).public
    assert await saved(table, "Morwulf", *HARM) == after
    assert "nothing to redo" in await table.gm.refused("encounter redo")


async def test_undo_goes_back_through_them_and_on_into_the_fight_and_redo_comes_back(table):
    await classic_party(table, hp=10)
    await table.gm.do("heal cure", patient="Garrick", amount="5")
    await table.gm.do("hazard fall", character="party", height="10'", rolled="3 4")
    for words, hp in (("Undone: A fall", 15), ("Undone: Cure", 10), ("is over", 10)):
        assert words in (await table.gm.do("encounter undo")).public
        assert await saved(table, "Garrick", "hp") == (hp,)
    for words, hp in (("is over", 10), ("Redone: Cure", 15), ("Redone: A fall", 12)):
        assert words in (await table.gm.do("encounter redo")).public
        assert await saved(table, "Garrick", "hp") == (hp,)


async def test_a_new_move_takes_away_the_redo(table):
    await classic_party(table, hp=10)
    await table.gm.do("heal cure", patient="Garrick", amount="5")
    await table.gm.do("encounter undo")
    await table.gm.do("hazard fall", character="Tuck", height="10'")
    assert "nothing to redo" in await table.gm.refused("encounter redo")


async def test_a_player_undoes_only_their_own_and_a_strangers_move_blocks_no_one(table):
    await classic_party(table, hp=10)
    player, stranger = table.player, table.players[3]
    await table.gm.do("hazard fall", character="Garrick", height="10'", rolled="6")
    await player.refused("encounter undo")
    await stranger.do("sheet create", name="Loner", stats=GARRICK)
    await stranger.do("hazard fall", height="10'", rolled="1")
    await player.do("heal cure", patient="Garrick", amount="2")
    assert "Undone: Cure" in (await player.do("encounter undo")).public
    assert "Undone: A fall" in (await table.gm.do("encounter undo")).public
    assert (await saved(table, "Garrick", "hp"), await saved(table, "Loner", "hp")) == ((10,), (22,))


async def test_it_needs_no_fight_and_serves_a_party_of_two_games(table):
    for name, stats in (("Morwulf", MORWULF), ("Garrick", GARRICK)):
        await table.player.do("sheet create", name=name, stats=stats)
    await table.player.do("hazard fall", character="Garrick, Morwulf", height="10'", rolled="6 5 5")
    assert await saved(table, "Garrick", "hp") == (17,) and await saved(table, "Morwulf", "wounds") != (0,)
    await table.player.do("encounter undo")
    assert await saved(table, "Garrick", "hp") == (23,) and await saved(table, "Morwulf", "wounds") == (0,)


async def test_a_new_fight_puts_them_out_of_reach(table):
    await classic_party(table, hp=10)
    cured = await table.gm.do("heal cure", patient="Garrick", amount="5")
    await table.gm.do("encounter start", system="classic")
    await table.player.do("encounter join")
    assert "changed since" in (await table.gm.try_tap("Undo", cured.last)).text
    assert "enters" in (await table.gm.do("encounter undo")).public
    assert "nothing to undo" in await table.gm.refused("encounter undo")


async def test_a_move_that_changes_nothing_leaves_nothing_to_undo(table):
    await classic_party(table)
    rested = await table.gm.do("heal rest", character="Tuck")
    assert not labels(rested.messages[-1]) and not (await table.dump())["party_journal"]


async def test_a_deletion_takes_the_members_moves_and_leaves_the_buttons_of_others(table):
    await classic_party(table, hp=10)
    fell = await table.gm.do("hazard fall", character="Tuck", height="10'", rolled="2")
    await table.gm.do("heal cure", patient="Garrick", amount="2")
    await table.player.do("heal cure", patient="Garrick", amount="1d4 # by Garrick's flask")
    await table.player.tap("Delete everything", (await table.player.do("privacy delete")).last)
    assert "Garrick" not in str((await table.dump())["party_journal"])
    assert "Tuck" in (await table.gm.tap("Undo", fell.last)).public


async def test_an_old_undo_does_not_kill_one_who_was_raised_and_has_fought_since(table):
    await classic_party(table, hp=20, end=False)
    await table.gm.do("encounter edit", combatant="Garrick", state="dead")
    await table.gm.do("encounter end")
    raised = await table.gm.do("heal revive", patient="Garrick", raise_dead=True)
    await table.gm.do("encounter start", system="classic")
    await table.player.do("encounter join")
    await table.gm.do("damage", targets="Garrick", amount="7")
    await table.gm.do("encounter end")
    assert "changed since" in (await table.gm.try_tap("Undo", raised.last)).text
    assert await saved(table, "Garrick", "hp", "state") == (13, "standing")


async def test_undo_does_not_pass_over_a_move_that_it_cannot_take(table):
    await classic_party(table, hp=10)
    await table.gm.do("hazard fall", character="Tuck", height="10'", rolled="1")
    await table.gm.do("heal cure", patient="Garrick", amount="5")
    await table.player.do("encounter leave")
    assert "has left the party" in await table.gm.refused("encounter undo")


async def test_a_strangers_move_leaves_the_gms_redo(table):
    await classic_party(table, hp=10)
    stranger = table.players[3]
    await stranger.do("sheet create", name="Loner", stats=GARRICK)
    await table.gm.do("heal cure", patient="Garrick", amount="5")
    await table.gm.do("encounter undo")
    await stranger.do("hazard fall", height="10'")
    assert "Redone: Cure" in (await table.gm.do("encounter redo")).public


async def test_a_players_export_does_not_count_the_moves_of_a_fight_that_they_are_not_in(table):
    await table.player.do("sheet create", name="Garrick", stats=GARRICK)
    await table.gm.do("encounter start", system="classic")
    await table.gm.do("encounter add", name="Orc", hidden=True)
    await table.player.do("hazard fall", height="10'")
    (move,) = json.loads(await (await table.player.do("privacy export")).file())["party_journal"]
    assert "follows" not in move and isinstance(move["events"], list)
