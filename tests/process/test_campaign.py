"""All that the first release left with its users opens whole."""

import json
import re

import pytest

from bot.store.tables import metadata
from tests.databases import sql
from tests.loopback.world import Message, Upload, User
from tests.process.campaign import CHANNELS, CO_GM, DUMP, FIRST, GM, SAVED, SECOND, THIRD, places

RELEASED_EVENTS = (
    "Began Entered Left Edited Affected SurpriseRolled RoundBegan Struck Passed Queued Paused GmsChanged "
    "RulesChanged Ended Rewound"
)


@pytest.fixture
async def channels(club, campaign_file):
    found = places(club.discord)
    assert (await club.command("restore", campaign_file))[0] == 0
    bot = await club.start()
    yield found
    assert "ERROR" not in bot.output, bot.output


async def file(club, channel, command, user=GM, **options):
    (content,) = (await club.do(channel, command, user, **options)).message.files.values()
    return content


async def combatants(club, channel):
    export = json.loads(await file(club, channel, "encounter export"))
    return {each["name"]: each for each in export["combatants"]}


def tap(club, channel, user, route):
    """A button that the release drew, by a pattern for its id."""
    buttons = json.loads((SAVED / "buttons.json").read_bytes())[CHANNELS[channel.id - 201]]
    *_, id_ = (id_ for id_ in buttons if re.fullmatch(route, id_))
    button = {"type": 2, "style": 2, "label": "Old", "custom_id": id_}
    message = Message(channel, content="Old", components=[{"type": 1, "components": [button]}])
    return club.discord.click(message, user, "Old")


def test_it_holds_every_event_and_every_table():
    dump = DUMP.read_text(encoding="utf-8")
    assert set(re.findall(r'"type":"(\w+)"', dump)) == set(RELEASED_EVENTS.split())
    tables = set(re.findall(r"CREATE TABLE (\w+)", dump))
    assert tables - {"alembic_version", "uploads"} <= set(metadata.tables)
    assert tables <= set(re.findall(r'INSERT INTO "(\w+)"', dump))


async def test_every_log_and_export_reads_as_it_did(club, channels):
    for name, channel in channels.items():
        for viewer, user in (("gm", GM), ("player", FIRST)):
            log = await file(club, channel, "encounter log", user)
            saved = (SAVED / f"{name}-{viewer}.txt").read_bytes().decode()
            assert log.decode() == saved.replace("W1 ⚀", "1 wound").replace("W2 ⚁", "2 wounds")
            now = json.loads(await file(club, channel, "encounter export", user))
            then = json.loads((SAVED / f"{name}-{viewer}.json").read_bytes())
            for new, old in zip(now.pop("combatants"), then.pop("combatants"), strict=True):
                assert new.items() >= old.items()
            assert now.items() >= then.items()


async def test_every_move_undoes_and_redoes(club, channels):
    for channel in channels.values():
        before, depth = await combatants(club, channel), 0
        while "nothing to undo" not in (await club.discord.slash(channel, GM, "encounter undo")).text:
            depth += 1
            assert depth < 50
        assert depth > 2 and len(await combatants(club, channel)) < len(before)
        for _ in range(depth):
            await club.do(channel, "encounter redo", GM)
        assert await combatants(club, channel) == before


async def test_its_fights_play_on(club, channels):
    explore, classic, retreat, ambush, stalemate, _ = channels.values()
    assert "redid" in (await club.do(explore, "encounter redo", GM)).text
    await club.do(explore, "attack", GM, attacker="Tunnel kobold 1", target="Morwulf", rolled="1 1")
    now = await combatants(club, explore)
    assert now["Morwulf"]["wounds"] == 2 and now["Tunnel kobold 1"]["incapacitated"]
    await club.do(explore, "encounter end", GM)
    assert "2 wounds" in (await club.do(explore, "sheet show", FIRST)).text
    assert "sword" in (await club.do(explore, "macro list", FIRST)).text
    await club.do(explore, "encounter start", GM, prepared="Guard room")
    assert list(await combatants(club, explore)) == ["Tunnel kobold 1", "Tunnel kobold 2"]

    assert (await combatants(club, classic))["Garrick"]["hp"] == 19
    queued = (await club.do(classic, "encounter next", GM)).text
    assert re.search(r"Garrick.*(hits|misses|fells) ..Ogre", queued) and "Lurker" not in queued
    await club.do(classic, "encounter end", GM)
    assert "Garrick" in (await club.do(classic, "sheet show", SECOND)).text

    for _ in range(2):
        await club.do(retreat, "encounter redo", CO_GM)
    states = {name: each["state"] for name, each in (await combatants(club, retreat)).items()}
    assert (states["Kobold 2"], states["Giant Spider"], states["Porter"]) == ("standing", "fled", "away")
    assert "16 XP" in (await club.do(retreat, "encounter end", GM)).text

    await club.do(ambush, "attack", GM, target="Orc 2", rolled="1")
    for name in ("Orc 2", "Brand", "Orc 2"):
        assert [n for n, each in (await combatants(club, ambush)).items() if each["awaited"]] == [name]
        if "is over" in (await club.do(ambush, "pass", GM)).text:
            await club.do(ambush, "encounter next", GM)
    assert "Round 20" in (await club.do(stalemate, "encounter next", GM)).text


async def test_its_buttons_work_or_say_that_they_are_stale(club, channels):
    for name, user, route, words in [
        ("explore", GM, "unseal:.*", "1d6"),
        ("explore", GM, "next:1:.*", "earlier turn"),
        ("classic", GM, "kept_show:.*", "A hoard on level 3"),
        ("classic", GM, "bestiary_import:.*:overwrite", "Overwrote"),
        ("retreat", CO_GM, "unseal:.*", "Sage"),
        ("retreat", THIRD, "attack:.*", "Whom?"),
        ("retreat", THIRD, "strike:.*:9", "Wolf|earlier turn"),
        ("ambush", GM, "undo:.*", "undid"),
        ("aftermath", FIRST, "again:.*", "Strength"),
        ("aftermath", FIRST, "unharm:.*", "12/12 hp"),
        ("aftermath", FIRST, "peril:.*:dies", "dead"),
        ("aftermath", GM, "kept_save:.*", "Kobold"),
        ("aftermath", CO_GM, "care:.*:tend", "will live"),
    ]:
        answer = await tap(club, channels[name], user, route)
        await club.until(lambda answer=answer: "Done." not in answer.text or answer.followups)
        assert re.search(words, "".join(m.text for m in (answer.message, *answer.followups))), route


@pytest.mark.parametrize("extension", ["json", "csv", "txt"])
async def test_its_files_import_with_no_question(club, extension):
    await club.start()
    channel, user = club.discord.add_channel(), User("Newcomer")
    for command, noun in (("sheet", "characters"), ("bestiary", "monsters")):
        name = f"{noun}.{extension}"
        upload = Upload(name, (SAVED / name).read_bytes())
        assert "**Added** 2" in (await club.do(channel, f"{command} import", user, file=upload)).text
        format_ = extension.replace("txt", "text")
        exported = await file(club, channel, f"{command} export", user, format=format_)
        assert re.sub(rb', "figures": .*\]\]\}', b"", exported) == upload.data


async def test_a_deletion_finds_its_own_secret_checks_among_the_old_ones(club, channels):
    retreat = channels["retreat"]
    asked = await club.do(retreat, "privacy delete", THIRD)
    await club.discord.click(asked.message, THIRD, "Delete everything")
    checks = await sql(club.url, "SELECT sealed FROM rolls WHERE dice = '' ORDER BY id")
    assert [sealed.partition(" · ")[0] for (sealed,) in checks] == [
        "-# A deleted character's roll",
        "**Sage**",
    ]
    assert list(await combatants(club, retreat))[:2] == ["Kobold 1", "Kobold 2"]
