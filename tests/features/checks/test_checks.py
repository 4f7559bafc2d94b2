"""/check and /save in both games."""

from tests.table import GARRICK, MORWULF

SKILLS = "Athletics 2, Healing 3, Hiding 1, Save 1"
THIEF_SKILLS = "Climb 2, Open Locks 58%, Pick Pockets 105%, Hear Noise 5-in-6"


async def line(person, command, **options):
    return (await person.do(command, **options)).public.removesuffix(" (✍️ typed)")


async def morwulf(table, wounds=0):
    await table.gm.do("encounter start")
    await table.player.do("sheet create", name="Morwulf", stats=MORWULF, skills=SKILLS)
    await table.player.do("encounter join")
    if wounds:
        await table.gm.do("encounter edit", combatant="Morwulf", wounds=wounds)
    return table.player


async def garrick(table):
    await table.player.do("sheet create", name="Garrick", stats=GARRICK, skills=THIEF_SKILLS)
    return table.player


async def test_wounds_hinder_athletics_and_saves_during_a_fight_and_after(table):
    player = await morwulf(table, wounds=3)
    for _ in ("in the fight", "after it"):
        assert await line(player, "check", skill="ath", bonus=1, target=12, rolled="7 5") == (
            "Morwulf · Athletics 7, 5 +2 Athletics −3 wounds +1 bonus = 12 vs 12 → success"
        )
        assert await line(player, "check", skill="HEALING", rolled="7 5") == (
            "Morwulf · Healing 7, 5 +3 Healing = 15"
        )
        assert await line(player, "save", against="a pit", target=11, rolled="7 5") == (
            "Morwulf · Save vs a pit 7, 5 +1 Save −3 wounds = 10 vs 11 → failed"
        )
        await table.gm.attempt("encounter end")


async def test_an_untrained_skill_counts_as_nothing_and_says_so(table):
    player = await morwulf(table, wounds=2)
    assert await line(player, "check", skill="Lore", rolled="7 5") == (
        "Morwulf · Lore (not on the sheet) 7, 5 = 12"
    )
    assert await line(player, "check", skill="acro", rolled="7 5") == (
        "Morwulf · Acrobatics (not on the sheet) 7, 5 −2 wounds = 10"
    )


async def test_a_slip_is_never_rolled_as_untrained(table):
    player = await morwulf(table)
    slips = {"Athletcs": "Athletics", "Haeling": "Healing", "Acrobtics": "Acrobatics", "Riding": "Hiding"}
    for typed, meant in slips.items():
        assert f"Did you mean {meant}" in await player.refused("check", skill=typed)
    assert "Healing, Hiding" in await player.refused("check", skill="h")
    assert "number" in await player.refused("check", skill="Swim 3")
    assert (await line(player, "check", skill="Riding untrained", rolled="7 5")).endswith("7, 5 = 12")
    assert (await line(player, "check", skill="Hiding (untrained)", rolled="7 5")).endswith("= 13")


async def test_classic_checks_and_saves_are_target_20(table):
    player = await garrick(table)
    assert await line(player, "check", skill="climb", rolled="11") == (
        "Garrick · Climb 11 +5 level +2 Dexterity +2 Climb = 20 vs 20 → success"
    )
    assert await line(player, "save", against="Pois", rolled="10") == (
        "Garrick · Save vs poison 10 +5 level +4 poison = 19 vs 20 → failed"
    )
    assert (await line(player, "save", bonus=2, target=17, rolled="10")).endswith("= 17 vs 17 → saved")
    assert "kind of save" in await player.refused("save", against="boredom")
    assert "ability" in await player.refused("check", skill="Strength")
    assert "/save" in await player.refused("check", skill="save")


async def test_percent_and_in_six_skills_are_rolled_under(table):
    player = await garrick(table)
    assert await line(player, "check", skill="open", bonus=-10, rolled="49") == (
        "Garrick · Open Locks 58% -10 49 = 49 vs 48 or less → failure"
    )
    for skill, face, verdict in (
        ("open", "58", "success"),
        ("open", "59", "failure"),
        ("pick", "00", "success"),
        ("hear", "5", "success"),
        ("hear", "6", "failure"),
    ):
        assert (await line(player, "check", skill=skill, rolled=face)).endswith(verdict)
    assert "its own target" in await player.refused("check", skill="open", target=20)
    assert "d6 cannot show" in await player.refused("check", skill="hear", rolled="7")


async def test_the_gm_rolls_for_the_party_and_no_one_else(table):
    player, gm, second = await morwulf(table), table.gm, table.players[1]
    await second.do("sheet create", name="Ada", stats=MORWULF)
    assert "no character" in await gm.refused("save", character="Ada")
    assert "no character" in await second.refused("save", character="Morwulf")
    assert "no character" in await player.refused("save", character="party")
    await second.do("encounter join")
    assert (await line(gm, "save", character="mor", rolled="1 2")).endswith("+1 Save = 4")
    assert (await gm.do("check", skill="hid", character="party", rolled="1 2, 3 4")).public == (
        "Morwulf · Hiding 1, 2 +1 Hiding = 4 (✍️ typed)\nAda · Hiding (not on the sheet) 3, 4 = 7 (✍️ typed)"
    )
    assert "Party" in await gm.refused("save")
    assert "/sheet create" in await table.players[2].refused("check", skill="Hiding")
    assert "Too many" in await player.refused("save", rolled="1 2 3")


async def test_secret_checks(table):
    player = await morwulf(table)
    answer = await player.do("check", skill="Hiding", secret=True, rolled="7 5")
    assert "Hiding" not in answer.public and "Morwulf" not in answer.public
    assert "+1 Hiding = 13" in (await table.gm.tap("Open", answer.posted)).text
    by_the_gm = await table.gm.do("save", character="Morwulf", secret=True)
    assert (await player.try_tap("Open", by_the_gm.posted)).refused


async def test_autocomplete(table):
    player = await morwulf(table)
    assert await player.complete("check", "skill", "h") == ["Healing", "Hiding", "Athletics"]
    assert await table.gm.complete("check", "skill", "hi") == ["Hiding"]
    assert await table.players[1].complete("check", "skill", character="Morwulf") == []
    assert await table.gm.complete("save", "character") == ["Party", "Morwulf"]
    assert await player.complete("save", "against", "po") == ["poison"]
