"""The `killroll` command."""

import asyncio

import click
import discord

from bot.app import Killroll
from bot.config import Config
from bot.store.migrate import migrate

HOW_TO_GET_A_TOKEN = """\
  1. Open https://discord.com/developers/applications and choose New Application.
  2. Under Bot, choose Reset Token, and copy it.
  3. Put DISCORD_TOKEN=your-token in a file called .env in this folder, or in the environment.
To try Killroll with no Discord account, run: killroll demo"""


@click.group()
@click.version_option(package_name="killroll")
def main() -> None:
    """Killroll, a Discord dice-and-combat bot."""


@main.command()
def run() -> None:
    """Connect to Discord and serve until stopped."""
    config = Config()
    if not config.token:
        raise click.ClickException(f"DISCORD_TOKEN is not set.\n{HOW_TO_GET_A_TOKEN}")
    discord.utils.setup_logging()
    try:
        asyncio.run(_serve(config, config.token.get_secret_value()))
    except discord.LoginFailure:
        raise click.ClickException(f"Discord rejected DISCORD_TOKEN.\n{HOW_TO_GET_A_TOKEN}") from None


@main.command()
@click.option("--port", default=0, help="A free one, if left out.")
@click.option("--browser/--no-browser", default=True, help="Open the page.")
def demo(port: int, browser: bool) -> None:
    """Play in your browser, on a simulated Discord. It needs no account."""
    try:
        from bot.demo import serve_demo
    except ModuleNotFoundError as error:
        raise click.ClickException(
            f'The demo needs {error.name}. In a clone: pip install ".[demo]"'
        ) from None
    try:
        asyncio.run(serve_demo(port, click.launch if browser else None))
    except KeyboardInterrupt:
        click.echo("The demo is over.")


async def _serve(config: Config, token: str) -> None:
    await migrate(config.database())
    async with Killroll(config.database()) as bot:
        await bot.start(token)
