"""Faces rolled beside what fair dice give."""

from bot.features.rolling.actions.luck import Judged
from bot.transport.reply import Reply
from bot.transport.text import mention
from rules.dice.luck import DieLuck
from rules.errors import Refusal
from rules.text import counted

MAX_LISTED = 8
MAX_BAR_LENGTH = 12


def show_luck(judged: Judged, sides: int | None) -> Reply:
    """One die size is charted: the one asked for, or else an unusual one, or else the most rolled."""
    luck = judged.luck
    whose = f"{mention(judged.user_id)}'s luck" if judged.user_id else "Luck"
    heading = f"**{whose} in {'every' if judged.every_channel else 'this'} channel**"
    small_print = "-# Secret rolls and typed faces do not count."
    if not luck.dice:
        return Reply(f"{heading}\nNo dice have been rolled yet.\n{small_print}", private=True)
    dice = sorted(luck.dice, key=lambda die: (die.sides != sides, not _is_unusual(die)))
    if sides and dice[0].sides != sides:
        raise Refusal(f"No d{sides} has been counted. Leave out sides to see the dice that have.")
    lines = [heading, luck.said, _summary(dice[0]), _chart(dice[0]), *map(_summary, dice[1:MAX_LISTED])]
    if unlisted := dice[MAX_LISTED:]:
        lines.append(f"And {counted(len(unlisted), 'more size')}.")
    return Reply("\n".join([*lines, small_print]))


def _is_unusual(die: DieLuck) -> bool:
    return die.verdict not in ("fair", "too few")


def _summary(die: DieLuck) -> str:
    line = f"**d{die.sides}** × {die.rolls:,}: mean {die.mean:.2f}, fair {die.fair_mean:g}"
    return f"{line} · **{die.verdict}**" if _is_unusual(die) else line


def _chart(die: DieLuck) -> str:
    most = max(band.seen for band in die.bands)
    rows = [("Face", "Seen", "Fair", "")]
    for band in die.bands:
        face = str(band.lowest) if band.lowest == band.highest else f"{band.lowest}-{band.highest}"
        rows.append(
            (face, str(band.seen), f"{band.expected:.1f}", "█" * round(MAX_BAR_LENGTH * band.seen / most))
        )
    widths = [max(len(row[column]) for row in rows) for column in range(3)]
    lines = [" ".join(map(str.rjust, row, [*widths, 0])).rstrip() for row in rows]
    return "\n".join(["```", *lines, "```"])
