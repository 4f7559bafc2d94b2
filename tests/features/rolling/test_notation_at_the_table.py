"""Notation that could be misread, through the real commands."""

import pytest

from tests.features.rolling.test_luck import counted


async def test_a_d66_is_two_d6s_to_roll_odds_and_luck(table):
    player = table.player
    typed = await player.do("roll", dice="d66", rolled="3 5")
    assert "1d6[tens] * 10 + 1d6[units]" in typed.public and "[3] tens * 10 + [5] units = 35" in typed.public
    assert "a d6 cannot show" in await player.refused("roll", dice="d66", rolled="3 7")
    await player.do("roll", dice="3#d66")
    assert counted(await player.do("luck")) == {6: 6}
    odds = await player.do("odds dice", dice="d66 >= 61")
    assert "Succeeds 16.67%" in odds.text and "Mean 38.5" in odds.text and "Exact" in odds.text


async def test_another_bots_comment_does_not_explode_the_dice(table):
    assert "2d6 # fireball" in await table.player.refused("roll", dice="2d6 ! fireball")
    answer = await table.player.do("roll", dice="2d6 # fireball", rolled="6 6")
    assert "2d6 · fireball" in answer.public and "= 12" in answer.public


@pytest.mark.parametrize("dice", ["4 d20 +3", "2d20 h1", "1d20+5 advantge", "2d6 rolled 3 4"])
async def test_a_lookalike_is_neither_rolled_nor_saved(table, dice):
    await table.player.refused("roll", dice=dice)
    await table.player.refused("macro save", name="swing", dice=dice)
