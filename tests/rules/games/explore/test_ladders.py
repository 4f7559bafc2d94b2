from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.errors import Refusal
from rules.games.explore.ladders import DENSITY, HEIGHT, RANGE, WEIGHT, shift
from rules.measures import read_length, read_weight

each_ladder = pytest.mark.parametrize("ladder", [WEIGHT, HEIGHT, DENSITY, RANGE], ids=lambda each: each.name)


def test_ladders_go_on_by_doubling_and_halving():
    assert [WEIGHT.at(rank).value for rank in range(6)] == [180, 250, 360, 500, 720, 1000]
    assert [WEIGHT.at(rank).text for rank in range(-15, -19, -1)] == ["1 lb", "12 oz", "8 oz", "6 oz"]
    assert [HEIGHT.at(rank).text for rank in (-8, -6, 6, 10)] == ["2'", "2'6\"", "14'", "24'"]
    assert [RANGE.at(rank).text for rank in (-1, 14)] == ["7'6\"", "1,280'"]
    assert DENSITY.at(9).text == "1,200 lb/cu ft"


@each_ladder
def test_ladders_only_rise(ladder):
    assert all(ladder.at(lower).value < ladder.at(higher).value for lower, higher in pairwise(ladder.ranks))


@each_ladder
@given(st.data())
def test_up_and_then_down_is_where_it_began(ladder, data):
    start, end = (data.draw(st.sampled_from(ladder.ranks)) for _ in range(2))
    there = shift(ladder, ladder.at(start).value, end - start).end
    assert shift(ladder, there.value, start - end).end == ladder.at(start)


def test_every_printed_measure_reads_back_to_its_rank():
    for ladder, read in [(WEIGHT, read_weight), (HEIGHT, read_length), (RANGE, read_length)]:
        assert [ladder.nearest(read(ladder.at(rank).text)).rank for rank in ladder.ranks] == [*ladder.ranks]
    assert [RANGE.rounded_down(read_length(RANGE.at(rank).text)).rank for rank in RANGE.ranks] == [
        *RANGE.ranks
    ]


def test_nearest_is_by_ratio_and_not_by_difference():
    assert RANGE.nearest(Fraction("48.9")).value == 40
    assert RANGE.nearest(Fraction("49.1")).value == 60


@each_ladder
def test_a_measure_past_either_end_is_refused_with_the_limit(ladder):
    lowest, highest = ladder.at(ladder.ranks[0]), ladder.at(ladder.ranks[-1])
    for place in (ladder.nearest, ladder.rounded_down):
        for measure in (lowest.value / 2, lowest.value / 10**50):
            with pytest.raises(Refusal, match=f"too small .* from {lowest.text}"):
                place(measure)
        for measure in (highest.value * 2, highest.value * 10**50):
            with pytest.raises(Refusal, match=f"too large .* to {highest.text}"):
                place(measure)
