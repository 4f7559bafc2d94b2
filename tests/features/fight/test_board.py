"""The board: one tap a turn, one line a blow, and one message with buttons."""

import time

import pytest

from bot.transport.messages import paged
from bot.transport.reply import FOLD, Board, Reply, shrunk
from tests.features.privacy.test_privacy import assert_forgotten, delete_everything
from tests.table import GARRICK, MORWULF, AsSeen, labels, plain

STURDY = {"explore": "Sword: P15/A5/K4; Incap 99", "classic": "AC 5, HD 1, hp 99, Atks sword (1d6)"}


def said(table):
    """The channel's public messages, apart from the tracker and the notice of its pinning."""
    return [
        m for m in table.channel.history() if not (m.flags.ephemeral or m.embeds or "pinned" in m.content)
    ]


def boards(table):
    return [message for message in said(table) if message.components]


def news(answer):
    return answer.public.rpartition(FOLD)[0].splitlines()


@pytest.mark.parametrize("system", STURDY)
async def test_a_round_of_eight_blows_is_a_tap_each_and_at_most_fourteen_lines(table, system):
    await table.fight(monsters=0, players=4, stats=STURDY[system], system=system)
    await table.gm.do("encounter add", name="Foe", stats=STURDY[system], count=4)
    heroes = dict(zip(("Morwulf", "Hero 2", "Hero 3", "Hero 4"), table.players, strict=True))
    for _ in range(3):
        since, taps = len(said(table)), 0
        await table.gm.tap("Next")
        while awaited := await table.gm.awaited():
            if "Auto" in labels(table.newest()):
                await table.gm.tap("Auto", table.newest())
            else:
                await heroes[awaited[0]].tap("Foe 2", table.newest())
                taps += 1
        assert taps == 4 and sum(len(m.content.splitlines()) for m in said(table)[since:]) <= 14
        assert [board.id for board in boards(table)] == [said(table)[-1].id]
    assert (await table.gm.log()).count(" attacks ") == 24
    assert [labels(m) for m in table.channel.history() if m.embeds] == [["Join"]]


async def test_a_tap_shrinks_its_board_in_its_own_response(table):
    await table.fight(monsters=2)
    board = (await table.gm.do("encounter next", rolled="6 1 1")).last
    since = len(table.env.http_requests)
    await table.player.tap("Kobold 1", board)
    assert plain(board.content) == "🔔 Round 1 (✍️ typed) · 6 Morwulf · 1 Kobold 1, 2" and not board.components
    assert (
        sum("/channels/" in request.path for request in table.env.http_requests[since:]) == 1
    )  # The tracker.


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_typed_move_shrinks_the_board_that_it_takes_over_from(table, restarts):
    await table.fight(monsters=2)
    old = (await table.gm.do("encounter next", rolled="6 1 1")).last
    if restarts:
        await table.restart()
    since = len(table.env.http_requests)
    new = (await table.player.do("pass")).last
    assert [board.id for board in boards(table)] == [new.id] and "to act" not in old.content
    assert restarts or sum("/channels/" in each.path for each in table.env.http_requests[since:]) == 1


async def test_set_up_is_one_message_that_is_edited_as_people_join(table):
    board = (await table.gm.do("encounter start")).last
    for number, player in enumerate(table.players):
        await player.do("sheet create", name=f"Hero {number}", stats=MORWULF)
        await player.tap("Join", board)
    assert [m.id for m in said(table)] == [board.id] and "Hero 0, 1, 2, 3" in board.content


async def test_two_players_can_tap_one_board_and_one_board_is_left(table):
    await table.fight(monsters=2, players=2, stats=GARRICK, system="classic", monster="Ogre")
    board = AsSeen((await table.gm.do("encounter next", rolled="6 1")).last)
    for player in table.players[:2]:
        table.script("1 1")
        await player.tap("Ogre 1", board)
    (left,) = boards(table)
    assert "Auto" in labels(left) and (await table.player.try_tap("Ogre 2", board)).refused


@pytest.mark.parametrize("setting", ["queue_attacks", "auto_rounds"])
async def test_a_double_tap_strikes_once_whoever_else_could_act(table, setting):
    await table.gm.do("settings", **{setting: True})
    await table.fight(monsters=2, players=2, stats=STURDY["explore"], monster="Ogre")
    await table.gm.do("encounter next", rolled="6 6 1 1")
    for person in (table.player, table.gm):
        assert await person.double_tap("Ogre 1", table.newest())


async def test_blows_read_in_plain_words_and_details_has_the_rest(table):
    gm = table.gm
    await table.fight(monsters=4, stats=GARRICK.replace("AC -2", "AC 4"), system="classic", monster="Orc")
    await gm.do("encounter next", rolled="1 6")
    assert news(await gm.do("encounter auto", rolled="2, 3, 20 4, 5")) == [
        "💨 Orc 1 2, Orc 2 3 miss Morwulf. ✍️",
        "⚔️ Orc 3 20 hits Morwulf: 4 damage · 🔴 19/23 hp ✍️",
        "💨 Orc 4 5 misses Morwulf. ✍️",
    ]
    felled = await gm.do("attack", target="Orc 1", rolled="15 8")
    assert news(felled) == ["💀 Morwulf 15 fells Orc 1 with Sword 8: 11 damage ✍️"]
    theirs, gms = [await person.tap("Details", felled.last) for person in (table.player, gm)]
    assert theirs.private and "To hit 15 +8 Attack = 23 → hit" in theirs.text and "+6 AC" in gms.text
    await gm.do("settings", scope="fight", full_working=True)
    assert "To hit 1 +8 Attack" in (await gm.do("attack", target="Orc 2", rolled="1")).public


async def test_the_board_and_details_say_nothing_of_the_hidden(table):
    gm = table.gm
    await table.fight()
    await gm.do("encounter add", name="Lurker", stats=MORWULF, hidden=True)
    await gm.do("encounter next", rolled="6 1 1")
    await gm.do("attack", attacker="Lurker", target="Morwulf", rolled="1 1", say="Lurker hisses")
    for _ in range(25):
        await gm.do("damage", targets="Lurker", amount="-9", rolled="1 1")
    details = (await table.player.tap("Details", table.newest())).text
    assert "Something unseen attacks" in details
    assert "Lurker" not in details + str([(m.content, labels(m)) for m in said(table)])


async def test_the_boards_order_does_not_tell_whose_hit_points_are_alike(table):
    await table.gm.do("encounter start", system="classic")
    assert "Orc 1, 2, 3 🟩 unhurt" in (await table.gm.do("encounter add", name="Orc hp 3, 5, 3")).text


async def test_status_gives_a_fresh_board(table):
    await table.fight()
    await table.gm.do("encounter next", rolled="6 1")
    fresh = (await table.player.do("encounter status")).last
    assert [board.id for board in boards(table)] == [fresh.id]
    await table.player.tap("Kobold", fresh)


@pytest.mark.parametrize(("count", "kind"), [(10, "label"), (11, "options"), (50, "options")])
async def test_many_foes_go_in_menus(table, count, kind):
    await table.fight(monsters=count, stats=GARRICK, system="classic", monster="Orc")
    board = (await table.gm.do("encounter next", rolled="6 1")).last
    assert kind in board.components[0]["components"][0] and len(board.components) <= 5
    choose = table.player.tap if kind == "label" else table.player.pick
    await choose(f"Orc {count}", board)
    assert f"attacks Orc {count}" in await table.gm.log()


async def test_narration_is_told_as_text_and_goes_with_its_author(table):
    await table.fight(
        monsters=2, stats="Wizard 1, AC 9, hp 4, Spells: Shield", system="classic", monster="Orc"
    )
    await table.gm.do("encounter next", rolled="6 1")
    for command, options in (("attack", {"target": "Orc 1"}), ("cast", {"spell": "Shield"}), ("pass", {})):
        told = await table.player.do(command, say="Zq *for*\n@everyone", **options)
        assert told.posted.content.startswith("💬 **Morwulf**: Zq \\*for\\* @\u200beveryone\n")
        assert "Zq" not in (await table.player.do("encounter undo")).public
    await delete_everything(table.player)
    await assert_forgotten(table, table.player)


@pytest.mark.parametrize("by_button", [False, True])
async def test_a_standing_order_finds_another_foe_when_its_own_has_fallen(table, by_button):
    gm, (first, second, *_) = table.gm, table.players
    await gm.do("settings", queue_attacks=True)
    await table.fight(monsters=2, players=2)
    await gm.do("encounter next", rolled="6 4 1 1")
    queued = await second.do("attack", target="Kobold 1", or_another=not by_button)
    if by_button:
        queued = await second.tap("Attack another", queued.last)
    assert "or else another" in queued.public
    await table.restart()
    await gm.do("attack", attacker="Morwulf", target="Kobold 1", rolled="6 7, 9 9")
    assert "Hero 2 attacks Kobold 2" in await first.log()


async def test_a_reminder_comes_once_for_each_wait_even_across_a_restart(table):
    gm, (first, second, *_) = table.gm, table.players

    async def reminders(hours):
        await table.bot.trackers.remind(table.bot.serves, int(time.time() + hours * 3600))
        await table.env.settle()
        return [m for m in said(table) if "has waited" in m.content]

    await gm.do("settings", reminder="12 hours")
    await table.fight(players=2)
    await gm.do("encounter next", rolled="6 4 1")
    assert not await reminders(11.9)
    await table.restart()
    (reminder,) = await reminders(12.1)
    assert f"<@{first.id}>" in reminder.content and [board.id for board in boards(table)] == [reminder.id]
    await gm.do("encounter effect", combatant="Kobold", name="Fog")
    await table.restart()
    assert len(await reminders(99)) == 1
    await first.do("pass")
    assert f"<@{second.id}>" in (await reminders(12.1))[1].content
    await second.do("pass")
    await gm.do("encounter end")
    assert len(await reminders(99)) == 2


async def test_on_the_monsters_turn_the_gm_can_tap_a_hero_while_players_queue(table):
    await table.gm.do("settings", queue_attacks=True)
    await table.fight(stats=STURDY["explore"], monsters=2)
    await table.gm.do("encounter next", rolled="1 6 5")
    assert "no foe of Kobold 1's" in (await table.gm.try_tap("Kobold 2")).text
    await table.gm.tap("Morwulf", boards(table)[-1])
    assert "queues" in (await table.player.tap("Kobold 1")).public


async def test_long_names_that_begin_alike_are_told_apart_and_charm_is_shown(table):
    await table.fight(monsters=0)
    for gate in ("north", "south"):
        await table.gm.do("encounter add", name=f"Skeleton warrior of the {gate} gate", stats=MORWULF)
    board = (await table.gm.do("encounter next", rolled="6 1 1")).last
    assert [label.split()[-2] for label in labels(board)[:2]] == ["north", "south"]
    charmed = await table.gm.do("encounter effect", combatant="Morwulf", name="charmed")
    assert "unhurt, charmed" in charmed.public and "south gate" in charmed.public


async def test_undo_names_a_whole_routine_and_not_its_first_blow(table):
    await table.fight(stats=GARRICK, system="classic", monster="Ogre")
    await table.gm.do("attack", attacker="Morwulf", target="Ogre", rolled="20 1 20 1")
    assert news(await table.gm.do("encounter undo"))[0].endswith("Morwulf attacks Ogre · Sword")


def test_a_board_of_several_messages_still_has_a_fold_in_its_last():
    text = "\n".join(["x" * 990, "y" * 1000 + FOLD, "z" * 50])
    *_, last = paged(Reply(text, board=Board(1, 1)))
    assert "z" in last.text and "z" not in shrunk(last.text)


async def test_harm_to_many_is_a_line_for_each(table):
    await table.fight(monsters=0, stats=GARRICK, system="classic")
    await table.gm.do("encounter add", name="2 orcs hp 3, 9")
    assert news(await table.gm.do("damage", targets="monsters", amount="4")) == [
        "✴️ Damage",
        "> Orc 1: 4 damage · 🟩 down",
        "> Orc 2: 4 damage · 🟩 hurt",
    ]
