"""Buttons, menus and forms as Discord wants them.

discord.py is never left holding a view: what it holds is lost on a restart, and can unregister
other controls when it times out. Taps come back through the app, by their routes.
"""

from collections.abc import Sequence
from typing import Any

import discord

from bot.transport.reply import Button, Form, MemberMenu, Menu, Row
from bot.transport.text import clip


class Controls(discord.ui.View):
    def __init__(self, rows: Sequence[Row]) -> None:
        super().__init__(timeout=None)
        self._rows = rows

    def is_finished(self) -> bool:
        return True

    def to_components(self) -> list[dict[str, Any]]:
        return [{"type": 1, "components": _row(row)} for row in self._rows]


def modal(form: Form) -> discord.ui.Modal:
    shown = discord.ui.Modal(title=clip(form.title, 45), custom_id=form.route)
    for field in form.fields:
        box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=field.key,
            default=field.value or None,
            max_length=field.longest,
            placeholder=field.example or None,
            required=field.required,
            style=discord.TextStyle.paragraph if field.paragraph else discord.TextStyle.short,
        )
        shown.add_item(discord.ui.Label(text=field.label, description=field.about or None, component=box))
    shown.stop()
    return shown


def _row(row: Row) -> list[dict[str, Any]]:
    if isinstance(row, MemberMenu):
        return [{"type": 5, "custom_id": row.route, "placeholder": row.placeholder}]
    return [_menu(row)] if isinstance(row, Menu) else [*map(_button, row)]


def _button(button: Button) -> dict[str, Any]:
    style = discord.ButtonStyle[button.style].value
    return {"type": 2, "style": style, "label": clip(button.label, 80), "custom_id": button.route}


def _menu(menu: Menu) -> dict[str, Any]:
    options = [
        {"label": clip(option.label, 100), "value": option.value, "default": option.chosen}
        | ({"description": clip(option.description, 100)} if option.description else {})
        for option in menu.options
    ]
    return {
        "type": 3,
        "custom_id": menu.route,
        "placeholder": clip(menu.placeholder, 150),
        "options": options,
        "min_values": menu.least,
        "max_values": min(menu.most, len(options)),
    }
