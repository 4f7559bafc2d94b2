"""A character as it is rolled, the form for a typed one, and a level or a skill as it is gained."""

from bot.features.sheets.actions.careers import Offer, Progress, Rolled, Rolling, careers_of
from bot.features.sheets.views.sheets import gear_lines
from bot.transport.figures import step_line
from bot.transport.options import MAX_FIELD_LENGTH
from bot.transport.reply import Button, Field, Form, Option, Reply, buttons_or_menus, in_lots, route
from bot.transport.text import MARKDOWN, bold, escape, mention, stanzas
from rules.games.registry import GAMES
from rules.names import tag_of


def show_rolled(result: Rolling | Rolled, rewrites: bool = False) -> Reply:
    rolling = result if isinstance(result, Rolling) else result.rolling
    steps = [MARKDOWN.indent + step_line(step) for step in rolling.scores]
    if isinstance(result, Rolling):
        callings = careers_of(result.system).callings
        buttons = [
            Button(each.title(), route("calling", result.id, n), "primary") for n, each in enumerate(callings)
        ]
        heading = f"🎲 {mention(result.user_id)} rolls {bold(result.name) if result.name else 'a character'}."
        return Reply(
            stanzas([heading, *steps, "Pick a class."]), rows=in_lots(buttons, 4 if len(buttons) == 4 else 3)
        )
    sheet, made = result.sheet, result.made
    lines = [f"📜 {bold(sheet.name)}, {made.calling}, for {mention(sheet.owner_id)}", *steps]
    lines += [MARKDOWN.indent + step_line(step) for step in made.steps]
    lines += [escape(sheet.creature.stats.line), *[f"**Skills** {escape(made.skills)}"] * bool(made.skills)]
    buttons = [
        Button("Join the party", route("enlist", sheet.id), "success"),
        Button("Sheet", route("sheet", sheet.id)),
    ]
    return Reply(stanzas([*lines, *gear_lines(sheet)]), rows=[buttons], rewrites=rewrites)


def new_sheet_form(system: str, name: str) -> Form:
    boxes = [
        Field(f"part{n}", box.label, required=box.required, about=box.about, example=box.example)
        for n, box in enumerate(careers_of(system).boxes)
    ]
    skills = Field(
        "skills",
        "Skills",
        "",
        MAX_FIELD_LENGTH,
        False,
        about="Each with its bonus",
        example="Healing 3, Athletics -1",
    )
    fields = [Field("name", "Name", name, longest=200), *boxes, skills]
    return Form(f"A character for {GAMES[system].title}", route("sheet_new", system), fields)


def show_offer(offer: Offer) -> Reply:
    sheet, careers = offer.sheet, careers_of(offer.sheet.system)
    options = [Option(advance.label, str(tag_of(advance.key))) for advance in offer.advances]
    text = f"⭐ {bold(sheet.name)}: {careers.progress(sheet.creature, sheet.xp)}."
    return Reply(text, private=True, rows=buttons_or_menus(route("advance", sheet.id), options))


def show_progress(progress: Progress) -> Reply:
    sheet, advanced, careers = progress.sheet, progress.advanced, careers_of(progress.sheet.system)
    lines = [
        f"⭐ {bold(sheet.name)} {escape(advanced.text)}.",
        *(MARKDOWN.indent + step_line(s) for s in advanced.steps),
    ]
    buttons = [Button(careers.advancing, route("advances", sheet.id))] * bool(
        careers.advances(sheet.creature, sheet.xp)
    )
    return Reply("\n".join(lines), rows=[[*buttons, Button("Sheet", route("sheet", sheet.id))]])
