"""A roll, a secret roll's stub, saved rolls, and faces rolled beside what fair dice give."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.features.rolling.actions.macros import MAX_MACROS, Macro
from bot.features.rolling.actions.rolls import Judged, Made
from bot.features.rolling.actions.secret_rolls import Sealed
from bot.features.rolling.wording import roll_shown
from bot.store.rolls import Roll
from bot.transport.reply import Button, MemberMenu, Reply, Row, route
from bot.transport.text import bold, code, mention
from rules.dice.luck import DieLuck
from rules.errors import Refusal
from rules.text import counted

MAX_LISTED = 8
MAX_BAR_LENGTH = 12


def show_roll(result: Made | Sealed) -> Reply:
    if isinstance(result, Sealed):
        return show_stub(result)
    return Reply(roll_shown(result), rows=_again(result.roll))


def show_again(result: Made | Sealed) -> Reply:
    """Discord does not say who tapped a button."""
    if isinstance(result, Sealed):
        return show_stub(result)
    return Reply(f"-# {mention(result.roll.user_id)} rolled\n{roll_shown(result)}", rows=_again(result.roll))


def show_stub(sealed: Sealed) -> Reply:
    """The stub gives away neither the dice nor the label. The roller gets the result first, in private."""
    roll = sealed.roll
    readers = [f"<@&{id_}>" if sealed.read_by_role else mention(id_) for id_ in roll.reader_ids]
    others = f"Only they and {', '.join(readers)} can" if readers else "No one else can"
    buttons = [_open(roll), Button("Reveal", route("reveal", roll.id), "danger")]
    text = f"🔒 {mention(roll.user_id)} rolled in secret.\n-# {others} open it."
    result = replace(show_opened(roll), then=Reply(text, rows=[buttons]))
    if not sealed.finds_no_gm:
        return result
    return replace(
        result,
        text=f"{result.text}\n-# No GM is known here, so only you can open this. Pick who else may below. "
        "For later rolls, a server manager can set /settings gm_role.",
        rows=[*result.rows, MemberMenu("Let my GM open it", route("share", roll.id))],
    )


def show_shared(roll: Roll, member_id: int) -> Reply:
    text = f"🔒 {mention(member_id)} can now open {mention(roll.user_id)}'s secret roll."
    return Reply(text, rows=[[_open(roll)]], pings=[member_id])


def show_opened(roll: Roll) -> Reply:
    text = f"-# 🔒 {mention(roll.user_id)}'s secret roll\n{roll.sealed}"
    return Reply(text, private=True, rows=_again(roll))


def show_revealed(roll: Roll, by: int) -> Reply:
    """The result is a new message, since the stub may be far up the channel."""
    result = Reply(f"-# 🔓 {mention(by)} revealed {mention(roll.user_id)}'s secret roll\n{roll.sealed}")
    stub = f"🔓 {mention(roll.user_id)} rolled in secret.\n-# It has been revealed."
    return Reply(stub, rows=[[_open(roll)]], rewrites=True, then=result)


def show_saved(macro: Macro) -> Reply:
    was = f"\n-# It was {code(macro.replaced)}" if macro.replaced else ""
    return Reply(f"Saved {_macro_line(macro.name, macro.dice)}{was}", private=True)


def show_deleted(macro: Macro) -> Reply:
    return Reply(f"Deleted {_macro_line(macro.name, macro.dice)}", private=True)


def show_macros(saved: Mapping[str, str]) -> Reply:
    if not saved:
        return Reply("You have no saved rolls here. Make one with /macro save.", private=True)
    lines = [_macro_line(name, dice) for name, dice in saved.items()]
    return Reply("\n".join([f"-# {len(saved)} of {MAX_MACROS} saved rolls", *lines]), private=True)


def _macro_line(name: str, dice: str) -> str:
    return f"{bold('@' + name)} {code(dice)}"


def _again(roll: Roll) -> list[Row]:
    return [[Button("Roll again", route("again", roll.id))]] if roll.dice else []


def _open(roll: Roll) -> Button:
    return Button("Open", route("unseal", roll.id))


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
