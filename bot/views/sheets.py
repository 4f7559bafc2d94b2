"""A character's sheet."""

from bot.store.sheets import Sheet
from bot.views.health import condition
from bot.views.reply import Reply
from bot.views.text import bold, escape
from rules.games import GAMES


def show_sheet(sheet: Sheet) -> Reply:
    game, creature = GAMES[sheet.system], sheet.creature
    now = condition(game, "party", creature.health, creature.state, exact=True)
    lines = [f"📜 {bold(sheet.name)} {now}", f"> {escape(creature.stats)}"]
    if creature.skills:
        lines.append(f"> {escape(creature.skills)}")
    return Reply("\n".join(lines), private=True)
