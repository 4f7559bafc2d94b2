"""A fight by buttons."""

import pytest

from bot.transport.reply import FOLD
from tests.table import GARRICK, KOBOLD, MORWULF, AsSeen, controls, labels


def pinged(table, since):
    """Who each message since then was allowed to ping."""
    bodies = [request.json for request in table.env.http_requests[since:] if request.json]
    allowed = [body.get("data", body).get("allowed_mentions") for body in bodies]
    assert all(rule is not None and not rule["parse"] for rule in allowed)
    return [int(user) for rule in allowed for user in rule.get("users", ())]


async def test_four_players_and_eight_kobolds_fight_to_the_end_by_buttons(table):
    gm = table.gm
    heroes = {f"Hero {number}": player for number, player in enumerate(table.players, 1)}
    await gm.do("encounter prepare", name="Warren", monsters="8 kobolds")
    await gm.do("encounter start", prepared="war")
    for name, player in heroes.items():
        await player.do("sheet create", name=name, stats=MORWULF)
        await player.tap("Join")
    rounds = gm_taps = runs_of_monsters = 0
    while "tap **End**" not in table.newest().content:
        offered = labels(table.newest())
        awaited = await gm.awaited()
        if not awaited:
            await gm.tap("Next")
            await table.restart()
            rounds, gm_taps = rounds + 1, gm_taps + 1
        elif "Auto" in offered:
            await gm.tap("Auto")
            assert all(name in heroes for name in await gm.awaited())
            runs_of_monsters, gm_taps = runs_of_monsters + 1, gm_taps + 1
        else:
            player = heroes[awaited[0]]
            assert awaited[0] in (await player.tap("Kobold", on=table.newest())).public
    assert "felled" in (await gm.tap("End", on=table.newest())).public
    assert gm_taps == rounds + runs_of_monsters <= rounds * 6
    assert "Ended" in table.tracker()


async def test_removing_one_who_has_acted_leaves_the_turn_where_it_is(table):
    gm = table.gm
    await gm.do("encounter start")
    for name in "ABC":
        await gm.do("encounter add", name=name, stats=KOBOLD)
    await gm.do("encounter next", rolled="6 4 2")
    await gm.do("pass")
    await gm.do("encounter remove", combatant="A")
    assert await gm.awaited() == ["B"]
    await gm.do("pass")
    assert await gm.awaited() == ["C"]


@pytest.mark.parametrize("label", ["Pass", "Next", "Auto", "Undo", "Kobold 2", "End"])
async def test_a_double_tap_acts_once(table, label):
    await table.fight(monsters=2, players=2)
    await table.gm.do("encounter next", rolled="6 6 6 1")
    assert await (table.player if label == "Pass" else table.gm).double_tap(label, table.newest())


async def test_a_second_tap_on_a_target_neither_attacks_nor_queues(table):
    await table.gm.do("settings", queue_attacks=True)
    await table.fight(monsters=2, players=2)
    await table.gm.do("encounter next", rolled="6 6 1 1")
    first, second = [await table.player.choose_attack(table.newest()) for _ in range(2)]
    await table.player.tap("Kobold 1", on=first.last)
    before = await table.dump()
    assert (await table.player.try_tap("Kobold 2", on=second.last)).refused
    assert await table.dump() == before


async def test_buttons_from_an_earlier_turn_or_fight_change_nothing(table):
    gm, player = table.gm, table.player
    await table.fight()
    old = AsSeen((await gm.do("encounter next", rolled="6 1")).last)
    for _ in range(2):
        await gm.do("encounter next")
    await gm.do("encounter next", rolled="6 1")
    assert "earlier turn" in (await player.try_tap("Pass", on=old)).text
    await gm.do("encounter end")
    await gm.do("encounter start")
    await player.do("encounter join")
    await gm.do("encounter add", name="Kobold")
    await gm.do("encounter next", rolled="6 1")
    before = await table.dump()
    for label in labels(old):
        assert "earlier turn or fight" in (await gm.try_tap(label, on=old)).text
    assert await table.dump() == before


async def test_players_cannot_use_the_gms_buttons(table):
    await table.fight()
    await table.gm.do("encounter next", rolled="1 6")
    message = table.newest()
    for label in ("Auto", "Next", "Undo", "End", "Morwulf", "Pass"):
        answer = await table.player.try_tap(label, on=message)
        assert answer.refused and answer.private


async def test_only_those_whose_turn_has_come_are_pinged(table):
    first, second, third, _ = table.players
    await table.fight(players=3)
    since = len(table.env.http_requests)
    await table.gm.do("encounter next", rolled="6 6 3 1")
    assert pinged(table, since) == [first.id, second.id]
    since = len(table.env.http_requests)
    await first.do("pass")
    assert pinged(table, since) == []
    await second.do("pass")
    assert pinged(table, since) == [third.id]


async def test_a_player_with_a_hireling_is_asked_who_passes_and_can_switch_attacker(table):
    player = table.player
    await table.fight(stats="Sword: P15/A5/K4; Bow: P9/A4/K2; Incap 14")
    await table.gm.do("encounter add", name="Porter", stats=KOBOLD, player=player)
    await table.gm.do("encounter next", rolled="6 1 6")
    turn = table.newest()
    menu = await player.choose_attack(turn)
    assert "with Bow" in (await player.pick("Morwulf: Bow", on=menu.last)).text
    assert "Porter attacks" in (await player.pick("Porter", on=table.newest(player))).text
    asked = await player.tap("Pass", on=turn)
    await player.tap("Porter", on=asked.last)
    assert await player.awaited() == ["Morwulf"]


async def test_ninety_nine_targets_fit_in_menus(table):
    await table.fight(monsters=99, stats=GARRICK, system="classic", monster="Orc")
    await table.gm.do("encounter next", rolled="6 1")
    menu = await table.player.tap("Attack")
    offered = [option["label"] for control in controls(menu.last) for option in control["options"]]
    assert sum(label.startswith("Orc") for label in offered) == 99
    assert "Orc 99" in (await table.player.pick("Orc 99", on=menu.last)).public.partition(FOLD)[0]


async def test_a_latecomer_waits_if_the_slot_has_passed(table):
    gm = table.gm
    await table.fight()
    await gm.do("encounter next", rolled="4 1")
    assert "next round" in (await gm.do("encounter add", name="Orc", rolled="5")).text
    assert "next round" not in (await gm.do("encounter add", name="Wolf", rolled="2")).text
    await gm.do("pass")
    assert await gm.awaited() == ["Wolf"]


async def test_leaving_and_joining_again_earns_no_second_turn(table):
    await table.gm.do("settings", players_type_faces=True)
    await table.fight()
    await table.gm.do("encounter next", rolled="6 2")
    await table.player.do("pass")
    await table.player.do("encounter leave")
    await table.player.do("encounter join", rolled="1")
    await table.gm.do("pass")
    assert await table.gm.awaited() == []


async def test_the_away_pass_by_themselves_and_next_names_the_skipped(table):
    await table.fight(players=2)
    await table.gm.do("encounter next", rolled="6 4 2")
    await table.gm.do("encounter edit", combatant="Hero 2", state="away")
    assert "Morwulf is skipped" in (await table.gm.do("encounter next")).public
    assert await table.gm.awaited() == ["Kobold"]


async def test_a_character_can_leave_a_fight_from_another_channel(table):
    await table.fight()
    await table.gm.do("encounter edit", combatant="Morwulf", wounds=3)
    await table.player.do("encounter leave", channel=table.new_channel("tavern"))
    assert "Morwulf" not in table.tracker()
    assert "3 wounds" in (await table.player.do("sheet show")).text


async def test_co_gms_and_taking_over(table):
    first, second, third, _ = table.players
    await first.do("encounter start")
    assert "take it over" in await second.refused("encounter gm", member=second)
    await first.do("encounter gm", member=second)
    await second.do("encounter add", name="Kobold")
    role = table.guild.create_role("Referee")
    await table.gm.do("settings", gm_role=role)
    referee = table.person("Referee", roles=[role])
    assert "takes over" in (await referee.do("encounter gm", member=referee)).public
    await first.refused("encounter next")
    assert "only GM" in await referee.refused("encounter gm", member=referee, remove=True)
    assert "needs Manage Server" in await third.refused("settings", open_numbers=True)
    assert "needs Manage Server" in await referee.refused("settings", gm_role=role)


async def test_a_fight_keeps_its_rules_until_its_gm_changes_them(table):
    await table.fight()
    shown = await table.gm.do("settings", open_numbers=True)
    assert "open_numbers on" in shown.text and "(off in this fight)" in shown.text
    assert "stats" not in (await table.player.combatants())["Kobold"]
    assert "open_numbers on" in (await table.gm.do("settings", scope="fight", open_numbers=True)).public
    assert "P14" in (await table.player.combatants())["Kobold"]["stats"]


async def test_a_channels_settings_win_over_the_servers(table):
    other = table.new_channel("cellar")
    await table.gm.do("settings", system="classic")
    await table.gm.do("settings", scope="channel", system="explore")
    assert "Explore" in (await table.gm.do("encounter start")).text
    assert "classic" in (await table.gm.do("encounter start", channel=other)).text
    assert "system classic" in (await table.gm.do("settings", scope="channel", reset=True)).text


async def test_coming_back_sheds_no_effect_and_wins_no_better_initiative(table):
    await table.fight()
    await table.gm.do("encounter next", rolled="1 2")
    await table.gm.do("encounter effect", combatant="Morwulf", name="Cursed")
    await table.player.do("encounter leave")
    assert "next round" in (await table.player.do("encounter join")).text
    assert "Cursed" in table.tracker()


async def test_long_names_keep_their_numbers_on_buttons(table):
    await table.fight(monsters=0)
    await table.gm.do(
        "encounter add", name="Skeleton archer of the northern barrow mound", stats=KOBOLD, count=3
    )
    await table.gm.do("encounter next", rolled="6 1 1 1")
    assert [label[-1] for label in labels(table.newest())[:3]] == ["1", "2", "3"]


async def test_auto_takes_typed_faces_for_the_blows_alone_and_a_foe_as_its_target(table):
    await table.fight(players=2, monsters=2)
    await table.gm.do("encounter next", rolled="3 3 6 1")
    assert "own side" in await table.gm.refused("encounter auto", target="Kobold 2")
    assert "Name the attacker" in await table.gm.refused("attack", target="Kobold 2")
    assert "2 wounds" in (await table.gm.do("encounter auto", rolled="7 5, 7 5")).text
