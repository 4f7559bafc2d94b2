"""A roll's working on one line: the dice, each bonus by name, the total and what it means."""

from bot.transport.figures import signed
from bot.transport.text import MARKDOWN, Style
from rules.working import Step

TYPED = "✍️ typed"


def typed_mark(typed: bool) -> str:
    return f" ({TYPED})" if typed else ""


def step_line(step: Step, style: Style = MARKDOWN, knows_numbers: bool = True) -> str:
    parts = [style.text(step.label)]
    if step.faces:
        parts.append(style.code(step.faces))
    total = step.total
    for bonus in step.bonuses:
        if bonus.secret and not knows_numbers:
            total -= bonus.value
        else:
            parts.append(f"{signed(bonus.value)} {style.text(bonus.name)}".rstrip())
    parts.append(f"= {style.bold(str(total).replace('-', '−'))}")
    if step.against and knows_numbers:
        parts.append(f"vs {step.against}")
    if step.verdict:
        parts.append(f"→ {style.bold(step.verdict)}")
    return " ".join(parts) + typed_mark(step.typed and bool(step.faces))
