"""A GM's monsters. Every reply is private."""

import math
from collections.abc import Sequence

from bot.features.bestiary.actions import STARTER, Listing
from bot.features.sheets.views.sheets import KEEP, name_and_stats, remarks_on
from bot.store.bestiary import SavedMonster
from bot.store.lineups import Lineup
from bot.transport.reply import Button, Field, Form, Reply, route
from bot.transport.text import MARKDOWN, bold, escape
from rules.bestiary import Monster, starter_source, starters
from rules.files.reading import Mendable
from rules.files.rows import MAX_PASTE
from rules.games.registry import GAMES
from rules.names import name_key

ON_A_PAGE = 20


def show_entry(entry: SavedMonster) -> Reply:
    monster = entry.monster
    return _card(monster, f"a starter: {starter_source(monster)}" if entry.id == STARTER else "yours")


def show_saved(monster: Monster) -> Reply:
    shadows = name_key(monster.name) in starters(monster.system)
    return _card(monster, "saved, in place of the starter" if shadows else "saved")


def show_page(listing: Listing, system: str, page: int, turned: bool) -> Reply:
    """`turned` is whether a button asked for it."""
    monsters = [*listing.own, *listing.starters]
    last = math.ceil(len(monsters) / ON_A_PAGE) or 1
    page = max(min(page, last), 1)
    start = (page - 1) * ON_A_PAGE
    lines = [f"📖 **Bestiary** · {len(listing.own):,} of yours · page {page} of {last}"]
    for index, monster in enumerate(monsters[start : start + ON_A_PAGE], start):
        if index == max(len(listing.own), start):
            lines.append(
                "-# Starters: Killroll's own figures, but for Explore's kobold and the giant scorpion"
            )
        lines.append(f"{bold(monster.name)} · {monster.system.title()} · {monster.xp:,} XP")
    lines += ["None yet. /bestiary paste takes stat blocks from your books."] * (not monsters)
    buttons = [
        Button(label, route("bestiary_page", system, to))
        for label, to in (("Previous", page - 1), ("Next", page + 1))
        if 1 <= to <= last
    ]
    return Reply("\n".join(lines), private=True, rows=[buttons] if buttons else [], rewrites=turned)


def edit_form(entry: SavedMonster) -> Form:
    monster = entry.monster
    xp = Field("xp", "XP for felling it", str(monster.xp), longest=20, required=False)
    title = f"Your own {monster.name}" if entry.id == STARTER else f"Edit {monster.name}"
    fields = name_and_stats(monster.name, GAMES[monster.system], monster.stats)
    return Form(title, route("bestiary_edit", entry.id), [*fields, xp])


def paste_form(text: str) -> Form:
    blocks = Field("blocks", "Stat blocks, each under its name", text, MAX_PASTE, paragraph=True)
    return Form("Paste monsters", route("bestiary_paste"), [blocks])


def mend_form(entry: SavedMonster | Mendable) -> Form:
    return paste_form(entry.text) if isinstance(entry, Mendable) else edit_form(entry)


def ask_to_delete(found: tuple[SavedMonster, Sequence[Lineup]]) -> Reply:
    entry, using = found
    delete = Button("Delete", route("bestiary_delete", entry.id), "danger")
    text = f"Delete your {bold(entry.monster.name)} for {GAMES[entry.monster.system].title}, for good?"
    if using:
        has_starter = name_key(entry.monster.name) in starters(entry.monster.system)
        then = (
            "The starter of that name will take its place"
            if has_starter
            else "Those will not start without it"
        )
        text += (
            f"\n❗ It is in your prepared fights: {MARKDOWN.names([each.name for each in using])}. {then}."
        )
    return Reply(text, private=True, rows=[[delete, KEEP]])


def _card(monster: Monster, whose: str) -> Reply:
    game = GAMES[monster.system]
    lines = [f"📖 {bold(monster.name)} · {monster.xp:,} XP", escape(monster.stats.line)]
    lines += [*remarks_on(game, monster.stats), f"-# For {game.title} · {whose}"]
    return Reply("\n".join(lines), private=True)
