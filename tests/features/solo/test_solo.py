import json
from random import Random

import pytest

from rules.solo.features import EFFECTS
from rules.solo.meetings import denizens
from rules.solo.rooms import TABLES
from tests.features.parties import party_state, saved
from tests.features.solo.delvers import Delve, at_random, carefully
from tests.table import MORWULF, AsSeen, labels, plain

GARRICK = (
    'Dwarven Fighter Level 5, S16, I15, W11, D18, C13, X15. AC -2, MV 9", hp 23, Atks '
    "Sword, magic +8 (1d8+3) or Spear, thrown +7 (1d6), Spec Infravision 60', Resist Magic +4, "
    "Rapid Strike feat (x2 melee atks)"
)
KNIGHT = "Fighter 9, Str 12, AC -9, hp 90, Atks sword +30 (1d4+20)"
READY = "6 6 2 2"  # No one is surprised, and they are 40 feet apart.


def feature(words, treasure=6):
    """The dice for a room with that feature."""
    return f"1 6 {next(n for n, each in enumerate(TABLES.features, 1) if words in each.text)} {treasure}"


def monster(name, level=1, face=1, treasure=6, system="classic"):
    """The dice for a room with that monster, up to how many there are."""
    return f"1 1 {treasure} {face} {[each.name for each in denizens(system, level)].index(name) + 1}"


async def step(table, label, dice="", player=None):
    table.script(dice)
    return plain((await (player or table.player).tap(label, table.newest_public())).text)


async def knight(table, stats=KNIGHT, gear=""):
    await table.player.do("sheet create", name="Knight", stats=stats)
    if gear:
        await table.player.do("load", items=gear)
    return await table.player.do("delve start", solo=True)


async def in_a_fight(table):
    await knight(table)
    await step(table, "Go in", f"{monster('Orc')} {READY}")
    await step(table, "Fight", "6 6 1")


async def test_garricks_crawl(table):
    await table.gm.do("settings", system="classic", surprise="AD&D")
    await table.player.do("sheet create", name="Garrick", stats=GARRICK)
    assert labels((await table.player.do("delve start", solo=True)).last)[0] == "Go in"

    assert "three-sided" in await step(table, "Go in", f"{monster('Orc', treasure=1)} {READY}")
    await step(table, "Fight", "3 6 1")
    assert "fells Orc" in await step(table, "Orc", "15 4")
    assert "100 sp, gems and jewelry" in await step(table, "Go on", "1 100 100 1 1 1 3 3 3 100")

    assert "Down to level 2, with no climbing back" in await step(table, "Go on", f"{feature('chute')} 6 3")
    assert "Bars block the way back" in await step(table, "Go on", f"{feature('shudders')} 1")
    assert "Head back" not in labels(table.newest_public())

    await step(table, "Go on", f"{monster('Huge Spider', 2, 3, treasure=1)} {READY}")
    await step(table, "Fight", "1 1 6 1")
    menu = await table.player.tap("Spear", (await table.player.tap("More", table.newest_public())).last)
    table.script("12 2")
    assert "fells Huge Spider with Spear" in plain((await table.player.tap("Huge", menu.last)).text)
    assert "200 sp" in await step(table, "Go on", "1 100 100 100 100")

    scorpion = f"{monster('Giant Scorpion', 4, 6, treasure=1)} 2 4 1 3 3 3 3 3"
    told = await step(table, "Go on", f"{scorpion} 8 14 19 2 2")
    for words in (
        "Level 2 · Room 4",
        "For the monsters, 2 free rounds",
        "Distance 5 feet",
        "8 14 misses Garrick",
    ):
        assert words in told
    assert "19 fells Garrick with sting 2: 2 damage · save vs poison 2 failed" in told
    epitaph = await step(table, "Go on")
    assert "Here lies Garrick, lost to Giant Scorpion on level 2" in epitaph and "4 rooms" in epitaph
    assert await saved(table, "Garrick", "state", "hp") == ("dead", 21)
    assert not (await table.dump())["parties"]
    assert "You are" in await step(table, "Roll another")


async def test_one_tap_on_help_rolls_a_character_and_offers_companions(table):
    shown = await table.player.do("help")
    assert labels(shown.last)[0] == "Play solo"
    card = await table.player.tap("Play solo", shown.last)
    assert card.public and "You are" in card.text and labels(card.last)[:2] == ["Take companions", "Go alone"]
    assert await table.player.double_tap("Take companions", card.last)
    assert len((await party_state(table)).order) == 3
    await step(table, "Go home")
    assert len((await table.dump())["characters"]) == 1


async def test_loot_is_xp_only_at_the_surface(table):
    await knight(table, "Fighter 1, Str 12, AC -9, hp 9, Atks sword +30 (1d4+20)")
    await step(table, "Go alone", f"{feature('pit', treasure=1)} 1 6 3")
    assert "nothing" in await step(table, "Search", "6 6")
    assert "4,000 gp" in await step(table, "Search", "1 1 100 100 1 1 50 4 100 6")
    assert await saved(table, "Knight", "xp", "hp") == (0, 6)
    told = await step(table, "Head back", "6")
    assert "Daylight! 1 room" in told and "+4,010 XP" in told
    assert await saved(table, "Knight", "xp", "hp") == (4010, 9)
    assert labels(table.newest_public()) == ["Delve again", "Level up: Knight"]
    assert "Knight" in await step(table, "Delve again")


async def test_talk_is_rolled_once_and_flight_may_fail(table):
    await knight(table)
    await step(table, "Go in", f"{monster('Orc', treasure=1)} {READY}")
    assert "pass in peace" in await step(table, "Talk", "4 5")
    await step(table, "Go on", f"{monster('Orc')} {READY}")
    await step(table, "Talk", "4 4")
    assert labels(table.newest_public()) == ["Fight", "Flee"]
    assert "run you down" in await step(table, "Flee", "6 6 6 1")
    assert "Knight flees" in await step(table, "Flee", "2")
    assert "You run" in await step(table, "Go on") and (await party_state(table)).purse.silver == 0


async def test_light_runs_out_and_silver_slows_the_way_home(table):
    await knight(table, gear="plate mail, shield, sword, spear, rope, 0 torches")
    await step(table, "Go in", f"{feature('idol')}")
    table.script("3 6 100 100 100 100")
    await table.player.tap("Take the bag", table.newest_public())
    for _ in range(36):
        told = await step(table, "Go on", feature("Nothing"))
    assert "In the dark" in told and "Weary" in told and "Search" not in labels(table.newest_public())
    assert "13 turns away" in told
    assert "blind" in json.dumps(
        [
            await step(table, "Go on", f"{monster('Orc')} {READY}"),
            await step(table, "Fight", "6 6 1"),
            await table.player.export(),
        ]
    )


async def test_no_one_is_gm(table):
    await table.gm.do("settings", open_numbers=True, players_type_faces=True)
    await in_a_fight(table)
    player, gm = table.player, table.gm
    assert "figures" not in (await player.combatants())["Orc"] and "hp" not in (await gm.combatants())["Orc"]
    assert "faces" in await player.refused("attack", target="Orc", rolled="20 4")
    for who, command, options in (
        (player, "encounter undo", {}),
        (player, "encounter edit", {"combatant": "Orc", "hp": 0}),
        (player, "encounter leave", {}),
        (player, "heal cure", {"patient": "Knight", "amount": "9"}),
        (gm, "encounter gm", {"member": gm}),
        (gm, "settings", {"scope": "fight", "open_numbers": True}),
        (table.players[1], "encounter join", {}),
    ):
        assert "solo delve" in await who.refused(command, **options)
    assert (await table.players[1].try_tap("Flee", table.newest_public())).refused
    assert not [message for message in table.channel.history() if message.embeds]
    await step(table, "Orc", "15 1")
    assert "solo delve" in await player.refused("encounter undo")
    await step(table, "Go on")
    assert "solo delve" in await player.refused("heal rest")


async def test_a_character_in_a_gms_party_stays_out_and_a_delver_stays_out_of_a_gms(table):
    await table.fight(monsters=0)
    await table.gm.do("encounter end")
    asked = await table.player.do("delve start", solo=True)
    assert asked.private and "Morwulf must stay out" in plain(asked.text)
    await table.player.tap("Roll a new one", asked.last)
    (name,) = {row.name for row in (await table.dump())["characters"]} - {"Morwulf"}
    await table.gm.do("encounter start")
    assert "solo delve" in await table.player.refused("encounter join", character=name)
    assert "solo delve" in await table.player.refused("party join", character=name)
    assert "Morwulf" in (await table.player.do("encounter join")).text
    assert name not in (await table.player.do("party show")).text
    card = (await table.player.do("delve start", solo=True)).last
    assert "Another fight" in (await table.player.try_tap("Go alone", card)).text


async def test_several_play_and_one_who_is_away_holds_no_one_up(table):
    await knight(table)
    other = table.players[1]
    assert "not in this delve" in (await other.try_tap("Go in", table.newest_public())).text
    await other.do("sheet create", name="Squire", stats=KNIGHT)
    await step(table, "Join", player=other)
    await step(table, "Go in", f"{monster('Orc')} {READY}", other)
    await step(table, "Fight", "6 6 1")
    await step(table, "Pass")
    assert "Squire 15 fells Orc" in await step(table, "Auto", "15 1")
    await step(table, "Go on")
    await other.do("delve end")
    assert "Squire" not in (await table.player.do("delve start", solo=True)).text


async def test_a_deserted_fight_does_not_hold_the_channel(table):
    await in_a_fight(table)
    assert "or the GM role" in await table.gm.refused("encounter start")
    assert "players" in await table.players[1].refused("encounter end")
    table.script("2")
    await table.gm.do("encounter end")
    await table.gm.do("encounter start")
    await table.player.do("delve end", channel=table.new_channel("elsewhere"))
    assert not (await table.dump())["parties"] and await saved(table, "Knight", "state") == ("standing",)


async def test_an_old_card_leads_to_the_new(table):
    old = AsSeen((await knight(table)).last)
    await step(table, "Go in", feature("Nothing"))
    stale = await table.player.try_tap("Go in", old)
    assert stale.refused and "Room 1" in (await table.player.tap("Show", stale.last)).text


@pytest.mark.parametrize("fighting", [False, True])
async def test_deleting_ones_data_takes_the_companions_and_frees_the_channel(table, fighting):
    await table.player.do("sheet create", name="Morwulf", stats=MORWULF)
    await table.player.do("delve start", solo=True)
    await step(table, "Take companions")
    if fighting:
        await step(table, "Go in", f"{monster('Kobold', system='explore')} 2 {READY}")
        await step(table, "Fight", "1 1 6 1 1")
    await table.player.tap("Delete", (await table.player.do("privacy delete")).last)
    assert not (dump := await table.dump())["characters"] and "Morwulf" not in str(dump)
    await table.players[1].do("delve start", solo=True)
    await step(table, "Go alone", feature("Nothing"), table.players[1])
    assert len((await table.dump())["parties"]) == 1


async def test_a_gm_is_dealt_rooms_in_private(table):
    await table.player.do("sheet create", name="Knight", stats=KNIGHT)
    card = (await table.gm.do("delve start", system="classic")).last
    await table.player.do("party join")
    table.script(f"{feature('idol')} 2")
    dealt = await table.gm.pick("Deal a room", card)
    assert dealt.private and "Take the bag: It begins to shriek. Wanderers come." in plain(dealt.text)
    table.script("1 1 1 1")
    dealt = await table.gm.pick("Deal a room", card)
    assert dealt.private and "guarded treasure" in dealt.text
    assert "enter the fight" in (await table.gm.tap("Fight", dealt.last)).text


def test_every_effect_in_the_tables_has_a_rule():
    used = {does for each in TABLES.features for does in (each.does, *dict(each.outcomes).values())}
    assert used - {""} == EFFECTS.keys() >= TABLES.effects.keys()
    assert all(denizens(system, level) for system in ("classic", "explore") for level in range(1, 7))


@pytest.mark.parametrize("system", ["classic", "explore"])
async def test_a_random_tapper_always_has_a_way_on(table, system):
    choose = at_random(Random(21))
    delves = [await Delve(table, system, choose).play(level=level) for level in (1, 1, 1, 1, 1, 1, 3, 20)]
    assert sum(delve.taps for delve in delves) > 60 and not (await table.dump())["parties"]


async def test_a_restart_before_every_tap_loses_nothing(table):
    async def restart(delve):
        before = await table.dump()
        await table.restart()
        assert [(await table.dump())[name] for name in ("parties", "characters")] == [
            before["parties"],
            before["characters"],
        ]

    def briefly(delve, text, offered, card):
        return (
            "Head back"
            if delve.rooms >= 6 and "Head back" in offered
            else carefully(delve, text, offered, card)
        )

    assert (await Delve(table, "explore", briefly, restart).play()).taps > 8


FRAIL = "Fighter 2, AC 9, hp 2, Atks sword (1d4)"
MONSTERS_FIRST = "1 6"


async def with_a_squire(table, stats=FRAIL, squires=KNIGHT):
    await knight(table, stats)
    await table.players[1].do("sheet create", name="Squire", stats=squires)
    await step(table, "Join", player=table.players[1])
    return table.players[1]


@pytest.mark.parametrize("has_lost", [False, True])
async def test_giving_up_dodges_no_death(table, has_lost):
    await knight(table, FRAIL)
    await step(table, "Go in", f"{monster('Orc')} {READY}")
    await step(table, "Fight", "6 6 1")
    if has_lost:
        await step(table, "Pass", "20 6")
    else:
        table.script("20 6")
    told = (await table.player.do("delve end")).text
    assert "Here lies Knight" in told and ("fells Knight" in told) != has_lost and "keeps" not in told
    assert await saved(table, "Knight", "state") == ("dead",) and not (await table.dump())["parties"]


async def test_one_who_is_left_helpless_by_a_friend_has_a_way_on(table):
    squire = await with_a_squire(table)
    await step(table, "Go in", f"{monster('Giant Centipede')} {READY}")
    await step(table, "Fight", f"1 {MONSTERS_FIRST} 1 20 1 4 4")
    await step(table, "Auto", "15 1")
    await step(table, "Go on")
    card = table.newest_public()
    await squire.do("delve end")
    stale = await table.player.try_tap("Go on", card)
    assert labels((await table.player.tap("Show", stale.last)).last)[0] == "Rest"


async def test_a_web_of_one_round_is_no_death(table):
    await knight(table)
    await step(table, "Go in", f"{monster('Giant Spider', 3, 6)} {READY}")
    told = await step(table, "Fight", f"3 3 3 {MONSTERS_FIRST} 6 6 1 1 2")
    assert "webbed" in told and "Knight to act" in told


async def test_the_webbed_are_bitten(table):
    await knight(table)
    await step(table, "Go in", f"{monster('Giant Spider', 3, 6)} {READY}")
    told = await step(table, "Fight", f"3 3 3 {MONSTERS_FIRST} 6 6 1 2 20 2")
    assert "hits the helpless Knight" in told and "Knight to act" in told


async def test_a_harpys_song_wears_off(table):
    await knight(table)
    await step(table, "Go in", f"{monster('Harpy', 3, 6)} {READY}")
    told = await step(table, "Fight", f"3 3 3 {MONSTERS_FIRST} 6 6 1 2 2 2")
    assert "charmed" in told and "Knight to act" in told


async def test_one_who_is_paralysed_as_the_last_foe_falls_has_won(table):
    await table.gm.do("settings", initiative="AD&D")
    await knight(table, "Fighter 2, AC 9, hp 9, Atks sword +30 (1d4+20)")
    await step(table, "Go in", f"{monster('Giant Centipede')} {READY}")
    await step(table, "Fight", "1 3 3 20 1 4 4")
    await step(table, "Giant", "15 1")
    assert "paralysed" in await step(table, "Go on") and labels(table.newest_public())[0] == "Rest"


async def test_the_charmed_count_as_beaten(table):
    await knight(table, "Wizard 3, AC 9, hp 9, Atks dagger (1d4), Spells: Charm Person")
    await step(table, "Go in", f"{monster('Orc')} {READY}")
    await step(table, "Fight", "6 6 1")
    table.script("1")
    await table.player.do("cast", spell="Charm Person", targets="Orc")
    await step(table, "Go on")
    assert "1 monster beaten" in await step(table, "Head back", "6")


async def test_a_dead_friend_can_tap_auto_and_rejoin(table):
    await with_a_squire(table)
    await step(table, "Go in", f"{monster('Huge Spider', 2, 4)} {READY}")
    await step(table, "Fight", f"1 1 {MONSTERS_FIRST} 1 20 1 1")
    await step(table, "Auto", "15 1")
    await step(table, "Go on")
    await step(table, "Go on", f"{monster('Orc')} {READY}")
    await step(table, "Fight", "6 6 1")
    assert (await table.players[2].try_tap("Auto", table.newest_public())).refused
    await step(table, "Auto", "15 1")
    await step(table, "Go on")
    assert "You are" in await step(table, "Join")


async def test_a_petrified_friend_plays_another(table):
    await with_a_squire(table)
    await step(table, "Go in", feature("stair"))
    await step(table, "Descend", f"{monster('Cockatrice', 4, 6)} {READY}")
    await step(table, "Fight", f"1 1 1 1 1 {MONSTERS_FIRST} 1 20 1 1")
    await step(table, "Auto", "15 1")
    assert "petrified" in await step(table, "Go on")
    assert "You are" in await step(table, "Join") and "Rest" not in labels(table.newest_public())
    table.script("6 6")
    told = (await table.player.tap("Head back", table.newest_public())).text
    assert "Knight is still petrified" in told


async def test_light_is_offered_in_the_dark_and_ends_the_blindness(table):
    card = (await knight(table, "Cleric 4, AC 2, hp 30, Atks mace (1d6), Spells: Light")).last
    await table.player.do("load", items="0 torches")
    table.script(f"{monster('Orc')} {READY}")
    assert "Cast" in labels((await table.player.tap("Go in", card)).last)
    await step(table, "Fight", "6 6 1")
    assert "blind" in (await table.player.do("encounter status")).text
    await table.player.do("cast", spell="Light")
    assert "· blind" not in (await table.player.do("encounter status")).text


async def test_torches_that_are_listed_on_the_way_are_lit(table):
    card = (await knight(table)).last
    await table.player.do("gear", changes="+6 torches")
    table.script(feature("Nothing"))
    assert "lights a torch" in (await table.player.tap("Go in", card)).text


async def test_a_full_list_of_gear_stops_nothing(table):
    await knight(table, gear=", ".join(["9 torches", *(f"{'x' * 60}{n:02}" for n in range(31)), "yyyy"]))
    await step(table, "Go in", feature("explorer"))
    await step(table, "Go on", feature("idol"))
    assert "no room for it" in await step(table, "Take the bag", "3 1 100 100 100 1 11")
    assert "too long a list" in await step(table, "Head back", "6")
    assert await saved(table, "Knight", "xp") == (10,)


async def test_going_home_from_the_entrance_of_a_deep_level_is_safe(table):
    await table.player.do("delve start", solo=True, level=20)
    assert "can wait" in await step(table, "Go home") and not (await table.dump())["parties"]


async def test_a_chute_that_jams_is_a_room(table):
    await knight(table)
    await step(table, "Go in", f"{feature('shudders')} 1 3")
    assert "Room 2" in await step(table, "Go on", f"{feature('chute')} 6")


async def test_delve_start_with_no_options_shows_the_solo_delve(table):
    await knight(table)
    assert labels((await table.player.do("delve start")).last)[0] == "Go in"
    assert len((await table.dump())["parties"]) == 1


async def test_no_one_gives_their_own_attack_a_bonus(table):
    await in_a_fight(table)
    assert "solo delve" in await table.player.refused("attack", target="Orc", bonus=50)


async def test_an_import_undoes_no_harm(table):
    await knight(table)
    card = table.newest_public()
    file = await (await table.player.do("sheet export")).file()
    table.script(f"{feature('pit')} 6 3")
    await table.player.tap("Go in", card)
    asked = await table.player.do("sheet import", file=("a.json", file))
    assert "solo delve" in (await table.player.try_tap("Overwrite", asked.last)).text
    assert await saved(table, "Knight", "hp") == (87,)


async def test_a_spell_between_fights_offers_no_care_that_would_be_refused(table):
    await with_a_squire(table, f"{MORWULF}; Spells: Light", MORWULF)
    await step(table, "Go in", f"{monster('Kobold', system='explore')} {READY}")
    await step(table, "Fight", "1 1 6 1 9 9 5 4")
    await step(table, "Flee", "1 1 1")
    assert not (await table.player.do("cast", spell="Light")).messages[-1].components
