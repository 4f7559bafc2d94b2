import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.errors import Refusal
from rules.games.classic.durations import DAY, HOUR, MINUTE, WEEK, read_duration
from rules.games.classic.health import read_exposure

TYPED = {
    3 * DAY: ["3", "3d", "3 Days", "three days", "72 hrs.", " 3  day", "2 days, 24 hours"],
    90 * MINUTE: [
        "90m",
        "1.5 h",
        "1,5 hours",
        "1h30",
        "1 h 30 min",
        "1½ hours",
        "1 1/2 hours",
        "an hour and a half",
    ],
    30 * MINUTE: ["half an hour", "a half hour", "½ hour", "1/2 h", "half-hour", "1,800 seconds"],
    17 * DAY: ["2 weeks and 3 days", "2w3d", "a fortnight, 3 days"],
    60 * HOUR: ["two and a half days"],
    WEEK: ["a week", "1 wk", "1-week"],
}


@pytest.mark.parametrize(("minutes", "typed"), [(m, text) for m, texts in TYPED.items() for text in texts])
def test_a_time_reads_however_it_is_typed(minutes, typed):
    assert read_duration(typed, DAY).minutes == minutes


@pytest.mark.parametrize(
    "typed",
    ["", "ages", "0", "-3 days", "3 4", "2-3 days", "3 rounds", "1d6", "1d6 days", "2 hours 3 days", "1:30"],
)
def test_what_is_not_one_time_is_refused(typed):
    with pytest.raises(Refusal):
        read_duration(typed, DAY)


@given(st.text("0123456789 .,/-adhlfmnw½", max_size=20))
def test_any_text_is_a_positive_time_or_a_refusal(typed):
    try:
        minutes = read_duration(typed, DAY).minutes
    except Refusal as refusal:
        assert "time" in refusal.message
    else:
        assert minutes > 0


@pytest.mark.parametrize(
    ("lack", "typed", "units", "fatal"),
    [
        ("air", "60 min", 60, False),
        ("air", "1 hour", 60, True),
        ("water", "60 h", 2, False),
        ("food", "2", 2, False),
    ],
)
def test_only_whole_units_count_and_a_longer_turn_is_fatal(lack, typed, units, fatal):
    exposure = read_exposure(lack, typed)
    assert (exposure.units, exposure.fatal) == (units, fatal)
