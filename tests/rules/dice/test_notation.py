import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice.notation import parse, uses_names
from rules.dice.roll import roll
from rules.dice.source import RandomDice, TypedDice
from rules.errors import Refusal
from tests import fuzz_dice
from tests.rules.dice.expressions import expressions

NAMES = {
    "attack": "1d20+5 >= 15 longsword",
    "damage": "1d8+3",
    "crit": "@damage + 1d8",
    "stats": "6#4d6k3",
    "broken": "2d6r1",
    "ping": "1 + @pong",
    "pong": "@ping",
    "Open": 1,
    "Open Locks": 4,
    "Athletics": -1,
    "two-handed": "2d6",
    "Épée": "1d6",
}


def rolled(text, faces):
    dice = TypedDice(faces)
    result = roll(parse(text, NAMES), dice)
    dice.finish()
    return result


def refusal(text, names=NAMES):
    with pytest.raises(Refusal) as raised:
        parse(text, names)
    return raised.value


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("4d6d1", "3 1 6 4", 13),
        ("2d20k1", "6 15", 15),
        ("1d6!+2", "6 3", 11),
        ("2d10!", "10 10 3 6", 29),
        ("3d10!!kh2", "10 9 2 4", 23),
        ("3d10!kh2", "10 9 2 4", 19),
        ("1d12+2+3d4kh1", "9 1 4 2", 15),
        ("1d6+2*3", "4", 10),
        ("2D8 + D4", "1 2 3", 6),
        ("1d20 khopesh swing", "11", 11),
        ("1d20+3 adv ambush", "6 15", 18),
        ("1d20+3 dis", "6 15", 9),
        ("d%", "0", 100),
        ("4dF", "- 0 +1 +", 1),
        ("2dFro=-1", "-1 1 0", 1),
        ("1d8 + -2", "5", 3),
        ("1d8 - -2", "5", 7),
        ("(1d6+2)*3", "4", 18),
        ("1d6/2", "5", 2),
        ("-1d6/2", "5", -3),
        ("10-1d6/2", "5", 8),
        ("1d6*3/2", "3", 4),
        ("12/1d6/2", "2", 3),
        ("3d6kl", "4 2 5", 2),
        ("3d6dh", "4 2 5", 6),
        ("5d6dl1dh1", "6 1 3 4 2", 9),
        ("2d6!>=5", "5 2 6 1", 14),
        ("2d6ro1", "1 4 1", 5),
        ("2d6rr1", "1 4 1 3", 7),
        ("2d6ro<3", "2 1 5 6", 11),
        ("1d6ro1!", "6 1 6 1 1", 13),
        ("4d6kh3ro1", "1 2 3 4 6", 13),
        ("5d10cs>=7", "7 6 10 1 9", 3),
        ("2d10!cs>=8", "10 3 8", 2),
        ("2d10!!cs>=15", "10 9 5", 1),
        ("4d10kh2cs>=5", "5 6 7 1", 2),
        ("2d10o", "0 9 0 4 9 8", 30),
        ("3d10okh2", "0 9 2 6 7", 22),
        ("2d10ocs>=10", "0 9 6 7", 1),
        ("1d10oro<3", "0 1 5 8", 13),
        ("@damage*2", "4", 14),
        ("20-@crit", "4 2", 11),
        ("2d10o+@Athletics", "3 4", 6),
        ("2+3*4", "", 14),
    ],
)
def test_totals(text, faces, total):
    assert rolled(text, faces).totals == [total]


@pytest.mark.parametrize(
    ("text", "faces", "success", "margin"),
    [
        ("1d20+7>=20", "13", True, 0),
        ("1d20+7>=20", "12", False, 1),
        ("1d20>10", "10", False, 0),
        ("d%<=45", "30", True, 15),
        ("1d20<5", "9", False, 4),
        ("2d6=7", "3 4", True, 0),
        ("1d6! >=5", "5", True, 0),
        ("2d10cs>=7 >=2", "7 1", False, 1),
        ("@attack+2", "11", True, 3),
    ],
)
def test_a_test_is_of_the_total(text, faces, success, margin):
    (outcome,) = rolled(text, faces).outcomes
    assert (outcome.success, outcome.margin) == (success, margin)


def test_each_repeat_rolls_afresh():
    assert rolled("3#1d6+1", "1 2 3").totals == [2, 3, 4]


@pytest.mark.parametrize(
    ("text", "echo", "label"),
    [
        ("6#4d6k3", "6#4d6kh3", ""),
        ("6X4d6k3", "6#4d6kh3", ""),
        ("6 4d6k3", "6#4d6kh3", ""),
        (" 4 D 6  KH 3 ", "4d6kh3", ""),
        ("4d6 d1", "4d6dl1", ""),
        ("\uff12d\uff16 − 1 – 2 × 3", "2d6 - 1 - 2 * 3", ""),
        ("1d20 ≥ 12", "1d20 >= 12", ""),
        ("1d6!6", "1d6!", ""),
        ("2d10okh", "2d10okh1", ""),
        ("1d6 [Fire] + 2[cold] burn", "1d6[Fire] + 2[cold]", "burn"),
        ("1d20 khopesh swing", "1d20", "khopesh swing"),
        ("2d10 ok", "2d10", "ok"),
        ("2d10 ork", "2d10", "ork"),
        ("2d10 o'Brien", "2d10", "o'Brien"),
        ("3d6 dégâts", "3d6", "dégâts"),
        ("1d20 disarm", "1d20", "disarm"),
        ("1d20 adventure!", "1d20", "adventure!"),
        ("1d20 half-orc 2", "1d20", "half-orc 2"),
        ("1d20 2nd attack", "1d20", "2nd attack"),
        ("1d20 # sneak", "1d20", "sneak"),
        ("1d20 (sneak)", "1d20", "(sneak)"),
        ("1d20 hello @everyone", "1d20", "hello @everyone"),
        ("1d20+3 adv ambush", "2d20kh1 + 3", "ambush"),
        ("d20adv+3", "2d20kh1 + 3", ""),
        ("d20+d4 Disadvantage + 1", "2d20kl1 + 1d4 + 1", ""),
        ("d20+3>=15 adv", "2d20kh1 + 3 >= 15", ""),
        ("d20 adv - d20 dis", "2d20kh1 - 2d20kl1", ""),
        ("@attack", "1d20 + 5 >= 15", "longsword"),
        ("3#@ATTACK adv lunge", "3#2d20kh1 + 5 >= 15", "lunge"),
        ("@attack adv * 2", "(2d20kh1 + 5) * 2 >= 15", "longsword"),
        ("@stats", "6#4d6kh3", ""),
        ("@damage[fire]", "(1d8 + 3)[fire]", ""),
        ("d20+@open locks the vault", "1d20 + 4[Open Locks]", "the vault"),
        ("d20+@open_locks+1", "1d20 + 4[Open Locks] + 1", ""),
        ("d20+@OpenLocks", "1d20 + 4[Open Locks]", ""),
        ("d20+@open door", "1d20 + 1[Open]", "door"),
        ("d20 >= @Open Locks", "1d20 >= 4", ""),
        ("@two-handed-1", "2d6 - 1", ""),
        ("\uff20épée", "1d6", ""),
    ],
)
def test_how_a_roll_is_read(text, echo, label):
    parsed = parse(text, NAMES)
    assert (parsed.echo, parsed.label) == (echo, label)


@pytest.mark.parametrize(
    ("text", "cause", "pointed_at"),
    [
        ("1d20 fire + 5", "would be lost", "+ 5"),
        ("1d20 fire plus 5", "would be lost", "plus"),
        ("1d20 fire >= 5", "would be lost", ">="),
        ("1d20 and 1d4", "would not be rolled", "1d4"),
        ("1d20 with advantage", "1d20+3 adv", "advantage"),
        ("4d6 stats kh3", "straight after the dice", "kh3"),
        ("4d6 drop lowest", "4d6dl1", "drop"),
        ("1d20 sneak @damage", "@damage would be lost", "@damage"),
        ("2d1!", "never end", "2d1!"),
        ("1d4rr<5", "never end", "1d4"),
        ("1d2rr1!", "never end", "1d2"),
        ("1d10orr<9", "never end", "1d10"),
        ("1d0", "from 1 to 1,000,000 sides", "0"),
        ("0d6", "at least one", "0d6"),
        ("1d6/0", "zero", "0"),
        ("2d6r1", "2d6ro1 to reroll once, or 2d6rr1", "r1"),
        ("3d6e", "3d6! for each explosion to be a new die, or 3d6!! ", "e"),
        ("3d6e5", "3d6!>=5", "e5"),
        ("3d6!5", "!>=5 for 5 or more, or !=5", "!5"),
        ("3d6ro <3", "no space", "ro"),
        ("3d6!>=12", "put a space", "3d6"),
        ("3d6ro7", "never reroll", "3d6"),
        ("3d6cs>6", "never count", "3d6"),
        ("2d6ro1ro2", "<=2", "ro2"),
        ("2d6kh3", "keeps more", "2d6"),
        ("2d6dl2", "drops every die", "2d6"),
        ("4d6kh3kl1", "only once", "kl1"),
        ("1d20 d4", "1d20 + d4", "d4"),
        ("8d6 d4", "8d6 + d4 to add a die, or 8d6dl4", "d4"),
        ("2d6o", "2d10o", "o"),
        ("2d10o!", "cannot explode", "2d10"),
        ("1d2 0", "left over", "0"),
        ("1d20+1 5", "left over", "5"),
        ("1d20 2d6", "left over", "2d6"),
        ("2(1d6)", "left over", "(1d6)"),
        ("1d20 & 5", "not notation", "& 5"),
        ("1d6x2", "1d6*2", "x2"),
        ("1d6*1.5", "whole numbers", ".5"),
        ("1d6²", "ordinary digits", "²"),
        ("5d10 t7", "another bot", "t7"),
        ("4d6+1kh3", "only to dice", "kh3"),
        ("1d20fire", "put a space", "fire"),
        ("1d20+", "must follow", "+"),
        ("1d20+str", "starts with @", "str"),
        ("(1d6+2", "never closed", "("),
        ("1d6+2)", "closes nothing", ")"),
        ("1d6[fire", "tag", "["),
        ("1d20>=10+2", "one test", "+2"),
        ("1d20>=1d20", "one number", "1d20"),
        ("2d6 adv", "2d6kh1", "adv"),
        ("d20 adv dis", "goes once", "dis"),
        ("d20+d20+1 adv", "more than one d20", "adv"),
        ("20", "d20", "20"),
        ("+5", "d20+5", "+5"),
        ("1+@damge", "“@damge”. Nearest: @damage", "@damge"),
        ("1+@attack", "must come first", "@attack"),
        ("2#@stats", "already has repeats", "@stats"),
        ("@attack>=3", "already has a test", "@attack"),
        ("@broken", "In @broken: Bots disagree", "r1"),
    ],
)
def test_a_refusal_names_the_cause_and_points_at_it(text, cause, pointed_at):
    refused = refusal(text)
    assert cause in refused.message
    shown, at = refused.place
    assert shown[at:].startswith(pointed_at)


@pytest.mark.parametrize(
    ("largest", "too_large", "limit"),
    [
        ("d6 " + "a" * 497, "d6 " + "a" * 498, "500"),
        ("1000d6", "1001d6", "1,000"),
        ("500d6+500d6", "500d6+501d6", "1,000"),
        ("1000d6!", "9" * 400 + "d6!", "1,000"),
        ("10#1000d6", "11#1000d6", "10,000"),
        ("d1000rr>1", "d1000000rr>1", "10,000"),
        ("d1000000", "d1000001", "1,000,000"),
        ("20#d6", "21#d6", "20"),
        ("(" * 20 + "d6" + ")" * 20, "(" * 21 + "d6" + ")" * 21, "20"),
        ("d1000*1000000000000", "d1001*1000000000000", "1,000,000,000,000,000"),
    ],
    ids=lambda text: text[:20],
)
def test_limits(largest, too_large, limit):
    assert roll(parse(largest), RandomDice(random.Random(1).randbytes)).totals[0] >= 1
    assert limit in refusal(too_large).message


def test_a_roll_that_runs_past_the_dice_limit_is_stopped():
    with pytest.raises(Refusal, match="ran past 10,000"):
        roll(parse("1d2!"), RandomDice(lambda count: b"\1" * count))


def test_a_divisor_that_rolls_zero_is_refused():
    with pytest.raises(Refusal, match="zero"):
        rolled("6/(1d4-1)", "1")


def test_a_loop_is_refused_by_name():
    assert "@ping → @pong → @ping" in refusal("d6+@ping").message


def test_saved_rolls_cannot_multiply_without_limit():
    doubling = {f"m{level}": f"@m{level + 1}+@m{level + 1}" for level in range(15)} | {"m15": "1"}
    assert "@m0 passes 2,000 characters" in refusal("@m0", doubling).message
    nested = {f"m{level}": f"@m{level + 1}" for level in range(200)}
    assert "nest 20 deep" in refusal("@m0", nested).message


def test_a_changed_saved_roll_is_read_again():
    assert [parse("@a", {"a": text}).echo for text in ("d6", "d8")] == ["1d6", "1d8"]


def test_names_that_differ_only_in_spacing_must_be_typed_exactly():
    names = {"fire ball": "d6", "fireball": "d8"}
    assert parse("@Fireball", names).echo == "1d8"
    assert "could be" in refusal("@fire_ball", names).message


def test_only_a_roll_with_an_at_sign_needs_names():
    assert [uses_names(text) for text in ("d20+5", "d20+@a", "\uff20a")] == [False, True, True]


@settings(max_examples=400)
@given(expressions, st.integers())
def test_a_roll_keeps_within_its_bounds_and_its_echo_reads_the_same(expression, seed):
    text, least, most = expression
    try:
        parsed = parse(text)
        (total,) = roll(parsed, RandomDice(random.Random(seed).randbytes)).totals
    except Refusal:
        return
    assert least <= total <= most
    assert parse(parsed.echo) == parsed


@given(st.text() | st.text().map("1d20 {}".format))
def test_any_text_is_rolled_or_refused(text):
    assert fuzz_dice.check(text, RandomDice(random.Random(0).randbytes)) in (True, False)


def test_mistyped_rolls_are_rolled_or_refused():
    rng = random.Random(3)
    dice = RandomDice(rng.randbytes)
    assert sum(fuzz_dice.check(fuzz_dice.random_text(rng), dice) for _ in range(4000)) > 400


@pytest.mark.parametrize(
    ("text", "offer"),
    [
        ("2-12", "type 2d6."),
        ("2 – 7 damage", "type 1d6+1."),
        ("2d10 open", "type 2d10o."),
        ("2d10+3 Open-ended", "type 2d10o+3."),
        ("2d6 twice", "2#2d6 "),
        ("3d6 x 10", "type 3d6*10."),
        ("3d6+1 x10", "type (3d6+1)*10."),
    ],
)
def test_a_refusal_offers_the_roll_that_was_meant(text, offer):
    assert offer in refusal(text).message


@pytest.mark.parametrize("text", ["1d20 open locks", "1d20 open", "2d10o open", "2d6 twice bitten"])
def test_such_words_may_still_be_a_label(text):
    assert parse(text).label == text.partition(" ")[2]
