"""Hit points through edits, ranges, death and undo."""

import re

from tests.features.parties import classic_party, explore_party, saved
from tests.table import GARRICK, labels

TOAD = "Fighter 1, AC 9, hp 4"


async def edit(player, name, stats):
    return await player.submit(await player.do("sheet edit"), name=name, stats=stats, skills="")


async def test_a_sheet_edited_down_and_back_is_as_hurt_as_it_was(table):
    player = table.player
    await classic_party(table, hp=3)
    assert "1/4 hp" in (await edit(player, "Garrick", TOAD)).text
    file = await (await player.do("sheet export")).file()
    await player.tap("Overwrite", (await player.do("sheet import", file=("a.json", file))).last)
    assert "3/23 hp" in (await edit(player, "Garrick", GARRICK)).text
    await edit(player, "Garrick", TOAD)
    await player.do("heal rest", days=40)
    assert "23/23 hp" in (await edit(player, "Garrick", GARRICK)).text


async def test_a_gms_line_costs_the_sheet_only_the_harm_taken(table):
    gm = table.gm
    await classic_party(table, hp=3, end=False)
    await gm.do("encounter edit", combatant="Garrick, Tuck", stats=TOAD)
    await gm.do("damage", targets="Tuck", amount="4")
    await gm.do("encounter end")
    assert await saved(table, "Garrick", "hp", "max_hp", "state") == (3, 23, "standing")
    assert await saved(table, "Tuck", "hp", "max_hp", "state") == (8, 12, "down")


async def test_rolled_hit_points_are_written_in_and_rise_with_an_edit(table):
    player = table.player
    made = await player.do("sheet create", name="Nan", stats="Fighter 3, AC 4, Atks axe (1d6), XP 17000")
    (hp,) = await saved(table, "Nan", "max_hp")
    assert f"hp {hp}," in made.text and "XP 17,000" in made.text
    await edit(player, "Nan", f"Fighter 4, AC 4, hp {hp + 5}, Notes (a; XP 1; b)")
    assert await saved(table, "Nan", "hp", "max_hp", "xp") == (hp + 5, hp + 5, 17000)


async def test_a_low_typed_bonus_and_assumed_damage_are_pointed_out(table):
    line = "Fighter 5, S16, AC 2, hp 30, Atks Sword +1"
    for reply in (
        await table.player.do("sheet create", name="Bors", stats=f"{line} in all"),
        await table.gm.do("bestiary add", name="Bors", stats=f"{line} in all"),
        await table.players[1].do("sheet import", file=("a.txt", f"Bors: {line} in all".encode())),
    ):
        assert "in place of this fighter's +7" in reply.text and "1d6 is assumed" in reply.text


async def test_an_amount_may_be_a_range(table):
    gm = table.gm
    await classic_party(table, end=False)
    await gm.do("damage", targets="Garrick", amount="2-12", rolled="6 5")
    await gm.do("heal cure", patient="Garrick", amount="2–7", rolled="3")
    assert (await gm.combatants())["Garrick"]["hp"] == 16
    assert "no range" in await gm.refused("damage", targets="Garrick", amount="7-2")


async def test_a_monster_added_by_its_line_is_worth_the_lines_xp(table):
    gm = table.gm
    await classic_party(table, end=False)
    await gm.do("encounter add", name="Guard", stats="AC 6, HD 1, D 1-8, XP 10")
    await gm.do("encounter edit", combatant="Guard", state="dead")
    await gm.do("encounter end")
    assert await saved(table, "Garrick", "xp") == (5,)


async def test_party_members_outside_the_fight_are_named(table):
    gm = table.gm
    await classic_party(table)
    await gm.do("encounter start", system="classic")
    await table.player.do("encounter join")
    assert "Left out: Tuck" in (await gm.do("hazard fall", height="10", character="party", rolled="2")).text
    assert "Left out" not in (await gm.do("hazard fall", height="10", character="Garrick", rolled="2")).text


async def test_the_gm_raises_the_dead_in_classic_and_refusals_say_how(table):
    gm, player = table.gm, table.player
    await classic_party(table, hp=0, end=False)
    await gm.do("encounter edit", combatant="Garrick", state="dead")
    await gm.do("encounter end")
    file = ("a.csv", b'name,stats\nGarrick,"Fighter 1, AC 4, hp 6"')
    overwritten = await player.tap("Overwrite", (await player.do("sheet import", file=file)).last)
    assert "Garrick is still dead" in overwritten.text
    await gm.do("encounter start", system="classic")
    assert "raise_dead" in await player.refused("encounter join")
    assert "raise_dead" in await gm.refused("heal cure", patient="Garrick", amount="1")
    assert "GM" in await player.refused("heal revive", patient="Garrick", raise_dead=True)
    assert "not dead" in await gm.refused("heal revive", patient="Tuck", raise_dead=True)
    assert "Garrick" in await gm.complete("heal revive", "patient")
    assert "Undo" in labels((await gm.do("heal revive", patient="Garrick", raise_dead=True)).last)
    assert await saved(table, "Garrick", "hp", "state") == (1, "standing")
    await player.do("encounter join")


async def test_explores_dead_are_raised_in_a_fight_or_by_a_player_in_no_party(table):
    gm, player = table.gm, table.player
    await explore_party(table, down=["Morwulf", "Sage"], end=False)
    await gm.do("encounter edit", combatant="party", state="dead")
    await gm.do("heal revive", patient="Sage", raise_dead=True)
    await player.do("encounter leave")
    assert "left a fight" in await player.refused("heal revive", patient="Morwulf", raise_dead=True)
    await gm.do("encounter end")
    await player.do("heal revive", patient="Morwulf", raise_dead=True)
    for name in ("Morwulf", "Sage"):
        assert await saved(table, name, "wounds", "incap", "state") == (5, 0, "standing")


async def test_rest_cure_and_falls_are_undone_whatever_xp_was_given_since(table):
    gm, cleric = table.gm, table.players[1]
    await classic_party(table, hp=10)
    for person, command, options in (
        (gm, "heal rest", {"days": 8}),
        (cleric, "heal cure", {"patient": "Garrick", "amount": "5"}),
        (gm, "hazard fall", {"height": "10", "character": "party"}),
    ):
        done = await person.do(command, **options)
        await gm.do("sheet xp", amount=10)
        await person.tap("Undo", on=done.last)
        assert await saved(table, "Garrick", "hp") == (10,)
    assert await saved(table, "Garrick", "xp") == (30,)
    assert "changed since" in await gm.refused("encounter undo")


async def test_players_tend_and_revive_a_hireling_on_their_side(table):
    gm, player = table.gm, table.player
    await explore_party(table, end=False)
    await gm.do("encounter add", name="Dwarf", side="party")
    await gm.do("encounter add", name="Wolf", side="party", hidden=True)
    await gm.do("encounter edit", combatant="Dwarf, Wolf", state="down")
    assert await player.complete("heal tend", "patient") == ["Dwarf"]
    await table.players[2].refused("heal tend", patient="Dwarf")
    await player.do("heal tend", patient="Dwarf")
    await player.do("heal revive", patient="Dwarf")
    assert "not yours" in await player.refused("hazard fall", height="10", character="Dwarf")
    assert not (await gm.combatants())["Dwarf"]["incapacitated"]


async def test_xp_and_saves_take_lists_and_party(table):
    gm = table.gm
    await classic_party(table)
    for character in ("Party", "tuck, Gar, party"):
        await gm.do("sheet xp", amount=10, character=character, mode="share")
    assert [await saved(table, name, "xp") for name in ("Garrick", "Tuck")] == [(10,), (10,)]
    rolled = await gm.do("save", against="dragon breath", character="Tuck, Garrick", rolled="1 20")
    assert re.findall("saved|failed", rolled.public)[:2] == ["failed", "saved"]
