"""Checks and saves: who rolled, and the working."""

from bot.features.checks.actions import Attempts
from bot.features.rolling.actions.secret_rolls import Sealed
from bot.features.rolling.views import show_stub
from bot.transport.figures import step_line
from bot.transport.reply import Reply
from bot.transport.text import bold


def attempts_text(attempts: Attempts) -> str:
    lines = []
    for creature, step in attempts:
        state = f" ({creature.state})" if creature.felled else ""
        lines.append(f"{bold(creature.name)}{state} · {step_line(step)}")
    return "\n".join(lines)


def show_attempts(result: Attempts | Sealed) -> Reply:
    if isinstance(result, Sealed):
        return show_stub(result)
    return Reply(attempts_text(result), private=any(creature.hidden for creature, _ in result))
