import random
from collections import Counter
from fractions import Fraction
from functools import cache
from math import sqrt

import icepool
import pytest
from hypothesis import assume, given, settings

from rules.dice.notation import parse
from rules.dice.roll import roll
from rules.dice.source import RandomDice
from rules.dice.tree import Chain, Negated, Pool, pools
from rules.errors import Refusal
from rules.odds.dice import dice_odds
from tests.rules.dice.expressions import expressions


def seeded():
    return RandomDice(random.Random(8).randbytes)


def odds(text):
    return dice_odds(parse(text), seeded())


def table(distribution):
    return dict(zip(distribution.values.tolist(), distribution.chances.tolist(), strict=True))


def assert_agrees(found, die):
    assert not found.samples
    ours = table(found.totals)
    theirs = {value: quantity / die.denominator() for value, quantity in die.items()}
    assert max(abs(ours.get(value, 0) - theirs.get(value, 0)) for value in {*ours, *theirs}) < 1e-9


def test_a_d66_has_36_totals_of_equal_chance():
    assert_agrees(
        odds("d66"), icepool.Die([10 * tens + units for tens in range(1, 7) for units in range(1, 7)])
    )
    assert odds("d666 >= 611").chance == pytest.approx(1 / 6)
    assert_agrees(odds("d066"), icepool.d(66))


def rounded(die):
    """To 15 places, which keeps icepool's fractions short."""
    quantities = {value: quantity * 10**15 // die.denominator() for value, quantity in die.items()}
    return icepool.Die({value: quantity for value, quantity in quantities.items() if quantity})


def icepool_face(pool):
    face = icepool.Die(range(10) if pool.kind == "open" else pool.faces)
    return face.map(dict.fromkeys(pool.rerolled_faces, face if pool.reroll_once else icepool.Reroll))


@cache
def icepool_pool(pool):
    def score(value):
        return int(pool.success.passes(value)) if pool.success else value

    die = face = icepool_face(pool)
    if pool.kind == "open":
        die = icepool.Die([1])
        for _ in range(40):
            die = rounded(face.map({0: die + die}))
    elif pool.explode:
        counts = score if pool.grows else int
        die = icepool.Die([0])
        for _ in range(90):
            die = rounded(
                icepool.Die([counts(f) + die * pool.explode.passes(f) for f in face], times=face.quantities())
            )
        if pool.grows:
            return rounded(pool.count @ die)
    if not pool.selects:
        return rounded(pool.count @ die.map(score))
    kept = pool.kept(pool.count)
    dice = die.pool(pool.count)[kept.start : kept.stop]
    return rounded(dice.keep_outcomes(pool.success.passes).size() if pool.success else dice.sum())


def icepool_die(node):
    if isinstance(node, int):
        return icepool.Die([node])
    if isinstance(node, Pool):
        return icepool_pool(node)
    if not isinstance(node, Chain):
        return -icepool_die(node.inner) if isinstance(node, Negated) else icepool_die(node.inner)
    total = icepool_die(node.first)
    for sign, term in node.rest:
        other = icepool_die(term)
        if sign == "/":
            total = total // other.reroll([0], depth="inf")
        else:
            total = total * other if sign == "*" else total + (other if sign == "+" else -other)
    return total


def quick_for_icepool(pool):
    if pool.explode and (pool.sides > 6 or (pool.grows and pool.selects)):
        return False
    if pool.explode and icepool_face(pool).map(pool.explode.passes).probability(True) > 0.7:
        return False
    slow_to_keep = pool.explode or pool.kind == "open" or pool.sides > 20
    return not (slow_to_keep and pool.selects and pool.count > 2)


@settings(max_examples=120)
@given(expressions)
def test_generated_expressions_agree_with_icepool(expression):
    try:
        found = odds(expression[0])
    except Refusal:
        assume(False)
    assume(len(found.totals.values) < 1000 and all(map(quick_for_icepool, pools(found.parsed.expression))))
    assert_agrees(found, icepool_die(found.parsed.expression))


@pytest.mark.parametrize(
    "text",
    [
        *["40d6", "4d6kh3", "20d20kh10", "50d10kh25", "30d8kl7", "12d6dl2dh3", "12d6dl7dh1", "120d4kh70"],
        *["9d6kh4cs=3", "9d6kl4cs<3", "5d4!!kh2", "3d6!!<2dl1", "3dF!!dh1", "2d10orr<3kh1", "3d10okl2cs>=10"],
        *["10d10!", "6d6ro1!cs>=5", "2d300+2d400", "d6*1000000+d6", "(2d6-7)/(d4-2)", "8d6*2-5d10*2"],
    ],
)
def test_chosen_expressions_agree_with_icepool(text):
    found = odds(text)
    assert_agrees(found, icepool_die(found.parsed.expression))


@pytest.mark.parametrize(
    "text", ["3d6!kh2", "3d6ro1!dl1", "2d6!=3kh2", "3d6!<2dl1dh1", "2d6!kl3", "3d6!kh2cs>=5"]
)
def test_keeping_from_a_pool_that_grows_agrees_with_icepool(text):
    found = odds(text)
    pool = found.parsed.expression
    face = icepool_face(pool)

    def kept_total(dice):
        kept = [dice[place] for place in pool.kept(len(dice))]
        return sum(map(pool.success.passes, kept)) if pool.success else sum(kept)

    chains = icepool.Die([()])
    for _ in range(16):
        longer = [chains + icepool.Die([(f,)]) if pool.explode.passes(f) else (f,) for f in face]
        chains = icepool.Die(longer, times=face.quantities())
    dice = icepool.Die([()])
    for _ in range(pool.count):
        dice = rounded(icepool.map(lambda a, b: tuple(sorted(a + b)), dice, chains, star=False))
    assert_agrees(found, dice.map(kept_total, star=False))


@pytest.mark.parametrize(
    "text",
    [
        "2d10o+3",
        "4d10oro<3kh2",
        "4d6!>=5kh3",
        "5d6rr2!<4dl1dh1",
        "4d8ro8!!kl2",
        "5d10!cs>=8",
        "4dF!",
        "d20/(d4-1)",
    ],
)
def test_the_odds_agree_with_the_live_roller(text):
    found, dice, totals = odds(text), seeded(), Counter()
    tries = 10_000
    for _ in range(tries):
        try:
            totals.update(roll(found.parsed, dice).totals)
        except Refusal:
            continue
    assert 1 - totals.total() / tries == pytest.approx(found.no_total, abs=0.015)
    for value in totals:
        share = sum(count for total, count in totals.items() if total >= value) / totals.total()
        assert share == pytest.approx(found.totals.at_least(value), abs=2 / sqrt(totals.total()))


def test_open_dice_match_the_exact_figures():
    assert (odds("1d10o").totals.mean, odds("2d10o").totals.mean) == pytest.approx((5.625, 11.25), abs=1e-9)
    reaching = [odds(f"2d10o >= {target}").chance for target in (10, 14, 20, 30)]
    assert reaching == pytest.approx([0.622552002, 0.281457381, 0.051452941, 0.004827132], abs=1e-9)
    assert odds("2d10o+5").totals.at_least(15) == pytest.approx(0.622552002, abs=1e-9)


def test_summary_figures():
    totals = odds("2d6").totals
    assert (totals.mean, totals.deviation) == pytest.approx((7, sqrt(35 / 6)))
    assert [totals.percentile(percent) for percent in (0, 5, 50, 95, 100)] == [2, 3, 7, 11, 12]
    assert odds("d20").totals.median == 10


def test_repeats_give_the_chance_of_each_number_of_successes():
    found = odds("2#d4>=4")
    assert found.chance == 0.25
    assert table(found.successes) == pytest.approx({0: 9 / 16, 1: 6 / 16, 2: 1 / 16})
    assert table(odds("3#d4>=5").successes) == {0: 1}
    assert odds("d4").successes is None


def test_a_divisor_that_may_be_zero_is_reported_and_one_that_must_be_is_refused():
    found = odds("6/(d4-1)")
    assert found.no_total == pytest.approx(1 / 4)
    assert table(found.totals) == pytest.approx({2: 1 / 3, 3: 1 / 3, 6: 1 / 3})
    with pytest.raises(Refusal, match="divides by zero"):
        odds("6/(d1-1)")


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("1000d1000", 500_500),
        ("1000d6!", 4200),
        ("1000d10o", 5625),
        ("1000d6dl1", 3499),
        ("2d1000000kh1", Fraction(1_000_001 * 3_999_999, 6_000_000)),
    ],
)
def test_large_pools_are_exact_and_lose_under_a_trillionth(text, mean):
    found = odds(text)
    assert not found.samples
    assert found.totals.chances.sum() == pytest.approx(1, abs=1e-12)
    assert found.totals.mean == pytest.approx(float(mean), rel=1e-10)


def test_impossible_totals_stay_impossible():
    assert not (odds("100d100*2+100d100*2").totals.values % 2).any()


def test_a_roll_too_large_to_solve_is_sampled_and_says_so():
    found = odds("100d1000000 > 50000050")
    assert found.samples >= 1000
    assert found.chance == pytest.approx(0.5, abs=2 * found.margin)


def test_a_roll_too_large_to_sample_is_refused():
    with pytest.raises(Refusal, match="too large"):
        odds("900d1000000!>100000")
