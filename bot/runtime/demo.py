"""`killroll demo`: the real cogs and store, behind simcord's page on loopback."""

import tempfile
from collections.abc import Callable
from pathlib import Path

import click
import discord
import simcord
from sqlalchemy import URL

from bot.features.pictures.images import preview_assets
from bot.runtime.app import Killroll
from bot.store.migrate import migrate
from bot.transport.invite import PERMISSIONS

SHEETS = {
    "Player 1": ("Morwulf", "Sword+Shield: P15/A5/K4; 7/10/13/16 (19); Mail & Steel Cap: 5", "Athletics 1"),
    "Player 2": ("Ranger", "Spear: P14/A4/K3; Bow: P10/A5/K2; Incap 14; Leather: 2", "Healing 3, Save 1"),
}

FIRST_STEPS = """\
Pick who you are at the top of the page, and type / for commands.
  GM:       /encounter start, then /encounter add name: Kobold count: 3
  Players:  Join
  GM:       Next
The demo's database is its own, and is thrown away when you stop it with Ctrl+C."""


async def serve_demo(port: int, open_page: Callable[[str], object] | None) -> None:
    with tempfile.TemporaryDirectory(prefix="killroll-demo-") as folder:
        database = URL.create("sqlite", database=str(Path(folder) / "demo.db"))
        await migrate(database)
        bot = Killroll(database, merge_seconds=0, shard_count=1)
        try:
            async with simcord.run(bot, check_errors=False, settle_timeout=30) as env:
                env.backend.bot_user.name = "Killroll"
                guild = env.create_guild("Killroll demo")
                gm_role = guild.create_role("GM", permissions=discord.Permissions(manage_guild=True))
                # simcord asks for Manage Messages to pin.
                allowed = discord.PermissionOverwrite(
                    manage_messages=True, **{n: v for n, v in PERMISSIONS if v}
                )
                channel = guild.create_text_channel("dungeon", overwrites={guild.default_role: allowed})
                viewers = [guild.add_member(env.create_user("GM"), roles=[gm_role])]
                for player, (name, stats, skills) in SHEETS.items():
                    viewers.append(guild.add_member(env.create_user(player)))
                    await viewers[-1].slash(channel, "sheet create", name=name, stats=stats, skills=skills)
                await viewers[0].slash(channel, "settings", gm_role=gm_role)
                await viewers[0].slash(channel, "help")
                assets = preview_assets(env.backend.application_emojis.values())
                async with env.preview(
                    channel, viewers=viewers, layout="channel", port=port or None, assets=assets
                ) as page:
                    click.echo(f"The demo is at {page.url}\n{FIRST_STEPS}")
                    if open_page:
                        open_page(page.url)
                    await page.wait_closed()
        finally:
            await bot.release()
