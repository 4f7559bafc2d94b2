import random
from collections import Counter

import pytest

from rules.dice.luck import judge_luck


def rolls(rng, sides, count, weights=None):
    return Counter((sides, face) for face in rng.choices(range(1, sides + 1), weights, k=count))


def test_faces_stand_beside_what_fair_dice_give():
    (die,) = judge_luck({(4, 1): 10, (4, 2): 14, (4, 4): 16}).dice
    assert (die.rolls, die.mean, die.fair_mean) == (40, 2.55, 2.5)
    assert [(band.lowest, band.seen, band.expected) for band in die.bands] == [
        (1, 10, 10),
        (2, 14, 10),
        (3, 0, 10),
        (4, 16, 10),
    ]


@pytest.mark.parametrize("sides", [21, 100, 1_000_000])
def test_a_large_die_is_shown_in_bands_that_cover_it(sides):
    (die,) = judge_luck({(sides, 1): 2, (sides, sides): 3}).dice
    assert len(die.bands) <= 20
    assert (die.bands[0].seen, die.bands[-1].seen, die.bands[-1].highest) == (2, 3, sides)
    assert sum(band.expected for band in die.bands) == pytest.approx(5)


@pytest.mark.parametrize("counts", [{}, {(20, 1): 19}, {(1, 1): 500}])
def test_a_few_rolls_get_no_verdict(counts):
    assert judge_luck(counts).said.startswith("Too few")


@pytest.mark.parametrize("count", [20, 300])
def test_fair_dice_of_many_sizes_are_rarely_called_unusual(count):
    rng = random.Random(count)
    players = [
        sum((rolls(rng, sides, count) for sides in (2, 6, 10, 20, 100)), Counter()) for _ in range(500)
    ]
    assert sum(judge_luck(counts).verdict != "fair" for counts in players) <= 5


@pytest.mark.parametrize(
    ("weights", "verdict"),
    [([1, 1, 1, 1, 1, 2], "high"), ([2, 1, 1, 1, 1, 1], "low"), ([2, 1, 1, 1, 1, 2], "uneven")],
)
def test_a_loaded_die_is_found_among_fair_ones(weights, verdict):
    rng = random.Random(1)
    luck = judge_luck(rolls(rng, 6, 600, weights) + rolls(rng, 20, 900))
    assert (luck.verdict, [die.verdict for die in luck.dice]) == (verdict, ["fair", verdict])


def test_bad_luck_spread_over_many_sizes_adds_up():
    luck = judge_luck({(sides, 1): 8 for sides in (4, 6, 8, 10)})
    assert (luck.verdict, {die.verdict for die in luck.dice}) == ("low", {"too few"})
