"""Autocomplete. It cannot be deferred or refused, so whatever goes wrong offers nothing."""

import asyncio
import re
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


def completing(
    names: Callable[..., Iterable[str]],
    several: bool = False,
    free_text: FreeText | None = None,
    given: str = "",
    keeping: str = "",
) -> Completer:
    """Offers the `names`, which also take the value of the option that is `given`.

    With `several`, it completes the last name of a list. `keeping` matches what else may come before it.
    Enter takes the first offer. So text that is valid as it is comes first, unless it begins a known name.
    """

    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        earlier, comma, last = typed.rpartition(",") if several else ("", "", typed)
        name = re.sub(f"^{keeping}", "", last)
        if size(name) > MAX_CHOICE_LENGTH or size(earlier) > MAX_CHOICE_LENGTH:  # No offer could hold it.
            return []
        values = [getattr(interaction.namespace, given)] if given else []
        found = suggest(name, await in_time(interaction, lambda ctx: names(ctx, *values)))
        if free_text and free_text(typed) and not (found and name_key(found[0]).startswith(name_key(typed))):
            found = [typed.strip(), *found]
        return offered((f"{earlier}, " if comma else last.removesuffix(name)) + each for each in found)

    complete.__qualname__ = "complete"  # discord.py takes a dotted name for a method's.
    return complete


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
