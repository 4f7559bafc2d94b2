"""`dc` and `vs`, natural 20s and 1s, and the advice under a roll."""

from tests.features.rolling.test_several_rolls import lines


async def test_dc_and_vs_are_tests(table):
    await table.player.do("macro save", name="wall", dice="15")
    for test in ("dc 15", "DC15", "vs 15", "VS. 15", "vs AC 15", "vs DC 15", "dc: 15.", "vs @wall"):
        reply = await lines(table.player, f"1d20+2 {test}", "13")
        assert reply == ["1d20 + 2 >= 15", "Success, on the number: [13] + 2 = 15"], test
    assert (await lines(table.player, "d20 vs 15 adv athletics", "3 4"))[0] == "2d20kh1 >= 15 · athletics"
    assert (await lines(table.player, "2d6 vs 7 morale", "3 4"))[0] == "2d6 >= 7 · morale"
    assert "Succeeds 40" in (await table.player.do("odds dice", dice="1d20+2 dc 15")).text
    for dice in ("d20 dc 15+2", "d20 vs 1d20", "d20 dc 1,000", "d20 dc " + "9" * 20):
        assert await table.player.refused("roll", dice=dice)


async def test_words_that_look_like_a_test_stay_a_label(table):
    for label in ("vs goblin", "vs 3 orcs", "vs 2 giant rats", "vs 2nd orc", "vs 10' pit", "vs @Bob", "dc"):
        assert await lines(table.player, f"1d20 {label}", "13") == [f"1d20 · {label}", "[13] = 13"]
    assert await lines(table.player, "1d6 fire DC 15", "3") == ["1d6 · fire DC 15", "[3] = 3"]
    assert (await lines(table.player, "1d20 # dc 15", "3"))[0] == "1d20 · dc 15"
    assert (await lines(table.player, "1d20 climb dc 15", "3"))[1:] == [
        "[3] = 3",
        "-# To test the total, put dc 15 straight after the roll.",
    ]


async def test_a_saved_test_stands(table):
    await table.player.do("macro save", name="sword", dice="d20 dc 15")
    heading, _, advice = await lines(table.player, "@sword vs 12", "13")
    assert heading == "1d20 >= 15 · vs 12" and "has a test already" in advice


async def test_the_one_kept_d20_is_marked(table):
    for dice, faces, start in (
        ("d20+d4", "20 1", "✨ Natural 20 · [20]"),
        ("d20 adv", "1 20", "✨ Natural 20 · [~~1~~"),
        ("d20 dis", "1 20", "🔻 Natural 1 · [1,"),
        ("d20ro1", "1 20", "✨ Natural 20 · [~~1~~→20]"),
        ("d20!", "20 1", "✨ Natural 20 · [20!→1]"),
        ("d20+16 dc 15", "1", "🔻 Natural 1 · Success by 2"),
        ("d20 dc 25", "20", "✨ Natural 20 · Failure by 5"),
        ("d20 adv", "1 5", "["),
        ("d20ro1", "1 5", "["),
        ("d20+1", "19", "["),
        ("2d20", "20 20", "["),
        ("3d20kh2", "20 1 1", "["),
        ("d20-d20", "20 1", "["),
        ("d100", "20", "["),
    ):
        assert (await lines(table.player, dice, faces))[1].startswith(start), dice
    assert await lines(table.player, "2#d20", "2 20") == ["2#1d20", "[2] = 2", "✨ Natural 20 · [20] = 20"]


async def test_a_test_that_looks_like_a_count_points_to_cs(table):
    for dice in ("5d10>=7", "3d6>4", "4d6=6", "5d10<=3"):
        reply = (await table.player.do("roll", dice=dice)).public
        assert reply.count("\n") == 2 and "To count successes" in reply
        assert "cs" in (await table.player.do("roll", dice=reply.split()[-1])).public
    for dice in ("2d6>=7", "2d6>=5", "3d6<=12", "3d6<=5", "3d6>=10", "5d10+1>=7", "4d6k3>=6", "3d10o>=7"):
        assert (await table.player.do("roll", dice=dice)).public.count("\n") == 1, dice
