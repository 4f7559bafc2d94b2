"""Which faces are counted, and whose /luck judges."""

from msgspec import Struct

from bot.context import Context
from bot.store import luck
from rules.dice.luck import Luck, judge_luck
from rules.dice.source import CountedDice


class Judged(Struct, frozen=True):
    luck: Luck
    user_id: int | None
    every_channel: bool


def tally(ctx: Context, source: CountedDice) -> None:
    """For public rolls only: a change in the counts would give a secret one away."""
    if not source.typed:
        luck.count(ctx.tx, ctx.guild_id, ctx.channel_id, ctx.user_id, source.drawn)


def judge(ctx: Context, user_id: int | None) -> Judged:
    """Another's faces come from this channel alone, since the caller may be shut out of the rest."""
    every_channel = user_id == ctx.user_id
    counts = luck.counts(ctx.tx, ctx.guild_id, None if every_channel else ctx.channel_id, user_id)
    return Judged(judge_luck(counts), user_id, every_channel)
