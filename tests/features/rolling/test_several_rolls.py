"""Rolls parted by `;`, and dice in `[[ ]]` within prose."""

import pytest

from tests.features.rolling.test_luck import counted
from tests.features.rolling.test_roll import totals
from tests.table import GARRICK

SEVERAL = "1d20+5 vs 15 attack; 1d8+3 damage"
PROSE = "I swing [[1d20+5]] for [[1d8[cold]]] damage."
HUGE = "d1000000*999999999"


async def lines(person, dice, faces, **options):
    """The reply, without the small print above it."""
    return (await person.do("roll", dice=dice, rolled=faces, **options)).public.split("\n")[1:]


async def test_each_roll_has_its_own_label_and_test(table):
    for dice in (SEVERAL, f"{SEVERAL} ;", SEVERAL.replace(";", "\uff1b"), SEVERAL.replace(";", ";;")):
        assert await lines(table.player, dice, "12 4", label="Orc") == [
            "Orc",
            "1d20 + 5 >= 15 · attack",
            "Success by 2: [12] + 5 = 17",
            "1d8 + 3 · damage",
            "[4] + 3 = 7",
        ]
    assert "Too few" in await table.player.refused("roll", dice=SEVERAL, rolled="12")
    assert "Too many" in await table.player.refused("roll", dice=SEVERAL, rolled="12 4 4")
    assert await table.player.complete("roll", "dice", "d4; d6") == ["d4; d6"]


async def test_a_semicolon_starts_a_roll_only_before_dice(table):
    await table.player.do("macro save", name="a;b", dice="d1 hits; then runs")
    for dice, headings in {
        "d1 hits; then runs": ["1d1 · hits; then runs"],
        "d1 # hits; 2 goblins run": ["1d1 · hits; 2 goblins run"],
        "d1; then runs": ["1d1 · then runs"],
        "d1 wink ;)": ["1d1 · wink ;)"],
        "d1 attack;": ["1d1 · attack"],
        "d1[a; d6]": ["1d1[a; d6]"],
        "d1 see [[Goblin]]": ["1d1 · see [[Goblin]]"],
        "@a;b": ["1d1 · hits; then runs"],
        "d1 # a; b; 2+d1 # c": ["1d1 · a; b", "2 + 1d1 · c"],
        "d1 a; 2xd1": ["1d1 · a", "2#1d1"],
        "d1;@a;b": ["1d1", "1d1 · hits; then runs"],
    }.items():
        reply = (await table.player.do("roll", dice=dice)).public.split("\n")
        assert [line for line in reply if " = " not in line and not line.startswith("-#")] == headings, dice


async def test_an_unknown_name_after_a_semicolon_does_not_pass_unnoticed(table):
    assert "no saved roll or skill called “@dmg”" in await table.player.refused("roll", dice="d20; @dmg")
    assert (await lines(table.player, "d20 attack; @dmg", "5"))[-1].endswith("so it is only a label.")


async def test_prose_has_its_totals_in_place_and_the_working_below(table):
    answer = await table.player.do("roll", dice=PROSE, rolled="12 4")
    assert answer.messages[0].content.split("\n")[1:] == [
        "I swing **17** for **4** damage.",
        "> 1d20 + 5",
        "> [12] + 5 = **17**",
        "> 1d8[cold]",
        "> [4] cold = **4**",
    ]
    for dice, told in {
        "[[d6]][[d6]]": "1 2",
        "2 orcs; ½ of [[ 2#d6 ]]…": "2 orcs; ½ of 1, 2…",
        "[[[d6]]] and \uff3b\uff3bd6 dc 2\uff3d\uff3d]]": "[1] and 2]]",
    }.items():
        assert (await lines(table.player, dice, "1 2"))[0] == told


async def test_prose_stays_text(table):
    dice = "# **99** @everyone <@1> \\[[d1]]\n> [a](https://b.c) ||x||"
    content = (await table.player.do("roll", dice=dice)).messages[0].content
    assert content.split("\n")[0] == (
        "\\# \\*\\*99\\*\\* @\u200beveryone \\<@1> \\\\**1** \\> \\[a\\](https\\://b.c) \\|\\|x\\|\\|"
    )


async def test_refusals_name_the_cause(table):
    for dice, cause in {
        "I swing [[1d20": "never closed",
        "[[d6]] and [[d6]": "never closed",
        "[[d6 and [[d6]]": "never closed",
        "I swing [[ ]]": "empty",
        "[[d6; d8]]": "only one roll",
        "[[1d6²]]": "no powers",
        "[[d6]] or [[2d6r1]]": "In roll 2: Bots disagree",
        "d20; damage 1d8": "In roll 2: Dice or a number",
        ";": "nothing to roll",
        "600d6; 401d6": "1,000",
        "[[600d6]] [[401d6]]": "1,000",
        "20#300d6; 20#300d6": "12,000",
        "d6;" * 21: "21 rolls",
        "[[d6]]" * 21: "21 rolls",
        "20#d6; 20#d6; d6": "41 totals",
        f"d6 {'a' * 250}; d6 {'a' * 250}": "500",
        "a" * 495 + "[[d6]]": "500",
    }.items():
        assert cause in await table.player.refused("roll", dice=dice), dice


@pytest.mark.parametrize(
    ("dice", "count"),
    [
        (";".join(["50d1000000"] * 20), 20),
        (";".join([f"2#{HUGE}>9"] * 20), 40),
        (f"20#250d6 {'🎲' * 230}; 20#{HUGE} {'_' * 200}a", 40),
        (f"[[20#{HUGE}]]{'*' * 450}[[20#{HUGE}]]", 40),
        ("🎲" * 480 + "[[1000d1000000]]", 1),
    ],
    ids=range(5),
)
async def test_the_largest_fit_one_message_with_every_total(table, dice, count):
    for secret in (False, True):
        answer = await table.player.do("roll", dice=dice, label="|" * 100, secret=secret)
        assert len(answer.messages) == 1 + secret
        assert len(totals(answer)) in ((count, 2 * count) if "[[" in dice else (count,))


async def test_both_forms_are_saved_and_rolled_again(table):
    player = table.player
    await player.do("macro save", name="hit", dice="d1+1")
    await player.do("macro save", name="full", dice="@hit attack; d1+2 damage")
    await player.do("macro save", name="tale", dice="I swing [[@hit]]")
    await player.do("macro save", name="alias", dice="@tale")
    first = await player.do("roll", dice="@full; d1+3")
    assert totals(first) == totals(await player.tap("Roll again", first.last)) == [2, 3, 4]
    told = await player.do("roll", dice="@alias")
    assert "I swing 2\n" in told.public
    assert "I swing 2\n" in (await player.tap("Roll again", told.last)).public
    for dice in ("@full+2", "2#@full", "[[@full]]", "@tale+1", "@tale; d6"):
        assert "by itself" in await player.refused("roll", dice=dice), dice
    assert "@full → @full" in await player.refused("macro save", name="full", dice="d6; @full")
    await player.do("macro save", name="long", dice=f"d6 {'a' * 490}")
    assert "2,000" in await player.refused("roll", dice="@long;" * 5)


async def test_every_roll_counts_for_luck(table):
    await table.player.do("roll", dice="d20; 2d6")
    await table.player.do("roll", dice="Ouch: [[d6]]")
    assert counted(await table.player.do("luck")) == {20: 1, 6: 3}


@pytest.mark.parametrize("dice", ["d1+40; d1+50 secret", "I secretly take [[d1+40]] and [[d1+50]]"])
async def test_one_word_makes_the_whole_secret(table, dice):
    answer = await table.player.do("roll", dice=dice)
    assert totals(answer)[:2] == [41, 51] and answer.messages[0].ephemeral
    assert answer.public.startswith("🔒") and "1d1" not in answer.public
    assert "[1] + 50 = 51" in (await table.player.tap("Reveal", answer.posted)).public


async def test_what_takes_one_roll_refuses_more(table):
    await table.fight(monsters=0, stats=GARRICK, system="classic")
    await table.gm.do("damage", targets="Morwulf", amount="1d6")
    await table.gm.do("macro save", name="full", dice=SEVERAL)
    assert "In @full: That is 2 rolls" in await table.gm.refused("odds dice", dice="@full")
    for dice in ("1d6; 1d8", "1d6 fire; 1d8", "Take [[1d6]]"):
        assert "only one roll" in await table.gm.refused("odds dice", dice=dice)
        assert "only one roll" in await table.gm.refused("damage", targets="Morwulf", amount=dice)
        assert "only one roll" in await table.gm.refused("heal cure", patient="Morwulf", amount=dice)
    assert "one roll" in await table.gm.refused("damage", targets="Morwulf", amount="1d6 dc 15")
