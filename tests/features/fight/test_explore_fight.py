"""An Explore fight, typed as slash commands."""

import re

import pytest

from tests.table import KOBOLD, MORWULF

# Each fight's rounds: initiative (Morwulf, kobold), then (who, faces, attack total, kill total, result).
SIX_KOBOLDS = [
    [
        ("6 1", [("M", "1 3", 9, None, "miss"), ("K", "3 3", 9, None, "miss")]),
        ("4 1", [("M", "7 2, 5 6", 14, 15, "incapacitated")]),
    ],
    [("3 6", [("K", "7 5, 7 5", 15, 12, "2 wounds"), ("M", "6 7, 9 7", 18, 20, "incapacitated")])],
    [("3 5", [("K", "3 1", 9, None, "miss"), ("M", "5 5, 0 5 2 4", 15, 15, "incapacitated")])],
    [("4 6", [("K", "4 5", 14, None, "miss"), ("M", "3 7, 0 9 0 4 9 8", 15, 34, "gory")])],
    [
        ("3 3", [("K", "5 6, 2 9", 16, 13, "5 wounds"), ("M", "8 8, 5 2", 21, 11, "3 wounds")]),
        ("2 2", [("K", "5 4, 8 3", 17, 16, "9 wounds"), ("M", "2 1", 11, None, "miss")]),
        ("5 6", [("K", "2 2, 2 2", 16, 13, "12 wounds"), ("M", "0 5 5 0 6 0 6 1, 6 9 2", 31, 24, "gory")]),
    ],
    [("1 3", [("K", "3 6, 1 4", 24, 17, "16 wounds"), ("M", "0 5 7 3, 5 9", 20, 18, "incapacitated")])],
]


async def test_the_six_kobolds_leave_morwulf_at_w16(table, full_working):
    gm, player = table.gm, table.player
    await player.do("sheet create", name="Morwulf", stats=MORWULF)
    for rounds in SIX_KOBOLDS:
        await gm.do("encounter start")
        await player.do("encounter join")
        await gm.do("encounter add", name="Kobold", stats=KOBOLD, xp=8)
        for initiative, blows in rounds:
            await gm.do("encounter next", rolled=initiative)
            for who, faces, attack, kill, result in blows:
                reply = await gm.do("attack", target="Kobold" if who == "M" else "Morwulf", rolled=faces)
                totals = [int(total) for total in re.findall(r"= (\d+)", reply.public)]
                assert totals == [attack, kill][: 1 + (kill is not None)]
                assert result in reply.public and "typed" in reply.public
        await gm.do("encounter end")
        await table.restart()
    assert "16 wounds" in (await player.do("sheet show")).text


async def test_an_attack_shows_its_working(table, full_working):
    await table.fight()
    await table.gm.do("encounter edit", combatant="Kobold", wounds=2)
    await table.gm.do("encounter next", rolled="6 1")
    reply = await table.gm.do("attack", target="kob", bonus=-1, rolled="3 7, 0 9 0 4 9 8")
    assert reply.public.splitlines()[:3] == [
        "⚔️ Morwulf attacks Kobold · Sword+Shield",
        "> To hit 3, 7 +5 Attack +2 wounds −1 bonus = 16 → hit (✍️ typed)",
        "> To kill 0→(0→(9+8)+4), 9 +4 Kill +2 wounds = 36 → incapacitated (✍️ typed)",
    ]


async def test_a_shared_slot_uses_the_wounds_as_they_stood_and_the_felled_still_act(table, full_working):
    gm = table.gm
    await table.fight(monsters=2)
    await gm.do("encounter next", rolled="4 4 4")
    await gm.do("attack", attacker="Kobold 1", target="Morwulf", rolled="9 9, 5 5")
    await table.restart()
    second = await gm.do("attack", attacker="Kobold 2", target="Mor", rolled="9 9, 0 9 9 9")
    assert "+2 wounds" not in second.text
    assert (await gm.combatants())["Morwulf"]["incapacitated"]
    assert await gm.awaited() == ["Morwulf"]
    await table.player.do("attack", target="Kobold 1")
    assert "Round 1 is over" in table.tracker()


async def test_one_felled_in_an_earlier_slot_does_not_act(table):
    await table.fight(monsters=2)
    await table.gm.do("encounter next", rolled="6 4 2")
    await table.gm.do("attack", target="Kobold 1", rolled="9 9, 9 9")
    assert await table.gm.awaited() == ["Kobold 2"]


@pytest.mark.parametrize(("house_rule", "kill_faces"), [(False, "1 1"), (True, "1 1 1")])
async def test_a_margin_of_exactly_ten_earns_a_die_only_by_house_rule(
    table, full_working, house_rule, kill_faces
):
    await table.gm.do("settings", extra_die_at_ten=house_rule)
    await table.fight()
    reply = await table.gm.do(
        "attack", attacker="Morwulf", target="Kobold", bonus=1, rolled=f"9 9 {kill_faces}"
    )
    assert ("extra die" in reply.text) == house_rule


@pytest.mark.parametrize(("house_rule", "state"), [(False, "down"), (True, "dead")])
async def test_ten_past_incapacitation_kills_a_character_only_by_house_rule(table, house_rule, state):
    await table.gm.do("settings", deadly_blows=house_rule)
    await table.fight()
    await table.gm.do("damage", targets="Morwulf", amount="11", rolled="9 9")
    assert (await table.gm.combatants())["Morwulf"]["state"] == state


async def test_parry_belongs_to_the_last_weapon_used(table, full_working):
    gm = table.gm
    await table.fight(stats="Sword: P15/A5/K4; Bow: P9/A4/K2; Incap 14")
    await gm.do("attack", attacker="Morwulf", target="Kobold", weapon="bo", rolled="1 1")
    assert "vs Parry 9" in (await gm.do("attack", attacker="Kobold", target="Morwulf", rolled="1 1")).text
    assert "Bow" in (await gm.do("attack", attacker="Morwulf", target="Kobold", rolled="1 1")).text
    assert await table.player.complete("attack", "weapon") == ["Sword", "Bow"]
    assert await table.player.complete("attack", "weapon", attacker="Kobold") == []


async def test_range_counts_against_a_shot_and_for_one_only_at_a_prone_target(table, full_working):
    await table.fight()

    async def shot(distance):
        options = {"attacker": "Morwulf", "target": "Kobold", "range": distance, "rolled": "1 1"}
        return (await table.gm.do("attack", **options)).text

    assert "−4 range" in await shot("90'")
    assert "range" not in await shot("10 ft")
    await table.gm.do("encounter effect", combatant="Kobold", name="Prone")
    assert "+2 range" in await shot("10 ft")


async def test_two_channels_fight_apart(table):
    other = table.new_channel("cellar")
    await table.fight()
    second_gm, second_player = table.players[1:3]
    await second_gm.do("encounter start", channel=other)
    await second_player.do("sheet create", name="Morwulf", stats=MORWULF)
    await second_player.do("encounter join", channel=other)
    await second_gm.do("encounter add", name="Kobold", channel=other)
    await table.gm.do("attack", attacker="Kobold", target="Morwulf", rolled="7 5, 7 5")
    assert (await table.gm.combatants())["Morwulf"]["wounds"] == 2
    assert (await second_gm.combatants(channel=other))["Morwulf"]["wounds"] == 0
    assert "another fight" in await table.player.refused("encounter join", channel=other)
    assert "Only this fight's GM" in await table.gm.refused("encounter next", channel=other)


async def test_mistakes_are_named_in_private_and_change_nothing(table):
    gm, player = table.gm, table.player
    assert "no fight" in await player.refused("attack", target="Kobold")
    assert "9 comes after 10" in await player.refused(
        "sheet create", name="X", stats="P1/A1/K1; 7/10/9/16 (19)"
    )
    assert "not a stat line" in await player.refused("sheet create", name="X", stats="very strong")
    await table.fight(monsters=2)
    assert "already running" in await player.refused("encounter start")
    assert "Nearest: Kobold" in await gm.refused("attack", attacker="Morwulf", target="Cobold")
    assert "could be Kobold 1, Kobold 2" in await gm.refused("attack", attacker="Morwulf", target="Kob")
    assert "Too few" in await gm.refused("attack", attacker="Morwulf", target="Kobold 1", rolled="9 9")
    assert "Too many" in await gm.refused("attack", attacker="Morwulf", target="Kobold 1", rolled="1 1 1")
    assert "cannot show" in await gm.refused("encounter next", rolled="1 2 7")
    assert "no hit points" in await gm.refused("encounter edit", combatant="Kobold", hp=3)
    assert "for classic" in await gm.refused("encounter add", name="Orc", stats="AC 6, HD 1")
    assert "holds 100" in await gm.refused("encounter add", name="Orc", count=98)
    assert "61 characters" in await gm.refused("encounter add", name="x" * 61, stats=KOBOLD)
    assert "already a combatant" in await gm.refused("encounter edit", combatant="Kobold 1", name="morwulf")


async def test_a_player_acts_only_for_their_own_and_only_in_turn(table):
    first, second, stranger, _ = table.players
    await table.fight(players=2)
    assert "starts round 1" in await first.refused("attack", target="Kobold")
    await table.gm.do("encounter next", rolled="6 4 2")
    assert "not yours" in await second.refused("attack", attacker="Morwulf", target="Kobold")
    assert "not yours" in await first.refused("pass", combatant="Kobold")
    assert "Waiting for Morwulf" in await second.refused("attack", target="Kobold")
    assert "no character" in await stranger.refused("pass")
    assert "Only the GM may type" in await first.refused("attack", target="Kobold", rolled="9 9 9 9")
    for command, options in [("next", {}), ("auto", {}), ("end", {}), ("remove", {"combatant": "Kobold"})]:
        assert "Only this fight's GM" in await first.refused(f"encounter {command}", **options)
    await first.do("pass")
    assert "has had this round's turn" in await first.refused("attack", target="Kobold")


async def test_sixty_three_xp_buy_six_skill_points_and_the_fled_give_none(table):
    await table.fight(monsters=7)
    await table.gm.do("encounter edit", combatant="kobolds", state="down")
    await table.gm.do("encounter edit", combatant="Kobold 7", state="standing")
    await table.gm.do("encounter edit", combatant="Kobold 7", state="fled")
    await table.gm.do("encounter remove", combatant="Kobold 1")
    assert "Morwulf +63 XP, 6 skill points" in (await table.gm.do("encounter end", silver=15)).public


async def test_a_part_share(table):
    await table.fight(players=3)
    for unclear in ("Morwulf", "Hero 2", "Morwulf 50"):
        assert "could not read" in await table.gm.refused("encounter end", shares=unclear)
    reply = await table.gm.do("encounter end", silver=100, shares="hero 3 ½, Morwulf 100%")
    assert re.findall(r"\+(\d+) XP", reply.text) == ["40", "40", "20"]


async def test_a_save_written_as_a_percentage_is_refused_and_not_counted_as_nothing(table):
    await table.player.do("sheet create", name="Morwulf", stats=MORWULF, skills="Save 50%")
    assert "a save is a bonus" in await table.player.refused("save")


async def test_one_felled_before_its_own_slot_has_no_last_blow(table):
    await table.fight(monsters=2)
    await table.gm.do("encounter next", rolled="4 4 2")
    await table.gm.do("attack", attacker="Morwulf", target="Kobold 2", rolled="9 9, 9 9")
    assert "cannot attack" in await table.gm.refused("attack", attacker="Kobold 2", target="Morwulf")


async def test_autocomplete_finishes_the_last_name_of_a_list(table):
    await table.fight(monsters=2)
    assert await table.gm.complete("damage", "targets", "Kobold 1, mor") == ["Kobold 1, Morwulf"]
