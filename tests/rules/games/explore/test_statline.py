import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.errors import Refusal
from rules.games.explore.statline import READER, write_stats
from rules.games.explore.stats import ExploreStats, Weapon
from tests.rules.creatures import figures_from

read_stats = figures_from(READER)

THRESHOLDS = (7, 10, 13, 16, 19)


@pytest.mark.parametrize(
    "line",
    [
        "Sword+Shield: P15/A5/K4; 7/10/13/16 (19); Mail & Steel Cap:5",
        "Sword+Shield: P15/A5/K4;\r\n7/10/13/16 (19);\r\nMail & Steel Cap:5",
        "Sword\nP15\nA5\nK4\n7/10/13/16\n(19)\nMail 5",
        "P15/A5/K4; Incap 14; Armour 5",
        "p15/a5/k4,incap14,armor5",
        "P 15 / A +5 / K +4 ; 7 / 10 / 13 / 16 ( 19 ) ; Mail : 5",
        "P15/A5/K4,7/10/13/16 (19),5",
        "Parry 15, Attack +5, Kill +4, Incap 14, Armor +5.",
        "P:15; A:5; K:4; Incap=14; Armour=5",
        "P15/A5/K4; Incap 14; Mail (5)",
        "P15/A5/K4; Incap 14; Mail +1: 5",
        "Mail 5, Sword: P15/A5/K4, Incap 14",
        "Mail 5\nSword: P15/A5/K4\nIncap 14",
        "Sword +1, P15/A5/K4, Incap 14, Mail 5",
        "P15/A5/K4; 7/10/13/16 (19); Incap 20; Armour 5",
    ],
)
def test_each_way_of_typing_morwulf_gives_his_figures(line):
    stats = read_stats(line)
    (weapon,) = stats.weapons
    assert (weapon.parry, weapon.attack, weapon.kill) == (15, 5, 4)
    assert (stats.thresholds, stats.armour) == (THRESHOLDS, 5)


@pytest.mark.parametrize("dash", "-−–\u2014\u2011")
def test_a_phones_dash_is_a_minus(dash):
    assert read_stats(f"P12/A1/K{dash}3; Incap 8").weapons[0].kill == -3


@pytest.mark.parametrize(("incap", "thresholds"), [(14, (2, 5, 8, 11, 14)), (12, (2, 5, 7, 10, 12))])
@pytest.mark.parametrize("armour", ["", "; no armour", "; Armor: none", "; Armour 0"])
def test_thresholds_run_in_even_steps_to_incap(incap, thresholds, armour):
    assert read_stats(f"P1/A1/K1; Incap {incap}{armour}").thresholds == thresholds


@pytest.mark.parametrize("between", ["; ", ", ", " or ", "\n", ", Incap 14, Mail 5, "])
def test_a_line_may_list_several_weapons(between):
    rest = "" if "Incap" in between else "; Incap 14; Mail 5"
    stats = read_stats(f"Sword: P15/A5/K4{between}Bow: P10/A4/K2{rest}")
    assert stats == ExploreStats((Weapon("Sword", 15, 5, 4), Weapon("Bow", 10, 4, 2)), THRESHOLDS, 5, "Mail")


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("; 7/10/9/16 (19)", "9 comes after 10"),
        ("; 7/10/13/16", "five thresholds"),
        ("; 7/10/13/16/19/22", "/22"),
        (".5; Incap 14", "whole numbers"),
        ("; Incap 14.5", "whole numbers"),
        ("; Incap 1,000", "whole numbers"),
        ("; Incap 14; Incap 12", "more than one"),
        ("; Incap 1000", "too large"),
        ("; Incap 14; Armour -1", "negative"),
        ("; Incap 14; Mail +1", "colon"),
        ("; Incap 14; Mail 4 Cap 1", "colon"),
        ("; Incap 14; Mail 4, Cap 1", "Mail 4, Cap 1"),
        ("; Incap 14, Armour 5, Move 12", "Move 12"),
        ("; Incap 14; Healing 3", "Healing 3"),
        ("; Incap 14; XP 8", "XP 8"),
        (", Bow: A4/K2, Axe: P1/A1/K1; Incap 14", "Bow: A4/K2"),
        ("; P1/A1/K1; Incap 14", "name of its own"),
        ("; or or Axe: P1/A1/K1; Incap 14", "names from the figures"),
    ],
)
def test_a_doubtful_line_is_refused_with_the_cause(rest, cause):
    with pytest.raises(Refusal, match=cause):
        read_stats(f"P15/A5/K4{rest}")


figures = st.integers(-999, 999)
names = st.sampled_from(["", "Sword+Shield", "Épée +1", "Bow, long", "2 claws", "Pike", "Mail & Cap", "爪"])


@given(
    st.lists(st.builds(Weapon, names, figures, figures, figures), min_size=1, unique_by=lambda w: w.name),
    st.lists(figures, min_size=5, max_size=5),
    st.integers(0, 999),
    names,
)
def test_any_stats_read_back_as_printed(weapons, thresholds, armour, armour_name):
    weapons = [replace(weapon, blows=2 if weapon.name == "2 claws" else 1) for weapon in weapons]
    stats = ExploreStats(tuple(weapons), tuple(sorted(thresholds)), armour, armour_name)
    assert read_stats(write_stats(stats)) == stats


noise = st.lists(
    st.sampled_from([*" ,;:.=+-()/\n\x01½ﬁ", "or ", "Mail", "armour", "5", "P", "K2"]), max_size=5
).map("".join)


@settings(max_examples=500)
@given(noise, noise, noise)
def test_any_line_that_is_accepted_reads_back_with_the_figures_that_were_typed(before, between, after):
    try:
        written = READER.read(f"{before} P15/A5/K4 {between} Incap 14 {after}").line
    except Refusal:
        reject()  # Hypothesis fails the test if it finds too few that are accepted.
    stats = READER.parse(written)
    assert [(weapon.parry, weapon.attack, weapon.kill) for weapon in stats.weapons] == [(15, 5, 4)]
    assert stats.unarmoured == (2, 5, 8, 11, 14)
