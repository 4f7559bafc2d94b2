"""The reply to a command that took in a stat line, or the question that it must ask first."""

from msgspec.structs import replace

from bot.features.bestiary import views as bestiary
from bot.features.fight.views.moves import show_with_remarks
from bot.features.sheets.views import sheets
from bot.features.stat_lines.actions import Asked, Entered
from bot.store.sheets import Sheet
from bot.transport.reply import Button, Reply, closing_menu, route
from bot.transport.text import escape
from rules.bestiary import Monster


def show_entered(result: Entered | Asked) -> Reply:
    match result:
        case Asked(id_, question, answers):
            buttons = [Button(label, route("reading", id_, n), "primary") for n, label in enumerate(answers)]
            return Reply(f"❓ {escape(question)}\n-# Nothing is saved yet.", private=True, rows=[buttons])
        case Sheet():
            return sheets.show_saved(result)
        case Monster():
            return bestiary.show_saved(result)
    return show_with_remarks(result)


def show_answered(result: Entered | Asked) -> Reply:
    reply = show_entered(result)
    return replace(reply, rewrites=True) if reply.private else closing_menu(reply)
