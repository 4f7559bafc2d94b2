import pytest

from rules.errors import Refusal
from rules.games.explore.distance import measure_fall, measure_shot, measure_throw, shot_bonus


def test_a_shot_at_90_feet_is_minus_4():
    shot = measure_shot("90'", prone=False)
    assert (shot.distance, shot.rung.text, shot.attack) == (90, "80'", -4)


@pytest.mark.parametrize(
    ("distance", "standing", "prone"),
    [("5", 0, 4), ("10", 0, 2), ("19'11", 0, 1), ("20", 0, 0), ("29", 0, 0), ("30", -1, -1), ("30m", -4, -4)],
)
def test_a_shot_rounds_down_and_closeness_helps_only_against_the_prone(distance, standing, prone):
    assert (shot_bonus(distance, False), shot_bonus(distance, True)) == (standing, prone)


def test_a_225_foot_spear_throw_at_minus_3_kill_goes_80_feet():
    throw = measure_throw("225'", -3)
    assert (throw.start.text, throw.end.text) == ("240'", "80'")


def test_a_kill_bonus_lengthens_a_throw():
    assert measure_throw("225'", 2).end.text == "480'"


def test_a_fall_of_200_feet_is_plus_8():
    fall = measure_fall("200'")
    assert (fall.rung.text, fall.kill) == ("160'", 8)


def test_a_fall_under_10_feet_has_no_roll():
    assert [measure_fall(height).kill for height in ("6 in", "9'11", "10", "15")] == [None, None, 0, 1]


def test_absurd_distances_are_refused():
    with pytest.raises(Refusal, match="too large"):
        shot_bonus("50 miles", prone=False)
    with pytest.raises(Refusal, match="too small"):
        measure_throw("20", -(10**15))
