"""Undo, redo and the log."""

from tests.table import GARRICK, MORWULF


async def test_undo_and_redo_outlive_a_restart_and_redo_never_rerolls(table):
    gm = table.gm
    await table.fight(monsters=3)
    start = await gm.export()
    await gm.do("encounter next")
    await gm.do("damage", targets="monsters", amount="0")
    await gm.do("encounter remove", combatant="Kobold 2")
    await gm.do("encounter effect", combatant="party", name="Bless", rounds=2, attack=1)
    finish = await gm.export()
    for command, expected in (("encounter undo", start), ("encounter redo", finish)):
        for _ in range(4):
            await table.restart()
            await gm.do(command)
        assert await gm.export() == expected
    assert "nothing to redo" in await gm.refused("encounter redo")


async def test_a_player_undoes_only_their_own_latest_action(table):
    first, second = table.players[:2]
    await table.fight(players=2)
    await table.gm.do("encounter next", rolled="6 6 1")
    await first.do("pass")
    assert "their own action" in await second.refused("encounter undo")
    assert "undid: ⏭️ Morwulf passes" in (await first.do("encounter undo")).public
    assert "their own action" in await first.refused("encounter undo")
    await first.do("encounter redo")
    assert await first.awaited() == ["Hero 2"]


async def test_undo_goes_fifty_deep(table):
    await table.fight()
    for wounds in range(1, 53):
        await table.gm.do("encounter edit", combatant="Kobold", wounds=wounds)
    for _ in range(50):
        await table.gm.do("encounter undo")
    await table.gm.refused("encounter undo")
    assert (await table.gm.combatants())["Kobold"]["wounds"] == 2


async def test_undoing_the_end_takes_back_the_xp_and_holds_the_character_again(table):
    gm = table.gm
    await table.fight()
    await gm.do("encounter end", silver=19)
    await gm.tap("Undo")
    await gm.do("encounter start", channel=(other := table.new_channel("cellar")))
    assert "another fight" in await table.player.refused("encounter join", channel=other)
    assert "+10 XP, 1 skill point" in (await gm.do("encounter end", silver=10)).text
    assert [row.xp for row in (await table.dump())["characters"]] == [10]


async def test_the_end_stays_once_a_character_has_moved_on(table):
    gm, player = table.gm, table.player
    await table.fight()
    await gm.do("encounter end")
    await gm.do("encounter start", channel=(other := table.new_channel("cellar")))
    await player.do("encounter join", channel=other)
    assert "now in another fight" in await gm.refused("encounter undo")
    await gm.do("encounter edit", combatant="Morwulf", wounds=2, channel=other)
    await gm.do("encounter end", channel=other)
    assert "sheet has changed" in await gm.refused("encounter undo")


async def test_the_end_stays_once_the_channel_has_a_new_fight(table):
    await table.fight()
    ended = await table.gm.do("encounter end")
    await table.gm.do("encounter start")
    assert (await table.gm.try_tap("Undo", on=ended.last)).refused
    assert "nothing to undo" in await table.gm.refused("encounter undo")


async def test_a_gms_change_of_name_or_stats_does_not_reach_the_sheet(table):
    await table.fight()
    await table.gm.do(
        "encounter edit", combatant="Morwulf", name="Toad", stats="P5/A0/K-9; Incap 4", wounds=1
    )
    await table.gm.do("encounter end")
    shown = (await table.player.do("sheet show")).text
    assert "Morwulf" in shown and "P15" in shown and "1 wound" in shown


async def test_the_log_has_every_die_the_names_of_the_time_and_what_was_undone(table):
    gm = table.gm
    await table.fight(stats=MORWULF, name="Cellar")
    await gm.do("encounter next", rolled="6 1")
    await gm.do("attack", target="Kobold", rolled="1 3")
    await gm.do("encounter undo")
    await gm.do("encounter edit", combatant="Kobold", name="Chief")
    await gm.do("attack", target="Chief", rolled="7 2, 0 5 2 4")
    assert "Morwulf felled Chief" in (await gm.do("encounter end")).public
    log = await gm.log()
    for line in (
        "🔔 Round 1 (✍️ typed)",
        "(undone) ⚔️ Morwulf attacks Kobold · Sword+Shield",
        "↩️ Undone by a GM: ⚔️ Morwulf attacks Kobold",
        "To hit [7, 2] +5 Attack = 14 vs Parry 14 → hit",
        "To kill [0→(2+4), 5] +4 Kill = 15 → incapacitated",
        "Morwulf felled Chief",
    ):
        assert line in log
    assert "Parry" not in await table.player.log()


async def test_undoing_a_join_also_takes_back_the_blows_that_it_set_going(table, full_working):
    gm = table.gm
    await gm.do("settings", auto_monsters=True, auto_rounds=True)
    await gm.do("encounter start", system="classic")
    await gm.do("encounter add", name="Dragon", stats="AC 2, hp 40, Atks bite +40 (50)")
    await gm.do("encounter next", rolled="1 6")
    await table.player.do("sheet create", name="Garrick", stats=GARRICK)
    assert "Dragon attacks Garrick" in (await table.player.do("encounter join")).text
    finish = await gm.export()
    await gm.do("encounter undo")
    assert "23/23 hp" in (await table.player.do("sheet show")).text
    await gm.do("encounter redo")
    assert await gm.export() == finish


async def test_a_player_cannot_undo_the_monsters_blows_that_followed_their_action(table):
    await table.gm.do("settings", auto_monsters=True)
    await table.fight()
    await table.gm.do("encounter next", rolled="6 1")
    await table.player.do("pass")
    assert "while it is the latest" in await table.player.refused("encounter undo")
    assert "and all that followed" in (await table.gm.do("encounter undo")).public


async def test_edits_say_what_changed_and_the_gms_log_has_the_hit_dice(table):
    gm = table.gm
    await gm.do("encounter start", system="classic")
    assert "Hit dice" not in (await gm.do("encounter add", name="Orc", rolled="5")).public
    assert "within a round" in await gm.refused("encounter edit", combatant="Orc", initiative=3)
    assert "visible already" in await gm.refused("encounter edit", combatant="Orc", hidden=False)
    await gm.do("encounter next")
    assert "still open" in await gm.refused("encounter next", rolled="1 2")
    edited = await gm.do("encounter edit", combatant="Orc", name="Chief", initiative=3)
    assert "Chief: formerly Orc, initiative 3" in edited.public
    assert "Orc: Hit dice [5] = 5" in await gm.log() and "Hit dice" not in await table.player.log()
