"""What the bot says, as plain values."""

import math
from collections.abc import Sequence
from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from bot.transport.text import clip, escape, shortened
from rules.errors import Refusal

ROWS_IN_A_MESSAGE = 5
BUTTONS_IN_A_ROW = 5
OPTIONS_IN_A_MENU = 25
FOLD = "\N{INVISIBLE SEPARATOR}"  # On a card, what follows it is of the moment.
MAX_ATTACHMENT_BYTES = 8_000_000  # Bytes. Discord takes 10 MiB.

T = TypeVar("T")


class Button(Struct, frozen=True):
    label: str
    route: str
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"


class Option(Struct, frozen=True):
    label: str
    value: str
    description: str = ""
    chosen: bool = False


class Menu(Struct, frozen=True):
    placeholder: str
    route: str  # The handler is given the route's arguments, then the value picked.
    options: Sequence[Option]
    most: int = 1  # With more, the values that are picked come with commas between.
    least: int = 1


class MemberMenu(Struct, frozen=True):
    placeholder: str
    route: str  # The handler is given the route's arguments, then the member's id.


Row = Sequence[Button] | Menu | MemberMenu


class Field(Struct, frozen=True):
    key: str
    label: str
    value: str = ""
    longest: int = 1000
    required: bool = True
    paragraph: bool = False
    about: str = ""
    example: str = ""


class Form(Struct, frozen=True):
    title: str
    route: str
    fields: Sequence[Field]


class File(Struct, frozen=True):
    name: str  # Never a user's text.
    content: bytes
    description: str | None = None  # Alt text.


class Board(Struct, frozen=True):
    """Marks a reply as the one message that has a fight's buttons, until the next takes over."""

    encounter_id: int
    step: int
    in_place: bool = False  # A tap edits the board that was tapped, and posts no other.


class Reply(Struct, frozen=True):
    """Text of any length is fine: it is split into messages, or else attached."""

    text: str
    private: bool = False
    rows: Sequence[Row] = ()
    files: Sequence[File] = ()
    pings: Sequence[int] = ()
    rewrites: bool = False  # Takes the place of the message that was tapped.
    then: "Reply | None" = None
    notices: Sequence[tuple[int, "Reply"]] = ()  # For other channels, each with its id.
    board: Board | None = None


def route(name: str, *arguments: object) -> str:
    """A control's id. It carries all that its handler needs, so it outlives a restart."""
    return ":".join((name, *map(str, arguments)))


def in_lots(items: Sequence[T], each: int) -> list[Sequence[T]]:
    """So many to a row, a menu or a line."""
    return [items[start : start + each] for start in range(0, len(items), each)]


def buttons_or_menus(action: str, options: Sequence[Option], rows_taken: int = 0) -> list[Row]:
    """Buttons while they fit, since a menu costs a tap to open."""
    rows = ROWS_IN_A_MESSAGE - rows_taken
    if len(options) <= rows * BUTTONS_IN_A_ROW:
        buttons = [
            Button(
                " · ".join(filter(None, (shortened(o.label, 32), o.description))), route(action, "", o.value)
            )
            for o in options
        ]
        return list(in_lots(buttons, max(2, math.ceil(len(buttons) / rows))))
    return [
        Menu(f"{part[0].label} to {part[-1].label}", route(action, index), part)
        for index, part in enumerate(in_lots(options, OPTIONS_IN_A_MENU))
    ]


def closing_menu(then: Reply) -> Reply:
    """Closes the private menu that was tapped, and goes on with `then`."""
    return Reply("-# Done.", private=True, rewrites=True, then=then)


def superseding(tapped: str, is_private: bool, then: Reply) -> Reply:
    """Shrinks the tapped card to what comes before its `FOLD`, with no controls, and goes on with `then`."""
    if is_private:
        return closing_menu(then)
    return Reply(shrunk(tapped), private=True, rewrites=True, then=then)


def shrunk(card: str) -> str:
    return card.rpartition(FOLD)[0].rstrip() or card


def with_aside(reply: Reply, text: str) -> Reply:
    """Follows the reply with a word to the caller alone."""
    return replace(reply, then=Reply(text, private=True, then=reply.then))


def veiled(reply: Reply) -> Reply:
    """Opens with a private message, since anyone can read a command's options from a public first one."""
    if reply.private:
        return reply
    parts: list[Reply] = []
    part: Reply | None = reply
    while part:
        parts.append(part)
        part = part.then
    if not any(part.private for part in parts):
        parts.append(Reply("-# 🔒 Done. What you typed stays private.", private=True))
    *earlier, chained = sorted(
        (replace(part, then=None) for part in parts), key=lambda part: not part.private
    )
    for part in reversed(earlier):
        chained = replace(part, then=chained)
    return chained


def refused(refusal: Refusal) -> Reply:
    text = f"🚫 {escape(clip(refusal.message, 900))}"
    if refusal.place:
        typed, index = refusal.place
        start = max(index - 20, 0)
        lead = "…" if start else ""
        excerpt = lead + "".join(char if char.isprintable() else " " for char in clip(typed[start:], 34))
        text += f"\n```\n{excerpt.replace('`', chr(0x2CB))}\n{' ' * (len(lead) + index - start)}^\n```"
    return Reply(text, private=True)
