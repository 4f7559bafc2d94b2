"""Kills, stops and restarts."""

import asyncio
import json
import signal

import pytest

from tests.databases import every_row, sql
from tests.loopback.world import User
from tests.process.club import announcements, boards, lose_hp, trackers
from tests.process.kills import survive
from tests.table import GARRICK, KOBOLD, MORWULF


async def test_kills_under_load_lose_nothing_and_double_nothing(club):
    tally = await survive(club, kills=3)
    assert list(tally) == ["hits", "spells", "loot", "clock", "solo"]
    for kind, moves in tally.items():
        assert 3 <= moves["announced"] <= moves["stored"] <= moves["sent"], kind


async def test_a_new_process_finishes_a_simultaneous_slot(club):
    bot = await club.start()
    channel, player = club.discord.add_channel(), User("Player")
    await club.do(channel, "sheet create", player, name="Morwulf", stats=MORWULF)
    await club.do(channel, "encounter start")
    await club.do(channel, "encounter join", player)
    await club.do(channel, "encounter add", name="Kobold", stats=KOBOLD)
    await club.do(channel, "encounter next", rolled="3 3")
    await club.do(channel, "attack", attacker="Morwulf", target="Kobold", rolled="6 7, 9 7")
    await bot.kill()

    await club.start()
    last_blow = await club.do(channel, "attack", attacker="Kobold", target="Morwulf", rolled="7 5, 7 5")
    export = await club.do(channel, "encounter export")
    morwulf, kobold = json.loads(*export.message.files.values())["combatants"]
    assert (morwulf["wounds"], kobold["incapacitated"]) == (2, True)
    await club.discord.click(last_blow.message, club.gm, "End")
    assert "2 wounds" in (await club.do(channel, "sheet show", player)).text
    assert club.discord.counts["sync"] == 1


async def test_a_restart_edits_the_stale_tracker_and_no_other(club):
    discord = club.discord
    bot = await club.start()
    stale, *idle = await asyncio.gather(*(club.fight() for _ in range(5)))
    assert await bot.terminate() == 0
    await sql(
        club.url,
        f"UPDATE encounters SET step = step + 1, board_step = step + 1 WHERE channel_id = {stale.id}",
    )
    await sql(
        club.url,
        f"{lose_hp(7)} WHERE encounter_id = (SELECT id FROM encounters WHERE channel_id = {stale.id})",
    )
    discord.requests.clear()

    bot = await club.start()
    await club.tracker_shows(stale, 7)
    assert await bot.terminate() == 0
    posts = [(each.route, int(each.path["channel"])) for each in discord.requests if "channel" in each.path]
    assert posts == [("edit", stale.id)]
    assert all(len(trackers(channel)) == 1 for channel in idle)


async def test_a_tracker_posted_just_before_a_kill_is_not_posted_again(club):
    bot = await club.start()
    channel = club.discord.add_channel()
    club.discord.inject("pin", delay=60)
    await club.do(channel, "encounter start", system="classic")
    await club.until(lambda: club.discord.counts["pin"])
    await club.do(channel, "encounter add", name="Giant", stats="AC 4, HD 9, hp 9999", side="party")
    await bot.kill()
    await club.start()
    await club.tracker_shows(channel, 0)
    assert len(trackers(channel)) == 1


async def test_sigterm_finishes_the_reply_and_the_tracker_and_exits_cleanly(club):
    discord = club.discord
    assert (await club.command("health"))[0] == 1
    bot = await club.start()
    channel = await club.fight()
    await club.tracker_shows(channel, 0)
    assert await club.command("health") == (0, "Healthy.\n")

    before = discord.counts["callback"]
    discord.inject("callback", delay=0.5, status=429)
    club.hit(channel)
    await club.until(lambda: discord.counts["callback"] > before)
    assert await bot.terminate() == 0
    assert len(announcements(channel)) == 1
    assert "9998/" in trackers(channel)[0].text
    assert bot.output.endswith("Stopped.\n") and "ERROR" not in bot.output
    assert (await club.command("health"))[0] == 1


async def test_ctrl_c_stops_it_as_cleanly(club):
    bot = await club.start()
    await club.fight()
    assert await bot.stop(signal.SIGINT) == 0
    assert bot.output.endswith("Stopped.\n") and "Traceback" not in bot.output


async def test_a_deletion_that_is_killed_finishes_after_the_restart(club):
    discord, player = club.discord, User("Player")
    bot = await discord.start_bot("run", env=club.env, module="tests.process.killed_in_deletion")
    channel = discord.add_channel()
    await club.do(channel, "sheet create", player, name="Zqname", stats=MORWULF)
    await club.do(channel, "encounter start")
    await club.do(channel, "encounter join", player)
    discord.click((await club.do(channel, "privacy delete", player)).message, player, "Delete everything")
    assert await bot.wait() == -signal.SIGKILL
    assert await sql(club.url, "SELECT name FROM characters UNION ALL SELECT name FROM combatants") == [
        ("Zqname",)
    ]

    await club.start()
    await club.until(lambda: any("leaves the fight" in message.content for message in channel.messages))
    await club.until_stored("SELECT * FROM deletions", [])
    stored = repr(await every_row(club.url))
    assert "Zqname" not in stored and str(player.id) not in stored


@pytest.mark.parametrize(
    ("system", "stats", "monster", "xp"),
    [("explore", MORWULF, "Kobold", 8), ("classic", GARRICK, "Orc", 100)],
)
async def test_a_fight_against_six_is_played_by_buttons_across_a_kill(club, system, stats, monster, xp):
    discord, player = club.discord, User("Player")
    bot = await club.start()
    channel = discord.add_channel()
    await club.do(channel, "sheet create", player, name="Hero", stats=stats)
    await club.do(channel, "encounter start", system=system)
    board = (await club.do(channel, "encounter add", name=monster, count=6)).message
    board = (await discord.click(board, player, "Join")).message
    for taps in range(2000):
        if taps == 3:
            await bot.kill()
            await club.start()
            board = boards(channel)[-1]
        if "tap **End**" in board.text:
            break
        if "Pass" in board.buttons and "Auto" not in board.buttons:
            tap = await discord.click(board, player, next(iter(board.buttons)))
        else:
            tap = await discord.click(board, club.gm, "Auto" if "Auto" in board.buttons else "Next")
        (board,) = await club.until(lambda tap=tap: tap.followups)
    await discord.click(board, club.gm, "End")
    *monsters, hero = json.loads(*(await club.do(channel, "encounter export")).message.files.values())[
        "combatants"
    ]
    felled = sum(each["incapacitated"] for each in monsters)
    assert felled == 6 or hero["incapacitated"]
    assert await sql(club.url, "SELECT xp, encounter_id FROM characters") == [(felled * xp, None)]


async def test_a_kill_between_the_shrink_and_the_new_board_leaves_one_working_board(club):
    discord = club.discord
    bot = await club.start()
    channel = await club.fight()
    await club.tracker_shows(channel, 0)
    (board,) = await club.until(lambda: boards(channel)[-1:] * (len(boards(channel)) == 1))
    discord.inject("followup", delay=60, drop=True)
    await discord.click(board, club.gm, "Next")
    await asyncio.sleep(1.5)  # The tracker has moved on by itself.
    await bot.kill()
    assert not boards(channel)

    await club.start()
    (board,) = await club.until(lambda: boards(channel))
    assert "Round 1" in board.text
    tap = await discord.click(board, club.gm, "Next")
    assert await club.until(lambda: tap.followups) == boards(channel)
