"""The first release's rows, converted: their figures, their text, and those that cannot be read."""

import json
import sqlite3
from contextlib import closing

import pytest
from msgspec import convert

from bot.store import transfer
from bot.store.engine import async_url
from bot.store.formats import as_json, from_json
from rules.encounter.events import Event
from rules.encounter.state import Combatant, Fight
from rules.encounter.stats import H, S
from rules.games.registry import GAMES
from tests.databases import sql
from tests.process.campaign import GM, SAVED, SECOND, places
from tests.process.club import open_club

TABLES = {"characters": "id", "combatants": "encounter_id, id", "monsters": "id"}
UNREADABLE = "AC twelve, hp lots"


def before_conversion(file, *statements):
    with closing(sqlite3.connect(file)) as database, database:
        return [database.execute(statement).fetchall() for statement in statements]


async def test_every_creature_keeps_its_text_and_has_the_figures_that_the_release_read(
    campaign_file, database_url
):
    queries = [f"SELECT stats FROM {table} ORDER BY {key}" for table, key in TABLES.items()]
    lines = before_conversion(campaign_file, *queries)
    await transfer.restore(campaign_file, async_url(database_url))
    released = json.loads((SAVED / "figures.json").read_bytes())
    (claws,) = (figures for line, figures in released.items() if line.startswith("Claw x2"))
    claws["weapons"][0]["blows"] = 2  # The release struck only one, which was a fault.
    for query, old in zip(queries, lines, strict=True):
        for (line,), (stats,) in zip(old, await sql(database_url, query), strict=True):
            kind = GAMES[released[line]["game"]].stats
            assert from_json(stats, kind) == convert(released[line] | {"line": line}, kind)


async def test_a_stored_ghoul_gains_its_powers_and_keeps_its_figures(campaign_file, database_url):
    line = "AC 6, HD 2, Atks claw (1d3) x2, Notes (claw (1d3, paralysis); undead)"
    before_conversion(campaign_file, f"UPDATE monsters SET stats = '{line}' WHERE system = 'classic'")
    await transfer.restore(campaign_file, async_url(database_url))
    (text,), *_ = await sql(database_url, "SELECT stats FROM monsters WHERE system = 'classic'")
    stats = from_json(text, GAMES["classic"].stats)
    assert stats.line == "AC 6, HD 2, Atks claw (1d3, save or paralysed) x2, Special: undead"
    assert stats.specials.is_undead and stats.blow(0, 1)[1][0].condition == "paralysed"


async def test_a_converted_row_is_what_the_bot_would_write(campaign_file, database_url):
    await transfer.restore(campaign_file, async_url(database_url))
    for query, kind in (
        ("SELECT fight FROM encounters", Fight),
        ("SELECT creature FROM combatants UNION ALL SELECT creature FROM characters", Combatant[None, H]),
        ("SELECT events FROM journal UNION ALL SELECT events FROM party_journal", list[Event[H]]),
        ("SELECT '[' || stats || ']' FROM monsters", list[S]),
    ):
        for (text,) in await sql(database_url, query):
            assert json.loads(as_json(from_json(text, kind))) == json.loads(text)
    harm = (
        "SELECT name, initiative, wounds, hp FROM combatants WHERE encounter_id IN (2, 3) AND side = 'party'"
    )
    assert sorted(await sql(database_url, harm)) == [("Garrick", 1, None, 19), ("Morwulf", 4, 2, None)]


async def test_a_row_that_makes_no_sense_is_kept(campaign_file, database_url):
    before_conversion(
        campaign_file,
        "UPDATE combatants SET effects = '[broken' WHERE encounter_id = 1 AND id = 1",
        "UPDATE journal SET events = '[broken' WHERE encounter_id = 1 AND number = 2",
        "UPDATE uploads SET content = '[broken'",
    )
    await transfer.restore(campaign_file, async_url(database_url))
    ((creature,),) = await sql(
        database_url, "SELECT creature FROM combatants WHERE encounter_id = 1 AND id = 1"
    )
    assert json.loads(creature)["unconverted"].items() >= {"effects": "[broken", "wounds": 2}.items()
    for table, column in (("journal", "events"), ("payloads", "content")):
        assert await sql(database_url, f"SELECT count(*) FROM {table} WHERE {column} = '[broken'") == [(1,)]


@pytest.fixture
async def unread(campaign_file, database_url):
    """Garrick, who is in a fight, and a monster have a line that today's reader refuses."""
    named = "name IN ('Garrick', 'Orc')"
    before_conversion(
        campaign_file, *(f"UPDATE {t} SET stats = '{UNREADABLE}' WHERE {named}" for t in TABLES)
    )
    await transfer.restore(campaign_file, async_url(database_url))
    async with open_club(database_url) as club:
        here = places(club.discord)["classic"]
        bot = await club.start()
        yield club, here
        assert "ERROR" not in bot.output, bot.output


async def test_a_line_that_cannot_be_read_is_shown_and_exported_but_not_played(unread):
    club, here = unread
    assert UNREADABLE in (await club.do(here, "sheet show", SECOND)).text
    assert UNREADABLE in (await club.do(here, "bestiary show", GM, name="Orc")).text
    (exported,) = (await club.do(here, "bestiary export", GM)).message.files.values()
    assert UNREADABLE.encode() in exported
    for command, options in (
        ("attack", {"attacker": "Ogre", "target": "Garrick"}),
        ("attack", {"attacker": "Garrick", "target": "Ogre"}),
        ("encounter add", {"name": "Orc"}),
        ("odds duel", {"first": "Orc", "second": "Ogre"}),
    ):
        assert "can no longer read" in (await club.discord.slash(here, GM, command, **options)).text
    await club.do(here, "encounter end", GM)
    assert "19/23 hp" in (await club.do(here, "sheet show", SECOND)).text


async def test_a_line_that_cannot_be_read_can_be_replaced(unread):
    club, here = unread
    await club.do(here, "encounter edit", GM, combatant="Garrick", stats="AC 2, hp 23")
    await club.do(here, "attack", GM, attacker="Ogre", target="Garrick", rolled="1")
    for command in ("undo", "undo", "end"):
        await club.do(here, f"encounter {command}", GM)
    form = await club.discord.slash(here, SECOND, "sheet edit", character="Garrick")
    assert UNREADABLE in json.dumps(form.first)
    saved = await club.discord.submit(form, {"Stat line": "AC 2, hp 25"})
    assert "21/25 hp" in saved.text
