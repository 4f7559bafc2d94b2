"""The replies to healing and hazards."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.features.fight.views.buttons import care_buttons
from bot.features.fight.views.condition import condition
from bot.features.fight.views.moves import show_move
from bot.features.party.actions.aftercare import EVERYONE, Whom
from bot.features.party.actions.hazards import FatalExposure
from bot.features.party.actions.moves import Applied
from bot.features.party.actions.targets import Target
from bot.transport.figures import signed
from bot.transport.reply import (
    OPTIONS_IN_A_MENU,
    Button,
    Menu,
    Option,
    Reply,
    Row,
    closing_menu,
    in_lots,
    route,
    with_aside,
)
from bot.transport.text import MARKDOWN, bold, code, escape
from bot.transport.working import step_line, typed_mark
from rules.encounter.state import Health, State
from rules.games.classic.hazards import UNITS
from rules.games.registry import GAMES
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


def show_pick(result: Applied | Whom) -> Reply:
    return closing_menu(show_healing(result))


def show_hazard(result: Applied | FatalExposure) -> Reply:
    return _ask_gm(result) if isinstance(result, FatalExposure) else _show(result, "✴️")


def show_undone(treated: Applied) -> Reply:
    return _show(treated, "↩️")


def _show(result: Applied, mark: str) -> Reply:
    left_out = f"Left out: {MARKDOWN.names([target.name for target in result.passed_over])}"
    if result.played:
        reply = show_move(result.played)
        if not result.passed_over:
            return reply
        if not all(target.in_fight for target in result.passed_over):
            left_out += ". Name those who are not in this fight in a command of their own."
        return with_aside(reply, left_out)  # Some may be hidden.
    if all(outcome.state == "dead" for _, outcome in result.outcomes):
        mark = "🪦"
    lines = [f"{mark} {bold(result.cause)}"]
    for target, outcome in result.outcomes:
        now = _condition(target, outcome.health, outcome.state)
        if outcome.state == "down" and outcome.health.untended:
            now += ", needs tending"
        account = f"{bold(target.name)} {now}" + (f" · {escape(outcome.result)}" if outcome.result else "")
        lines += [MARKDOWN.indent + line for line in (*_working(outcome.steps), account)]
        if outcome.steps:
            lines.append("")
    if result.passed_over:
        lines += [""] * bool(lines[-1]) + [f"-# {left_out}"]
    buttons = care_buttons(result.encounter_id, result.needs)
    if result.undo_id:
        buttons.append(Button("Undo", route("unharm", result.undo_id)))
    return Reply("\n".join(lines).rstrip(), rows=[buttons] if buttons else ())


def _condition(target: Target, health: Health, state: State) -> str:
    return condition(GAMES[target.system], target.creature.side, health, state, exact=True)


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
        Option(name, str(p.creature.character_id), _condition(p, p.creature.health, p.creature.state))
        for name, p in whom.targets.items()
    ]
    if len(options) > 1:
        options.append(Option("Everyone", str(EVERYONE), f"All {len(options)} of them"))
    menus: list[Row] = [
        Menu("Pick", route("care_for", whom.encounter_id, whom.care, index), lot)
        for index, lot in enumerate(in_lots(options, OPTIONS_IN_A_MENU))
    ]
    return Reply(_QUESTIONS[whom.care], private=True, rows=menus)


def _ask_gm(peril: FatalExposure) -> Reply:
    exposure = peril.exposure
    text = (
        f"☠️ {bold(str(exposure))}: {MARKDOWN.names([target.name for target in peril.targets])}\n"
        f"Where a game turn is longer than one {UNITS[exposure.lack][0]}, that is death. "
        "Nothing happens until the GM confirms it."
    )
    buttons = [Button("Confirm death", route("peril", peril.id, "dies"), "danger")]
    if exposure.can_be_rolled:
        buttons.append(Button(f"Roll {exposure.units}d6 instead", route("peril", peril.id, "rolls")))
    return Reply(text, private=all(target.ruled for target in peril.targets), rows=[buttons])
