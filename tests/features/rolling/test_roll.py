"""/roll, Roll again and autocomplete."""

import re

from sqlalchemy import event

from bot.store.pipeline import Pipeline
from bot.store.tables import rolls
from tests.databases import sqlite_only
from tests.table import MORWULF, labels

RIGHT_ANSWERS = [
    ("4d6d1", "3 1 6 4", "4d6dl1\n[3, ~~1~~, 6, 4] = 13"),
    ("2d20k1", "6 15", "2d20kh1\n[~~6~~, 15] = 15"),
    ("1d6!+2", "6 3", "1d6! + 2\n[6!→3] + 2 = 11"),
    ("2d10!", "10 10 3 6", "2d10!\n[10!→3, 10!→6] = 29"),
    ("3d10!!kh2", "10 9 2 4", "3d10!!kh2\n[10!+4, 9, ~~2~~] = 23"),
    ("1d12+2+3d4kh1", "9 1 4 2", "1d12 + 2 + 3d4kh1\n[9] + 2 + [~~1~~, 4, ~~2~~] = 15"),
    ("1d6+2*3", "4", "1d6 + 2 * 3\n[4] + 2 * 3 = 10"),
    ("1d20+7>=20", "13", "1d20 + 7 >= 20\nSuccess, on the number: [13] + 7 = 20"),
    ("1d20+7>=20", "12", "1d20 + 7 >= 20\nFailure by 1: [12] + 7 = 19"),
    ("2D8 + D4", "1 2 3", "2d8 + 1d4\n[1, 2] + [3] = 6"),
    ("1d20 khopesh swing", "11", "1d20 · khopesh swing\n[11] = 11"),
    ("1d20+3 adv ambush", "6 15", "2d20kh1 + 3 · ambush\n[~~6~~, 15] + 3 = 18"),
]
TOTALS = [
    ("d%", "58", [58]),
    ("4dF", "+ + - 0", [1]),
    ("(1d8 + -2) / 2", "7", [2]),
    ("2d20kl1", "6 15", [6]),
    ("3d6dh", "1 6 2", [3]),
    ("d20 dis", "6 15", [6]),
    ("1d6!>=5", "5 2", [7]),
    ("1d6! >=5", "5", [5]),
    ("1d6ro1", "1 1", [1]),
    ("1d6rr1", "1 1 4", [4]),
    ("1d6ro<3", "2 5", [5]),
    ("3d10cs>=7", "7 6 10", [2]),
    ("2#2d6k1", "1 2 3 4", [2, 4]),
    ("2x2d6k1", "1 2 3 4", [2, 4]),
    ("2 2d6k1", "1 2 3 4", [2, 4]),
    ("1d6[fire]", "3", [3]),
    ("\uff11d6 × 3 − 1 – 1", "2", [4]),
]
REFUSED = [
    ("1d20 fire + 5", "would be lost"),
    ("2d1!", "never"),
    ("1d4rr<5", "never"),
    ("1d0", "side"),
    ("1d6/0", "zero"),
    ("2d6r1", "2d6rr1"),
    ("3d6e", "3d6!!"),
    ("1d6 2", "left over"),
    ("1d6" + "+1" * 250, "500"),
    ("1001d6", "1,000"),
    ("20#1000d6", "10,000"),
    ("1d1000001", "1,000,000"),
    ("21#d6", "20 times"),
    ("(" * 21 + "d6" + ")" * 21, "20 deep"),
    ("@nothing", "@nothing"),
]


def totals(answer):
    return [int(total) for total in re.findall(r"\*\*(-?\d+)\*\*", answer.messages[0].content)]


async def test_the_cases_that_other_bots_misread(table):
    for dice, faces, reply in RIGHT_ANSWERS:
        answer = await table.player.do("roll", dice=dice, rolled=faces)
        assert answer.public == f"-# ✍️ typed\n{reply}"


async def test_the_rest_of_the_notation(table):
    for dice, faces, expected in TOTALS:
        assert totals(await table.player.do("roll", dice=dice, rolled=faces)) == expected, dice


async def test_refusals_name_the_cause(table):
    for dice, cause in REFUSED:
        assert cause in await table.player.refused("roll", dice=dice), dice
    assert "1d20 fire + 5\n          ^" in await table.player.refused("roll", dice="1d20 fire + 5")
    for faces, cause in (("3", "Too few"), ("3 4 5", "Too many"), ("3 7", "cannot show")):
        assert cause in await table.player.refused("roll", dice="2d6", rolled=faces)


async def test_open_dice_are_the_default(table):
    answer = await table.player.do("roll", label="Climb", rolled="0 9 0 4 9 8")
    assert answer.public.endswith("2d10o · Climb\n[0→(0→(9+8)+4), 9] = 30")
    assert re.fullmatch(r"2d10o\n\[.*\] = \d+", (await table.player.do("roll")).public)


async def test_a_huge_roll_is_one_message_with_its_totals(table):
    for dice, total in (("1000d1", [1000]), ("20#500d1", [500] * 20), (f"20#d1[{'🎲' * 70}]", [1] * 20)):
        answer = await table.player.do("roll", dice=dice, label="🎲" * 100)
        assert len(answer.messages) == 1 and totals(answer) == total


async def test_labels_stay_text(table):
    answer = await table.player.do("roll", dice="d1", label="**99** @everyone <@1>\n# big")
    assert totals(answer) == [1]
    assert "@everyone" not in answer.text and "\\<@1>" in answer.messages[0].content


@sqlite_only
async def test_a_plain_roll_reads_nothing_of_its_own(table, monkeypatch):
    await table.player.do("roll")
    statements = []
    for engine in (table.bot.store._writer, table.bot.store._reader):
        event.listen(engine.sync_engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
    queue = Pipeline.queue
    monkeypatch.setattr(Pipeline, "queue", lambda *call: statements.append(call[1]) or queue(*call))
    await table.player.do("roll", dice="8d6+1d20")
    touched = [re.search(r"(FROM|INTO) (\w+)", sql)[0] for sql in statements if "BEGIN" not in sql]
    assert touched == ["FROM interactions", "INTO rolls", "INTO faces", "INTO interactions"]


async def test_anyone_rolls_again_after_a_restart(table):
    first = await table.player.do("roll", dice="3d1+2 fire", label="Torch", rolled="1 1 1")
    await table.restart()
    other = table.players[1]
    again = await other.tap("Roll again", first.last)
    assert again.public == f"-# <@{other.id}> rolled\n3d1 + 2 · fire · Torch\n[1, 1, 1] + 2 = 5"
    assert labels(again.last) == ["Roll again"]


async def test_roll_again_uses_the_tappers_own_names(table):
    owner, other = table.players[:2]
    await owner.do("macro save", name="axe", dice="d1+10")
    first = (await owner.do("roll", dice="@axe")).last
    refusal = await other.try_tap("Roll again", first)
    assert refusal.refused and refusal.private and "your own" in refusal.text and "@axe" in refusal.text
    await other.do("macro save", name="axe", dice="d1+20")
    assert totals(await other.tap("Roll again", first)) == [21]
    assert totals(await owner.tap("Roll again", first)) == [11]


async def test_buttons_say_when_their_roll_is_gone(table):
    public = (await table.player.do("roll")).last
    stub = (await table.player.do("roll", secret=True)).posted
    await table.bot.store.write(lambda tx: tx.execute(rolls.delete()))
    for label, message in (("Roll again", public), ("Open", stub), ("Reveal", stub)):
        answer = await table.player.try_tap(label, message)
        assert answer.private and "no longer keep" in answer.text


async def test_autocomplete_offers_recent_and_saved_rolls(table):
    player = table.player
    await player.do("sheet create", name="Morwulf", stats=MORWULF, skills="Athletics 2")
    await player.do("macro save", name="sword", dice="1d8" + "+1" * 100)
    for dice in ("1d20+5", "3d6", "1d20+5"):
        await player.do("roll", dice=dice)
    assert await player.complete("roll", "dice") == ["1d20+5", "3d6", "@sword"]
    assert await player.complete("roll", "dice", "SW") == ["@sword"]
    assert await player.complete("roll", "dice", "2d10o+@ath") == ["2d10o+@Athletics"]
    assert await player.complete("roll", "dice", "1d20") == ["1d20", "1d20+5"]
    assert await player.complete("roll", "dice", "1d20r5") == []
    assert await table.players[1].complete("roll", "dice") == []


async def test_autocomplete_never_offers_a_cut_roll(table):
    fits, too_long = "1d20" + "+1" * 48, "1d20" + "+1" * 49
    for dice in (fits, too_long):
        await table.player.do("roll", dice=dice)
    assert await table.player.complete("roll", "dice") == [fits]
    assert await table.player.complete("roll", "dice", too_long) == []
    await table.player.do("macro save", name="sword", dice="1d8")
    assert await table.player.complete("roll", "dice", "@sword+5") == ["@sword+5"]
    assert await table.player.complete("roll", "dice", "@sword fire + 5") == []


async def test_a_nul_in_a_label_is_dropped(table):
    assert "ambush" in (await table.player.do("roll", dice="1d6 a\0", label="am\0bush")).text
