"""The one place that makes users' text safe in a message, and fits text to Discord's sizes."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from msgspec import Struct

from rules.encounter.naming import split_number

MESSAGE_LIMIT = 2000
MAX_CHOICE_LENGTH = 100

# Formatting marks, the colon of a link or an emoji, and whatever starts a heading, a quote or a list.
_LIVE = re.compile(r"[\\*_~|`\[\]<]|:(?=//|\w+:)|^[#>+-]|(?<=^\d)\.|(?<=^\d\d)\.|(?<=^\d\d\d)\.", re.M)
_PING = re.compile(r"@(?=everyone|here)")


@lru_cache(maxsize=4096)
def escape(text: str) -> str:
    """Shows as typed, on one line, and pings no one."""
    return _PING.sub("@\u200b", _LIVE.sub(r"\\\g<0>", " ".join(text.split())))


def bold(text: str) -> str:
    return f"**{escape(text)}**"


def code(text: str) -> str:
    """No backslash works inside code, so a backtick is swapped for its look-alike."""
    return f"`{' '.join(text.split()).replace('`', chr(0x2CB))}`"


def mention(user_id: int) -> str:
    return f"<@{user_id}>"


def size(text: str) -> int:
    """In UTF-16 units, the stricter of the two ways that Discord might count."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def clip(text: str, limit: int) -> str:
    if size(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def shortened(name: str, width: int) -> str:
    """Keeps a copy's number, which is what tells it apart."""
    if size(name) <= width:
        return name
    group, number = split_number(name)
    return clip(group, width) + ("" if number is None else f" {number}")


def pages(lines: Iterable[str], limit: int = MESSAGE_LIMIT) -> list[str]:
    found: list[list[str]] = [[]]
    used = 0
    for line in lines:
        line = clip(line, limit)
        if used + size(line) > limit:
            found.append([])
            used = 0
        found[-1].append(line)
        used += size(line) + 1
    return ["\n".join(page) for page in found]


def stanzas(lines: Iterable[str]) -> str:
    """With a gap after each quoted block, so that one blow's working stands apart from the next."""
    return re.sub(r"(?m)^(> .*\n)(?=[^>\n])", r"\1\n", "\n".join(lines))


def unmarked(markdown: str) -> str:
    """A message as plain text, for a file."""
    return "".join(filter(None, re.split(r"(?m)\\(.)|\*\*|`|^-# |^> ", markdown)))


class Style(Struct, frozen=True):
    """How the same account is written in a message and in a file."""

    text: Callable[[str], str]
    bold: Callable[[str], str]
    code: Callable[[str], str]
    member: Callable[[int], str]
    indent: str
    most_names: int

    def names(self, names: Sequence[str]) -> str:
        more = len(names) - self.most_names
        return ", ".join(map(self.bold, names[: self.most_names])) + (f" and {more} more" if more > 0 else "")


MARKDOWN = Style(escape, bold, lambda text: code(clip(text, 300)), mention, "> ", most_names=12)
PLAIN = Style(str, str, "[{}]".format, lambda _: "A member", "    ", most_names=100)
