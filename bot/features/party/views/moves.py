"""The replies to healing and hazards."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from bot.features.fight.actions.moves import Played
from bot.features.fight.views.buttons import FIT_ACROSS_A_PHONE, care_buttons
from bot.features.fight.views.condition import condition_of, lingering
from bot.features.fight.views.moves import show_move
from bot.features.party.actions.healing import EVERYONE, Whom
from bot.features.party.actions.moves import Applied
from bot.features.party.views.cards import narrated, note_lines, show_card, undo_button
from bot.transport.figures import signed, step_line, typed_mark
from bot.transport.reply import (
    OPTIONS_IN_A_MENU,
    Button,
    Menu,
    Option,
    Reply,
    Row,
    in_lots,
    route,
    with_aside,
)
from bot.transport.text import MARKDOWN, bold, code, escape, stanzas
from rules.encounter.events import Affected, Struck
from rules.encounter.game import aftercare
from rules.games.registry import GAMES
from rules.party.draft import Note
from rules.working import Step

MAX_FULL_LINES = 6
CHECKS_ON_A_LINE = 20

_QUESTIONS = {
    "tend": "🩹 Whom do you tend?",
    "patch": "🩹 Whom do you patch?",
    "leave": "🪦 Who was left behind? **They die.**",
}


def show_healing(result: Applied | Whom) -> Reply:
    return _ask_whom(result) if isinstance(result, Whom) else _show(result, "🩹")


def show_hazard(result: Applied) -> Reply:
    return _show(result, "✴️")


def show_damage(result: Applied | Played) -> Reply:
    return show_move(result) if isinstance(result, Played) else show_hazard(result)


def show_effect(result: Applied | Played) -> Reply:
    if isinstance(result, Played):
        return show_move(result)
    return Reply(stanzas(narrated(result)), rows=rows_after(result))


def show_rewound(result: Applied | Played, mark: str = "↩️") -> Reply:
    if isinstance(result, Played):
        return show_move(result)
    if result.party:
        return show_card(replace(result, notes=[Note(mark, result.cause)]))
    return _show(result, mark)


def _show(result: Applied, mark: str) -> Reply:
    left_out = f"Left out: {MARKDOWN.names([target.name for target in result.passed_over])}"
    if result.played:
        reply = show_move(result.played)
        if not result.passed_over:
            return reply
        if not all(target.in_fight for target in result.passed_over):
            left_out += ". Name those who are not in this fight in a command of their own."
        return with_aside(reply, left_out)  # Some may be hidden.
    cast = result.cast
    if all(creature.state == "dead" for creature in cast.values()):
        mark = "🪦"
    lines = [f"{mark} {bold(result.cause)}"]
    for event in (event for event in result.events if isinstance(event, Struck)):
        creature = cast[event.whom]
        account = f"{bold(creature.name)} {condition_of(creature)}{lingering(creature)}"
        if "tend" in aftercare(GAMES[creature.system], creature):
            account += ", needs tending"
        ended = [
            e.effect.name
            for e in result.events
            if isinstance(e, Affected) and e.ended and e.whom == event.whom
        ]
        if ended:
            account += f" · ended: {escape(', '.join(ended))}"
        if event.result:
            account += f" · {escape(event.result)}"
        lines += [MARKDOWN.indent + line for line in (*_working(event.steps), account)]
        if event.steps:
            lines.append("")
    if result.notes:
        lines += [""] * bool(lines[-1]) + list(note_lines(result.notes))
    if result.passed_over:
        lines += [""] * bool(lines[-1]) + [f"-# {left_out}"]
    return Reply("\n".join(lines).rstrip(), rows=rows_after(result))


def rows_after(result: Applied) -> list[Row]:
    """The buttons under a move between fights."""
    needs = set(result.needs)
    if not result.encounter_id and result.undo_id:  # Such as a trap, before the party's first fight.
        needs = {care for each in result.cast.values() for care in aftercare(GAMES[each.system], each)} - {
            "patch"
        }
    buttons = care_buttons(result.encounter_id, needs)
    if result.hungry and result.undo_id:
        buttons.append(Button("Apply hunger", route("starve", result.undo_id), "danger"))
    if result.party and result.party.state.delve:
        buttons.append(Button("Go on", route("delve_card", result.party.id), "primary"))
    buttons += undo_button(result)
    return list(in_lots(buttons, FIT_ACROSS_A_PHONE))


def _working(steps: Sequence[Step]) -> Iterator[str]:
    """Many like checks share a line, as a day's patching does."""
    if len(steps) <= MAX_FULL_LINES:
        yield from map(step_line, steps)
        return
    for _, run in groupby(steps, lambda step: step.label):
        first, *_ = alike = list(run)
        bonuses = "".join(f" {signed(bonus.value)} {escape(bonus.name)}" for bonus in first.bonuses)
        typed = typed_mark(first.typed)
        yield f"{bold(first.label)}{bonuses} vs {first.against}{typed}"
        for lot in in_lots(alike, CHECKS_ON_A_LINE):
            yield " · ".join(
                f"{code(step.faces)} = {step.total} {'✅' if step.verdict == 'patched' else '❌'}"
                for step in lot
            )


def _ask_whom(whom: Whom) -> Reply:
    options = [
        Option(name, str(p.creature.character_id), condition_of(p.creature))
        for name, p in whom.targets.items()
    ]
    if len(options) > 1:
        options.append(Option("Everyone", str(EVERYONE), f"All {len(options)} of them"))
    menus: list[Row] = [
        Menu("Pick", route("care_for", whom.encounter_id, whom.care, index), lot)
        for index, lot in enumerate(in_lots(options, OPTIONS_IN_A_MENU))
    ]
    return Reply(_QUESTIONS[whom.care], private=True, rows=menus)
