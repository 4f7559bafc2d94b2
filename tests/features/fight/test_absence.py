"""Being hurt and being there are two facts, and neither changes the other."""

import pytest

from bot.transport.reply import FOLD
from tests.features.parties import FELLING, explore_party, saved
from tests.table import GARRICK, MORWULF, labels


@pytest.mark.parametrize("state", ["fled", "surrendered", "away"])
@pytest.mark.parametrize(("system", "xp"), [("explore", 16), ("classic", 100)])
async def test_a_rout_keeps_the_xp_of_the_fallen(table, system, xp, state):
    gm, classic = table.gm, system == "classic"
    await table.fight(monsters=3, system=system, stats=GARRICK if classic else MORWULF)
    for name in ("Kobold 1", "Kobold 2"):
        await gm.do("damage", targets=name, **{"amount": "50"} if classic else FELLING)
    await gm.do("encounter edit", combatant="Kobold", state=state)
    assert [each["state"] for each in (await gm.combatants()).values()] == ["standing", "down", "down", state]
    await gm.do("encounter edit", combatant="Kobold", state="standing")
    assert [each["state"] for each in (await gm.combatants()).values()][1:] == ["down", "down", "standing"]
    ended = (await gm.do("encounter end")).public
    assert f"⭐ {xp} XP" in ended and "No one fell" not in ended


@pytest.mark.parametrize(("who", "state"), [("Morwulf", "away"), ("Morwulf", "fled"), ("party", "fled")])
async def test_a_retreat_cures_no_one(table, who, state):
    await explore_party(table, down=["Morwulf"], end=False)
    await table.gm.do("encounter edit", combatant=who, state=state)
    await table.restart()
    ended = await table.gm.do("encounter end")
    assert await saved(table, "Morwulf", "state", "incap", "untended") == ("down", 5, True)
    assert "Tend" in labels(ended.last)


async def test_one_who_is_away_stays_away_when_felled_and_cured(table):
    gm = table.gm
    await table.fight(system="classic", stats=GARRICK, monster="Orc")
    await gm.do("encounter edit", combatant="Morwulf", state="away")
    await gm.do("damage", targets="Morwulf", amount="30")
    assert "down, away" in table.tracker()
    await gm.do("heal cure", patient="Morwulf", amount="5")
    await gm.do("encounter next", rolled="6 1")
    assert (await gm.combatants())["Morwulf"]["state"] == "away" and await gm.awaited() == ["Orc"]


async def test_damage_to_a_group_passes_over_the_fallen(table):
    gm = table.gm
    await table.fight(monsters=2)
    await gm.do("damage", targets="Kobold 1", **FELLING)
    told = (await gm.do("damage", targets="monsters", **FELLING)).public.partition(FOLD)[0]
    assert "Kobold 2" in told and "Kobold 1" not in told
    assert "have fallen" in await gm.refused("damage", targets="kobolds", amount="1")
    assert "Damage: Kobold 1" in (await gm.do("damage", targets="Kobold 1", amount="1")).text


async def test_the_sheet_of_one_who_is_down_says_what_they_need(table):
    await explore_party(table, down=["Morwulf"])
    shown = (await table.player.do("sheet show")).text
    assert "Untended" in shown and "5 incapacitation wounds left" in shown
    await table.players[1].do("heal tend", patient="Morwulf")
    await table.player.do("heal rest", days=2)
    assert "Tended. 3 incapacitation wounds left" in (await table.player.do("sheet show")).text


async def test_days_pass_only_by_the_gm_while_the_partys_fight_runs(table):
    gm, (first, second, *_) = table.gm, table.players
    await explore_party(table, wounds=4)
    await gm.do("encounter start")
    await first.do("encounter join")
    await gm.do("encounter next")
    await first.do("encounter leave")
    for channel in (table.channel, table.new_channel("tavern")):
        assert "left a fight" in await first.refused("heal rest", days=9, channel=channel)
        assert "Only its GM" in await second.refused("heal rest", days=9, channel=channel)
    await gm.do("heal rest", character="Sage")
    await gm.do("encounter end")
    await first.do("heal rest", days=9)
    assert await saved(table, "Morwulf", "wounds") == (0,)


async def test_leaving_is_no_way_to_be_cured_out_of_the_gms_sight(table):
    await table.fight(system="classic", stats=GARRICK, monster="Orc")
    await table.gm.do("damage", targets="Morwulf", amount="30")
    await table.player.do("encounter leave")
    assert "left a fight" in await table.player.refused("heal cure", patient="Morwulf", amount="20")


async def test_killing_a_group_spares_those_who_fled(table):
    await table.fight(monsters=2)
    await table.gm.do("encounter edit", combatant="Kobold 2", state="fled")
    await table.gm.do("encounter edit", combatant="Kobold", state="dead")
    assert "⭐ 8 XP" in (await table.gm.do("encounter end")).public
