"""A load in stone, and the move that it gives."""

from fractions import Fraction

from bot.features.classic.actions.load import Carried
from bot.transport.figures import trimmed
from bot.transport.reply import Reply
from bot.transport.text import bold, escape

_THIRDS = {Fraction(0): "", Fraction(1, 3): "⅓", Fraction(2, 3): "⅔"}


def show_load(carried: Carried) -> Reply:
    load, who = carried.load, f"{bold(carried.name)} carries " if carried.name else ""
    was = [f"-# It was: {escape(carried.replaced)}"] if carried.replaced else []
    if load is None:
        return Reply("\n".join([f"🎒 {who}nothing.", *was]), private=True)
    lines = [f"🎒 {who}**{load}**"]
    by_weight: dict[Fraction, list[str]] = {}
    for item in sorted(load.items, key=lambda item: -item.stone):
        by_weight.setdefault(item.stone, []).append(item.name)
    for stone, names in by_weight.items():
        lines.append(f"`{_stone(stone)}{' each' * (len(names) > 1)}` {escape(', '.join(names))}")
    if load.uncounted:
        lines.append(f"**Uncounted:** {escape(', '.join(load.uncounted))}. Give a weight like anvil (3).")
    asides = [f"{_stone(load.exact)} rounds up."] if load.exact != load.stone else []
    if load.move is None:
        asides.append("Give strength to see the move.")
    asides.append(
        "Kept on the sheet." if carried.kept else "Not kept: that takes a classic sheet of your own."
    )
    return Reply("\n".join([*lines, f"-# {' '.join(asides)}", *was]), private=True)


def _stone(stone: Fraction) -> str:
    whole, part = divmod(stone, 1)
    if part not in _THIRDS:
        return trimmed(float(stone), 3) if stone >= Fraction(1, 1000) else "<0.001"
    return f"{whole:,}{_THIRDS[part]}" if whole else _THIRDS[part] or "0"
