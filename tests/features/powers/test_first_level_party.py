"""A fighter, a cleric, a wizard and a thief beat goblins and then ghouls, by buttons alone."""

from tests.features.powers.casters import effects, gather, states
from tests.table import labels


async def test_goblins_and_then_ghouls(table):
    gm, (bron, odo, mira, pip) = table.gm, table.players
    await gather(table)
    await gm.do("encounter add", name="8 goblins hp 3")
    table.script("5 1 2")
    await gm.tap("Surprise")
    await gm.tap("Next")

    table.script("10 2")  # 10 +4 +6 just hits, and 2 doubled passes 3.
    assert "4 damage" in (await pip.taps("More", "Backstab", "Goblin 1")).public
    assert "Morale" not in labels(table.newest_public())
    table.script("1 2")
    slept = await mira.taps("Cast", "Sleep", "All 7")
    assert "Goblin 2, Goblin 3, Goblin 4 are asleep for 12 turns" in slept.public
    assert "8 damage" in (await bron.taps("Goblin 2")).public
    assert (await odo.try_tap("Morale")).refused
    table.script("4 4")
    assert "Goblin 5, Goblin 6, Goblin 7, Goblin 8 flee" in (await gm.tap("Morale")).public
    assert "400 XP" in (await gm.tap("End")).public

    await gm.do("encounter start")
    for player in table.players:
        await player.tap("Join")
    await gm.do("encounter add", name="3 ghouls hp 5")
    await gm.do("encounter edit", combatant="Bron", rank="front")
    table.script("1 6")
    await gm.tap("Next")
    # The first two miss Bron. The third's second claw paralyses him for 5 turns, and its bite cannot miss.
    table.script("1 1 1  1 1 1  1 20 1 3 2 3")
    struck = await gm.tap("Auto")
    assert "Bron is paralysed for 5 turns" in struck.public and "7/12 hp" in struck.public
    assert await gm.awaited() == ["Odo", "Mira", "Pip"] and f"<@{bron.id}>" not in struck.public
    assert "paralysed" in (await bron.try_tap("Ghoul")).text
    assert "Mira has no spell or power ready" in (await mira.try_tap("Cast")).text

    table.script("6 1 1")
    await odo.taps("Cast", "Turn undead")
    assert await effects(gm) == {"Bron": ["paralysed"], "Odo": [], "Mira": [], "Pip": []} | {
        "Ghoul 1": ["turned"],
        "Ghoul 2": ["turned"],
        "Ghoul 3": [],
    }
    for player in (mira, pip):
        table.script("20 3")
        await player.taps("Ghoul 3")
    table.script("")
    assert "Ghoul 1, Ghoul 2 flee" in (await gm.tap("Next")).public
    assert [state for name, state in (await states(gm)).items() if "Ghoul" in name] == [
        "fled",
        "fled",
        "down",
    ]
    await gm.tap("End")

    await table.restart()
    assert "paralysed (5 turns)" in (await bron.do("sheet show")).text
    assert "~~Sleep~~ (spent)" in (await mira.do("sheet show")).text
    await gm.do("heal rest")
    assert "paralysed" not in (await bron.do("sheet show")).text
    assert "spent" not in (await mira.do("sheet show")).text
