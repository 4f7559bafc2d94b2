"""/roll, Roll again, the rolls that autocomplete offers, and the faces that /luck judges."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from bot.context import Context
from bot.features.channel import system_here
from bot.features.rolling.actions import macros, secret_rolls
from bot.features.rolling.actions.secret_rolls import Sealed
from bot.store import rolls
from bot.store.rolls import Roll
from rules.dice.batch import parse_batch
from rules.dice.luck import Luck, judge_luck
from rules.dice.notation import uses_names
from rules.dice.roll import Rolled, roll
from rules.dice.source import CountedDice
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.names import name_key, suggest

MAX_RECENT_OFFERED = 15


class Made(Struct, frozen=True):
    roll: Roll
    rolled: Sequence[Rolled]
    prose: Sequence[str]
    typed: bool


Wording = Callable[[Made], str]  # A secret is kept as the words that will show it.


def make(
    ctx: Context, dice: str | None, label: str, secret: bool | None, faces: str | None, wording: Wording
) -> Made | Sealed:
    """A typed public roll without `@` reads nothing, so it joins the writer's batch at almost no cost."""
    dice = dice or GAMES[system_here(ctx)].standard_roll
    batch = parse_batch(dice, macros.meanings(ctx) if uses_names(dice) else None)
    source = CountedDice(ctx.dice_for(faces))
    rolled = [roll(parsed, source) for parsed in batch.rolls]
    source.finish()
    kept = Roll(ctx.id, ctx.guild_id, ctx.channel_id, ctx.user_id, dice, label)
    made = Made(kept, rolled, batch.prose, source.typed)
    if secret_rolls.is_secret(secret, *batch.words, label):
        return secret_rolls.seal(ctx, wording(made), dice, label)
    rolls.add(ctx.tx, kept)
    tally(ctx, source)
    return made


def again(ctx: Context, roll_id: int, wording: Wording) -> Made | Sealed:
    """Whoever taps makes the roll, with their own `@names`. A secret roll is secret again."""
    earlier = secret_rolls.readable(ctx, roll_id)
    try:
        return make(ctx, earlier.dice, earlier.label, earlier.sealed is not None, None, wording)
    except Refusal as refusal:
        if earlier.user_id == ctx.user_id or not uses_names(earlier.dice):
            raise
        raise Refusal(f"Roll again uses your own saved rolls and sheet. {refusal.message}") from refusal


def offers(ctx: Context, typed: str) -> list[str]:
    """Recent rolls and `@names`. A whole roll comes first as typed, since Enter takes the first offer."""
    typed, names = typed.strip(), macros.meanings(ctx)
    key = name_key(typed)
    recent = [dice for dice in rolls.recent(ctx) if key in name_key(dice)]
    start, at, part = typed.rpartition("@")
    # Only a name that holds all that was typed: one that is merely near could drop the end of the roll.
    fitting = [name for name in names if name_key(part) in name_key(name)]
    named = [f"{start}@{name}" for name in suggest(part, fitting) if at or isinstance(names[name], str)]
    try:
        parse_batch(typed, names)
        as_typed = [typed]
    except Refusal:
        as_typed = []
    return list(dict.fromkeys([*as_typed, *recent[:MAX_RECENT_OFFERED], *named]))


class Judged(Struct, frozen=True):
    luck: Luck
    user_id: int | None
    every_channel: bool


def tally(ctx: Context, source: CountedDice) -> None:
    """For public rolls only: a change in the counts would give a secret one away."""
    if not source.typed:
        rolls.count_faces(ctx.tx, ctx.guild_id, ctx.channel_id, ctx.user_id, source.drawn)


def judge(ctx: Context, user_id: int | None) -> Judged:
    """Another's faces come from this channel alone, since the caller may be shut out of the rest."""
    every_channel = user_id == ctx.user_id
    counts = rolls.face_counts(ctx.tx, ctx.guild_id, None if every_channel else ctx.channel_id, user_id)
    return Judged(judge_luck(counts), user_id, every_channel)
