"""A game that lives wholly in this folder plays through the real cogs, in the real process."""

import ast
import json
from pathlib import Path

import pytest

from rules.games.registry import GAMES
from tests.databases import sql
from tests.loopback.world import Upload, User
from tests.process.club import open_club

ROOT = Path(__file__).parents[2]
PLAYER = User("Player")
IMP = "Zap 1, Grit 3, Quick 1"


@pytest.fixture
async def club(database_url):
    async with open_club(database_url) as club:
        yield club


async def start(club):
    return await club.discord.start_bot("run", env=club.env, module="tests.third_game.launcher")


async def said(club, channel, command, user=None, **options):
    answer = await club.do(channel, command, user, **options)
    return "\n".join(message.text for message in (answer.message, *answer.followups)).replace("**", "")


async def refusal(club, channel, command, user=None, **options):
    answer = await club.discord.slash(channel, user or club.gm, command, **options)
    assert answer.text.startswith("🚫") and answer.ephemeral, answer.text
    return answer.text


async def file(club, channel, command, user=None):
    (content,) = (await club.do(channel, command, user)).message.files.values()
    return content


async def test_it_plays_with_its_own_die_and_counts_uses_across_a_restart(club):
    bot, here = await start(club), club.discord.add_channel()
    await club.do(here, "encounter start", system="sparks")
    await club.do(here, "sheet create", PLAYER, name="Wren", stats="zap 2, grit 5, quick 3, daze x2")
    await club.do(here, "encounter join", PLAYER)
    await club.do(here, "encounter add", name="Imp", stats=IMP, xp=7)
    assert "a d12 cannot show" in await refusal(club, here, "encounter next", rolled="13 1")
    first = await club.do(here, "encounter next", rolled="9 11")
    (board,) = first.followups
    assert "`12` Wren, Imp" in board.text and "**Wren** to act" in board.text

    more = (await club.discord.click(board, PLAYER, "More")).message
    menu = await club.discord.click(more, PLAYER, next(iter(more.buttons)))
    await club.do(here, "settings", scope="fight", full_working=True)
    assert "2 of 2 left" in json.dumps(menu.message.components)
    assert "dazed on Imp" in await said(club, here, "attack", PLAYER, target="Imp", weapon="daze")
    assert "`5` −2 dazed = 3 vs 4 → miss" in await said(club, here, "attack", target="Wren", rolled="5")

    await bot.kill()
    bot = await start(club)
    assert "Wren to act" in await said(club, here, "encounter next")
    await club.do(here, "attack", PLAYER, target="Imp", weapon="daze")
    await club.do(here, "attack", target="Wren", rolled="8")
    await club.do(here, "encounter next")
    spent = await refusal(club, here, "attack", PLAYER, target="Imp", weapon="daze")
    assert "no use of Daze left" in spent

    assert "Imp 🟩 singed" in await said(club, here, "attack", attacker="Wren", target="Imp", rolled="4")
    assert await sql(club.url, "SELECT name, initiative, wounds FROM combatants ORDER BY id") == [
        ("Wren", 12, 1),
        ("Imp", 12, 2),
    ]
    await club.do(here, "settings", scope="fight", easy_zaps=True)
    assert "down" in await said(club, here, "attack", attacker="Wren", target="Imp", rolled="2")
    assert "Wren +7 XP" in await said(club, here, "encounter end")
    log = (await file(club, here, "encounter log", PLAYER)).decode()
    assert "begins, in Sparks" in log and "dazed ends for Imp" in log and "a zap needs only 2" in log

    async def can_daze():
        await club.do(here, "encounter start", system="sparks")
        await club.do(here, "encounter join", PLAYER)
        await club.do(here, "encounter add", name="Imp", stats=IMP)
        answer = await club.discord.slash(
            here, club.gm, "attack", attacker="Wren", target="Imp", weapon="daze"
        )
        await club.do(here, "encounter end")
        return "no use" not in answer.text

    assert not await can_daze()
    assert "unhurt" in await said(club, here, "heal rest", PLAYER)
    assert await can_daze()
    assert "ERROR" not in bot.output, bot.output


async def test_the_shared_features_serve_it_or_say_that_it_has_no_such_rule(club):
    bot, here = await start(club), club.discord.add_channel()
    await club.do(here, "sheet create", PLAYER, name="Wren", stats=IMP)
    await club.do(here, "bestiary add", name="Imp", stats=f"{IMP}, XP 7")
    for command, user in (("sheet", PLAYER), ("bestiary", club.gm)):
        exported, other = await file(club, here, f"{command} export", user), User("Newcomer")
        await club.do(here, f"{command} import", other, file=Upload("a.json", exported))
        assert await file(club, here, f"{command} export", other) == exported and b"sparks" in exported
    assert "plays Sparks, which has no rule" in await refusal(club, here, "hazard fall", PLAYER, height="30'")
    assert "no saves in Sparks" in await refusal(club, here, "save", PLAYER)
    assert "odds of fights in Sparks" in await refusal(club, here, "odds attack", attacker=IMP, defender=IMP)

    await club.do(here, "encounter prepare", name="Imps", monsters="2 imps", system="sparks")
    await club.do(here, "encounter start", prepared="Imps")
    await club.do(here, "encounter join", PLAYER)
    assert "no rule" in await refusal(club, here, "damage", targets="Imp", amount="3")
    asked = await club.do(here, "privacy delete")
    await club.discord.click(asked.message, club.gm, "Delete everything")
    names = [
        each["name"] for each in json.loads(await file(club, here, "encounter export", PLAYER))["combatants"]
    ]
    assert names == ["Unknown #1", "Unknown #2", "Wren"]
    assert "ERROR" not in bot.output, bot.output


async def test_a_line_that_fits_two_games_follows_the_channel_or_asks(club):
    await start(club)
    here, both = club.discord.add_channel(), f"AC 5, hp 4, Notes ({IMP})"
    asked = await club.do(here, "sheet create", PLAYER, name="Wren", stats=both)
    assert "Which game" in asked.text and not await sql(club.url, "SELECT * FROM characters")
    assert "For Sparks" in (await club.discord.click(asked.message, PLAYER, "Sparks")).text
    await club.do(here, "encounter start", system="classic")
    assert "For classic" in await said(club, here, "bestiary add", name="Imp", stats=both)
    rows = f'name,stats,system\nA,"{both}",sparks\nB,"{both}",\n'.encode()
    assert "Added 2" in await said(club, here, "bestiary import", file=Upload("a.csv", rows))
    assert "For Sparks" in await said(club, here, "bestiary show", name="B")


def test_shared_code_spells_out_no_games_key():
    """The import contracts cannot see a game that is named in a string."""
    files = [file for folder in ("bot", "rules") for file in (ROOT / folder).rglob("*.py")]
    shared = [file for file in files if GAMES.keys().isdisjoint(file.relative_to(ROOT).parts)]
    shared = [file for file in shared if file.parent.name != "dice"]  # There, d20 is a die.
    assert len(shared) > 100
    for file in shared:
        constants = (n.value for n in ast.walk(ast.parse(file.read_bytes())) if isinstance(n, ast.Constant))
        assert GAMES.keys().isdisjoint(constants), file
