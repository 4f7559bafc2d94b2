"""Checks and saves: who rolled, and the working."""

from bot.actions.checks import Attempts
from bot.actions.secret_rolls import Sealed
from bot.views.reply import Reply
from bot.views.rolling import show_stub
from bot.views.text import bold
from bot.views.working import step_line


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
