"""Exact duels."""

import pytest

from rules.encounter.state import Effect
from rules.games.explore.stats import Wounds
from rules.odds.duel import duel_odds
from tests.rules.odds.fights import MORWULF, USUAL, fighter

KOBOLD = fighter("explore", "kobold")
COIN = "AC 9, hp 1, Atks club +0 (1d6)"  # Hits its like half the time.


@pytest.mark.parametrize(
    ("wounds", "figures"), [(0, [0.923643, 0.066549, 0.009808]), (12, [0.224003, 0.701732, 0.074265])]
)
def test_duels_give_the_figures_on_the_rules_page(wounds, figures):
    odds = duel_odds(USUAL, fighter("explore", MORWULF, health=Wounds(wounds=wounds)), KOBOLD)
    assert [odds.wins, odds.loses, odds.both_fall] == pytest.approx(figures, abs=1e-6)
    assert odds.undecided < 1e-12


def test_morwulf_outlasts_six_kobolds_as_the_rules_page_says():
    odds = duel_odds(USUAL, fighter("explore", MORWULF), KOBOLD, foes=6)
    assert (odds.outlasts[0], odds.wins) == pytest.approx((0.923643, 0.208673), abs=1e-6)
    assert odds.wins + odds.loses + odds.both_fall == pytest.approx(1, abs=1e-11)


@pytest.mark.parametrize(("initiative", "both_fall"), [("OD&D", 0), ("AD&D", 1 / 6 * 1 / 4 / (3 / 4))])
def test_classic_sides_fall_together_only_where_they_can_tie(initiative, both_fall):
    coin = fighter("classic", COIN)
    odds = duel_odds({"initiative": initiative}, coin, coin)
    assert (odds.wins, odds.loses, odds.both_fall) == pytest.approx(((1 - both_fall) / 2,) * 2 + (both_fall,))
    assert odds.rounds == pytest.approx(4 / 3)


def test_a_timed_effect_ends():
    shielded = fighter("classic", COIN, effects=(Effect("shield", defence=99, last_round=2),))
    assert duel_odds(USUAL, shielded, fighter("classic", COIN)).loses == pytest.approx(1 / 4 / 2)


def test_a_duel_that_cannot_end_is_undecided():
    statue = fighter("explore", "P999/A0/K0; Incap 14")
    assert duel_odds(USUAL, statue, statue, foes=50).undecided == pytest.approx(1)
