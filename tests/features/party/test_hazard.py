"""Falls, exposure and recovery."""

import pytest

from tests.features.parties import classic_party, explore_party, saved
from tests.table import GARRICK, labels


async def test_a_fall_of_200_feet_is_plus_8_and_armour_is_no_help(table):
    await explore_party(table, wounds=1)
    reply = await table.gm.do("hazard fall", height="200’", character="Morwulf, Sage", rolled="2 3, 2 3")
    assert "no armour 2, 3 +8 (160' rank) +1 wounds = 14 → incapacitated" in reply.public
    assert await saved(table, "Sage", "wounds") == (4,)
    assert labels(reply.last) == ["Tend", "Patch", "Left behind", "Undo"]


async def test_undo_on_the_sheets_works_once_after_a_restart_and_is_the_gms(table):
    gm = table.gm
    await explore_party(table)
    fall = await gm.do("hazard fall", height="20 ft", character="party", rolled="1 2, 9 9")
    await table.restart()
    assert (await table.player.try_tap("Undo", on=fall.last)).refused
    await gm.tap("Undo", on=fall.last)
    assert await saved(table, "Sage", "incap", "state", "untended") == (0, "standing", False)
    assert await saved(table, "Morwulf", "wounds") == (0,)
    assert "already" in (await gm.try_tap("Undo", on=fall.last)).text
    await gm.do("encounter undo")  # The sheets are again as the fight's end left them.


@pytest.mark.parametrize("change", ["rest", "fight"])
async def test_undo_is_refused_whole_once_any_sheet_has_changed(table, change):
    gm = table.gm
    await explore_party(table)
    fall = await gm.do("hazard fall", height="10", character="party", rolled="4 4, 4 4")
    if change == "rest":
        await gm.do("heal rest", character="Sage")
    else:
        await gm.do("encounter start")
        await table.players[1].do("encounter join")
    assert "changed since" in (await gm.try_tap("Undo", on=fall.last)).text
    assert await saved(table, "Morwulf", "wounds") == (3,)


async def test_a_fall_in_a_fight_is_logged_and_undone_with_the_fight(table):
    gm = table.gm
    await table.fight(monsters=2)
    await gm.do("hazard fall", height="10", character="kobolds, Morwulf", rolled="3 4, 1 1, 4 4")
    assert [c["wounds"] for c in (await gm.combatants()).values()] == [3, 3, 1]
    assert "A fall of 10': Kobold 2" in await gm.log()
    await table.restart()
    await gm.do("encounter undo")
    assert [c["wounds"] for c in (await gm.combatants()).values()] == [0, 0, 0]


async def test_players_harm_only_their_own_and_a_gm_must_say_whom(table):
    player = table.player
    await explore_party(table)
    assert "not yours" in await player.refused("hazard fall", height="30", character="Sage")
    assert "Say who" in await table.gm.refused("hazard fall", height="30")
    assert await player.complete("hazard fall", "character") == ["Morwulf"]
    await player.tap("Undo", on=(await player.do("hazard fall", height="30")).last)
    assert "no roll under 10'" in (await player.do("hazard fall", height="9 ft")).public
    for height in ("0", "-20", "far", "900 miles"):
        await player.refused("hazard fall", height=height)


async def test_a_classic_fall_is_a_die_for_each_ten_feet(table):
    await classic_party(table)
    await table.gm.do("hazard fall", height="35'", character="Garrick", rolled="1 2 6")
    assert await saved(table, "Garrick", "hp") == (14,)


async def test_no_cure_or_rest_restores_exposure_but_time_does(table):
    gm = table.gm
    await classic_party(table, hp=20)
    thirst = await gm.do(
        "hazard exposure", lack="water", duration="three days", character="Garrick", rolled="2 3 4"
    )
    assert "3 days without water" in thirst.public and "11/23 hp, fatigued" in thirst.public
    await table.restart()
    assert "14/23" in (await gm.do("heal cure", patient="Garrick", amount="20")).public
    assert "exposure" in await gm.refused("heal cure", patient="Garrick", amount="20")
    assert "9 still lost to exposure" in (await gm.do("heal rest", character="Garrick", days=9)).public
    assert "19/23 hp, fatigued" in (await gm.do("hazard recover", character="Garrick", rolled="5")).public
    whole = await gm.do("hazard recover", duration="48 hours", rolled="6 6")
    assert "23/23 hp ·" in whole.public
    assert "nothing" in await gm.refused("hazard recover", character="Garrick")


async def test_each_lack_recovers_at_its_own_rate(table):
    player = table.player
    await player.do("sheet create", name="Garrick", stats=GARRICK)
    await player.do("hazard exposure", lack="food", duration="20 days", rolled="1 2")
    await player.do("hazard exposure", lack="air", duration="4", rolled="6 6 6 6")
    assert await saved(table, "Garrick", "hp", "state", "lost_to_food", "lost_to_air") == (0, "down", 3, 20)
    assert "air or food" in await player.refused("hazard recover")
    assert "less than one" in await player.refused("hazard recover", lack="food", duration="1 day")
    await player.do("hazard recover", lack="air", duration="1 day")
    assert await saved(table, "Garrick", "hp", "state", "lost_to_food") == (20, "standing", 3)


async def test_fatigue_tells_both_ways_in_a_fight_until_it_is_recovered(table):
    gm = table.gm
    await classic_party(table)
    await gm.do("hazard exposure", lack="shelter", duration="1h", character="Tuck", rolled="2")
    await gm.do("encounter start", system="classic")
    await table.players[1].do("encounter join")
    await gm.do("encounter add", name="Orc", stats="AC 6, HD 1, hp 4, Atks axe (1d6)")

    async def faces_needed():
        blows = [("Tuck", "Orc"), ("Orc", "Tuck")]
        for attacker, target in blows:
            await gm.do("attack", attacker=attacker, target=target, rolled="1")
        return [line.partition("needs ")[2][:2] for line in (await gm.log()).splitlines() if "needs" in line][
            -2:
        ]

    await gm.do("encounter next", rolled="6 1")
    assert await faces_needed() == ["14", "13"]
    await gm.do("hazard recover", character="Tuck", rolled="2")
    await gm.do("encounter next")
    assert await faces_needed() == ["12", "15"]


async def test_a_days_march_without_air_kills_only_when_the_gm_confirms(table):
    gm, player = table.gm, table.player
    await classic_party(table)
    peril = await player.do("hazard exposure", lack="air", duration="a day")
    assert labels(peril.last) == ["Confirm death"] and not peril.private
    assert (await player.try_tap("Confirm", on=peril.last)).refused
    assert await saved(table, "Garrick", "hp", "state") == (23, "standing")
    await table.restart()
    death = await gm.tap("Confirm", on=peril.last)
    assert await saved(table, "Garrick", "state") == ("dead",)
    await gm.tap("Undo", on=death.last)
    assert "already" in (await gm.try_tap("Confirm", on=peril.last)).text


async def test_the_gm_may_roll_instead_and_a_hidden_victim_stays_hidden(table):
    gm = table.gm
    await classic_party(table, end=False)
    await gm.do("encounter add", name="Ogre", hidden=True)
    peril = await gm.do("hazard exposure", lack="shelter", duration="2 days", character="Ogre")
    assert peril.private and labels(peril.last) == ["Confirm death", "Roll 48d6 instead"]
    assert (await gm.tap("Roll", on=peril.last)).private
    assert (await gm.combatants())["Ogre"]["hp"] == 0
    assert (await gm.try_tap("Confirm", on=peril.last)).refused


async def test_exposure_is_refused_in_explore_with_the_reason(table):
    await explore_party(table)
    assert "no rule for exposure" in await table.player.refused(
        "hazard exposure", lack="air", duration="2 min"
    )
    assert "no rule for exposure" in await table.gm.refused("hazard recover", character="party")
