"""/luck: what it counts, and what it keeps to itself."""

import re

from bot.store import rolls
from tests.table import MORWULF


def counted(answer):
    return {int(sides): int(n.replace(",", "")) for sides, n in re.findall(r"d(\d+) × ([\d,]+)", answer.text)}


async def test_a_players_faces_and_the_channels(table):
    first, second = table.players[:2]
    rolled = await first.do("roll", dice="30d6")
    await second.do("roll", dice="10d6+2d20")
    await second.tap("Roll again")
    assert counted(await first.do("luck")) == {6: 50, 20: 4}
    theirs = await second.do("luck", player=first)
    assert counted(theirs) == {6: 30} and "Nothing unusual" in theirs.public
    faces = re.search(r"\[(.*)\]", rolled.text)[1]
    for face in "123456":
        assert re.search(rf"^ +{face} +{faces.count(face)} +5\.0", theirs.text, re.M)
    assert re.search(r"^ +20 +\d +0\.2", (await first.do("luck", sides=20)).text, re.M)
    assert "No d8" in await first.refused("luck", sides=8)


async def test_typed_and_secret_rolls_leave_no_trace(table):
    player = table.player
    await player.do("sheet create", name="Morwulf", stats=MORWULF)
    await player.do("roll", dice="d20", rolled="20")
    await player.do("save", rolled="1 2")
    secret = await player.do("roll", dice="d20", secret=True)
    await player.tap("Roll again", secret.messages[0])
    await player.do("check", skill="Swim", secret=True)
    assert "No dice" in (await player.do("luck", player=player)).text
    await player.do("save")
    assert counted(await player.do("luck"))[10] >= 2


async def test_rolls_in_another_channel_show_only_to_their_roller(table):
    await table.gm.do("roll", dice="3d20", channel=table.new_channel("behind-the-screen"))
    assert counted(await table.player.do("luck", player=table.gm)) == {}
    assert counted(await table.player.do("luck")) == {}
    assert counted(await table.gm.do("luck", player=table.gm)) == {20: 3}


async def test_a_loaded_die_is_charted_among_many_sizes(table):
    drawn = [(sides, face) for sides in range(2, 101) if sides != 20 for face in range(1, sides + 1)]
    drawn += [(20, 1)] * 40
    await table.bot.store.write(lambda tx: rolls.count_faces(tx, table.guild.id, table.channel.id, 1, drawn))
    answer = await table.player.do("luck")
    assert len(answer.messages) == 1 and "Unusually low" in answer.text
    assert "d20 × 40: mean 1.00, fair 10.5 · low\nFace" in answer.text.replace("\n\n", "\n")
