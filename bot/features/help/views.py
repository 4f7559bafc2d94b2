"""/help's topics."""

import tomllib
from functools import cache
from importlib.resources import files

from bot.transport.reply import Menu, Option, Reply, route
from rules.names import find


@cache
def topics() -> dict[str, dict[str, str]]:
    return tomllib.loads((files("bot.features.help") / "help.toml").read_text("utf-8"))


def show_help(topic: str, system: str, rewrites: bool = False) -> Reply:
    """A topic may have a text of its own for a game, under that game's key."""
    texts = find(topic, topics(), "help topic")
    text = texts.get(system, texts["text"])
    options = [Option(name.title(), name, about["about"]) for name, about in topics().items()]
    return Reply(
        text.strip(), private=True, rows=[Menu("More help", route("help"), options)], rewrites=rewrites
    )
