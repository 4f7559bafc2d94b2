"""Checks and saves: who rolled, and the working."""

from bot.features.checks.actions import Attempts, Call
from bot.features.rolling.actions.secret_rolls import Sealed
from bot.features.rolling.views import show_stub
from bot.transport.figures import step_line
from bot.transport.reply import Button, Reply, route
from bot.transport.text import MARKDOWN, bold, mention, unpictured
from rules.encounter.state import Combatant

MAX_PINGS = 25


def attempts_text(attempts: Attempts) -> str:
    """Words them without pictures, as a secret is kept."""
    return unpictured(_pictured(attempts))


def _pictured(attempts: Attempts) -> str:
    lines = []
    for creature, step in attempts:
        state = f" ({creature.state})" if creature.felled else ""
        lines.append(f"{bold(creature.name)}{state} · {step_line(step)}")
    return "\n".join(lines)


def show_call(called: tuple[Call, list[Combatant]]) -> Reply:
    call, asked = called
    what = (
        f"a save{f' against {bold(call.what)}' if call.what else ''}" if call.is_a_save else bold(call.what)
    )
    pings = list(dict.fromkeys(each.owner_id for each in asked if each.owner_id))[:MAX_PINGS]
    buttons = [
        Button("Roll", route("called", call.id, 0), "primary"),
        Button("GM: the rest", route("called", call.id, 1)),
    ]
    text = f"🎲 {MARKDOWN.names([each.name for each in asked])}: roll {what}. {' '.join(map(mention, pings))}"
    return Reply(text, rows=[buttons], pings=pings)


def show_attempts(result: Attempts | Sealed) -> Reply:
    if isinstance(result, Sealed):
        return show_stub(result)
    return Reply(_pictured(result), private=any(creature.hidden for creature, _ in result))
