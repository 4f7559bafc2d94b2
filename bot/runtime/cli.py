"""The `killroll` command."""

import asyncio
import os
import signal
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from sqlalchemy.exc import SQLAlchemyError

from bot.runtime.config import Config
from bot.runtime.heartbeat import Heartbeat
from bot.store import drafts, files, transfer
from bot.store.checkup import check_up, require_capable
from bot.store.engine import async_url, described, sqlite_file
from bot.store.outages import cause_of
from rules.errors import Refusal


@contextmanager
def _in_plain_words() -> Iterator[None]:
    """What a host can mend needs no traceback."""
    try:
        yield
    except Refusal as refusal:
        raise click.ClickException(refusal.message) from None
    except (SQLAlchemyError, sqlite3.Error, OSError) as error:
        raise click.ClickException(f"I cannot use the database: {cause_of(error)}") from None


@contextmanager
def _leaving_no_draft() -> Iterator[None]:
    """Makes SIGTERM delete this process's drafts and end it. The rest of its work is safe to kill."""

    def stop(number: int, _frame: object) -> None:
        drafts.discard_own_drafts()
        os._exit(128 + number)

    if threading.current_thread() is not threading.main_thread():  # Only that one may handle signals.
        yield
        return
    former = signal.signal(signal.SIGTERM, stop)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, former)


@click.group()
@click.version_option(package_name="killroll")
def main() -> None:
    """Killroll, a Discord dice-and-combat bot."""
    # NumPy's extra threads would spin on the cores that play needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@main.command()
@_in_plain_words()
def run() -> None:
    """Connect to Discord and serve until stopped."""
    from bot.runtime.serve import serve  # The other commands need not load discord.py.

    config = Config.load()
    database = config.database()
    drafts.sweep_drafts(database)
    require_capable(database)
    asyncio.run(serve(config))


@main.command()
@click.option("--port", default=0, help="A free one, if left out.")
@click.option("--browser/--no-browser", default=True, help="Open the page.")
def demo(port: int, browser: bool) -> None:
    """Play in your browser, on a simulated Discord. It needs no account."""
    try:
        from bot.runtime.demo import serve_demo
    except ModuleNotFoundError as error:
        raise click.ClickException(
            f'The demo needs {error.name}. In a clone: pip install ".[demo]"'
        ) from None
    try:
        asyncio.run(serve_demo(port, click.launch if browser else None))
    except KeyboardInterrupt:
        click.echo("The demo is over.")


@main.command()
@click.argument("target", required=False, type=click.Path(path_type=Path))
@_in_plain_words()
@_leaving_no_draft()
def backup(target: Path | None) -> None:
    """Save the database to a new file, even while the bot runs.

    TARGET is a file or a folder. If left out, it is the SQLite file's folder, or else this one.
    """
    database = Config.load().database()
    file = sqlite_file(database) or Path("killroll.db")
    if not target or target.is_dir():
        target = files.dated((target or file.parent) / file.name, "backup")
    asyncio.run(transfer.back_up(database, target))
    click.echo(f"Backed up to {target}")


@main.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@_in_plain_words()
@_leaving_no_draft()
def restore(file: Path) -> None:
    """Put a backup in the database's place. Stop the bot first."""
    database = Config.load().database()
    former = asyncio.run(transfer.restore(file, database))
    click.echo(f"Restored {file} to {described(database)}")
    if former:
        click.echo(f"What was there is now {former}")


@main.command()
@click.argument("url")
@_in_plain_words()
@_leaving_no_draft()
def copy(url: str) -> None:
    """Copy the database to an empty one, as from SQLite to PostgreSQL. Stop the bot first."""
    target = async_url(url)
    rows = asyncio.run(transfer.copy(Config.load().database(), target))
    click.echo(f"Copied {rows:,} rows to {described(target)}. Set KILLROLL_DATABASE_URL to use it.")


@main.command()
@_in_plain_words()
def doctor() -> None:
    """Check the settings and the database, without contacting Discord."""
    config = Config.load()
    checks: dict[str, Callable[[], str]] = {
        "Token": lambda: config.bot_token() and "set",
        "Shards": lambda: f"{config.shard_ids or 'all'} of {config.shard_count or 'as many as Discord asks'}",
        "Database": lambda: asyncio.run(check_up(config.database())),
    }
    faults = 0
    for name, check in checks.items():
        try:
            with _in_plain_words():
                click.echo(f"ok     {name}: {check()}")
        except click.ClickException as fault:
            click.echo(f"FAULT  {name}: {fault.message}")
            faults += 1
    raise SystemExit(1 if faults else 0)


@main.command()
@_in_plain_words()
def health() -> None:
    """Succeed if the bot with these settings is running, and has both Discord and its database."""
    if not Heartbeat(Config.load()).is_fresh():
        raise Refusal("The bot is not running, or has lost Discord or its database. Its log says which.")
    click.echo("Healthy.")
