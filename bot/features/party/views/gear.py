"""A character's gear, and the question of who takes an item."""

from bot.features.party.actions.loot import Giving
from bot.features.party.actions.moves import Applied
from bot.features.party.views.cards import note_lines, undo_button
from bot.features.sheets.views.sheets import gear_lines, with_uses
from bot.transport.reply import Option, Reply, buttons_or_menus, route
from bot.transport.text import bold
from rules.encounter.repertoire import repertoire
from rules.names import tag_of


def show_gear(applied: Applied) -> Reply:
    """A change is told to the table, and a mere look is private."""
    (sheet,) = applied.sheets.values()
    potions = [with_uses(known) for known in repertoire(sheet.creature, {}) if known.source == "potion"]
    lines = [*gear_lines(sheet, whole=True), *[f"**Potions** {', '.join(potions)}"] * bool(potions)]
    lines += note_lines(applied.notes)
    text = "\n".join(
        [f"🎒 {bold(sheet.name)}", *(lines or ["Nothing is listed. Add some, as in +6 torches."])]
    )
    return Reply(text, private=not applied.undo_id, rows=[undo_button(applied)] if applied.undo_id else ())


def ask_who_takes(giving: Giving) -> Reply:
    action = route("give_to", giving.party.id, tag_of(giving.item), len(giving.party.state.purse.items))
    rows = buttons_or_menus(action, [Option(sheet.name, str(sheet.id)) for sheet in giving.members])
    return Reply(f"🎁 Who takes the {bold(giving.item)}?", private=True, rows=rows)
