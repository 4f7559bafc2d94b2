"""What players must not know stays out of options, buttons, exports and the bot's own log."""

import json
import logging
import re

import discord
import pytest

from tests.table import KOBOLD, MORWULF, controls

LURKER = {"name": "Lurker", "stats": KOBOLD, "hidden": True}


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("encounter add", {"name": "Shaman", "stats": "AC 5, HD 3, Atks staff (1d4)"}),
        ("encounter add", {"name": "Orc", "xp": 500}),
        ("encounter add", {"name": "Orc", "rolled": "5"}),
        ("encounter edit", {"combatant": "Ogre", "hp": 3}),
        ("encounter edit", {"combatant": "Ogre", "stats": "AC 2, HD 9"}),
        ("encounter edit", {"combatant": "Ogre", "name": "Doppelganger", "hidden": True}),
        ("encounter effect", {"combatant": "Ogre", "name": "Warded", "defence": 4}),
        ("encounter remove", {"combatant": "Ogre, Lurker"}),
        ("encounter next", {"rolled": "2 5"}),
        ("damage", {"targets": "Ogre, Lurker", "amount": "1"}),
        ("hazard fall", {"character": "Ogre; Lurker", "height": "10'"}),
        ("attack", {"attacker": "Lurker", "target": "Morwulf"}),
        ("attack", {"attacker": "Morwulf", "target": "Lurker"}),
        ("attack", {"attacker": "Morwulf", "target": "Ogre (visible)"}),
        ("damage", {"targets": "visible monsters", "amount": "1"}),
        ("roll", {"dice": "d20", "label": "Lurker (secret)"}),
        ("check", {"skill": "Listen secretly", "character": "Morwulf"}),
        ("roll", {"dice": "1d20+7", "label": "Lurker", "secret": True}),
        ("check", {"skill": "Listen", "character": "Morwulf", "target": 17, "secret": True}),
    ],
    ids=str,
)
async def test_options_that_hold_a_secret_are_on_a_private_response(table, command, options):
    await table.fight(system="classic", stats="Fighter 1, AC 4, hp 50", monster="Ogre")
    await table.gm.do("encounter add", name="Lurker", stats="AC 7, HD 1, hp 50", hidden=True)
    answer = await table.gm.do(command, **options)
    assert not answer.options_are_public
    assert answer.posted.components and answer.posted is answer.messages[-1]
    assert not re.search("Lurker|Doppelganger|HD", answer.public)


async def test_the_shape_of_a_reply_does_not_show_that_a_group_held_the_hidden(table):
    await table.fight()
    await table.gm.do("encounter add", **LURKER)
    assert (await table.gm.do("damage", targets="monsters", amount="-9")).options_are_public


@pytest.mark.parametrize("dice", ["1d20+5 secret", "d% (secret)", "1d20 secret stealth", "2d6 in private"])
async def test_a_roll_that_asks_for_secrecy_in_words_is_secret(table, dice):
    await table.player.do("macro save", name="sneak", dice=dice)
    for typed in (dice, "@sneak"):
        answer = await table.player.do("roll", dice=typed)
        assert (
            not answer.options_are_public and "rolled in secret" in answer.public and "=" not in answer.public
        )
    assert "secret door" in (await table.player.do("roll", dice="1d6 secret door")).public


@pytest.mark.parametrize(
    ("command", "options", "option"),
    [
        ("roll", {"dice": "d% secret: True"}, "secret"),
        ("roll", {"dice": "d20", "label": "Sneak Secret=true"}, "secret"),
        ("roll", {"dice": "d20 label: Sneak"}, "label"),
        ("roll", {"dice": "d20 Rolled: 17"}, "rolled"),
        ("save", {"against": "poison Bonus: 2"}, "bonus"),
        ("encounter add", {"name": "Imp", "stats": "AC 7, HD 1, hidden, Atks bite (1d4)"}, "hidden"),
        ("encounter add", {"name": "Imp hidden: True", "stats": KOBOLD}, "hidden"),
        ("encounter add", {"name": "Imp (hidden)", "stats": KOBOLD}, "hidden"),
        ("encounter add", {"name": "Imp", "stats": f"{KOBOLD} count: 3"}, "count"),
        ("encounter start", {"name": "Crypt system: classic"}, "system"),
        ("sheet create", {"name": "Al", "stats": "AC 5, hp 4 skills: Lore 3"}, "skills"),
    ],
    ids=str,
)
async def test_an_option_in_anothers_box_is_refused(table, command, options, option):
    await table.fight()
    assert f"pick {option} from" in await table.gm.refused(command, **options)


async def test_a_stat_lines_own_labels_are_no_options(table):
    await table.gm.do("encounter start", system="classic")
    await table.gm.do("encounter add", name="The Hidden", stats="AC: 5, hp: 4, xp: 7", hidden=False)
    await table.gm.do("encounter edit", combatant="The Hidden", stats="AC: 5, hp: 9, Initiative: first")
    assert (await table.gm.combatants())["The Hidden"]["max_hp"] == 9


@pytest.mark.parametrize("holds_role", [True, False])
async def test_a_player_who_once_ran_a_fight_cannot_open_the_gms_secrets(table, holds_role):
    role = table.guild.create_role("Referee")
    referee = table.person("Referee", roles=[role]) if holds_role else table.gm
    if holds_role:
        await table.gm.do("settings", gm_role=role)
    await referee.do("sheet create", name="Morwulf", stats=MORWULF)
    await table.player.do("encounter start")
    stubs = [(await referee.do("roll", secret=True)).posted]
    await referee.do("encounter join")
    await table.player.do("encounter end")
    stubs.append((await referee.do("roll", secret=True)).posted)
    for stub in stubs:
        assert (await table.player.try_tap("Open", stub)).refused


@pytest.mark.parametrize("ran_a_fight", [False, True])
async def test_with_no_gm_known_the_roller_is_told_and_can_let_one_in(table, ran_a_fight):
    player, gm = table.player, table.gm
    if ran_a_fight:
        await player.do("encounter start")
        await player.do("encounter end")
    rolled = await player.do("roll", dice="d1+76", secret=True)
    result, stub = rolled.messages
    assert "only you can open" in result.content and "gm_role" in result.content
    assert "Its roller can let you" in (await gm.try_tap("Open", stub)).text
    await player.member.select(result, [gm.member], custom_id=controls(result)[-1]["custom_id"])
    assert "77" in (await gm.tap("Open", stub)).text
    assert (await table.players[1].try_tap("Open", stub)).refused


async def test_the_gm_role_reads_for_a_player_who_once_ran_a_fight(table):
    role = table.guild.create_role("Referee")
    await table.gm.do("settings", gm_role=role)
    await table.player.do("encounter start")
    await table.player.do("encounter end")
    stub = (await table.player.do("roll", dice="d1+76", secret=True)).posted
    assert "77" in (await table.person("Referee", roles=[role]).tap("Open", stub)).text


async def test_everyone_cannot_be_the_gm_role(table):
    assert "@\u200beveryone" in await table.gm.refused("settings", gm_role=table.guild.default_role)


async def test_nothing_that_a_player_gets_counts_the_hidden(table):
    async def seen_by_a_player(player, hidden):
        table.channel = table.new_channel(f"with-{hidden}")
        await table.gm.do("encounter start", system="classic")
        if hidden:
            await table.gm.do("encounter add", name="Orc", count=hidden, hidden=True)
        await player.do("sheet create", name="Al", stats="Fighter 1, AC 4, hp 9, Atks axe (1) or bow (1)")
        await player.do("encounter join")
        await table.gm.do("encounter add", name="Rat", stats="AC 9, hp 1", count=2)
        await table.gm.do("encounter next", rolled="6 1")
        menu = (await player.choose_attack()).last
        routes = [re.sub(r":\d+", "", c["custom_id"], count=1) for c in controls(menu)]
        routes += [option["value"] for c in controls(menu) for option in c.get("options", ())]
        assert "Rat 2" in (await player.tap("Rat 2", menu)).public
        data = json.loads(await (await player.do("privacy export")).file())
        (row,) = data["combatants"]
        own = {key: value for key, value in (row.pop("creature") | row).items() if not key.endswith("_id")}
        await player.tap("Delete everything", (await player.do("privacy delete")).last)
        return (
            routes,
            own,
            [entry["actions"] for entry in data["journal"]],
            re.findall("Unknown #.", await player.log()),
        )

    assert await seen_by_a_player(table.players[0], 0) == await seen_by_a_player(table.players[1], 4)


async def test_a_late_autocomplete_is_one_line_of_log_with_no_user(table, caplog, monkeypatch):
    class Gone:
        status, reason = 404, "Not Found"

    async def too_late(*_):
        raise discord.NotFound(Gone, {"code": 10062, "message": "Unknown interaction"})

    monkeypatch.setattr(discord.InteractionResponse, "autocomplete", too_late)
    with caplog.at_level(logging.WARNING):
        await table.player.complete("help", "topic", "d")
    (line,) = caplog.text.splitlines()
    assert "/help" in line and "10062" in line and str(table.player.id) not in line


async def test_words_that_only_look_like_a_wish_for_secrecy_are_public(table):
    player = table.player
    await player.do("sheet create", name="Al", stats=MORWULF, skills="Find Secret 3")
    assert "+3 Find Secret" in (await player.do("check", skill="Find Secret")).public
    assert "Spot Hidden" in (await player.do("roll", dice="d100 Spot Hidden")).public
    assert "no one knows" in (await player.do("roll", label="The secret no one knows", secret=False)).public
