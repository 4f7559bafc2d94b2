import random

import numpy as np
import pytest

from rules.dice.source import RandomDice, TypedDice
from rules.games.classic.treasure import roll_gem, roll_hoard, roll_jewel
from rules.games.classic.treasure_odds import expect

# Silver; gold; two gems, the second of which rises once; one piece of jewelry; a magic item.
RICH = "3, 50 4, 10 2, 10 2, 91 1 6, 10 1, 20 1 2 3, 5"


def test_a_hoard_holds_its_working():
    dice = TypedDice(RICH)
    hoard = roll_hoard(2, dice)
    dice.finish()
    assert (hoard.silver.count, hoard.gold.count) == (600, 400)
    assert [gem.steps for gem in hoard.gems] == [(10,), (1000, 5000)]
    assert [jewel.value for jewel in hoard.jewelry] == [600]
    assert (hoard.magic.found, hoard.value, hoard.unit) == (True, 60 + 400 + 5010 + 600, "gp")


def test_a_face_over_each_chance_leaves_only_silver():
    hoard = roll_hoard(2, TypedDice("3 51 11 11 6"))
    assert (hoard.gold, hoard.gems, hoard.jewelry, hoard.magic.found, hoard.value) == (
        None,
        (),
        (),
        False,
        60,
    )


def test_the_silver_standard_has_a_tenth_of_the_coins_and_the_same_figure():
    hoard = roll_hoard(2, TypedDice(RICH), silver_standard=True)
    assert (hoard.silver.count, hoard.gold.count, hoard.value, hoard.unit) == (60, 40, 6070, "sp")


def test_a_gem_may_add_each_new_value():
    assert roll_hoard(2, TypedDice(RICH), "add").gems[1].value == 6000


def test_a_gem_stops_rising_at_the_top_step():
    assert roll_gem(TypedDice("100 1 1 1 1 1 1"), "replace").value == 500_000


def test_each_boundary_of_the_gem_and_jewelry_tables():
    gems = [roll_gem(TypedDice(f"{face} 2"), "replace").value for face in (10, 11, 25, 26, 75, 76, 90, 91)]
    assert gems == [10, 50, 50, 100, 100, 500, 500, 1000]
    assert [roll_jewel(TypedDice(f"{face} 1 1 1")).dice.sides for face in (21, 80, 81)] == [6, 6, 10]


def test_the_means_are_the_blogs():
    replaced, added = expect(1), expect(1, "add")
    assert (replaced.base_gem, replaced.jewel) == (233.5, 3410)
    assert (round(replaced.gem, 2), round(added.gem, 2)) == (417.56, 500.78)
    assert (round(added.mean_without_jewelry, 2), round(added.mean_with_jewelry, 2)) == (140.14, 12075.14)
    assert added.jewelry_share == pytest.approx(0.05 * 3.5 * 3410 / added.mean)
    assert added.median == 50


@pytest.mark.parametrize("rule", ["replace", "add"])
def test_rolled_gems_agree_with_the_exact_mean(rule):
    dice = RandomDice(random.Random(1).randbytes)
    values = np.array([roll_gem(dice, rule).value for _ in range(60_000)])
    assert abs(values.mean() - expect(1, rule).gem) < 3.5 * values.std() / len(values) ** 0.5


@pytest.mark.parametrize(
    ("level", "rule"),
    [(1, "replace"), (3, "add"), (5, "replace"), (7, "add"), (9, "replace"), (12, "add"), (40, "replace")],
)
def test_rolled_hoards_agree_with_the_exact_mean_and_percentiles(level, rule):
    dice = RandomDice(random.Random(level).randbytes)
    values = np.array([roll_hoard(level, dice, rule).value for _ in range(10_000)])
    exact = expect(level, rule)
    assert abs(values.mean() - exact.mean) < 3.5 * values.std() / len(values) ** 0.5
    for percent, value in exact.percentiles:
        share = percent / 100
        slack = 3.5 * (share * (1 - share) / len(values)) ** 0.5
        assert (values < value).mean() - slack < share < (values <= value).mean() + slack
