"""The text of a /roll's result, with or without pictures, fitted to one message."""

from collections.abc import Callable, Sequence

from bot.features.rolling.actions.rolls import Made
from bot.transport.figures import TYPED
from bot.transport.pictures import PICTURES, Die
from bot.transport.text import clip, code, escape, size
from rules.dice.hints import hint
from rules.dice.notation import uses_names
from rules.dice.roll import Rolled, Throw
from rules.dice.shown import bold_totals, layout_of, marks, show, shown_dice, shown_pool

ROOM_FOR_DICE = 1750  # The rest of a message is for the small print above them.
MAX_PICTURED = 30  # Dice in one command. More are easier to read as numbers.

_Writer = Callable[[Rolled, str, int], str]  # Takes a roll, a label and the room for them.


def roll_text(made: Made) -> str:
    """Words the rolls without pictures, as secret ones are kept."""
    return _worded(made, _written)


def roll_shown(made: Made) -> str:
    """Words the rolls with pictures, if their dice are few enough."""
    throws = (throw for rolled in made.rolled for outcome in rolled.outcomes for throw in outcome.throws)
    return _worded(made, pictured if sum(len(throw.faces) for throw in throws) <= MAX_PICTURED else _written)


def pictured(rolled: Rolled, label: str = "", room: int = ROOM_FOR_DICE) -> str:
    """Shows the roll with pictures of its dice, or as text where they are missing or would not fit."""
    dice, parsed = PICTURES.get().dice, rolled.parsed
    text, working = layout_of(parsed, escape)
    if label or parsed.label:
        text += f" · {escape(' · '.join(filter(None, (parsed.label, label))))}"
    dice_left = MAX_PICTURED
    for outcome in rolled.outcomes:
        pools = []
        for throw in outcome.throws:
            dice_left -= len(throw.faces)
            if dice_left < 0:
                return _written(rolled, label, room)
            die = dice.get(throw.pool.sides)
            pools.append(
                _drawn(throw, die) if die and throw.pool.kind != "fate" else shown_pool(throw, MAX_PICTURED)
            )
        text += f"\n{marks(outcome)}{working % tuple(pools)} = **{outcome.total}**"
    return text if size(text) <= room else _written(rolled, label, room)


def _drawn(throw: Throw, die: Die) -> str:
    if throw.leads_to or throw.dropped or throw.counted:
        return die.drawn(shown_dice(throw))
    return " ".join([die.faces[face] for face in throw.faces])


def _written(rolled: Rolled, label: str, room: int) -> str:
    text = show(rolled, escape, room, label)
    if size(text) > room:  # An emoji counts twice.
        text = show(rolled, escape, room // 2, label)
    return text


def _worded(made: Made, write: _Writer) -> str:
    advice = next(filter(None, map(hint, made.rolled)), "")
    below = f"\n-# {escape(advice)}" if advice else ""
    room = ROOM_FOR_DICE - size(below)
    if len(made.rolled) == 1 and not made.prose:
        return _notes(made) + write(made.rolled[0], made.roll.label, room) + below
    return _notes(made) + _several(made, write, room) + below


def _notes(made: Made) -> str:
    # An @ in prose is someone's name, and the prose is shown already.
    has_names = uses_names(made.roll.dice) and not any(map(uses_names, made.prose))
    notes = [code(clip(made.roll.dice, 80))] if has_names else []
    if made.typed:
        notes.append(TYPED)
    return f"-# {' · '.join(notes)}\n" if notes else ""


def _several(made: Made, write: _Writer, room: int) -> str:
    """The label, any prose, and each roll's working. The longest working gives way first."""
    top = [escape(made.roll.label)] if made.roll.label.strip() else []
    if made.prose:
        top.append(_told(made.prose, made.rolled, room - sum(size(line) + 1 for line in top)))
    indent = "> " if made.prose else ""
    share = room
    while share:
        lines = [indent + line for rolled in made.rolled for line in write(rolled, "", share).split("\n")]
        if size(text := "\n".join([*top, *lines])) <= room:
            return text
        share = share * 2 // 3
    return "\n".join(top)  # Only prose can leave no room, and it has the totals.


def _told(prose: Sequence[str], rolls: Sequence[Rolled], room: int) -> str:
    """The prose with each total in its place. Words are cut to fit, but never a total."""
    longest = room
    while True:
        first, *others = (_spaced(clip(words, longest)) for words in prose)
        # Two totals that touched would read as one number.
        text = first + "".join(
            bold_totals(rolled) + (words or " ") for rolled, words in zip(rolls, others, strict=True)
        )
        if size(text) <= room or longest == 1:
            return text.strip()
        longest = longest * 2 // 3


def _spaced(words: str) -> str:
    """Escapes the words, and keeps a space at either end."""
    before = " " if words[:1].isspace() else ""
    after = " " if words[-1:].isspace() and words.strip() else ""
    return before + escape(words) + after
