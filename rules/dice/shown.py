"""A roll as Discord markdown: the notation as read, every die, and the total in bold."""

from collections.abc import Callable
from functools import lru_cache

from rules.dice.roll import Outcome, Rolled, Throw, natural
from rules.dice.tree import Parsed, written

Escape = Callable[[str], str]

_TIMES = r"\*"
_NATURALS = {20: "✨ Natural 20 · ", 1: "🔻 Natural 1 · "}


def show(rolled: Rolled, escape: Escape, budget: int = 2000, label: str = "") -> str:
    """The reply, in `budget` characters. Detail gives way to fit, but a total never does.

    `escape` makes the player's words safe. `label` goes beside any that was typed after the roll.
    """
    parsed = rolled.parsed
    heading, working = layout_of(parsed, escape)
    label = f"{parsed.label} · {label}" if label and parsed.label else label or parsed.label
    if label:
        heading += f" · {escape(label)}"
    # A die takes at least three characters, so a larger pool than the first is not worth writing out.
    for most_faces in (budget // 3, 200, 50, 10, 1):
        text = heading
        for outcome in rolled.outcomes:
            dice: tuple[str, ...] = ()
            for throw in outcome.throws:  # For a pool or two, faster than a comprehension.
                dice += (shown_pool(throw, most_faces),)
            text += f"\n{marks(outcome)}{working % dice} = **{outcome.total}**"
        if len(text) <= budget:
            return text
    totals = ", ".join(f"{marks(outcome)}**{outcome.total}**" for outcome in rolled.outcomes)
    if len(totals) > budget:
        totals = bold_totals(rolled)
    room = budget - len(totals) - 1
    if len(heading) > room:
        heading = _shortened(parsed.echo, label, escape, room)
    return f"{heading}\n{totals}" if heading else totals


def bold_totals(rolled: Rolled) -> str:
    return ", ".join(f"**{total}**" for total in rolled.totals)


def shown_dice(throw: Throw) -> list[str]:
    """Each of a pool's dice with all that it led to, such as `~~1~~→4`, `6!→3` or `0→(2+4)`."""
    pool = throw.pool
    if pool.kind == "fate":
        texts = [("-1", "0", "+1")[face + 1] for face in throw.faces]
    else:
        texts = list(map(str, throw.faces))
    if throw.leads_to:
        if pool.grows:
            return _grown_dice(throw, texts)
        for index, following in reversed(throw.leads_to.items()):
            if index in throw.rerolled:
                texts[index] = f"~~{texts[index]}~~→{texts[following]}"
            elif pool.compound:
                texts[index] += f"!+{texts[following]}"
            else:
                texts[index] = f"0→({texts[following]}+{texts[following + 1]})"
        del texts[pool.count :]
    _mark(throw, texts)
    return texts


def _grown_dice(throw: Throw, texts: list[str]) -> list[str]:
    """With `!`, each link of a chain is kept, dropped or counted by itself."""
    for index, following in reversed(throw.leads_to.items()):
        texts[index] = (
            f"~~{texts[index]}~~→{texts[following]}" if index in throw.rerolled else texts[index] + "!"
        )
    _mark(throw, texts)
    for die in range(throw.pool.count):
        index = die
        while index in throw.leads_to:
            exploded, index = index not in throw.rerolled, throw.leads_to[index]
            if exploded:
                texts[die] += f"→{texts[index]}"
    return texts[: throw.pool.count]


def _mark(throw: Throw, texts: list[str]) -> None:
    for die in throw.dropped:
        texts[die] = f"~~{texts[die].replace('~~', '')}~~"  # Strikes do not nest.
    for die in throw.counted:
        texts[die] += "✓"


@lru_cache(maxsize=2048)
def layout_of(parsed: Parsed, escape: Escape) -> tuple[str, str]:
    """The notation as read, and the working with %s for each pool's dice."""
    notation = written(parsed.expression, str, lambda tag: f"[{escape(tag)}]", _TIMES)
    working = written(
        parsed.expression, lambda _: "%s", lambda tag: f" {escape(tag).replace('%', '%%')}", _TIMES
    )
    return parsed.framed(notation), working


def shown_pool(throw: Throw, most_faces: int) -> str:
    if len(throw.faces) > most_faces:
        return f"[{len(throw.faces):,} dice: {throw.value}]"
    if throw.leads_to or throw.dropped or throw.counted or throw.pool.kind == "fate":
        return f"[{', '.join(shown_dice(throw))}]"
    return str(throw.faces)


def marks(outcome: Outcome) -> str:
    """What goes before the dice: a natural 20 or 1, and the test's verdict."""
    mark = _NATURALS.get(natural(outcome), "")
    if outcome.success is None:
        return mark
    verdict = mark + ("Success" if outcome.success else "Failure")
    return f"{verdict} by {outcome.margin}: " if outcome.margin else f"{verdict}, on the number: "


def _shortened(echo: str, label: str, escape: Escape, room: int) -> str:
    """Cut before escaping, so that no escape is cut in two."""
    longest = room
    while longest > 0:
        parts = [part if len(part) <= longest else f"{part[:longest]}…" for part in (echo, label) if part]
        if len(heading := " · ".join(map(escape, parts))) <= room:
            return heading
        longest = longest * 3 // 4
    return ""
