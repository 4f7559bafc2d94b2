"""Prepared fights."""

from bot.store.lineups import Lineup
from bot.views.reply import Reply
from bot.views.text import bold, escape
from rules.games import GAMES


def show_prepared(prepared: tuple[Lineup, bool]) -> Reply:
    lineup, replaced = prepared
    monsters = ", ".join(f"{count} × {escape(name)}" for count, name in lineup.monsters)
    return Reply(
        f"📋 {bold(lineup.name)} is {'changed' if replaced else 'prepared'} ({GAMES[lineup.system].title}): "
        f"{monsters}.\n-# Name it as `prepared` in /encounter start or /odds encounter.",
        private=True,
    )


def show_discarded(lineup: Lineup) -> Reply:
    return Reply(f"🗑️ {bold(lineup.name)} is discarded.", private=True)
