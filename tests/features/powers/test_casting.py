"""/cast and its buttons, in a fight and between fights; potions, Prepare and a GM's own powers."""

import json

from tests.features.powers.casters import effects, gather, states
from tests.table import MORWULF, labels

WIZARD = "Wizard 5, AC 9, hp 12, Atks dagger (1d4), Spells: Magic Missile x2, Fireball, Knock, Sleep, Haste"
CLERIC = "Cleric 3, AC 4, hp 12, Atks mace (1d6), Spells: Cure Light Wounds x2"
FIGHTER = "Fighter 2, AC 4, hp 12, Atks axe (1d8), 2 potions of healing"


async def battle(table, foes="3 orcs hp 9", **settings):
    if settings:
        await table.gm.do("settings", **settings)
    await gather(table, Mira=WIZARD, Odo=CLERIC, Bron=FIGHTER)
    await table.gm.do("encounter add", name=foes)
    await table.gm.do("encounter next", rolled="6 1")


async def hit_points(person):
    return [combatant["hp"] for combatant in (await person.combatants()).values()]


async def test_missiles_are_dealt_out_among_those_picked(table):
    await battle(table)
    menu = await table.player.taps("Cast", "Magic Missile")
    table.script("1 2 6")
    await table.player.pick_several(["Orc 3", "Orc 1"], menu.last)
    assert (await hit_points(table.gm))[3:] == [2, 9, 4]


async def test_refusals_name_the_cause(table):
    await battle(table, "4 orcs")
    mira, odo = table.players[:2]
    assert "takes 3 targets" in await mira.refused("cast", spell="magic", targets="orcs")
    assert "Mira has no spell or power called" in await mira.refused("cast", spell="Web")
    assert "not yours" in await odo.refused("cast", spell="Sleep", caster="Mira")
    assert "at full hit points" in await odo.refused("cast", spell="cure", targets="party")
    await mira.do("cast", spell="sleep")
    assert "has had this round's turn" in await mira.refused("cast", spell="fireball")
    assert "no Sleep left" in await table.gm.refused("cast", spell="sleep")
    assert "use /cast" in await odo.refused("attack", target="Orc 1", weapon="Turn undead")


async def test_a_free_round_of_adnds_surprise_has_no_spells(table):
    await gather(table, Mira=WIZARD)
    await table.gm.do("encounter add", name="Orc")
    await table.gm.do("encounter surprise", rule="AD&D", rolled="6 1 3")
    await table.gm.do("encounter next")
    assert "without spells" in await table.player.refused("cast", spell="sleep")


async def test_a_monsters_powers_do_not_show_among_the_buttons(table):
    await gather(table, Bron="AC 4, hp 99")
    await table.gm.do("encounter add", name="Sorcerer")
    await table.gm.do("encounter next", rolled="1 6")
    assert "Cast" not in labels(table.newest_public())
    assert (await table.player.try_tap("More")).refused
    assert await table.player.complete("cast", "spell", caster="Sorcerer") == []
    assert "casts Fireball" in (await table.gm.taps("More", "Fireball", "Bron")).public


async def test_in_play_by_post_a_deed_or_an_unmodelled_spell_holds_the_monsters(table, full_working):
    gm, (mira, odo, bron, _) = table.gm, table.players
    await battle(table, auto_monsters=True, auto_rounds=True)
    knocked = await mira.taps("Cast", "Knock")
    assert "The GM says what it does" in knocked.public and f"<@{gm.id}>" in knocked.public
    form = await odo.taps("More", "Deed")
    assert r"tips the \*brazier\*" in (await odo.submit(form, deed="tips the\n*brazier*")).posted.content
    fled = await bron.taps("More", "Flee")
    assert "attacks" not in fled.public and await gm.awaited() == ["Orc 1", "Orc 2", "Orc 3"]
    await table.restart()
    assert (await mira.try_tap("Resolve")).refused
    assert "Orc 1 attacks" in (await gm.tap("Resolve")).public
    assert (await states(gm))["Bron"] == "fled" and "Resolve" not in labels(table.newest_public())


async def test_a_cure_between_fights_can_be_undone(table):
    gm, (_, odo, bron, _) = table.gm, table.players
    await battle(table)
    await gm.do("damage", targets="Bron", amount="12")
    await gm.do("encounter end")
    menu = await odo.taps("Cast", "Cure Light Wounds")
    table.script("3")
    cured = await odo.tap("Bron", menu.last)
    assert "4/12 hp" in cured.public
    assert "Cure Light Wounds (1 of 2 left)" in (await odo.do("sheet show")).text
    await table.restart()
    await gm.do("encounter undo")
    assert "down" in (await bron.do("sheet show")).text and "2 of 2" in (await odo.do("sheet show")).text
    await gm.do("encounter redo")
    assert "4/12 hp" in (await bron.do("sheet show")).text and "1 of 2" in (await odo.do("sheet show")).text


async def test_two_open_menus_spend_one_use(table):
    odo = table.players[1]
    await battle(table)
    await table.gm.do("damage", targets="Bron", amount="11")
    await table.gm.do("encounter end")
    board = table.newest_public()
    menus = [await odo.tap("Cure", (await odo.tap("Cast", board)).last) for _ in range(2)]
    await odo.tap("Bron", menus[0].last)
    assert "cast or changed since" in (await odo.try_tap("Bron", menus[1].last)).text


async def test_between_fights_a_player_harms_no_one_elses_character(table):
    await battle(table)
    await table.gm.do("encounter end")
    assert "not yours" in await table.player.refused("cast", spell="sleep", targets="Bron")
    assert "The GM says" in (await table.player.do("cast", spell="fireball")).public


async def test_an_effect_goes_from_the_sheet_into_a_fight_and_can_end_there(table, full_working):
    gm, mira = table.gm, table.player
    await battle(table)
    await gm.do("encounter end")
    await mira.do("cast", spell="haste")
    await table.fight(players=0, monster="Ogre")
    await table.players[2].do("encounter join")
    assert (await gm.do("attack", attacker="Bron", target="Ogre", rolled="1 1")).text.count("miss") == 2
    await gm.do("encounter effect", combatant="Bron", name="Hasted", rounds=0)
    await gm.do("encounter effect", combatant="Bron", name="prone")
    await gm.do("encounter end")
    assert "Bron 🔴 12/12 hp\n" in (await table.players[2].do("sheet show")).text
    await gm.do("encounter undo")
    assert (await effects(gm))["Bron"] == ["prone"]


async def test_rest_brings_back_no_potion_and_ends_no_petrification(table):
    gm, bron = table.gm, table.players[2]
    await battle(table)
    await gm.do("damage", targets="Bron", amount="9")
    assert "Bron uses a Potion of Healing" in (await bron.do("cast", spell="potion")).public
    await gm.do("encounter effect", combatant="Odo", name="petrified")
    await gm.do("encounter effect", combatant="Mira", name="charmed", turns=200)
    await gm.do("encounter end")
    await gm.do("heal rest")
    assert "Potion of Healing (1 of 2 left)" in (await bron.do("sheet show")).text
    listed = (await gm.do("sheet list")).text
    assert "petrified" in listed and "charmed (56 turns)" in listed


async def test_an_export_keeps_uses_and_effects(table):
    mira = table.player
    await battle(table)
    await mira.do("cast", spell="haste")
    file = await (await mira.do("sheet export")).file()
    (filed,) = json.loads(file)["characters"]
    assert (filed["spent"], filed["effects"]) == (["Haste"], [{"name": "hasted", "turns": 3}])
    other = table.players[3]
    await other.do("sheet import", file=("a.json", file))
    sheet = (await other.do("sheet show")).text
    assert "hasted (3 turns)" in sheet and "~~Haste~~" in sheet


async def test_prepare_follows_the_table_and_waits_for_rest(table):
    odo = table.player
    sheet = await odo.do("sheet create", name="Odo", stats="Cleric 4, AC 4, hp 12, Atks mace (1d6)")
    menu = await odo.tap("Prepare", sheet.last)
    for name in ("Light", "Cure Light", "Cure Light", "Bless"):
        menu = await odo.pick(name, menu.last)
    assert "Level 1, 2 of 2: Cure Light Wounds, Cure Light Wounds\nLevel 2, 1 of 1: Bless" in menu.text
    await odo.do("cast", spell="bless")
    assert "after /heal rest" in (await odo.try_tap("Prepare", sheet.last)).text
    await odo.do("heal rest")
    await odo.pick("Clear", (await odo.tap("Prepare", sheet.last)).last)
    assert "Spells: Bless\n" in (await odo.do("sheet show")).text


async def test_a_gms_own_power_serves_their_table_alone(table):
    gm, mira = table.gm, table.player
    assert "sneezes" in await gm.refused("power add", name="Frost Ray", effect="2d6, sneezes")
    await gm.do("power add", name="Frost Ray", effect="Wizard 1; 2D6 cold, save for half")
    await mira.do("power add", name="Frost Ray", effect="99d6")
    await gather(table, Mira="Wizard 1, AC 9, hp 3, Spells: frost ray")
    await gm.do("encounter add", name="Ogre hp 20")
    await table.restart()
    assert "3 damage" in (await gm.do("cast", spell="frost", rolled="3 4 20")).public
    await gm.do("encounter undo")
    assert "2d6, cold, save for half" in (await gm.do("power list")).text
    assert "whole name" in await gm.refused("power delete", name="Frost")
    await gm.do("power delete", name="frost ray")
    assert "The GM says" in (await gm.do("cast", spell="frost")).public


async def test_explores_revive_and_poison(table, full_working):
    gm, healer = table.gm, table.players[1]
    await table.fight(monster="Giant Spider")
    await healer.do("sheet create", name="Ysa", stats=f"{MORWULF}; Spells: Revive")
    await healer.do("encounter join")
    stung = await gm.do("attack", attacker="Giant Spider", target="Morwulf", rolled="9 9 3 4 5 6")
    assert "Save 5, 6 −2 wounds = 9 vs 10 → failed" in stung.text and "Morwulf 🔴 down" in stung.text
    await gm.do("encounter end")
    assert "7 wounds" in (await healer.do("cast", spell="revive")).public


async def test_deletion_takes_a_players_spells_deeds_and_powers(table):
    gm, mira = table.gm, table.player
    await mira.do("power add", name="Quixotic Ray", effect="1d6")
    await gather(table, Mira="Wizard 2, AC 9, hp 3, Spells: Quixotic Hum x2")
    await gm.do("encounter add", name="Orc")
    await gm.do("cast", spell="quix")
    await gm.do("encounter next", rolled="6 1")
    await mira.do("pass", deed="a quixotic dance")
    await gm.do("encounter end")
    await gm.do("cast", spell="quix", caster="Mira")
    await mira.tap("Delete everything", (await mira.do("privacy delete")).last)
    assert "quixotic" not in repr(await table.dump()).lower()
    assert "casts a spell" in await gm.log()


async def test_the_edit_form_lists_the_potions_that_are_left(table):
    bron = table.player
    await bron.do("sheet create", name="Bron", stats=FIGHTER)
    await bron.do("hazard fall", height="10'")
    await bron.do("cast", spell="potion")
    form = await bron.do("sheet edit")
    line = form.result.modal["components"][1]["component"]["value"]
    assert line.endswith("Potion of Healing")
    assert "Potions Potion of Healing\n" in (await bron.submit(form, name="Bron", stats=line)).text


async def test_a_cure_on_a_monster_names_it_and_a_hidden_casters_spell_is_not_named(table):
    gm = table.gm
    await battle(table)
    await gm.do("encounter add", name="Zorg", stats=f"{WIZARD}, Cure Light Wounds, Bless", hidden=True)
    missiles = await gm.do("cast", spell="magic", caster="Zorg", targets="Orc 1", rolled="1 1 1")
    assert "6 damage" in missiles.public and "1, 1, 1" not in missiles.public
    assert (
        "Orc 1: 🟩 hurt · healed"
        in (await gm.do("cast", spell="cure", caster="Zorg", targets="Orc 1", rolled="1")).public
    )
    assert "Bless" not in (await gm.do("cast", spell="bless", caster="Zorg")).public + table.tracker()


async def test_a_weapon_that_may_be_magic_is_pointed_out(table):
    saved = await table.player.do(
        "sheet create", name="Al", stats="Fighter 1, AC 2, hp 8, Atks sword +1 (1d8+1)"
    )
    assert "call it magic sword" in saved.text
