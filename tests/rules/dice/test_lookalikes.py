"""Text that looks like notation is rolled as it was meant, or refused with advice that can be followed."""

import re
import timeit
from contextlib import suppress
from time import process_time

import pytest

from rules.dice.notation import parse
from rules.errors import Refusal
from tests.rules.dice.test_notation import NAMES, refusal, rolled


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("8d6 !fireball", "8d6 # fireball"),
        ("8d6 !! fireball", "8d6 # fireball"),
        ("8d6 ! 2nd wave", "8d6 # 2nd wave"),
        ("8d6 ! огонь", "8d6 # огонь"),
        ("1d20 ! +1 sword", "Bots disagree about a !"),
        ("2d10o ! sneak", "2d10o # sneak"),
        ("8d6!fireball", "leave out the !"),
        ("1d20 != 5", "not equal"),
        ("2d20+5 d1", "put dl1 straight after the dice"),
        ("2d20 + 5 d 1", "put dl1 straight after the dice"),
        ("2d20 h1", "kh1 to keep the highest"),
        ("2d20h1", "kh1 to keep the highest"),
        ("2d20 l", "kl to keep the lowest"),
        ("4d6 H 3", "kh3 to keep the highest"),
        ("4d6-L", "4d6dl"),
        ("4d6 km2", "4d6dl1dh1"),
        ("6d10 tl4", "cs<=4"),
        ("6d10 t 7", "cs>=7"),
        ("2d6 min 2", "another bot"),
        ("3d6! p", "another bot"),
        ("1d6+1 d", "need their sides"),
        ("1d20+5 a", "adv for advantage"),
        ("1d20+1o", "type a zero"),
        ("1d20+5 advantge", "adv for advantage"),
        ("1d20 stealth avantage", "adv for advantage"),
        ("1d20 disad", "dis for disadvantage"),
        ("1d20 dissadvantage", "dis for disadvantage"),
        ("1d20 dadv", "dis for disadvantage"),
        ("2d20 highest", "kh or kl"),
        ("2d20 take the best", "kh or kl"),
        ("1d20,1d6", "Roll it by itself"),
        ("1d6*1.5", "*3/2"),
        ("1d20 3 goblins", "put # and a space"),
        ("1d6²", "no powers"),
        ("2d6r2", "put <= before the 2"),
        ("2d6 rolled 3 4", "rolled option"),
        ("4dF luck rolled - 0 + +", "rolled option"),
        ("2d66", "2#d66"),
        ("d66!", "cannot take !"),
        ("d66ro11", "cannot take ro"),
    ],
)
def test_a_lookalike_is_refused(text, cause):
    assert cause in refusal(text).message


@pytest.mark.parametrize("text", ["2d20h1", "3d6!p", "4d6sd"])
def test_notation_is_not_offered_as_a_label(text):
    assert "label" not in refusal(text).message


@pytest.mark.parametrize(
    ("text", "meanings"),
    [
        ("8d6 ! fireball", ["8d6"]),
        ("4d6 k3 ! stats", ["4d6kh3"]),
        ("1d20+5 ! attack", ["1d20 + 5"]),
        ("4 d20 +3", ["4d20 + 3", "4#1d20 + 3"]),
        ("2d6+2 d8", ["2d6 + 2d8", "2d6 + 2 + 1d8"]),
        ("d2o+5", ["1d20 + 5"]),
        ("2d1Oo", ["2d100"]),
        ("2d6r1+3", ["2d6ro1 + 3", "2d6rr1 + 3"]),
        ("2d6 r <3", ["2d6ro<3", "2d6rr<3"]),
        ("2#3d6e5+1", ["2#3d6!>=5 + 1", "2#3d6!!>=5 + 1"]),
        ("3d6 e >=12", ["3d6! >= 12", "3d6!! >= 12"]),
        ("8d6 d4+2", ["8d6 + 1d4 + 2", "8d6dl4 + 2"]),
        ("1d6x1d4", ["1d6 * 1d4"]),
        ("1d6x(2+1)", ["1d6 * (2 + 1)"]),
        ("1d6x2+3", ["1d6 * 2 + 3"]),
        ("3#1d6+1 x2", ["3#(1d6 + 1) * 2"]),
        ("+2-12", ["2d6"]),
        ("1-66", ["1d066"]),
        ("11-66", ["1d6[tens] * 10 + 1d6[units]"]),
    ],
)
def test_the_rolls_that_a_refusal_offers_are_the_ones_meant(text, meanings):
    offers = re.findall(r"(?:[Tt]ype|, or) (\S*d\d.*?)(?= to | for |\. |\.$)", refusal(text).message)
    assert [parse(offer).echo for offer in offers] == meanings


@pytest.mark.parametrize("text", ["1d6+1 thrice", "1d6+1 three times", "1d6+1 3 times", "1d6+1 x3"])
def test_advice_on_repeats_keeps_the_count(text):
    assert "3#1d6+1" in refusal(text).message


def test_advice_on_a_long_roll_is_short():
    assert len(refusal("1+" * 120 + "2d6r1" + "+1" * 120).message) < 400


@pytest.mark.parametrize(
    "label",
    [
        *["sneak attack", "secret door", "disarm", "adventure", "advance", "vantage point", "disengage"],
        *[
            "disable trap",
            "AC15",
            "orc2",
            "a trap",
            "take 10",
            "best friend",
            "rolled oats",
            "hit!",
            "room B12",
        ],
    ],
)
def test_ordinary_words_stay_a_label(label):
    parsed = parse(f"1d20 {label}")
    assert (parsed.echo, parsed.label) == ("1d20", label)


@pytest.mark.parametrize(
    ("text", "echo", "label"),
    [
        ("8d6! fireball", "8d6!", "fireball"),
        ("8d6 !", "8d6!", ""),
        ("8d6 ! + 2", "8d6! + 2", ""),
        ("8d6 !>=5 fire", "8d6!>=5", "fire"),
        ("4d6 ! k3", "4d6!kh3", ""),
        ("1 d20", "1d20", ""),
        ("2 d6 + 3 d8", "2d6 + 3d8", ""),
        ("1 d 20 + 2 d 6", "1d20 + 2d6", ""),
        ("1d6 # B12", "1d6", "B12"),
        ("1d20 # 3 goblins", "1d20", "3 goblins"),
    ],
)
def test_spaces_with_one_meaning_are_read(text, echo, label):
    parsed = parse(text)
    assert (parsed.echo, parsed.label) == (echo, label)


@pytest.mark.parametrize(
    ("text", "faces", "totals"),
    [
        ("d66", "3 5", [35]),
        ("1D66 loot", "6 1", [61]),
        ("d666", "1 2 3", [123]),
        ("d6666", "4 3 2 1", [4321]),
        ("100-d66*2", "1 2", [76]),
        ("2#d66+10", "1 2 3 4", [22, 44]),
        ("d66[loot] >= 40", "4 1", [41]),
        ("2d066", "7 60", [67]),
    ],
)
def test_a_d66_is_a_d6_for_each_digit(text, faces, totals):
    result = rolled(text, faces)
    assert result.totals == totals
    assert parse(result.parsed.echo).expression == result.parsed.expression


def test_length_is_checked_after_symbols_are_spelt_out():
    assert parse("d6 ab" + "…" * 165).label == "ab" + "." * 495
    assert "spelt out, that roll has 501 characters" in refusal("d6 abc" + "…" * 165).message
    assert "has 501 characters" in refusal("d6" + " " * 499).message


@pytest.mark.parametrize(
    ("start", "piece"),
    [("d6 ab ", "+"), ("d6 ab ", "-("), ("d6 ab ", "@"), ("d6 ab ", "é@"), ("d6", "+d20adv")],
)
def test_parsing_time_grows_no_faster_than_the_text(start, piece):
    def seconds(length):
        text = start + piece * ((length - len(start) - 2) // len(piece)) + " @"  # The @ defeats the cache.

        def read():
            with suppress(Refusal):
                parse(text, NAMES)

        return min(timeit.repeat(read, timer=process_time, number=5, repeat=15))

    assert seconds(500) < 15 * seconds(50)
