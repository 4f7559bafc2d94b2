"""/odds, and the chances in the target menu."""

import re
import subprocess
import sys

import pytest

from tests.table import GARRICK, KOBOLD, MORWULF, labels


def figure(answer, label):
    return float(re.search(rf"{label} ([\d.]+)%", answer.text)[1])


async def assert_charted(answer, *in_alt_text):
    (attachment,) = answer.messages[-1].message.attachments
    assert (await answer.file()).startswith(b"\x89PNG")
    assert len(attachment.description) <= 1024
    assert all(words in attachment.description for words in in_alt_text), attachment.description


async def test_dice_odds_are_public_with_a_chart(table):
    answer = await table.player.do("odds dice", dice="2d10o >= 14")
    assert "Succeeds 28.15%" in answer.public and "Mean 11.25 · median 11" in answer.public
    await assert_charted(answer, "Bar chart", "28.15%")


async def test_dice_odds_read_saved_rolls_and_repeats(table):
    await table.player.do("macro save", name="swing", dice="d20+5")
    answer = await table.player.do("odds dice", dice="2#@swing >= 16")
    assert "50.00% each time" in answer.text and "At least once 75.00%" in answer.text
    assert "@swing" in await table.players[1].refused("odds dice", dice="@swing")


@pytest.mark.parametrize("dice", ["d1", "d6*1000000000", "4dF", "d1000000", "d6/(d2-1)", "d6[$\\x$ 龍]"])
async def test_odd_rolls_are_charted(table, dice):
    await assert_charted(await table.player.do("odds dice", dice=dice), "Mean")


async def test_a_rare_chance_does_not_read_as_none(table):
    assert "Succeeds <0.01%" in (await table.player.do("odds dice", dice="2d10o >= 60")).text
    assert "Succeeds 0.00%" in (await table.player.do("odds dice", dice="d6 > 6")).text


async def test_attacks_and_duels_take_names_and_stat_lines(table):
    player = table.player
    await player.do("sheet create", name="Morwulf", stats=MORWULF)
    attack = await player.do("odds attack", attacker="morw", defender=KOBOLD)
    assert attack.private and "Hits 70.84% · fells 45.59%" in attack.text and "W4 10.80%" in attack.text
    await assert_charted(attack, "45.59%")
    duel = await player.do("odds duel", first="Morwulf", second="kobolds", wounds=12)
    assert duel.private and "Morwulf wins 22.40%" in duel.text and "both fall 7.43%" in duel.text
    six = await player.do("odds duel", first=MORWULF, second="Kobold", in_a_row=6)
    assert "outlasts them all 20.87%" in six.text
    await assert_charted(six, "20.87%")


async def test_a_monster_comes_from_the_other_fighters_game(table):
    player = table.player
    await player.do("sheet create", name="Garrick", stats=GARRICK)
    answer = await player.do("odds attack", attacker="Garrick", defender="Orc", weapon="spear", hp=4)
    assert "Hits 70.00% · fells 35.00%" in answer.text
    assert "hit dice" in (await player.do("odds duel", first="Giant Scorpion", second="Garrick")).text
    assert "one game" in await player.refused("odds duel", first="Garrick", second=KOBOLD)
    assert "hp" in await player.refused("odds duel", first="Garrick", second="Orc", wounds=1)
    assert "Nearest" in await player.refused("odds duel", first="Garrick", second="Ork")


async def test_odds_follow_the_fight_as_it_stands(table):
    await table.fight()
    gm = table.gm
    await gm.do("encounter edit", combatant="Morwulf", wounds=12)
    assert "Morwulf wins 22.40%" in (await gm.do("odds duel", first="Morwulf", second="Kobold")).text
    forecast = await gm.do("odds encounter")
    assert forecast.private and figure(forecast, "Victory") == pytest.approx(22.4, abs=0.6)
    await assert_charted(forecast, "Victory", "Morwulf")
    await gm.do("encounter effect", combatant="Morwulf", name="blind", attack=-99, rounds=1)
    assert figure(await gm.do("odds duel", first="Morwulf", second="Kobold"), "Morwulf wins") < 5
    await gm.do("encounter next", rolled="6 1")
    assert "Hits <0.01%" in (await gm.do("odds attack", attacker="Morwulf", defender="Kobold")).text
    await gm.do("encounter next")
    await gm.do("encounter next")
    assert "Hits 70.84%" in (await gm.do("odds attack", attacker="Morwulf", defender="Kobold")).text


async def test_players_get_nothing_from_a_monsters_numbers(table):
    await table.fight(monsters=2)
    player = table.player
    for name in ("Kobold 1", "Kobold", "kobolds"):
        assert "Only the GM" in await player.refused("odds attack", attacker="Morwulf", defender=name)
        assert "Only the GM" in await player.refused("odds duel", first=name, second="Morwulf")
    assert "Only the GM" in await player.refused("odds encounter", monsters="orc", party="Kobold 1")
    assert "only this fight's GM" in await player.refused("odds encounter")
    assert not await player.complete("odds attack", "weapon", attacker="Kobold 1")
    assert "Kobold 1" not in await player.complete("odds attack", "defender", "kob")
    assert "Kobold 1" in await table.gm.complete("odds attack", "defender", "kob")


async def test_hidden_combatants_count_for_the_gm_alone(table):
    await table.gm.do("settings", open_numbers=True)
    await table.fight()
    gm, player = table.gm, table.player
    unknown = await player.refused("odds duel", first="Morwulf", second="Lurker")
    await gm.do("encounter add", name="Lurker", stats="P30/A20/K20; Incap 40", hidden=True)
    assert await player.refused("odds duel", first="Morwulf", second="Lurker") == unknown
    assert "Lurker" not in await player.complete("odds duel", "second", "lur")
    seen = await player.do("odds encounter")
    assert "1 against 1" in seen.text and "hidden" not in seen.text
    assert figure(seen, "Victory") == pytest.approx(92.36, abs=0.5)
    whole = await gm.do("odds encounter")
    assert whole.private and "1 hidden" in whole.text and figure(whole, "Victory") < 1


async def test_a_prepared_fight_meets_the_gms_party(table):
    gm = table.gm
    await gm.do("encounter prepare", name="Den", monsters="kobold")
    assert "no standing party" in await gm.refused("odds encounter", prepared="Den")
    await table.fight(monsters=0)
    await gm.do("encounter end")
    before = await table.dump()
    answer = await gm.do("odds encounter", prepared="den", risk=10.0)
    assert answer.private and figure(answer, "Victory") == pytest.approx(92.36, abs=0.5)
    assert "can take 1 × Kobold" in answer.text
    assert await table.dump() == before
    assert "no prepared fight" in await table.player.refused("odds encounter", prepared="Den")


async def test_a_typed_party_and_its_limits(table):
    gm = table.gm
    answer = await gm.do("odds encounter", party="10 dwarves", monsters="2 kobolds, orc")
    assert "10 against 3" in answer.text and "And 2 more" in answer.text
    assert "101 combatants" in await gm.refused("odds encounter", party="dwarf", monsters="100 kobolds")
    assert await gm.complete("odds encounter", "monsters", "ogre, 8 kob") == ["ogre, 8 Kobold"]
    assert "needs foes" in await gm.refused("odds encounter", party="dwarf")
    assert "no fight" in await gm.refused("odds encounter")


async def test_the_target_menu_shows_chances_to_those_who_know_the_numbers(table):
    await table.fight()
    await table.gm.do("encounter next", rolled="6 1")
    assert labels((await table.player.choose_attack()).last) == ["Kobold"]
    assert labels((await table.gm.choose_attack()).last) == ["Kobold · hit 71%, fell 46%"]


def test_starting_the_bot_loads_no_numpy():
    code = (
        "import sys, bot.runtime.app as app; list(app._cogs()); assert 'rules.odds.attack' in sys.modules;"
        "assert not {'numpy', 'matplotlib'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


async def test_a_forecasts_margin_never_wraps_away_from_its_figure(table):
    await table.fight()
    text = (await table.gm.do("odds encounter", risk=20)).text
    assert "\N{NO-BREAK SPACE}±" in text and " ±" not in text


async def test_the_odds_name_what_they_leave_out(table):
    gm = table.gm
    await gm.do("settings", system="classic")
    duel = (await gm.do("odds duel", first="Ghoul", second="Troll")).text
    assert "Left out: blows that leave a foe paralysed, regeneration." in duel
    forecast = (await gm.do("odds encounter", party="2 cultists", monsters="wight, dragon")).text
    assert "Left out: morale, healing, Cure Light Wounds, Turn undead, energy drain." in forecast
