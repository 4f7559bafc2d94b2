"""Every change to a fight is told in its channel, with pings and live buttons."""

import pytest

from bot.transport.reply import FOLD
from tests.table import GARRICK, plain


@pytest.mark.parametrize("how", ["privacy delete", "encounter leave"])
async def test_a_move_made_from_another_channel_is_told(table, full_working, how):
    gm, (leaves, stays, *_) = table.gm, table.players
    await table.fight(players=2)
    await gm.do("settings", scope="fight", auto_monsters=True)
    await gm.do("encounter edit", combatant="Hero 2", stats="P99/A0/K0; Incap 14")
    await gm.do("encounter next", rolled="6 1 3")
    answer = await leaves.do(how, channel=table.new_channel("tavern"))
    if how == "privacy delete":
        await leaves.tap("Delete everything", answer.last)
    told = table.newest_public()
    assert "leaves the fight" in told.content and "Kobold attacks Hero 2" in plain(told.content)
    assert ("Morwulf" in told.content) == (how == "encounter leave")
    assert f"<@{stays.id}>" in told.content
    assert "Hero 2 passes" in (await stays.tap("Pass", told)).public


async def test_the_loss_of_the_only_gm_is_told(table):
    await table.fight()
    await table.gm.tap("Delete everything", (await table.gm.do("privacy delete")).last)
    assert "no GM. Anyone can take over" in table.newest_public().content


async def test_an_attack_on_the_hidden_is_told_without_it(table):
    gm = table.gm
    await table.fight(system="classic", stats=GARRICK, monster="Orc")
    await gm.do("encounter add", name="Lurker", stats="AC 7, hp 90", hidden=True)
    await gm.do("encounter next", rolled="6 1")
    told = (await gm.do("attack", attacker="Morwulf", target="Lurker", rolled="20 3 20 4")).public
    assert told.startswith(f"⚔️ Morwulf attacks something unseen.{FOLD}") and "Lurker" not in told
    assert "Morwulf attacks something unseen." in await table.player.log()


async def test_in_play_by_post_the_gm_is_pinged_when_it_waits_for_them(table):
    gm, player = table.gm, table.player
    await table.fight()
    await gm.do("settings", scope="fight", queue_attacks=True, players_type_faces=True)
    assert f"<@{gm.id}>" not in (await gm.do("encounter next", rolled="6 1")).public
    assert f"<@{gm.id}>" in (await player.do("pass")).public
    await player.do("encounter undo")
    beaten = (await player.do("attack", target="Kobold", rolled="6 7, 9 7")).public
    assert "No monster is standing" in beaten and f"<@{gm.id}>" in beaten


async def test_a_prepared_fight_takes_its_line_ups_name_unless_given_another(table):
    gm = table.gm
    await gm.do("encounter prepare", name="Warren", monsters="ogre")
    await gm.do("encounter start", prepared="Warren")
    assert table.tracker().startswith("⚔️ Warren")
    await gm.do("encounter end")
    renamed = await gm.do("encounter start", prepared="Warren", name="A noise")
    assert "Warren" not in renamed.public + table.tracker() and not renamed.options_are_public
