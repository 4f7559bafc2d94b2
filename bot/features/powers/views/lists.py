"""A GM's own powers, the built-in ones, and the menus that prepare spells."""

from msgspec.structs import replace

from bot.features.powers.actions.book import Listing, Saved
from bot.features.powers.actions.preparing import CLEAR, Preparing
from bot.transport.reply import OPTIONS_IN_A_MENU, Menu, Option, Reply, route
from bot.transport.text import bold, escape
from rules.encounter.game import Game
from rules.names import tag_of
from rules.powers.power import Power


def show_saved(saved: Saved) -> Reply:
    power = saved.power
    lines = [f"🪄 Saved {_line(power)}"]
    lines += [f"-# It was: {escape(saved.replaced.effect)}"] if saved.replaced else []
    lines += _if_left_to_the_gm(power, saved.game)
    lines.append(f"-# In your fights and parties, a stat line gives it with Spells: {escape(power.name)}")
    return Reply("\n".join(lines), private=True)


def show_listing(listing: Listing) -> Reply:
    lines = ["🪄 **Your own**", *map(_line, listing.own)] if listing.own else []
    if len(listing.built_in) == 1 and not listing.own:
        lines += [f"🪄 {_line(listing.built_in[0])}"]
    elif listing.built_in:
        played = [escape(power.name) for power in listing.built_in if power.does_something]
        named = [escape(power.name) for power in listing.built_in if not power.does_something]
        lines += [f"🪄 **Built in, for {listing.game.title}**", ", ".join(played)]
        lines += [f"**Cast and spent, for the GM to rule on:** {', '.join(named)}"] * bool(named)
        lines.append("-# Give a name to see how one is written. /power add makes your own.")
    return Reply("\n".join(lines), private=True)


def show_deleted(power: Power) -> Reply:
    return Reply(f"Deleted {_line(power)}", private=True)


def show_preparing(preparing: Preparing, rewrites: bool = False) -> Reply:
    sheet = preparing.sheet
    lines, rows = [f"📖 {bold(sheet.name)} prepares. Each pick is saved."], []
    for each in preparing.levels:
        names = escape(", ".join(each.prepared)) or "none"
        lines.append(f"**Level {each.level}**, {len(each.prepared)} of {each.slots}: {names}")
        options = [Option("Clear this level", str(CLEAR))] * bool(each.prepared)
        # Those that are only names come last, in case not all fit.
        choices = sorted(each.choices, key=lambda power: not power.does_something)
        options += [Option(power.name, str(tag_of(power.name)), _gist(power)) for power in choices]
        action = route("prepared", sheet.id, sheet.version, each.level)
        rows.append(Menu(f"Add a spell of level {each.level}", action, options[:OPTIONS_IN_A_MENU]))
    return Reply("\n".join(lines), private=True, rows=rows, rewrites=rewrites)


def _line(power: Power) -> str:
    return f"{bold(power.name)}: {escape(power.effect)}"


def _gist(power: Power) -> str:
    return replace(power, lists=()).effect or "The GM rules on it"


def _if_left_to_the_gm(power: Power, game: Game) -> list[str]:
    return [] if game.plays(power) else [f"-# In {game.title} it is only spent, and you say what it does."]
