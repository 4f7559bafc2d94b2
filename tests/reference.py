"""Prints docs/commands.md from the command tree. `make docs` runs it."""

import asyncio

from bot.runtime.app import Killroll
from bot.runtime.command_line import leaves

INTRODUCTION = """\
# Commands

This page is generated from the bot's own commands by `make docs`. Options in **bold** are required.
A name matches in any letter case or by a unique prefix. `rolled` takes the faces of real dice, in the order
that the rule needs them; 10 reads as 0 on an open die.
"""
GROUP, SUBCOMMAND = 2, 1


async def command_tree():
    """As it is sent to Discord."""
    bot = Killroll("sqlite:///never-opened.db")
    await bot.add_cogs()
    return sorted((command.to_dict(bot.tree) for command in bot.tree.get_commands()), key=lambda c: c["name"])


def reference(tree):
    lines = [INTRODUCTION]
    for top in tree:
        lines += [f"## /{top['name']}\n", "| Command | Does | Options |", "|---|---|---|"]
        for name, command in leaves([top]):
            options = "<br>".join(map(_option, command.get("options", ())))
            lines.append(f"| `/{name}` | {command['description']} | {options} |")
        lines.append("")
    return "\n".join(lines)


def _option(option):
    name = f"**`{option['name']}`**" if option.get("required") else f"`{option['name']}`"
    choices = ", ".join(str(choice["name"]) for choice in option.get("choices", ()))
    return f"{name} {option['description']}" + (f" ({choices})" if choices else "")


if __name__ == "__main__":
    print(reference(asyncio.run(command_tree())), end="")
