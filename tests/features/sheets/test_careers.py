"""Rolling a character, the form for a typed one, levels and skill points."""

import pytest

from rules.games.registry import GAMES
from tests.features.parties import saved
from tests.table import labels

CALLINGS = [
    (key, calling) for key, game in GAMES.items() if game.careers for calling in game.careers.callings
]


@pytest.mark.parametrize(("system", "calling"), CALLINGS)
async def test_every_calling_is_ready_to_fight_after_two_taps(table, system, calling):
    await table.gm.do("encounter start", system=system)
    await table.gm.do("encounter add", name="Kobold")
    await table.player.do("sheet roll", name="Al")
    await table.restart()
    made = await table.player.tap(calling.title())
    assert "6 torches" in made.public and "⚠️" not in (await table.player.do("sheet show")).text
    await table.player.do("encounter join")
    assert "Al" in (await table.gm.do("attack", attacker="Al", target="Kobold")).public


async def test_real_dice_make_exactly_the_character_that_the_tables_give(table):
    scores = "6 6 4, 3 3 3, 3 3 3, 5 4 4, 5 5 3, 1 1 1"
    options = {"name": "Al", "class": "Fighter", "system": "classic"}
    await table.player.do("sheet roll", rolled=f"{scores}, 2 1 7, 3 3 2", **options)
    stats, load = await saved(table, "Al", "stats", "load")
    assert stats == (
        "Fighter 1, Str 16, Int 9, Wis 9, Dex 13, Con 13, Cha 3, AC 3, hp 8, "
        "Atks sword (1d8+2) or spear (1d6+2) or sling (1d4)"
    )
    assert "gp" not in load  # 80 buys the pack, spear, chain, shield, sword and sling to the coin.


async def test_only_the_roller_picks_the_class_and_only_once(table):
    rolling = (await table.player.do("sheet roll", system="classic")).last
    assert (await table.players[1].try_tap("Thief", rolling)).refused
    assert await table.player.double_tap("Thief", rolling)
    assert len((await table.dump())["characters"]) == 1


async def test_a_sheet_from_the_form_levels_up_once_and_keeps_its_edge_and_its_wounds(table):
    player, gm = table.player, table.gm
    await gm.do("encounter start", system="classic")
    form = await player.do("sheet create")
    parts = {"part0": "fighter 1, Con 16", "part1": "AC 4, hp 9", "part2": "sword +4 (1d8)"}
    await player.submit(form, name="Al", skills="", **parts)
    await player.do("encounter join")
    await gm.do("damage", targets="Al", amount="3")
    await gm.do("encounter end")
    await gm.do("sheet xp", character="Al", amount=1999)
    assert "Level up" not in labels((await player.do("sheet show")).messages[-1])
    await gm.do("sheet xp", character="Al", amount=1)
    offer = await player.tap("Level up", (await player.do("sheet show")).last)
    table.script("5")
    assert await player.double_tap("Level 2", offer.last)
    stats, hp, most = await saved(table, "Al", "stats", "hp", "max_hp")
    assert "Fighter 2" in stats and "sword +5" in stats and (hp, most) == (13, 16)


async def test_a_skill_costs_its_new_rank_in_points(table):
    player = table.player
    await table.fight(monsters=0)
    await table.gm.do("encounter end")
    await table.gm.do("sheet xp", character="Morwulf", amount=40)
    for rank in (1, 2):
        offer = await player.tap("Raise a skill", (await player.do("sheet show")).last)
        await player.tap(f"Healing to {rank}", offer.last)
    offer = await player.tap("Raise a skill", (await player.do("sheet show")).last)
    assert not any(label.startswith("Healing") for label in labels(offer.last))
    assert await saved(table, "Morwulf", "points_spent") == (3,)
    exported = await (await player.do("sheet export")).file()
    await table.players[1].do("sheet import", file=("a.json", exported))
    assert "3 spent" in (await table.players[1].do("sheet show")).text


async def test_help_and_a_bare_roll_are_classic_where_the_channel_is(table):
    assert "d20" not in (await table.player.do("roll")).public
    await table.gm.do("settings", system="classic", scope="channel")
    assert "d20" in (await table.player.do("roll")).public
    assert "a d20" in (await table.player.do("help")).text
