"""What holds of every power: undo and redo across a restart, the log, and secrets."""

import re

import pytest

from rules.bestiary import starters
from rules.games.registry import GAMES
from rules.powers.reading import read_power
from tests.features.powers.casters import gather
from tests.table import MORWULF

CLASSIC = GAMES["classic"].powers
PLAYED = [power.name for power in CLASSIC.values() if power.does_something]
MONSTERS = [
    (system, monster.name, power.name)
    for system in GAMES
    for monster in starters(system).values()
    for power in monster.stats.specials.powers
]
# No die can show these, and no total comes to them by chance.
FOE = "AC -27, HD 1, hp 7777, Atks claw (1d4), Saves +63, undead"


async def round_trip(table, name):
    gm = table.gm
    done = await gm.export()
    await table.restart()
    assert name in (await gm.do("encounter undo")).text
    undone = await gm.export()
    await table.restart()
    await gm.do("encounter redo")
    assert await gm.export() == done and name in await gm.log()
    return undone


@pytest.mark.parametrize("name", [*PLAYED, "Knock"])
async def test_a_characters_power(table, name):
    gm, player, power = table.gm, table.player, CLASSIC[name.lower()]
    its_class = {"Backstab": "Thief"}.get(name, "Cleric")
    spells = "" if name in ("Backstab", "Turn undead") else f", Spells: {name}"
    await gather(table, Ada=f"{its_class} 9, AC 4, hp 30, Atks mace (1d6){spells}", Bo="AC 9, hp 9")
    await gm.do("encounter add", name="Foe", stats=FOE.removesuffix(", undead" * (name != "Turn undead")))
    await gm.do("encounter add", name="Lurker", stats=FOE, hidden=True)
    await gm.do("encounter edit", combatant="Ada", hp=5)
    await gm.do("encounter effect", combatant="Ada", name="unnoticed")
    await gm.do("encounter effect", combatant="Bo", name="petrified")
    await gm.do("encounter next", rolled="6 1")
    before = await gm.export()
    cast = await player.do("cast", spell=name, **{"targets": "self"} if name == "Invisibility" else {})
    assert name in cast.public
    assert await round_trip(table, name) == before
    seen = " ".join([cast.text, await player.log(), str(await player.export()), table.tracker()])
    assert not re.search(r"Lurker|unseen|7777|[-−]27|\+63|Saves", seen)
    if its_class == "Cleric" and not power.once_each:
        await gm.do("encounter end")
        assert "has no" in await gm.refused("cast", spell=name, caster="Ada")


@pytest.mark.parametrize(("system", "monster", "name"), MONSTERS)
async def test_a_hidden_monsters_power(table, system, monster, name):
    gm = table.gm
    await table.fight(system=system, monsters=0, stats=MORWULF if system == "explore" else "AC 4, hp 99")
    await gm.do("encounter add", name=monster, hidden=True)
    before = await gm.export()
    cast = await gm.do("cast", spell=name, caster=monster)
    assert not cast.options_are_public and "Something unseen uses a power" in cast.public
    assert await gm.export() != before or "saved" in cast.public or "no wound" in cast.public
    await gm.do("encounter undo")
    assert await gm.export() == before
    await gm.do("encounter redo")
    assert name in await gm.log()
    for secret in (monster, f"uses {name}"):
        assert secret not in cast.public + await table.player.log()


async def test_a_hidden_target_takes_nothing_from_a_roll_that_players_see(table):
    gm = table.gm
    await gather(table)
    await gm.do("encounter add", name="Goblin", count=3)
    await gm.do("encounter add", name="Lurker", stats="AC 6, HD 2", hidden=True)
    cast = await gm.do("cast", spell="sleep", targets="Lurker, Goblin", rolled="2 3")
    assert "Goblin 1, Goblin 2, Goblin 3 are asleep" in cast.public and "Lurker" not in cast.public
    assert (await gm.combatants())["Lurker"]["effects"][0]["name"] == "asleep"
    await gm.do("encounter undo")
    assert not (await gm.do("cast", spell="sleep", targets="Lurker")).options_are_public


async def test_a_new_spell_is_one_line_of_data(table, monkeypatch):
    spell = read_power("Glare", "wizard 1, 2d4, several, save or blind for 3 rounds")
    monkeypatch.setitem(CLASSIC, "glare", spell)
    gm, player = table.gm, table.player
    await gm.do("settings", system="classic")
    sheet = await player.do("sheet create", name="Mira", stats="Wizard 1, AC 9, hp 3, Atks dagger (1d4)")
    await player.pick("Glare", (await player.tap("Prepare", sheet.last)).last)
    await table.fight(players=0, monster="Ogre")
    await player.do("encounter join")
    await gm.do("encounter next", rolled="6 1")
    table.script("1 2 5")
    cast = await player.taps("Cast", "Glare", "Ogre")
    assert "3 damage" in cast.public and "Ogre is blind: −4 attack, to the end of round 3" in cast.public
