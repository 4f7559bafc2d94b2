"""Numbers as text, and a roll's working on one line."""

import re

from bot.transport.pictures import PICTURES
from bot.transport.text import MARKDOWN, Style
from rules.working import Step

_NOISE = 1e-12  # Exact odds are good to this.
MAX_PICTURED_CHARACTERS = 40  # Of one step's faces, which is about a dozen dice.
_STRUCK_OUT = re.compile(r"~~(.*?)~~")  # Code shows no Markdown.
TYPED = "✍️ typed"


def percent(chance: float, decimals: int = 2) -> str:
    """Only what is certain or impossible reads as 100% or 0%."""
    step = 10 ** -(decimals + 2)
    if _NOISE < chance < step / 2:
        return f"<{step:.{decimals}%}"
    if _NOISE < 1 - chance < step / 2:
        return f">{1 - step:.{decimals}%}"
    return f"{max(chance, 0.0):.{decimals}%}"


def trimmed(value: float, decimals: int = 2) -> str:
    """Without trailing zeros, and never -0."""
    return f"{round(value, decimals) + 0.0:,.{decimals}f}".rstrip("0").rstrip(".")


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def typed_mark(typed: bool) -> str:
    return f" ({TYPED})" if typed else ""


def faces_shown(step: Step, style: Style = MARKDOWN) -> str:
    """Gives its dice as pictures, or else as text."""
    die = PICTURES.get().dice.get(step.sides) if style.has_pictures else None
    if die and len(step.faces) <= MAX_PICTURED_CHARACTERS:
        return die.drawn(step.faces.split(", "))
    return style.code(_STRUCK_OUT.sub(r"(\1)", step.faces) if "~" in step.faces else step.faces)


def step_line(step: Step, style: Style = MARKDOWN, knows_numbers: bool = True) -> str:
    parts = [style.text(step.label)]
    if step.faces:
        parts.append(faces_shown(step, style))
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
