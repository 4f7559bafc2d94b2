"""Where pictures are shown, and where text serves."""

import json
import re

import pytest

from tests.table import GARRICK, KOBOLD, controls


def named(text):
    """Writes each picture as its name in braces."""
    return re.sub(r"<:(\w+):\d+>", r"{\1}", text)


@pytest.mark.parametrize(
    ("dice", "faces", "shown"),
    [
        ("d4+d8+d12+2", "4 8 12", "{d4_4} + {d8_8} + {d12_12} + 2 = 26"),
        ("2d20kh1 >= 15", "4 20", "✨ Natural 20 · Success by 5: {d20_4_out} {d20_20} = 20"),
        ("2d6!", "6 2 3", "{d6_6}!→{d6_3} {d6_2} = 11"),
        ("2d6ro1", "1 2 5", "{d6_1_out}→{d6_5} {d6_2} = 7"),
        ("2d6!!kl1", "6 2 3", "~~6!+3~~ {d6_2} = 2"),
        ("2d10o", "0 7 2 4", "{d10_0}→({d10_2}+{d10_4}) {d10_7} = 13"),
        ("2d10cs>=7", "10 3", "{d10_10}✓ {d10_3} = 1"),
        ("d6[fire 2]+d100+2dF", "1 6 + 0", "{d6_1} fire 2 + [6] + [+1, 0] = 8"),
        ("31d6", "1 " * 31, f"{[1] * 31} = 31"),
    ],
)
async def test_a_roll_shows_what_became_of_each_die(table, dice, faces, shown):
    typed, _, working = (await table.player.do("roll", dice=dice, rolled=faces)).text.splitlines()
    assert named(working) == shown and "typed" in typed


async def test_roll_again_has_pictures_and_a_secret_roll_is_kept_as_text(table):
    await table.player.do("roll", dice="d20")
    assert "<:d20_" in (await table.gm.tap("Roll again")).text
    assert "[7] = 7" in (await table.player.do("roll", dice="d20", rolled="7", secret=True)).text


async def test_a_label_that_spells_a_picture_stays_text(table):
    picture = re.search(r"<:.*>", (await table.player.do("roll", dice="d6")).text)[0]
    reply = await table.player.do("roll", dice="d7", label=picture)
    assert picture in reply.text and picture not in reply.posted.content


async def test_a_blow_and_the_tracker_show_wound_dice_and_the_log_does_not(table):
    await table.fight(monsters=2)
    await table.gm.do("encounter edit", combatant="Morwulf", wounds=9)
    await table.gm.do("encounter edit", combatant="Kobold 2", wounds=21)
    await table.gm.do("encounter next", rolled="6 1 1")
    blow = named((await table.gm.do("attack", target="Kobold 1", rolled="0 7 2 4, 1 2")).public)
    assert "{d10_0}→({d10_2}+{d10_4}) {d10_7}" in blow and "{monsters_w2} 2 wounds" in blow
    for health in ("{party_w9} 9 wounds", "{monsters_w2} 2 wounds", "🟩 21 wounds"):
        assert health in named(table.tracker())
    log = await table.gm.log()
    assert "[0→(2+4), 7]" in log and "🟩 2 wounds" in log
    assert "<:" not in log + json.dumps(await table.gm.export())


async def test_a_classic_blow_shows_its_d20_and_its_damage(table):
    await table.fight(stats=GARRICK, monster="Ogre", system="classic")
    await table.gm.do("encounter next", rolled="6 1")
    table.script("17 4 2")
    blow = named((await table.player.do("attack", target="Ogre")).public)
    assert re.findall(r"\{(d\w+)\}", blow) == ["d20_17", "d8_4", "d20_2"]


@pytest.mark.parametrize(("amount", "shown"), [("2d6", "{d6_1} {d6_2}"), ("d6+d4", "1, 2")])
async def test_damage_is_drawn_unless_its_dice_are_mixed(table, amount, shown):
    await table.fight(stats=GARRICK, monster="Ogre", system="classic")
    assert shown in named((await table.gm.do("damage", targets="Ogre", amount=amount, rolled="1 2")).public)


async def test_a_monsters_gauge_tells_players_no_more_than_its_words(table):
    await table.gm.do("encounter start", system="classic")
    await table.gm.do("encounter add", name="Ogre", stats="AC 5, HD 4, hp 80")
    for hp, eighths, words in [
        (79, 7, "{monsters_hp5} hurt"),
        (41, 4, "{monsters_hp5} hurt"),
        (40, 4, "{monsters_hp2} badly hurt"),
        (1, 1, "{monsters_hp2} badly hurt"),
    ]:
        await table.gm.do("encounter edit", combatant="Ogre", hp=hp)
        assert named(table.tracker()).endswith(words)
        assert f"{{monsters_hp{eighths}}} {hp}/80 hp" in named((await table.gm.do("encounter status")).text)


async def test_a_crowded_tracker_gives_up_pictures_before_names(table):
    name = "Kobold of the deep warren"
    await table.gm.do("encounter start")
    await table.gm.do("encounter add", name=name, stats=KOBOLD, count=100)
    await table.gm.do("encounter edit", combatant="monsters", wounds=3)
    assert table.tracker().count(name) == table.tracker().count("🟩 3 wounds") == 100


async def test_a_reply_gives_up_pictures_before_it_takes_a_second_message(table):
    await table.fight(monsters=16)
    reply = await table.gm.do("damage", targets="monsters", amount="0", rolled="2 3 " * 16)
    assert reply.public.count("To kill 2 3 = 5") == reply.public.count("· 🟩 1 wound") == 16
    assert sum(not message.ephemeral for message in reply.messages) == 1


async def test_a_menu_of_the_hurt_is_text(table):
    await table.fight(players=3)
    await table.gm.do("encounter edit", combatant="party", wounds=2)
    await table.gm.do("encounter end")
    await table.players[3].do("sheet create", name="Ysa", stats=KOBOLD, skills="Healing 3")
    menu = await table.gm.tap("Patch")
    offered = json.dumps(controls(menu.last), ensure_ascii=False)
    assert "🔴 2 wounds" in offered and "<:" not in offered
