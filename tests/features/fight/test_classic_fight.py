"""A classic fight, typed as slash commands."""

import pytest

from tests.table import GARRICK, MORWULF

SCORPION = "AC 3, HD 5+5, Atks claw (1d10), claw (1d10), sting (1d4, poison)"


async def garrick_against(table, monster="Orc", count=1, **options):
    await table.gm.do("encounter start", system="classic", **options)
    await table.player.do("sheet create", name="Garrick", stats=GARRICK)
    await table.player.do("encounter join")
    stats = SCORPION if monster == "Scorpion" else "AC 6, HD 1, hp 4, Atks axe (1d6)"
    await table.gm.do("encounter add", name=monster, stats=stats, count=count)


async def test_garrick_and_the_scorpion(table, full_working):
    gm = table.gm
    await garrick_against(table, "Scorpion")
    surprise = (await gm.do("encounter surprise", rolled="2 4 1")).public
    assert "For the monsters, 1 free round, then the first move" in surprise and "5 feet" in surprise
    await gm.do("encounter next")
    blows = (await gm.do("attack", target="Garrick", rolled="8, 14, 19 2 2")).public
    assert blows.count("needs 17") == 3 and blows.count("miss") == 2
    assert "Save vs poison 2 +5 level +4 poison = 11 vs 20 → failed" in blows
    garrick = (await gm.combatants())["Garrick"]
    assert (garrick["hp"], garrick["state"]) == (21, "dead")


async def turns_taken(gm, rounds):
    """Who is awaited, slot by slot, with nobody attacking."""
    taken = []
    for rolled in rounds:
        await gm.do("encounter next", **({"rolled": rolled} if rolled else {}))
        while awaited := await gm.awaited():
            taken.append("+".join(name[0] for name in awaited))
            await gm.do("encounter next")
    return " ".join(taken)


@pytest.mark.parametrize(
    ("initiative", "surprise", "rounds", "expected"),
    [
        ("OD&D", None, ["3 3 2 5", "", ""], "O G O G O G"),
        ("AD&D", None, ["2 5", "6 1", "4 4"], "O G G O G+O"),
        ("OD&D", ("OD&D", "2 4 1"), ["", "", ""], "O O G O G"),
        ("AD&D", ("OD&D", "5 1 3"), ["", "", "1 6"], "G G O O G"),
        ("OD&D", ("OD&D", "1 2 3"), ["6 1"], "G O"),
        ("OD&D", ("AD&D", "2 4 1"), ["", "", "6 1", ""], "O O G O G O"),
        ("AD&D", ("AD&D", "1 2 1"), ["", "1 6"], "G O G"),
    ],
)
async def test_initiative_and_surprise_in_both_forms(table, initiative, surprise, rounds, expected):
    await garrick_against(table, initiative=initiative)
    if surprise:
        await table.gm.do("encounter surprise", rule=surprise[0], rolled=surprise[1])
    assert await turns_taken(table.gm, rounds) == expected


async def test_in_explore_the_surprisers_slots_all_come_first(table):
    await table.fight()
    assert "No one is surprised" in (await table.gm.do("encounter surprise", party=0, rolled="1 3")).text
    await table.gm.do("encounter surprise", rolled="1 3 2")
    assert await turns_taken(table.gm, ["6 1", "6 1", "6 1"]) == "K K M M K"
    assert "before round 1" in await table.gm.refused("encounter surprise")


async def test_the_blows_left_may_go_to_another_target(table):
    gm = table.gm
    await garrick_against(table, count=2)
    await gm.do("encounter next", rolled="6 1")
    assert "1 blow left" in (await gm.do("attack", target="Orc 1", rolled="10 4")).public
    assert await gm.awaited() == ["Garrick"]
    assert "middle of a routine" in await gm.refused("attack", target="Orc 2", weapon="Spear")
    await table.restart()
    await gm.do("attack", target="Orc 2", rolled="1")
    assert await gm.awaited() == ["Orc 2"]


async def test_on_a_tie_the_felled_still_strike(table):
    await garrick_against(table, initiative="AD&D")
    await table.gm.do("encounter next", rolled="3 3")
    await table.gm.do("attack", target="Orc", rolled="10 4")
    assert await table.gm.awaited() == ["Orc"]


async def test_a_two_round_effect_ends_for_a_whole_side_together(table, full_working):
    gm = table.gm
    await garrick_against(table, count=3)
    await gm.do("encounter next", rolled="1 6")
    await gm.do("pass", combatant="Orc 1")
    await gm.do("encounter effect", combatant="monsters", name="Bless", rounds=2, attack=1)
    assert "+1 Bless" in (await gm.do("attack", target="Garrick", rolled="1")).text
    for _ in range(5):
        await gm.do("encounter next")
        assert table.tracker().count("Bless") == 3
    assert "Bless ends for Orc 1, Orc 2, Orc 3" in (await gm.do("encounter next")).text


async def test_zeroes_show_and_a_feeble_blow_never_heals(table):
    gm = table.gm
    await garrick_against(table)
    await gm.do("encounter add", name="Imp", stats="AC 0, hp 3, Atks pin +30 (1d4-2)")
    await gm.do("attack", attacker="Imp", target="Garrick", rolled="10 1")
    assert (await gm.combatants())["Garrick"]["hp"] == 22
    assert "AC 0" in (await gm.do("encounter status")).text
    await gm.do("attack", attacker="Garrick", target="Imp", weapon="Spear", rolled="2")
    assert "+0 AC" in await gm.log()
    assert "0/23 hp" in (await gm.do("damage", targets="Garrick", amount="99")).public
    assert (await gm.combatants())["Garrick"]["hp"] == 0


@pytest.mark.parametrize(
    ("house", "faces", "verdict"),
    [({}, "7 1", "hit"), ({"target_21": True}, "7", "miss"), ({"natural_rolls": True}, "1", "miss")],
)
async def test_house_rules_of_the_attack_roll(table, full_working, house, faces, verdict):
    await table.gm.do("settings", **house)
    await garrick_against(table)
    options = {"bonus": 50} if "natural_rolls" in house else {}
    reply = await table.gm.do(
        "attack", attacker="Garrick", target="Orc", weapon="Spear", rolled=faces, **options
    )
    assert f"→ {verdict}" in reply.text


async def test_each_copy_rolls_its_own_hit_dice_and_players_see_a_word(table):
    gm = table.gm
    await gm.do("encounter start", system="classic")
    await gm.do("encounter add", name="Goblin", stats="AC 6, HD 1-1", count=2, rolled="1 6")
    noted = await gm.do("encounter add", name="Rat", stats="AC 7, HD 1/2, Spec disease", rolled="3")
    assert "disease" in noted.text and "disease" not in noted.public
    assert [c["hp"] for c in (await gm.combatants()).values()] == [1, 5, 3]
    await gm.do("damage", targets="Goblin 2, rat", amount="1d6", save="breath", rolled="2, 1, 20")
    assert [c["hp"] for c in (await gm.combatants()).values()] == [1, 3, 2]
    assert [c["health"] for c in (await table.player.combatants()).values()] == ["unhurt", "hurt", "hurt"]


async def test_a_character_of_one_game_cannot_join_the_others_fight(table):
    await table.gm.do("encounter start", system="classic")
    await table.player.do("sheet create", name="Morwulf", stats=MORWULF)
    assert "for Explore, and this fight is classic" in await table.player.refused("encounter join")


@pytest.mark.parametrize(
    ("character_class", "skills", "total"),
    [("Thief", "Haggle 1", 17), ("Fighter", "Climb 0", 17), ("Fighter", "Haggle 1", 10)],
)
async def test_level_and_dexterity_count_only_for_the_trained(table, character_class, skills, total):
    await table.player.do(
        "sheet create", name="Garrick", stats=f"{character_class} 5, D18, AC 5, hp 9", skills=skills
    )
    assert f"= {total} " in (await table.player.do("check", skill="Climb", rolled="10")).text
