"""The one place that makes users' text safe in a message, and fits text to Discord's sizes."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from msgspec import Struct

from bot.transport.pictures import PICTURES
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


def unpictured(text: str) -> str:
    """Puts text in the place of each picture."""
    return PICTURES.get().as_text(text) if "<:" in text else text


def clip(text: str, limit: int) -> str:
    """Cuts text to fit. Pictures become text, since they cannot be cut and a label or menu shows none."""
    text = unpictured(text)
    if size(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def shortened(name: str, width: int) -> str:
    """Keeps a copy's number, which is what tells it apart."""
    if size(name) <= width:
        return name
    group, number = split_number(name)
    return clip(group, width) + ("" if number is None else f" {number}")


@lru_cache(maxsize=1024)
def shortened_apart(names: tuple[str, ...], width: int) -> tuple[str, ...]:
    """Leaves them whole if any two would read alike."""
    short = tuple(shortened(name, width) for name in names)
    return short if len(set(short)) == len(set(names)) else names


def pages(lines: Iterable[str], limit: int = MESSAGE_LIMIT) -> list[str]:
    """Parts lines into messages. Pictures give way to text before there is a second."""
    lines = list(lines)
    if size(whole := "\n".join(lines)) <= limit:
        return [whole]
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
    return "".join(filter(None, re.split(r"(?m)\\(.)|\*\*|`|^-# |^> ", unpictured(markdown))))


class Style(Struct, frozen=True):
    """How the same account is written in a message and in a file."""

    text: Callable[[str], str]
    bold: Callable[[str], str]
    code: Callable[[str], str]
    member: Callable[[int], str]
    indent: str
    most_names: int
    has_pictures: bool = False

    def names(self, names: Sequence[str]) -> str:
        more = len(names) - self.most_names
        return ", ".join(map(self.bold, names[: self.most_names])) + (f" and {more} more" if more > 0 else "")


MARKDOWN = Style(
    escape, bold, lambda text: code(clip(text, 300)), mention, "> ", most_names=12, has_pictures=True
)
PLAIN = Style(str, str, "[{}]".format, lambda _: "A member", "    ", most_names=100)
