"""Fights that run by themselves, in threads, over weeks."""

import pytest
from discord import ChannelType

HARMLESS = "P900/A0/K0; Incap 900"


async def test_monsters_and_rounds_run_up_to_the_next_player(table):
    await table.gm.do("settings", auto_monsters=True, auto_rounds=True)
    await table.fight(monsters=3, stats=HARMLESS)
    await table.gm.do("encounter next")
    for round_ in range(1, 6):
        assert (await table.gm.export())["round"] == round_
        assert await table.gm.awaited() == ["Morwulf"]
        await table.player.tap("Pass")


async def test_a_fight_with_no_player_in_it_stops_at_a_bound(table):
    gm = table.gm
    await gm.do("settings", auto_monsters=True, auto_rounds=True)
    await gm.do("encounter start")
    await gm.do("encounter add", name="Golem", stats=HARMLESS, count=50)
    await gm.do("encounter add", name="Statue", stats=HARMLESS, count=50, side="party")
    assert "run by itself for long enough" in (await gm.do("encounter next")).public
    assert (await gm.export())["round"] == 2
    await gm.do("encounter remove", combatant="Golem 50")
    await gm.do("encounter undo")
    await gm.do("encounter undo")
    assert (await gm.export())["round"] == 0


async def test_an_early_attack_is_queued_and_made_in_turn(table):
    await table.gm.do("settings", queue_attacks=True)
    await table.fight(monsters=2, players=2)
    first, second = table.players[:2]
    await table.gm.do("encounter next", rolled="6 4 2 1")
    assert "queues" in (await second.tap("Kobold 2")).public
    await table.restart()
    await first.do("pass")
    assert "Hero 2 attacks Kobold 2" in await first.log()
    assert await first.awaited() == ["Kobold 1"]


@pytest.mark.parametrize("called_off_by", ["player", "fate"])
async def test_a_queued_attack_that_is_off_leaves_the_player_their_turn(table, called_off_by):
    await table.gm.do("settings", queue_attacks=True)
    await table.fight(monsters=2)
    await table.gm.do("encounter next", rolled="3 6 1")
    await table.player.do("attack", target="Kobold 2")
    if called_off_by == "player":
        await table.player.do("pass")
    else:
        await table.gm.do("encounter remove", combatant="Kobold 2")
    await table.gm.do("pass")
    assert await table.gm.awaited() == ["Morwulf"]


async def test_a_thread_has_its_own_fight_and_its_channels_settings(table):
    await table.gm.do("settings", scope="channel", system="classic")
    await table.gm.do("encounter start", system="explore")
    await table.bot.get_channel(table.channel.id).create_thread(
        name="Side passage", type=ChannelType.public_thread
    )
    (thread,) = table.channel.threads
    assert "classic" in (await table.gm.do("encounter start", name="Ambush", channel=thread)).public
    assert "Ambush" in table.tracker(thread)


async def test_a_forum_post_holds_a_fight(table):
    forum = table.guild.create_forum_channel("campaigns")
    await table.env.settle()
    await table.bot.get_channel(forum.id).create_thread(name="The caves", content="It begins.")
    (post,) = forum.threads
    await table.gm.do("encounter start", name="Ambush", channel=post)
    await table.gm.do("encounter add", name="Kobold", channel=post)
    assert "Kobold" in table.tracker(post)


async def test_weeks_later_the_buttons_work_and_the_old_tracker_is_edited(table):
    await table.fight()
    turn = (await table.gm.do("encounter next", rolled="6 1")).last
    (old,) = table.channel.pinned_messages()
    await table.env.advance_time(21 * 24 * 3600)
    await table.restart()
    await table.player.tap("Pass", on=turn)
    (new,) = table.channel.pinned_messages()
    assert new.id == old.id and "👉 1 Kobold" in table.tracker()
