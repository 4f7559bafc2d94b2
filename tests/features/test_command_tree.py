"""The command tree against Discord's limits, and the help and reference against the tree."""

import re
from pathlib import Path

import pytest

from bot.features.help.views import topics
from bot.transport.text import size
from tests.reference import command_tree, leaves, reference

INTEGER, BOOLEAN = 4, 5


def walk(node, depth=1):
    yield node, depth
    for child in node.get("options", ()):
        yield from walk(child, depth + 1)


async def test_the_tree_is_within_discords_limits():
    tree = await command_tree()
    assert 0 < len(tree) <= 100
    for command in tree:
        characters = 0
        for node, depth in walk(command):
            options, choices = node.get("options", ()), node.get("choices", ())
            assert depth <= 4 and len(options) <= 25 and len(choices) <= 25
            assert re.fullmatch(r"[a-z0-9_-]{1,32}", node["name"])
            assert 2 <= size(node["description"]) <= 100, node
            assert not node["description"].endswith("…"), "discord.py cut it short, or there is none"
            required = [option.get("required", False) for option in options]
            assert required == sorted(required, reverse=True)
            assert not (choices and node.get("autocomplete"))
            assert node.get("max_length", 1) <= 6000
            words = [
                node["name"],
                node["description"],
                *(str(c[k]) for c in choices for k in ("name", "value")),
            ]
            assert all(size(word) <= 100 for word in words)
            characters += sum(map(size, words))
        assert characters <= 8000


async def test_the_reference_is_current():
    written = (Path(__file__).parents[2] / "docs" / "commands.md").read_text("utf-8")
    assert written == reference(await command_tree()), "run make docs"


@pytest.mark.parametrize(
    ("topic", "game"),
    [(topic, game) for topic, texts in topics().items() for game in texts if game != "about"],
)
async def test_every_example_in_the_help_works(table, topic, game):
    commands = dict(leaves(await command_tree()))
    if game != "text":
        await table.gm.do("settings", system=game)
    shown = await table.gm.do("help", topic=topic)
    assert shown.private and len(shown.messages) == 1
    examples = re.findall(r"^> `/(.+?)`", shown.messages[0].content, re.M)
    assert examples
    for example in examples:
        name = next(name for name in commands if f"{example} ".startswith(f"{name} "))
        kinds = {option["name"]: option["type"] for option in commands[name].get("options", ())}
        unread, *parts = re.split(rf" ({'|'.join(kinds) or 'none'}): ", example.removeprefix(name))
        assert not unread
        readers = {INTEGER: int, BOOLEAN: "True".__eq__}
        options = {
            key: readers.get(kinds[key], str)(value)
            for key, value in zip(parts[::2], parts[1::2], strict=True)
        }
        await table.gm.do(name, **options)
    for mentioned in re.findall(r"(?<![\w`])/([a-z]+(?: [a-z]+)?)", shown.messages[0].content):
        assert mentioned in commands


async def test_help_turns_to_another_topic_in_place(table):
    first = await table.player.do("help")
    assert "three steps" in first.text
    assert "### Dice" in (await table.player.pick("Dice", on=first.last)).text
    assert "Nearest" in await table.player.refused("help", topic="dcie")
