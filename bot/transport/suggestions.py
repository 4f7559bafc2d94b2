"""Autocomplete. It cannot be deferred or refused, so whatever goes wrong offers nothing."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable
from typing import Any

from discord.app_commands import Choice

from bot.store.store import Unavailable
from bot.transport.dispatch import Interaction, Work, read
from bot.transport.options import refuse_overlong
from bot.transport.text import MAX_CHOICE_LENGTH, size
from rules.errors import Refusal
from rules.names import MAX_SUGGESTIONS, name_key, suggest

SUGGEST_WITHIN_SECONDS = 2.0

FreeText = Callable[[str], bool]  # Whether the text is valid though it names nothing.
Source = Work[Iterable[str]]
Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]


def any_text(typed: str) -> bool:
    return bool(typed.strip())


def completing(names: Source, several: bool = False, free_text: FreeText | None = None) -> Completer:
    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await choices(interaction, typed, names, several, free_text)

    complete.__qualname__ = "complete"  # discord.py takes a dotted name for a method's.
    return complete


async def choices(
    interaction: Interaction,
    typed: str,
    names: Source,
    several: bool = False,
    free_text: FreeText | None = None,
) -> list[Choice[str]]:
    """With `several`, it completes the last name of a list.

    Enter takes the first offer. So text that is valid as it is comes first, unless it begins a known name.
    """
    earlier, comma, last = typed.rpartition(",") if several else ("", "", typed)
    if size(last) > MAX_CHOICE_LENGTH or size(earlier) > MAX_CHOICE_LENGTH:  # No offer could hold it.
        return []
    found = suggest(last, await in_time(interaction, names))
    if free_text and free_text(typed) and not (found and name_key(found[0]).startswith(name_key(typed))):
        found = [typed.strip(), *found]
    return offered(f"{earlier}, {name}" if comma else name for name in found)


def offered(values: Iterable[str]) -> list[Choice[str]]:
    """One that does not fit is left out, since cut short it would mean something else."""
    fitting = [value for value in values if size(value) <= MAX_CHOICE_LENGTH]
    return [Choice(name=value, value=value) for value in fitting[:MAX_SUGGESTIONS]]


async def in_time(interaction: Interaction, names: Source) -> Iterable[str]:
    async def in_turn() -> Iterable[str]:
        try:
            with interaction.client.members.queueing(interaction.user.id):
                refuse_overlong(interaction)
                return await read(interaction, names)
        except (Refusal, Unavailable):
            return ()

    try:
        # Shielded, since cancelling a query waits on the database too.
        return await asyncio.wait_for(asyncio.shield(in_turn()), SUGGEST_WITHIN_SECONDS)
    except TimeoutError:
        return ()
