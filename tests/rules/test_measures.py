from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.errors import Refusal
from rules.measures import read_length, read_weight, read_weights, write_length, write_weight


@pytest.mark.parametrize(
    "typed",
    [
        *("4'6\"", "4'6''", "4’6”", "4’6’’", "4′6″", "4' 6\"", "4'6", "4'-6\"", "4 ft 6", "4ft6in"),
        *("4 ft. 6 in.", "4 Feet, 6 Inches", "4 foot and 6 inches", "54 in", "4.5", "4,5 ft", "4½'"),
        *("4 1/2 ft", "1.5 yards", "1.3716 m", "137.16cm", "1 m 37.16 cm", " +4.5' "),
    ],
)
def test_a_length_reads_however_it_is_typed(typed):
    assert read_length(typed) == 4.5


@pytest.mark.parametrize(
    ("typed", "pounds"),
    [
        ("1.5 lb", 1.5),
        ("1½ LBS.", 1.5),
        (".5", 0.5),
        ("7 lb 6 oz", 7.375),
        ("7lb6", 7.375),
        ("1,000 lbs", 1000),
        ("1,000.5 pounds", 1000.5),
        ("0,125 lb", 0.125),
        ("45,359237 kg", 100),
        ("453.59237 g", 1),
    ],
)
def test_a_weight_reads_however_it_is_typed(typed, pounds):
    assert read_weight(typed) == pounds


@pytest.mark.parametrize("typed", ["0", "0'0\"", "-5 ft", "−5", "- 5 m"])
def test_zero_and_less_are_refused(typed):
    with pytest.raises(Refusal, match="more than zero"):
        read_length(typed)


@pytest.mark.parametrize(
    "typed",
    ["", "far", "5 lb", "4 6", "1 000", "10-20", "10-20 ft", "4 ft 60", "6 in 4 ft", "1 m 8", "1/0", "1e3"],
)
def test_what_is_not_one_length_is_refused_with_examples(typed):
    with pytest.raises(Refusal, match="Type it like 4'6"):
        read_length(typed)


@pytest.mark.parametrize("typed", ["1.2.3", "1.2.3 ft", "10²", "5.5.5'", "4'6'"])
def test_a_slip_of_the_thumb_is_not_misread(typed):
    with pytest.raises(Refusal):
        read_length(typed)


@pytest.mark.parametrize(
    ("typed", "pounds"),
    [
        *((typed, (16, 3, 1)) for typed in ("16, 3, 1", "16,3,1", "16+3+1 lbs", "16, 3, and 1 lb")),
        *((typed, (16, 3, 1)) for typed in ("16lb,3lb,1lb", "16; 3; 1;", "16\n3\n1", "16,3,1 lb")),
        ("1,000 lb, 7 lb 6 oz, 2", (1000, 7.375, 2)),
        ("1,000", (1000,)),
        ("2 oz", (0.125,)),
    ],
)
def test_weights_read_as_a_list(typed, pounds):
    assert read_weights(typed) == pounds


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1,5 kg", "decimal or a list"),
        ("16, 3, 6 oz", "no unit"),
        ("16 lb 3 lb", "as one weight"),
        (" , ", "could not read"),
        ("1, " * 21, "can have 20 weights"),
        ("9" * 6000, "can have 60 characters"),
    ],
)
def test_an_unclear_list_is_refused_with_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_weights(typed)


@given(st.text("0123456789 .,/'\"-+½ftinlbozkgm", max_size=12) | st.text(max_size=12))
def test_any_text_is_a_positive_measure_or_a_refusal(typed):
    with suppress(Refusal):
        assert read_length(typed) > 0
    with suppress(Refusal):
        assert min(read_weights(typed)) > 0


def test_measures_print_in_feet_and_inches_or_pounds_and_ounces():
    lengths = [write_length(Fraction(feet)) for feet in (4.5, 6, 0.75, 1280, 5.99999)]
    weights = [write_weight(Fraction(pounds)) for pounds in (1.5, 7.375, 0.375, 4000)]
    assert lengths == ["4'6\"", "6'", '9"', "1,280'", "6'"]
    assert weights == ["1.5 lb", "7 lb 6 oz", "6 oz", "4,000 lb"]
