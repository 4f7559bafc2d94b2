"""`killroll demo`: the real cogs and store, behind simcord's page on loopback."""

import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import click
import discord
import simcord
from discord import AppCommandOptionType as Kind
from sqlalchemy import URL

from bot.features.pictures.images import preview_assets
from bot.features.solo.views import PLAY_SOLO
from bot.runtime.app import Killroll
from bot.runtime.command_line import leaves, read_command
from bot.runtime.demo_page import follow_replies, run_typed_commands
from bot.store import encounters
from bot.store.migrate import migrate
from bot.transport.invite import PERMISSIONS
from bot.transport.messages import post
from bot.transport.reply import Button, Reply
from rules.games.registry import DEFAULT_SYSTEM

SHEETS = {
    "Player 1": ("Morwulf", "Sword+Shield: P15/A5/K4; 7/10/13/16 (19); Mail & Steel Cap: 5", "Athletics 1"),
    "Player 2": ("Ranger", "Spear: P14/A4/K3; Bow: P10/A5/K2; Incap 14; Leather: 2", "Healing 3, Save 1"),
}

START = Button("Start a fight", "demo_start", "primary")
WELCOME = """\
### ⚔️ Welcome to Killroll
Tap **Play solo** for a character and a dungeon, with no GM and nothing to type.

Or be the GM. Morwulf and Ranger are at the mouth of a kobold warren. Tap **Start a fight**, and then \
tap a foe's name to attack for whoever is up, **Auto** for the kobolds, and **Next** for a new round.

You can also type or paste any command from the manual:
> `/roll dice: 4d6k3`
> `/help topic: shorthand`

-# To see what a player sees, pick another viewer at the top of the page."""

FIRST_STEPS = """\
Tap Play solo or Start a fight, or type or paste any command from the manual, such as /roll dice: 4d6k3
The demo's database is its own, and is thrown away when you stop it with Ctrl+C."""


class _Visitor(simcord.MemberActor):
    """A member whose tap on `START` plays the opening. The bot cannot, since it acts for several members."""

    opening: Callable[[simcord.MemberActor], Awaitable[simcord.InteractionResult]]

    async def click(self, message: Any, **button: Any) -> simcord.InteractionResult:
        if button.get("custom_id") == START.route:
            return await self.opening(self)
        return await super().click(message, **button)


async def serve_demo(port: int, open_page: Callable[[str], object] | None) -> None:
    async with open_demo(port) as page:
        click.echo(f"The demo is at {page.url}\n{FIRST_STEPS}")
        if open_page:
            open_page(page.url)
        await page.wait_closed()


@asynccontextmanager
async def open_demo(port: int) -> AsyncIterator[simcord.Preview]:
    with tempfile.TemporaryDirectory(prefix="killroll-demo-") as folder:
        database = URL.create("sqlite", database=str(Path(folder) / "demo.db"))
        await migrate(database)
        bot = Killroll(database, merge_seconds=0, shard_count=1)
        try:
            async with (
                simcord.run(bot, check_errors=False, settle_timeout=30) as env,
                await _furnished(env, bot, port) as page,
            ):
                yield page
        finally:
            await bot.release()


async def _furnished(env: simcord.Env, bot: Killroll, port: int) -> simcord.Preview:
    """Gives the page of a channel that has a GM, two players with sheets, and the welcome."""
    env.backend.bot_user.name = "Killroll"
    guild = env.create_guild("Killroll demo")
    gm_role = guild.create_role("GM", permissions=discord.Permissions(manage_guild=True))
    # simcord asks for Manage Messages to pin.
    allowed = discord.PermissionOverwrite(manage_messages=True, **{n: v for n, v in PERMISSIONS if v})
    channel, backstage = (
        guild.create_text_channel(name, overwrites={guild.default_role: allowed})
        for name in ("dungeon", "backstage")
    )
    members = [guild.add_member(env.create_user("GM"), roles=[gm_role])]
    members += [guild.add_member(env.create_user(player)) for player in SHEETS]
    gm, *players = viewers = [_Visitor(env, guild, member.user) for member in members]

    async def opening(runner: simcord.MemberActor) -> simcord.InteractionResult:
        if await bot.store.read(lambda tx: encounters.live(tx, channel.id)):
            return await runner.slash(channel, "encounter status")
        await runner.slash(channel, "encounter start", name="Kobold warren", system=DEFAULT_SYSTEM)
        await runner.slash(channel, "encounter add", name="Kobold", count=3)
        for player in players:
            await player.slash(channel, "encounter join")
        return await runner.slash(channel, "encounter next")

    for viewer in viewers:
        viewer.opening = opening
    for player, (name, stats, skills) in zip(players, SHEETS.values(), strict=True):
        await player.slash(backstage, "sheet create", name=name, stats=stats, skills=skills)
    await gm.slash(backstage, "settings", gm_role=gm_role)
    await post(bot, channel.id, Reply(WELCOME, rows=[[PLAY_SOLO, START]]), "welcome")

    assets = preview_assets(env.backend.application_emojis.values())
    page = env.preview(channel, viewers=viewers, layout="channel", port=port or None, assets=assets)
    commands = dict(leaves(command.to_dict(bot.tree) for command in bot.tree.get_commands()))
    members_by_name = {viewer.name: viewer for viewer in viewers}
    run_typed_commands(
        page, lambda line: read_command(line, commands, {Kind.user: members_by_name, Kind.role: guild.roles})
    )
    follow_replies(page)
    return page
