"""A server with a GM and players, around the real bot. The only test code that touches simcord."""

import json
import logging
import random
import shutil
from contextlib import asynccontextmanager
from copy import deepcopy
from functools import partialmethod
from unittest.mock import patch

import discord
import simcord

from bot.features.pictures.cog import PicturesCog
from bot.features.pictures.images import preview_assets
from bot.runtime.app import Killroll
from bot.store.migrate import migrate
from bot.store.tables import metadata
from bot.transport.invite import PERMISSIONS
from bot.transport.pictures import PICTURES, Pictures
from bot.transport.text import size
from rules.dice.source import Dice, RandomDice

MORWULF = "Sword+Shield: P15/A5/K4; 7/10/13/16 (19); Mail & Steel Cap:5"
KOBOLD = "Sword: P14/A3/K0; 4/7/9/12 (14); Leather: 2"
GARRICK = (
    'Fighter 5, S16, I15, W11, D18, C13, X15, AC -2, MV 9", hp 23, Atks Sword +8 (1d8+3) x2 or Spear +7 (1d6)'
)

PHONE, DESKTOP = 400, 900

# simcord otherwise sleeps 50 ms after each handler.
simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.001


class ScriptedDice(Dice):
    """Gives the faces that a test has set, and then seeded ones."""

    def __init__(self, seed):
        self.waiting, self._random = [], RandomDice(random.Random(seed).randbytes)

    def faces(self, sides, count):
        taken, self.waiting[:count] = self.waiting[:count], []
        assert all(face <= sides for face in taken), f"{taken} on a d{sides}"
        return taken + self._random.faces(sides, count - len(taken))


class Answer:
    """All that the bot said to one interaction."""

    def __init__(self, result):
        assert result.acknowledged, "the interaction went unanswered"
        self.result = result
        self.messages = [message for message in (result.response, *result.followups) if message]
        for message in self.messages:
            assert size(message.content) <= 2000

    @property
    def text(self):
        """Without its markdown."""
        return plain("\n".join(message.content for message in self.messages))

    @property
    def public(self):
        return plain("\n".join(message.content for message in self.messages if not message.ephemeral))

    @property
    def private(self):
        return all(message.ephemeral for message in self.messages)

    @property
    def refused(self):
        return self.messages[0].content.startswith("🚫") if self.messages else False

    @property
    def posted(self):
        """The last message that the channel sees."""
        return next(message for message in reversed(self.messages) if not message.ephemeral)

    @property
    def options_are_public(self):
        """Discord shows a command's options to whoever can see its first response."""
        return not self.result.response.ephemeral

    @property
    def last(self):
        """The last message with controls, to tap."""
        return next(message for message in reversed(self.messages) if message.components)

    async def file(self):
        attachment = next(a for message in self.messages for a in message.message.attachments)
        return await attachment.read()


class AsSeen:
    """A message on a screen that has yet to show any later edit."""

    def __init__(self, live):
        self.live, self.content = live, live.content
        self.components = [
            deepcopy(row) if isinstance(row, dict) else row.to_dict() for row in live.components
        ]


class Person:
    """Each method fails the test on a refusal. `refused` expects one."""

    def __init__(self, table, member):
        self.table, self.member, self.id = table, member, member.id

    async def attempt(self, command, /, channel=None, **options):
        options = {
            name: value.member if isinstance(value, Person) else value for name, value in options.items()
        }
        return Answer(await self.member.slash(channel or self.table.channel, command, **options))

    async def do(self, command, /, **options):
        return _accepted(await self.attempt(command, **options))

    async def refused(self, command, /, **options):
        """The refusal's text. It must be private, and change nothing."""
        before = await self.table.dump()
        answer = await self.attempt(command, **options)
        assert answer.refused and answer.private, answer.text
        assert await self.table.dump() == before
        return answer.text

    async def try_tap(self, label, on=None):
        """A button whose label starts with `label`, on the newest message that has controls."""
        message = on or self.table.newest(self, with_tracker=label == "Join")
        button = next((c for c in controls(message) if c.get("label", "").startswith(label)), None)
        assert button, f"no {label} among {labels(message)}"
        if not isinstance(message, AsSeen):
            return Answer(await self.member.click(message, custom_id=button["custom_id"]))
        stored = self.table.env.backend.get_message(self.table.channel.id, message.live.id)
        now = stored.content, stored.components
        stored.content, stored.components = message.content, message.components
        answer = Answer(await self.member.click(message.live, custom_id=button["custom_id"]))
        if stored.components is message.components:
            stored.content, stored.components = now
        return answer

    async def tap(self, label, on=None):
        return _accepted(await self.try_tap(label, on))

    async def pick(self, label, on):
        """The option whose label starts with `label`, in any menu on the message."""
        menu, option = next(
            (c, o) for c in controls(on) for o in c.get("options", ()) if o["label"].startswith(label)
        )
        return Answer(await self.member.select(on, [option["value"]], custom_id=menu["custom_id"]))

    async def pick_several(self, labels, on):
        (menu,) = [control for control in controls(on) if "options" in control]
        values = [
            option["value"] for label in labels for option in menu["options"] if option["label"] == label
        ]
        return Answer(await self.member.select(on, values, custom_id=menu["custom_id"]))

    async def taps(self, first, *rest):
        """Taps a button, and then one on each menu that opens."""
        answer = await self.tap(first)
        for label in rest:
            answer = await self.tap(label, answer.last)
        return answer

    async def double_tap(self, label, on):
        """Says whether the second tap, made before the message had changed, was refused."""
        await self.tap(label, seen := AsSeen(on))
        before = await self.table.dump()
        return (await self.try_tap(label, seen)).refused and await self.table.dump() == before

    async def choose_attack(self, on=None):
        """Opens the private menu of weapons and targets, by way of More."""
        more = await self.tap("More", on)
        weapon = next(c["label"] for c in controls(more.last) if c["custom_id"].startswith("swap"))
        return await self.tap(weapon, more.last)

    async def try_attack(self, board):
        """On the first foe that is offered, if it is their turn."""
        if "Pass" in labels(board) and controls(board)[0]["custom_id"].startswith("foe"):
            await self.try_tap(labels(board)[0], board)

    async def submit(self, form, **fields):
        return Answer(await self.member.submit_modal(form.result, fields))

    async def complete(self, command, option, typed="", /, **filled):
        found = await self.member.autocomplete(self.table.channel, command, option, typed, **filled)
        assert len(found) <= 25 and all(size(c["name"]) <= 100 and size(c["value"]) <= 100 for c in found)
        return [choice["value"] for choice in found]

    async def export(self, **options):
        return json.loads(await (await self.do("encounter export", **options)).file())

    async def combatants(self, **options):
        return {combatant["name"]: combatant for combatant in (await self.export(**options))["combatants"]}

    async def awaited(self):
        return [name for name, combatant in (await self.combatants()).items() if combatant["awaited"]]

    async def log(self):
        return (await (await self.do("encounter log")).file()).decode()


class Table:
    """`gm` has Manage Server. `players` are four members with no sheets."""

    def __init__(self, env, url, seed):
        self.env, self.url, self.seed = env, url, seed
        env.backend.bot_user.name = "Killroll"
        self.guild = env.create_guild("Dungeon club")
        self.channel = self.new_channel("dungeon")
        manager = self.guild.create_role("Manager", permissions=discord.Permissions(manage_guild=True))
        self.gm = self.person("GM", roles=[manager])
        self.players = [self.person(f"Player {number}") for number in range(1, 5)]
        self.player = self.players[0]

    @property
    def bot(self):
        return self.env.bot

    def person(self, name, guild=None, **options):
        return Person(self, (guild or self.guild).add_member(self.env.create_user(name), **options))

    def new_channel(self, name, guild=None, **permissions):
        guild = guild or self.guild
        # simcord asks for Manage Messages to pin.
        allowed = {permission: True for permission, on in PERMISSIONS if on} | {"manage_messages": True}
        overwrite = discord.PermissionOverwrite(**allowed | permissions)
        return guild.create_text_channel(name, overwrites={guild.me: overwrite})

    def script(self, faces):
        """Sets the next faces that the bot rolls. Those set before must have been used."""
        assert not self.bot.dice.waiting, self.bot.dice.waiting
        self.bot.dice.waiting += map(int, faces.split())

    async def restart(self):
        await self.bot.release()
        self.seed += 1
        await self.env.restart_bot(new_bot(self.url, self.seed, not isinstance(self.bot, TextOnly)))

    async def fight(self, monsters=1, players=1, stats=MORWULF, monster="Kobold", **options):
        """Morwulf, then Hero 2 and so on, against kobolds. Round 1 has not begun."""
        await self.gm.do("encounter start", **options)
        for number, player in enumerate(self.players[:players], 1):
            await player.do("sheet create", name="Morwulf" if number == 1 else f"Hero {number}", stats=stats)
            await player.do("encounter join")
        if monsters:
            await self.gm.do("encounter add", name=monster, count=monsters)

    def newest(self, viewer=None, with_tracker=False):
        history = self.channel.history(viewer=viewer.member if viewer else None)
        return next(
            m
            for m in reversed(history)
            if m.components and ((with_tracker and "Join" in labels(m)) or not (with_tracker or m.embeds))
        )

    def newest_public(self):
        """The last that the channel was told, apart from the tracker and the notices of its pinning."""
        told = (m for m in reversed(self.channel.history()) if m.content and not m.flags.ephemeral)
        return next(message for message in told if message.type is not discord.MessageType.pins_add)

    def tracker(self, channel=None):
        """The tracker's text."""
        (message,) = [m for m in (channel or self.channel).history() if m.embeds and m.embeds[0].title][-1:]
        return plain("\n".join(f"{embed.title or ''}\n{embed.description}" for embed in message.embeds))

    async def screenshot(self, path, viewer, width=PHONE, height=780):
        """The channel as `viewer` sees it. It needs Chromium on PATH."""
        from playwright.async_api import BrowserType

        launch = partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))
        newest = self.channel.history(viewer=viewer.member)[-1]
        assets = preview_assets(self.env.backend.application_emojis.values())
        with patch.object(BrowserType, "launch", launch):
            async with self.env.preview(
                self.channel, viewers=[viewer.member], layout="channel", assets=assets
            ) as page:
                await page.screenshot(
                    path, target=newest, mode="viewport", viewport=(width, height), allow_incomplete=True
                )

    async def dump(self):
        """Every row that a command could change."""
        tables = [table for table in metadata.sorted_tables if table.name != "interactions"]
        return await self.bot.store.read(
            lambda tx: {t.name: tx.rows(t.select().order_by(*t.primary_key)) for t in tables}
        )


def plain(markdown):
    return markdown.replace("**", "").replace("`", "").replace("\\", "")


def controls(message):
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [control for row in rows for control in row["components"]]


def labels(message):
    return [control["label"] for control in controls(message) if "label" in control]


class TextOnly(Killroll):
    """Uploads no pictures, and has none of an earlier bot's."""

    async def add_cog(self, cog):
        if isinstance(cog, PicturesCog):
            PICTURES.set(Pictures())
        else:
            await super().add_cog(cog)


def new_bot(url, seed, pictures=False):
    return (Killroll if pictures else TextOnly)(url, ScriptedDice(seed), merge_seconds=0, shard_count=1)


@asynccontextmanager
async def open_table(url, seed=1, pictures=False):
    """Any error in the bot's log fails the test. With `pictures`, the dice are uploaded and shown."""
    await migrate(url)
    errors = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = errors.append
    logging.getLogger().addHandler(handler)
    env = simcord.Env(new_bot(url, seed, pictures), settle_timeout=30)
    await env.start()
    try:
        table = Table(env, url, seed)
        table.errors = errors
        yield table
    finally:
        await env.bot.release()
        await env.shutdown()
        logging.getLogger().removeHandler(handler)
    assert not errors, [handler.format(record) for record in errors]
    env.raise_errors()


def _accepted(answer):
    assert not answer.refused and not answer.text.startswith("⚠️"), answer.text
    return answer
