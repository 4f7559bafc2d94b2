"""The command tree against Discord's limits, and the reference against the tree."""

import re
from pathlib import Path

from bot.transport.text import size
from tests.reference import command_tree, reference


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
