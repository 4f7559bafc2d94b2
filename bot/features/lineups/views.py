"""Prepared fights."""

from collections.abc import Sequence

from bot.store.lineups import Lineup
from bot.transport.reply import Reply
from bot.transport.text import bold, escape
from rules.games.registry import GAMES


def show_prepared(prepared: tuple[Lineup, Lineup | None]) -> Reply:
    lineup, replaced = prepared
    lines = [f"📋 {bold(lineup.name)} is {'changed' if replaced else 'prepared'} {_contents(lineup)}."]
    if replaced:
        lines.append(f"It was {_contents(replaced)}.")
    lines.append(
        "-# Name it as `prepared` in /odds encounter, or in /encounter start, "
        "where players see its name unless you give another."
    )
    return Reply("\n".join(lines), private=True)


def show_lineups(lineups: Sequence[Lineup]) -> Reply:
    return Reply("\n".join(f"📋 {bold(each.name)} {_contents(each)}" for each in lineups), private=True)


def show_discarded(lineup: Lineup) -> Reply:
    return Reply(f"🗑️ {bold(lineup.name)} is discarded. It was {_contents(lineup)}.", private=True)


def _contents(lineup: Lineup) -> str:
    """The monsters read back as they are, so that a line-up can be typed again."""
    monsters = ", ".join(
        f"{squad.count} × {escape(squad.name)}"
        + f" (hp {', '.join(map(str, squad.hit_points))})" * bool(squad.hit_points)
        for squad in lineup.monsters
    )
    return f"({GAMES[lineup.system].title}): {monsters}"
