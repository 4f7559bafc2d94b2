"""Puts the bot together."""

import asyncio
import hashlib
import inspect
import logging
import os
import pkgutil
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands
from msgspec import json
from sqlalchemy import URL

import bot.features
from bot.context import STALE
from bot.features.fight.cog.trackers import MERGE_SECONDS, Trackers
from bot.features.privacy.cog import Deletions
from bot.store import expiry, facts
from bot.store.store import Store, Unavailable
from bot.transport.delivery import DiscordClock
from bot.transport.discord_internals import forget_spent_limits
from bot.transport.dispatch import BaseBot, Interaction, fail
from bot.transport.failures import DISCORD_FAILURES, summary
from bot.transport.invite import invite_link
from bot.transport.members import Members
from bot.transport.options import drop_nuls
from bot.transport.workers import Workers
from rules.dice.source import Dice, RandomDice
from rules.errors import Refusal

STOP_WITHIN_SECONDS = 8  # Docker waits 10 before it kills.
FINISH_WITHIN_SECONDS = 7
HEAVY_WORK_SECONDS = 4  # That leaves time to tell those whose jobs are stopped.

log = logging.getLogger(__name__)


def _on_one_line(record: logging.LogRecord) -> bool:
    """Takes the user's id out of discord.py's log of a failed autocomplete, and a late one's traceback."""
    if "in autocomplete" in str(record.msg) and record.exc_info and isinstance(record.args, tuple):
        error, record.args = record.exc_info[1], record.args[:1]
        record.msg = "Autocomplete for /%s failed"
        if isinstance(error, DISCORD_FAILURES):
            record.msg, record.args = f"{record.msg}: %s", (*record.args, summary(error))
            record.levelno, record.levelname, record.exc_info = logging.WARNING, "WARNING", None
    return True


logging.getLogger("discord.app_commands.tree").addFilter(_on_one_line)


class _Tree(app_commands.CommandTree[BaseBot]):
    async def interaction_check(self, interaction: Interaction) -> bool:
        drop_nuls(interaction.data)
        return True

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        """What goes wrong before a command's own code runs."""
        if isinstance(error, app_commands.CommandInvokeError):
            await fail(interaction, error.original)
        elif isinstance(error, app_commands.TransformerError):
            await fail(interaction, Refusal(f"I could not use {error.value}. Pick from the list."))
        else:
            await fail(interaction, Refusal("That command has changed. Reload Discord and try again."))


class Killroll(BaseBot):
    trackers: Trackers

    def __init__(
        self,
        database: str | URL,
        dice: Dice | None = None,
        merge_seconds: float = MERGE_SECONDS,
        **options: Any,
    ) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            **options,
        )
        forget_spent_limits(self.http)
        self.store = Store(database)
        self.trackers = Trackers(self, self.store, merge_seconds)
        self.workers = Workers()
        self.dice = dice or RandomDice(os.urandom)
        self.deletions = Deletions(self.store, self.trackers, self.dice)
        self.finish_deletion = self.deletions.finish
        self.members, self.clock = Members(), DiscordClock()
        self.under_way = {}
        self.command_ids = {}
        self.shards_away = set()
        self._routes: dict[str, tuple[Callable[..., Awaitable[None]], list[type]]] = {}

    async def add_cogs(self) -> None:
        for cog in _cogs():
            if isinstance(cog, app_commands.Group):
                self.tree.add_command(cog)
                continue
            await self.add_cog(cog)
            for _, method in inspect.getmembers(cog, inspect.ismethod):
                if name := getattr(method, "route_name", None):
                    if name in self._routes:
                        raise ValueError(f"Two handlers claim the route {name}.")
                    _, *parameters = inspect.signature(method).parameters.values()
                    self._routes[name] = method, [each.annotation for each in parameters]

    async def setup_hook(self) -> None:
        await self.add_cogs()
        if self.serves(0):  # One process syncs for all: the one with shard 0.
            await self._sync_if_changed()
        log.info("Invite the bot with %s", invite_link(self))

    async def on_ready(self) -> None:
        """Learns the commands' ids in a process that does not sync, once the one that does has had time."""
        if any(command.name not in self.command_ids for command in self.tree.get_commands()):
            try:
                await self._fetch_commands()
            except DISCORD_FAILURES as error:
                log.warning("/help will name commands without links: %s", summary(error))

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await self._route(interaction)
        await self._note_play(interaction)

    async def _route(self, interaction: Interaction) -> None:
        """Sends a tap or a form to the handler that its route names."""
        data: Any = interaction.data
        drop_nuls(data)
        name, *arguments = data["custom_id"].split(":")
        fields = {
            box["component"]["custom_id"]: box["component"]["value"] for box in data.get("components", ())
        }
        if name in self._routes:
            handler, kinds = self._routes[name]
            picked = [",".join(data["values"])] if "values" in data else []
            typed = zip((*arguments, *picked), kinds, strict=False)
            await handler(interaction, *(int(a) if kind is int else a for a, kind in typed), **fields)
        else:
            await fail(interaction, Refusal(STALE))

    async def _note_play(self, interaction: Interaction) -> None:
        """A server can add the app with no bot user, and so be in play while it is not on Discord's list."""
        guild_id = interaction.guild_id
        if guild_id and not self.get_guild(guild_id):
            with suppress(Unavailable):
                await self.store.write(partial(expiry.cancel_departure, guild_id=guild_id), guild_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.shards_away.add(shard_id)

    async def on_shard_connect(self, shard_id: int) -> None:
        self.shards_away.discard(shard_id)

    on_shard_resumed = on_shard_connect

    async def close(self) -> None:
        """Takes nothing new, and finishes what is under way."""
        asyncio.get_running_loop().call_later(HEAVY_WORK_SECONDS, self.workers.stop)
        try:
            async with asyncio.timeout(FINISH_WITHIN_SECONDS):
                await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
                while tasks := [task for task in self.under_way.values() if task]:
                    await asyncio.wait(tasks)
                await self.trackers.finish()
        except TimeoutError:
            log.warning("Stopping with %d interactions unanswered.", len(self.under_way))
        self.workers.stop()
        await super().close()
        await self.release()

    async def release(self) -> None:
        """Lets go of the database."""
        await self.trackers.close()
        await self.store.close()

    async def _sync_if_changed(self) -> None:
        fact = f"commands of {self.application_id}"
        if await self.store.read(lambda tx: facts.recall(tx, fact)) != await self._commands_digest():
            synced = await self.tree.sync()
            digest = await self._commands_digest()
            await self.store.write(lambda tx: facts.remember(tx, fact, digest))
            log.info("Synced %d commands.", len(synced))

    async def _commands_digest(self) -> str:
        """Of ours and of Discord's, which another version may have changed since a restored backup."""
        ours = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        versions = {command["name"]: command.get("version") for command in await self._fetch_commands()}
        return hashlib.sha256(json.encode([ours, versions], order="sorted")).hexdigest()

    async def _fetch_commands(self) -> Sequence[Mapping[str, Any]]:
        """Gives Discord's list, and keeps its ids for links."""
        theirs = await self.http.get_global_commands(self.application_id or 0)
        self.command_ids = {command["name"]: int(command["id"]) for command in theirs}
        return theirs


def _cogs() -> Iterator[commands.Cog | app_commands.Group]:
    """Yields each cog in every feature's `cog` module or package, and any group that features share."""
    for found in pkgutil.walk_packages(bot.features.__path__, "bot.features."):
        for member in vars(import_module(found.name)).values() if ".cog" in found.name else ():
            if isinstance(member, app_commands.Group) and member.module == found.name:
                yield member
            elif isinstance(member, commands.CogMeta) and member.__module__ == found.name:
                yield member()
