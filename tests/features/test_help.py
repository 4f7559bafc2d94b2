"""/help: finding a topic, its links, its size and its examples."""

import re
from types import SimpleNamespace

import discord
import pytest

from bot.features.help.topics import find_topic, suggestions, topics
from bot.runtime.app import Killroll
from bot.runtime.command_line import leaves, read_command
from bot.transport.reply import OPTIONS_IN_A_MENU
from rules.games.registry import GAMES, house_rules
from tests.reference import command_tree
from tests.table import plain

LINK = re.compile(r"</([a-z ]+):(\d+)>")
ACROSS_A_PHONE, TWO_SCREENS = 40, 56  # Characters, and lines.
TEXTS = [(name, game) for name, topic in topics().items() for game in topic.texts]


@pytest.mark.parametrize(("topic", "game"), TEXTS)
async def test_a_topic_fits_a_phone_links_its_commands_and_its_examples_work(table, topic, game):
    commands = dict(leaves(await command_tree()))
    ids = {command.name: command.id for command in await table.bot.tree.fetch_commands()}
    if game != "text":
        await table.gm.do("settings", system=game)
    shown = await table.gm.do("help", topic=topic)
    assert shown.private and len(shown.messages) == 1
    content = shown.messages[0].content
    links = LINK.findall(content)
    assert links and all(name in commands and int(id_) == ids[name.split()[0]] for name, id_ in links)
    assert not re.search(r"(?<![\w<])/[a-z]", content), "a command that is no link"
    as_read = plain(LINK.sub(r"/\1", content))
    assert as_read == plain(topics()[topic].text(game))
    assert sum(len(line) // ACROSS_A_PHONE + 1 for line in as_read.splitlines()) <= TWO_SCREENS
    for example in re.findall(r"^> `(/.+?)`", topics()[topic].text(game), re.M):
        name, options = read_command(example, commands)
        await table.gm.do(name, **options)


async def test_every_command_finds_a_topic_that_names_it(table):
    commands = dict(leaves(await command_tree()))
    for name, command in commands.items():
        found = find_topic(f"/{name}")
        assert found.command == name, f"add /{name} to a topic's words"
        assert all(f"/{name}" in found.topic.text(game) for game in GAMES), name
        assert find_topic(name).topic == found.topic
        assert f"/{name.split()[0]}" in find_topic(f"/{name.split()[0]}").topic.text("text")
        shown = await table.player.do("help", topic=f"/{name}")
        assert len(shown.messages) == 1
        assert LINK.sub(r"/\1", shown.text).startswith(f"/{name} · {command['description']}\n")
    listed = [word for topic in topics().values() for word in topic.words]
    assert len(listed) == len(set(listed))
    groups = {name.split()[0] for name in commands}
    assert {word[1:] for word in listed if word.startswith("/")} <= commands.keys() | groups


@pytest.mark.parametrize(
    ("typed", "topic"),
    {
        "initiative": "initiative",
        "Hit Points": "shorthand",
        "torch": "delve",
        "torches": "delve",
        "/encounter add": "fights",
        "encounter add": "fights",
        "/encounter add name: Kobold count: 3": "fights",
        "undo": "undo",
        "redo": "undo",
        "W5": "shorthand",
        "P2": "shorthand",
        "P14/A3/K0": "shorthand",
        "AC 6": "shorthand",
        "HD": "shorthand",
        "patched wounds": "shorthand",
        "2d10o": "explore",
        "4d6": "dice",
        "heal": "healing",
        "char": "characters",
        "how do I light a torch?": "delve",
        "how do I play by post": "post",
        "how do I cast a spell": "powers",
        "what is a stat line": "shorthand",
        "deadly_blows": "settings",
        "reminder": "post",
        "say": "turn",
        "petrified": "powers",
        "privacy": "files",
    }.items(),
)
def test_a_plain_word_finds_its_topic(typed, topic):
    assert find_topic(typed).topic.name == topic


def test_every_listed_word_finds_its_own_topic():
    assert len(topics()) <= OPTIONS_IN_A_MENU
    for name, topic in topics().items():
        assert [word for word in (name, *topic.words) if find_topic(word).topic != topic] == []


async def test_a_house_rule_is_explained_by_its_name(table):
    for name in house_rules().keys() - topics().keys():
        assert house_rules()[name].description in (await table.player.do("help", topic=name)).text


@pytest.mark.parametrize("game", GAMES)
def test_the_shorthand_of_both_games_is_explained(game):
    explained = re.findall(r"\*\*(.+?)\*\*", topics()["shorthand"].text(game))
    assert {
        "P15",
        "A5",
        "K4",
        "Incap 14",
        "3 wounds",
        "2 patched",
        "AC",
        "hp",
        "HD 2+1",
        "Atks",
        "ML",
    } <= set(explained)


async def test_autocomplete_offers_the_topics_and_then_words_and_commands(table):
    assert await table.player.complete("help", "topic") == list(topics())
    assert (await table.player.complete("help", "topic", "tor"))[0] == "torch"
    assert "/encounter add" in await table.player.complete("help", "topic", "encounter a")
    assert "initiative" in suggestions("inititive")


async def test_help_turns_to_another_topic_in_place_after_a_restart(table):
    first = await table.player.do("help")
    assert "three steps" in first.text
    await table.restart()
    turned = await table.player.pick("Dice", on=first.last)
    assert "### Dice" in turned.text and "</roll:" in turned.text and turned.last.id == first.last.id


@pytest.mark.parametrize("typed", ["dcie", "/", "???", "**@everyone** zzz"])
async def test_a_word_that_finds_nothing_is_refused_with_a_way_on(table, typed):
    refusal = await table.player.refused("help", topic=typed)
    assert ("menu" in refusal or "could be" in refusal) and "@everyone" not in refusal


async def test_a_process_that_does_not_sync_has_the_links_too(table, monkeypatch):
    monkeypatch.setattr(Killroll, "serves", lambda self, guild_id: guild_id != 0)
    await table.restart()
    assert "</sheet roll:" in (await table.player.do("help")).text


async def test_plain_text_serves_when_discord_will_not_list_the_commands(table, monkeypatch):
    async def unavailable(*_):
        raise discord.DiscordServerError(SimpleNamespace(status=503, reason="Unavailable"), "")

    monkeypatch.setattr(Killroll, "serves", lambda self, guild_id: guild_id != 0)
    monkeypatch.setattr(discord.http.HTTPClient, "get_global_commands", unavailable)
    await table.restart()
    content = (await table.player.do("help")).messages[0].content
    assert "`/encounter add name: Kobold count: 3`" in content and "</" not in content
