import random

import pytest
from discord.utils import escape_markdown

from rules.dice.notation import parse
from rules.dice.roll import roll
from rules.dice.shown import show
from rules.dice.source import RandomDice, TypedDice
from rules.games.explore.checks import roll_open


def reply(text, faces, **options):
    return show(roll(parse(text), TypedDice(faces)), escape_markdown, **options)


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("d20+5", "13", "1d20 + 5\n[13] + 5 = **18**"),
        ("4d6d1", "3 1 6 4", "4d6dl1\n[3, ~~1~~, 6, 4] = **13**"),
        ("2d10!", "10 10 3 6", "2d10!\n[10!→3, 10!→6] = **29**"),
        ("3d10!kh2", "10 9 2 4", "3d10!kh2\n[10!→~~4~~, 9, ~~2~~] = **19**"),
        ("3d10!!kh2", "10 9 2 4", "3d10!!kh2\n[10!+4, 9, ~~2~~] = **23**"),
        ("2d10o", "0 9 0 4 9 8", "2d10o\n[0→(0→(9+8)+4), 9] = **30**"),
        ("2d6rr1", "1 4 1 3", "2d6rr1\n[~~1~~→~~1~~→3, 4] = **7**"),
        ("2d6ro1kh1", "1 4 2", "2d6ro1kh1\n[~~1→2~~, 4] = **4**"),
        ("d6ro1!", "1 6 1 3", "1d6ro1!\n[~~1~~→6!→~~1~~→3] = **9**"),
        ("3d10cs>=7", "7 6 9", "3d10cs>=7\n[7✓, 6, 9✓] = **2**"),
        ("3dF", "- 0 +", "3dF\n[-1, 0, +1] = **0**"),
        ("2*(d4+1)*3", "2", "2 \\* (1d4 + 1) \\* 3\n2 \\* ([2] + 1) \\* 3 = **18**"),
        ("d6[50%s *hot*]", "2", "1d6[50%s \\*hot\\*]\n[2] 50%s \\*hot\\* = **2**"),
        (
            "3#d20>=10 a_b_",
            "14 10 3",
            "3#1d20 >= 10 · a\\_b\\_\nSuccess by 4: [14] = **14**\n"
            "Success, on the number: [10] = **10**\nFailure by 7: [3] = **3**",
        ),
    ],
)
def test_a_reply_echoes_the_roll_shows_every_die_and_ends_on_the_total(text, faces, expected):
    assert reply(text, faces) == expected


def test_both_labels_are_shown():
    assert reply("d6 fire", "2", label="**big**") == "1d6 · fire · \\*\\*big\\*\\*\n[2] = **2**"


def test_only_the_long_pool_is_summarised():
    assert reply("999d6+d4", "2 " * 999 + "3") == "999d6 + 1d4\n[999 dice: 1998] + [3] = **2001**"


@pytest.mark.parametrize("budget", [500, 1000, 2000, 4000])
@pytest.mark.parametrize(
    "text",
    [
        "1000d1000000",
        "20#400d6!kh3 >= 17",
        "20#" + "+".join(["d6"] * 160),
        "20#d1000*999999999999 > -999999999999",
        "20#d6[" + "_*" * 240 + "]",
        "d6 a" + "~" * 490,
        "d1000!!>1",
    ],
    ids=lambda text: text[:20],
)
def test_a_long_roll_fits_with_every_total_intact(text, budget):
    rolled = roll(parse(text), RandomDice(random.Random(2).randbytes))
    shown = show(rolled, escape_markdown, budget, label="|" * 200)
    assert len(shown) <= budget
    assert [int(total) for total in shown.split("**")[1::2]] == rolled.totals


def test_open_dice_nest_as_in_the_worked_fight():
    assert roll_open(TypedDice("0 5 5 0 6 0 6 1"), 2) == (23, ["0→(5+0→(6+0→(6+1)))", "5"])
