"""Commands as the manual prints them."""

import re
from pathlib import Path

import pytest
from discord import AppCommandOptionType as Kind

from bot.runtime.command_line import leaves, read_command
from rules.errors import Refusal
from tests.reference import command_tree

ROOT = Path(__file__).parents[2]
NAMED = {Kind.user: {"Player 1": 1, "Player 2": 2}, Kind.role: {"GM": 3}}


@pytest.fixture
async def commands():
    return dict(leaves(await command_tree()))


@pytest.mark.parametrize(
    ("line", "name", "options"),
    [
        ("/encounter add name: Kobold count: 3", "encounter add", {"name": "Kobold", "count": 3}),
        (" /Encounter  add name:Orc hidden:true ", "encounter add", {"name": "Orc", "hidden": True}),
        ("/help dice", "help", {"topic": "dice"}),
        ("/roll 1d20+5 secret: False", "roll", {"dice": "1d20+5", "secret": False}),
        (
            "/sheet create stats: Bow: P1/A2/K3 Skills: x",
            "sheet create",
            {"stats": "Bow: P1/A2/K3 Skills: x"},
        ),
        ("/settings surprise: ad&d gm_role: @GM", "settings", {"surprise": "AD&D", "gm_role": 3}),
        ("/encounter gm member: @player 2", "encounter gm", {"member": 2}),
        ("/encounter undo", "encounter undo", {}),
    ],
)
def test_a_line_is_read(commands, line, name, options):
    assert read_command(line, commands, NAMED) == (name, options)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("/dance now", "no command"),
        ("/encounter ad name: Orc", "/encounter add"),
        ("/encounter add count: 3", "needs name"),
        ("/encounter add nme: Orc", "Its options are name, stats"),
        ("/encounter add name: Orc count: three", "whole number"),
        ("/encounter add name: Orc count: 0", "1 at least"),
        ("/encounter add name: Orc count: 9999", "at most"),
        ("/encounter add name: Orc name: Elf", "name twice"),
        ("/encounter add name: count: 3", "nothing after name"),
        ("/encounter add name: Orc hidden: maybe", "True or False"),
        ("/encounter add name: Orc side: left", "Nearest"),
        ("/encounter undo twice", "no options"),
        ("/encounter gm member: Nobody", "no user"),
        ("/sheet import file: mine.json", "takes a file"),
        ("/help " + "x" * 201, "takes 200 characters"),
    ],
)
def test_a_line_that_cannot_be_read_is_told_why(commands, line, words):
    with pytest.raises(Refusal) as refusal:
        read_command(line, commands, NAMED)
    assert words in refusal.value.message


def test_every_command_in_the_manuals_code_blocks_is_read(commands):
    pages = [page.read_text("utf-8") for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md"))]
    blocks = [block for page in pages for block in re.findall(r"(?ms)^```\w*\n(.*?)^```", page)]
    lines = [line for block in blocks for line in re.findall(r"(?m)^/[a-z]+(?: .*)?$", block)]
    assert len(lines) >= 10
    for line in lines:
        assert line.startswith(f"/{read_command(line, commands, NAMED)[0]}")
