"""The blog's questions of size, asked as slash commands."""

import pytest

from tests.table import labels

QUESTIONS = [
    (
        "creature",
        {"size": -1, "height": -1, "hardiness": 1},
        ["Height 4'6\"", "125 lb", "−1 Athletics", "−1 Strength and Kill", "+0 Survive", "+0 Encumbrance"],
    ),
    ("creature", {"size": 5}, ["Height 12'", "1,000 lb", "+5 Strength and Kill"]),
    ("creature", {"size": 5, "build": 3}, ["+8 Strength and Kill (size +5, build +3)", "P12/A2/K8"]),
    ("creature", {"size": 3}, ["+3 Strength and Kill", "+3 Survive"]),
    (
        "creature",
        {"material": "Stone"},
        ["Height 6'", "500 lb", "+6 Strength and Kill", "+3 Armour", "+3 Survive"],
    ),
    (
        "creature",
        {"material": "gold"},
        ["4,000 lb", "64,000 gp", "+18 Strength and Kill", "+9 Armour", "+9 Survive"],
    ),
    ("item", {"length": "1’4’’", "size": 3}, ["→ 2' "]),
    ("item", {"weight": "16, 3 and 1 lb", "size": -3}, ["→ 6 lb", "→ 1 lb", "→ 6 oz", "In all 7 lb 6 oz"]),
    ("item", {"length": "1'8\"", "to_length": "5 ft", "weight": "2 oz"}, ["size +8", "+8 Kill", "→ 2 lb"]),
    ("shot", {"distance": "90ft"}, ["−4 to attack", "80' (rank +6), 4 beyond"]),
    ("shot", {"distance": "10'"}, ["+0 to attack"]),
    ("shot", {"distance": "10'", "prone": True}, ["+2 to attack"]),
    ("throw", {"range": "225'", "kill": -3}, ["reaches 80'", "225' ≈ 240'"]),
]


async def test_each_question(table):
    """The fall is in test_hazard.py."""
    for command, options, answers in QUESTIONS:
        reply = await table.gm.do(f"size {command}", **options)
        assert reply.private and [answer for answer in answers if answer not in reply.text] == [], reply.text


async def test_a_stone_kobold_joins_the_fight_at_a_tap_after_a_restart_and_once(table):
    gm = table.gm
    await table.fight(monsters=0)
    scaled = await gm.do("size creature", base="kobold", size=3, material="stone")
    assert "Sword: P14/A3/K9; 7/11/15/19 (23); Armour 5" in scaled.text
    await table.restart()
    added = await gm.tap("Add", on=scaled.last)
    assert "Stone Kobold (size +3) enters" in added.public and "K9" not in added.public
    assert "already" in (await gm.try_tap("Add", on=scaled.last)).text
    await gm.do("encounter edit", combatant="Stone", state="down")
    assert "64 XP" in (await gm.do("encounter end")).public


async def test_adding_needs_a_fight_of_explore_that_the_caller_runs(table):
    gm, player = table.gm, table.player
    scaled = await gm.do("size creature", size=1)
    assert "no fight" in (await gm.try_tap("Add", on=scaled.last)).text
    await gm.do("encounter start", system="classic")
    assert "is for Explore" in (await gm.try_tap("Add", on=scaled.last)).text
    assert (
        "Only this fight's GM" in (await player.try_tap("Add", (await player.do("size creature")).last)).text
    )


async def test_saving_by_name_or_by_a_tap(table):
    gm = table.gm
    named = await gm.do("size creature", base="Wolf", size=4, save_as="Fenris")
    assert labels(named.last) == ["Add to the fight"]
    await gm.refused("size creature", size=1, save_as="fenris")
    tapped = await gm.do("size creature", base="Fenris", material="ice")
    await gm.tap("Save", on=tapped.last)
    assert (await gm.try_tap("Save", on=tapped.last)).refused
    assert await gm.complete("size creature", "base", "fenr") == ["Fenris", "Ice Fenris"]
    assert await table.player.complete("size creature", "base", "fenr") == []


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        ("creature", {"base": "Owlbear"}, "another game"),
        ("creature", {"base": "AC 6, HD 1"}, "classic"),
        ("creature", {"material": "cheese"}, "no material"),
        ("creature", {"size": 40, "material": "gold"}, "too large"),
        ("item", {"size": 2}, "usual length"),
        ("shot", {"distance": "0"}, "more than zero"),
        ("throw", {"range": "far", "kill": 1}, "could not read"),
    ],
)
async def test_a_refusal_names_the_cause(table, command, options, cause):
    assert cause in await table.gm.refused(f"size {command}", **options)


async def test_only_a_human_has_a_height_and_a_weight(table):
    text = (await table.gm.do("size creature", base="Dragon", size=1, material="steel")).text
    assert "Height rank +1" in text and "Weight rank +8" in text and "7'" not in text
