import json

from tests.rules.games.d20.blocks import LINE, MARKDOWN, SHADOWDARK
from tests.table import labels, plain

GOBLIN = "AC 15, hp 7, Init +2, Atks scimitar +4 (1d6+2) or shortbow +4 (1d6+2)"
PALADIN = "AC 18, hp 30, Init +1, Str 16, Wis save +4, Atks sword +5 (1d8+3 plus 1d4 radiant)"
EITHER = "AC 12, hp 9, Atks spear +3 (1d6+1)"


async def skirmish(table, goblins=2, **figures):
    """Player 1 has no sheet and is up. Then come the goblins."""
    await table.gm.do("encounter start", system="d20")
    table.script("18")
    await table.player.do("init", bonus=3, **figures)
    await table.gm.do("encounter add", name="Goblin", stats=GOBLIN, count=goblins)
    await table.gm.do("encounter next", rolled=" ".join(["5"] * goblins))


async def duel(table):
    await table.gm.do("encounter start", system="d20")
    await table.player.do("sheet create", name="Ysolde", stats=PALADIN)
    await table.player.tap("Join")
    await table.gm.do("encounter add", name="Ogre", stats="AC 14, hp 90, Atks club +6 (2d8+4)")
    await table.gm.do("encounter next", rolled="15 2")


async def test_four_players_are_in_order_after_a_command_each_and_two_from_the_gm(table):
    await table.gm.do("encounter start", system="d20")
    for player, bonus, face in zip(table.players, (3, 0, 5, -2), ("10", "17", "8", "1"), strict=True):
        table.script(face)
        assert (
            f"= {int(face) + bonus}".replace("-", "−") in plain((await player.do("init", bonus=bonus)).text)
            or not bonus
        )
    board = await table.gm.do("encounter next")
    assert "Round 1 · 17 Player 2 · 13 Player 3, 1 · -1 Player 4" in plain(board.text)
    assert "No monster" not in board.text
    assert [line.split()[3] for line in table.tracker().splitlines()[1:]] == ["2", "3", "1", "4"]
    assert labels(board.last)[:3] == ["Done", "Damage", "Heal"]
    for round_ in (1, 2):
        for number in (2, 3, 1, 4):
            assert await table.gm.awaited() == [f"Player {number}"]
            await table.players[number - 1].tap("Done")
        await table.restart()
        assert f"Round {round_ + 1}" in (await table.gm.tap("Next")).text


async def test_init_makes_no_one_a_gm_and_joins_no_other_game(table):
    assert "no fight" in await table.player.refused("init", bonus=3)
    await table.gm.do("encounter start", system="classic")
    assert "needs a sheet" in await table.player.refused("init", bonus=3)


async def test_init_again_corrects_the_figures_and_keeps_the_die(table):
    await skirmish(table)
    await table.player.do("damage", targets="Player 1", amount="4")
    assert "4 damage taken" in table.tracker()
    assert "already" in await table.player.refused("init", bonus=3)
    await table.player.do("init", bonus=1, hp=20, ac=16)
    now = (await table.gm.combatants())["Player 1"]
    assert (now["initiative"], now["hp"], now["max_hp"], now["figures"]["ac"]) == (19, 16, 20, 16)
    await table.player.do("init", bonus=0, name="Owl")
    await table.player.do("encounter leave", character="owl")
    await table.player.do("encounter leave")
    assert [*await table.gm.combatants()] == ["Goblin 1", "Goblin 2"]


async def test_init_again_finds_one_whose_name_was_numbered(table):
    await table.gm.do("encounter start", system="d20")
    for player in table.players[:2]:
        await player.do("init", bonus=1, name="Sam")
    for player, hp in zip(table.players, (8, 9), strict=False):
        await player.do("init", bonus=1, name="Sam", hp=hp)
    assert [each["hp"] for each in (await table.gm.combatants()).values()] == [8, 9]


async def test_one_with_no_attack_deals_damage_and_heals_by_buttons(table):
    await skirmish(table, hp=12)
    assert "no attack" in await table.player.refused("attack", target="Goblin 1")
    assert (await table.players[1].try_tap("Damage")).refused
    menu = await table.player.tap("Damage")
    form = await table.player.tap("Goblin 2", menu.last)
    assert (await table.player.submit(form, amount="lots", save="")).refused
    form = await table.player.tap("Goblin 2", menu.last)
    told = await table.player.submit(form, amount="9", save="")
    assert "Damage by Player 1: Goblin 2" in plain(told.text) and "/7" not in told.text
    await table.player.do("encounter undo")
    menu = await table.player.tap("Damage", table.newest_public())
    form = await table.player.pick_several(["Goblin 1", "Player 1"], menu.last)
    table.script("3 3 20 2")
    await table.player.submit(form, amount="2d6", save="dc 12 dex")
    form = await table.player.tap("Player 1", (await table.player.tap("Heal", table.newest_public())).last)
    await table.player.submit(form, amount="2")
    assert [each["hp"] for each in (await table.gm.combatants()).values()] == [8, 4, 7]
    form = await table.player.tap("Goblin 1", (await table.player.tap("Damage", table.newest_public())).last)
    await table.player.tap("Done", table.newest_public())
    assert (await table.player.submit(form, amount="2")).refused
    assert "has had this round's turn" in await table.player.refused("damage", targets="Goblin 1", amount="3")


async def test_an_attack_on_one_with_no_armour_class_is_left_to_the_table(table):
    await skirmish(table, goblins=3, hp=20)
    await table.player.tap("Done")
    table.script("12 4 1 20 3 5")
    told = plain((await table.gm.tap("Auto")).text)
    assert (
        "rolls 16 to hit Player 1: if that hits, deal 6" in told and "1 misses" in told and "critical" in told
    )
    assert (await table.gm.combatants())["Player 1"]["hp"] == 10


async def test_a_20_doubles_the_dice_a_1_misses_and_advantage_rolls_two(table):
    await duel(table)

    async def left_after(rolled, **options):
        await table.gm.do("attack", attacker="Ysolde", target="Ogre", rolled=rolled, **options)
        return (await table.gm.combatants())["Ogre"]["hp"]

    assert await left_after("20 1 2 3 4", bonus=-30) == 90 - 13
    assert await left_after("1", bonus=30) == await left_after("8") == 77
    assert await left_after("9 1 1") == 72
    assert await left_after("2 9 1 1", advantage=True) == 67
    assert await left_after("20 2", disadvantage=True) == 67
    assert await left_after("9 1 1", advantage=True, disadvantage=True) == 62
    assert "To hit [(2), 9] +5 Attack = 14" in (log := await table.player.log()) and "AC 14" not in log


async def test_advantage_is_a_button_and_other_games_refuse_it(table):
    await duel(table)
    menu = await table.player.tap("Advantage", (await table.player.choose_attack()).last)
    table.script("2 9 4 4")
    assert "11 damage" in (await table.player.tap("Ogre", menu.last)).text
    await table.gm.do("encounter end")
    await table.gm.do("encounter start", system="classic")
    await table.gm.do("encounter add", name="Orc", count=2)
    assert "no advantage" in await table.gm.refused(
        "attack", attacker="Orc 1", target="Orc 2", advantage=True
    )


async def test_saves_and_checks_add_a_bonus_against_a_target(table):
    await duel(table)
    await table.players[1].do("init", bonus=0)

    async def rolled(who, command, **options):
        return plain((await who.do(command, **options)).text)

    assert "= 14 vs 14 → saved" in await rolled(table.player, "save", against="wis", target=14, rolled="10")
    assert "= 13 vs 14 → failed" in await rolled(table.player, "save", against="STR dc14", rolled="10")
    assert "(4), 10 +3 = 13" in await rolled(
        table.player, "check", skill="str", advantage=True, rolled="4 10"
    )
    assert "Player 2 · Death save" in await rolled(table.players[1], "save", against="death", target=10)
    assert "no DC" in await table.gm.refused("damage", targets="Ogre", amount="8d6", save="dex")


async def test_a_rider_needs_its_dc_and_poison_does_not_kill(table):
    await duel(table)
    await table.gm.do("encounter add", name="Asp", stats="Init 0, Atks bite +9 (1, DC 11 Con or poisoned)")
    await table.gm.do("attack", attacker="Asp", target="Ysolde", rolled="15 3")
    now = (await table.gm.combatants())["Ysolde"]
    assert (now["state"], now["effects"][0]["name"]) == ("standing", "poisoned")


async def test_the_gm_adds_bare_names_and_sets_any_initiative(table):
    await table.gm.do("encounter start", system="d20")
    assert "no AC, hit points or attack" in (await table.gm.do("encounter add", name="Cultist", count=2)).text
    await table.player.do("init", bonus=0)
    for name, place in (("Cultist 1", -5), ("Cultist 2", 120), ("Player 1", 65)):
        await table.gm.do("encounter edit", combatant=name, initiative=place)
    await table.gm.do("encounter next")
    await table.gm.tap("Done")
    await table.player.do("damage", targets="Cultist 1", amount="40")
    await table.player.tap("Done")
    assert await table.gm.awaited() == ["Cultist 1"] and "40" not in table.tracker()
    await table.gm.do("encounter edit", combatant="Cultist 1", hp=0)
    assert "Morale" not in labels(table.newest_public())
    assert (await table.gm.combatants())["Cultist 1"]["state"] == "down"


async def test_the_hidden_are_in_no_menu_and_no_order(table):
    await skirmish(table)
    await table.gm.do("encounter add", name="Lurker", stats=GOBLIN, hidden=True)
    await table.gm.do("damage", targets="Lurker", amount="2")
    menu = await table.player.tap("Damage", table.newest_public())
    assert "Lurker" not in json.dumps(labels(menu.last)) + table.tracker() + await table.player.log()
    assert "No one is hurt" in (await table.player.try_tap("Heal", table.newest_public())).text
    assert "no combatant" in await table.player.refused("damage", targets="Lurker", amount="2")


async def test_those_with_no_sheet_share_the_xp_and_leave_with_their_data(table):
    await duel(table)
    await table.players[1].do("init", bonus=0, name="Tamsin")
    await table.gm.do("encounter add", name="Imp", stats="hp 1, CR 1")
    await table.gm.do("damage", targets="Imp", amount="1")
    told = plain((await table.gm.do("encounter end", gold=50)).text)
    assert "Ysolde +100 XP" in told and "Tamsin +100 XP" in told
    await table.gm.do("encounter undo")
    await table.players[1].tap("Delete", (await table.players[1].do("privacy delete")).last)
    assert "Tamsin" not in str(await table.dump()) and len(await table.gm.combatants()) == 3


async def test_a_blocks_prose_is_for_the_gm_alone_and_can_be_edited(table):
    await table.gm.submit(await table.gm.do("bestiary paste"), blocks=MARKDOWN)
    await table.gm.do("settings", system="d20", open_numbers=True)
    await table.gm.do("encounter start")
    await table.player.do("init", bonus=-9)
    await table.gm.do("encounter add", name="mire drakes")
    await table.gm.do("encounter next", rolled="20")
    assert "bites once" in (await table.gm.tap("More")).text
    assert "bites once" in (await table.gm.do("encounter status")).text
    seen = (await table.player.do("encounter status")).text + json.dumps(await table.player.export())
    assert "AC 17" in seen and "bites once" not in seen
    form = await table.gm.do("bestiary edit", name="Mire Drake")
    await table.gm.submit(form, name="Mire Drake", stats=LINE, notes="Shy (mostly.", xp="5")
    (saved,) = json.loads(await (await table.gm.do("bestiary export")).file())["monsters"]
    assert (saved["stats"], saved["figures"]["ac"]) == (f"{LINE}, Notes: Shy (mostly.", 17)


async def test_a_line_for_either_game_follows_the_channel_or_asks(table):
    asked = await table.player.do("sheet create", name="Ida", stats=EITHER)
    assert labels(asked.last) == ["classic D&D", "d20"]
    assert "AC 12 is ascending, and became 8" in plain((await table.player.tap("classic", asked.last)).text)
    asked = await table.gm.submit(await table.gm.do("bestiary paste"), blocks=f"Newt\n{SHADOWDARK}")
    assert labels(asked.last) == ["classic D&D", "d20", "Cancel"]
    await table.gm.tap("d20", asked.last)
    assert "For d20" in (await table.gm.do("bestiary show", name="Newt")).text
    for system, title in (("d20", "For d20"), ("classic", "For classic")):
        await table.gm.do("settings", system=system)
        assert title in (await table.gm.do("bestiary add", name=f"Guard {system}", stats=EITHER)).text
        await table.gm.submit(await table.gm.do("bestiary paste"), blocks=f"Thug {system[0]}: {EITHER}")
        assert title in (await table.gm.do("bestiary show", name=f"Thug {system[0]}")).text


async def test_odds_need_their_figures(table):
    await skirmish(table)
    told = await table.gm.do("odds attack", attacker=GOBLIN, defender=PALADIN, advantage=True)
    assert "57.75%" in told.text
    assert "no armour class" in await table.gm.refused(
        "odds attack", attacker="Goblin 1", defender="Player 1"
    )
    assert "Player 1 has no" in await table.gm.refused("odds encounter")
    assert "%" in (await table.gm.do("odds duel", first=PALADIN, second=GOBLIN)).text
    await table.gm.do("encounter edit", combatant="Player 1", stats=PALADIN)
    assert "%" in (await table.gm.do("odds encounter")).text


async def test_a_player_who_shares_a_monsters_name_is_no_part_of_its_group(table):
    await skirmish(table, name="Goblin", hp=9)
    await table.gm.do("encounter remove", combatant="goblins")
    assert [each["hp"] for each in (await table.gm.combatants()).values()] == [9]


async def test_one_who_fell_to_a_mistyped_maximum_is_up_once_it_is_corrected(table):
    await skirmish(table, hp=5)
    await table.gm.do("damage", targets="Player 1", amount="5")
    await table.player.do("init", bonus=3, hp=50)
    now = (await table.gm.combatants())["Player 1"]
    assert (now["hp"], now["max_hp"], now["state"]) == (45, 50, "standing")


async def test_leaving_and_coming_back_keeps_the_initiative(table):
    await skirmish(table)
    await table.player.do("encounter leave")
    await table.restart()
    await table.player.do("init", bonus=3)
    assert (await table.gm.combatants())["Player 1"]["initiative"] == 21


async def test_the_partys_saves_take_in_those_with_no_sheet(table):
    await duel(table)
    await table.players[1].do("init", bonus=0, name="Wren")
    together = (await table.gm.do("save", against="Dex", character="Party")).text
    assert "Ysolde" in together and "Wren" in together
    await table.gm.do("save", against="Dex", target=12, ask=True)
    await table.restart()
    theirs = (await table.players[1].tap("Roll")).text
    assert "Wren" in theirs and "Ysolde" not in theirs
    rest = (await table.gm.tap("GM: the rest")).text
    assert "Ysolde" in rest and "Wren" not in rest


async def test_a_forecast_is_titled_by_its_monsters(table):
    await duel(table)
    await table.gm.do("bestiary add", name="Gob", stats=GOBLIN)
    assert "3 × Gob" in (await table.gm.do("odds encounter", monsters="3 gobs")).text


async def test_a_books_talents_are_notes_of_the_monster_that_they_follow(table):
    await table.gm.do("settings", system="d20")
    talents = {"Newt": "Shell. It curls up when hurt.", "Toad": "Tongue. It pulls a foe near."}
    book = "\n\n".join(f"{name}\n{SHADOWDARK}\n\n{talent}" for name, talent in talents.items())
    await table.gm.submit(await table.gm.do("bestiary paste"), blocks=book)
    newt = plain((await table.gm.do("bestiary show", name="Newt")).text)
    assert talents["Newt"] in newt and "Tongue" not in newt


async def test_a_homebrewery_block_is_not_taken_for_json(table):
    await table.gm.do("settings", system="d20")
    await table.gm.submit(await table.gm.do("bestiary paste"), blocks="{{monster,frame\n" + MARKDOWN + "\n}}")
    name = MARKDOWN.strip().splitlines()[0].strip("#*> ")
    assert "For d20" in (await table.gm.do("bestiary show", name=name)).text


async def test_the_board_says_who_is_done_who_is_up_again_and_whom_each_line_is_for(table):
    await skirmish(table, goblins=1)
    won = await table.player.do("damage", targets="Goblin", amount="44")
    for_the_gm, for_the_player = won.public.splitlines()[-2:]
    assert "End" in for_the_gm and f"<@{table.gm.member.id}>" in for_the_gm
    assert "to act" in for_the_player and f"<@{table.gm.member.id}>" not in for_the_player
    assert "Goblin is up again." in plain((await table.player.tap("Undo")).public)
    assert "Player 1 is done." in plain((await table.player.tap("Done")).public)
