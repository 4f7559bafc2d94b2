"""A topic of /help as a message, with its commands as links."""

import re
from collections.abc import Mapping

from msgspec import Struct

from bot.features.help.topics import Found, topics
from bot.features.solo.views import PLAY_SOLO
from bot.transport.reply import Menu, Option, Reply, Row, route
from rules.games.registry import house_rules

# A code span, which may be a command and its options; or a command in prose, with the word after it.
_CODE_OR_COMMAND = re.compile(r"`/(?P<line>[^`]+)`|`[^`]*`|(?<![\w/])/(?P<words>[a-z]+(?: [a-z]+)?)")


class Commands(Struct, frozen=True):
    about: Mapping[str, str]  # The description of each that can be run, by its full name.
    ids: Mapping[str, int]  # Discord's, by first word, where they are known.


def show_help(
    found: Found, system: str, commands: Commands, rewrites: bool = False, in_a_server: bool = False
) -> Reply:
    text = found.topic.text(system)
    if about := commands.about.get(found.command):
        text = f"/{found.command} · {about}\n{text}"
    elif found.rule:
        text = f"The setting `{found.rule}` · {house_rules()[found.rule].description}\n{text}"
    options = [Option(name.title(), name, topic.about) for name, topic in topics().items()]
    rows: list[Row] = [[PLAY_SOLO]] * in_a_server
    rows.append(Menu("More help", route("help"), options))
    return Reply(_linked(text, commands), private=True, rows=rows, rewrites=rewrites)


def _linked(text: str, commands: Commands) -> str:
    """Makes each command a link that fills it in. One whose id is unknown stays as it is."""

    def link(match: re.Match[str]) -> str:
        written = match["line"] or match["words"] or ""
        words = written.split()
        name = next((name for n in (2, 1) if (name := " ".join(words[:n])) in commands.about), None)
        if not name or words[0] not in commands.ids:
            return match[0]
        rest = written.removeprefix(name)
        if rest and match["line"]:
            rest = f" `{rest.strip()}`"
        return f"</{name}:{commands.ids[words[0]]}>{rest}"

    return _CODE_OR_COMMAND.sub(link, text)
