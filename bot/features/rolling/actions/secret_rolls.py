"""Secret rolls: who may open one, and revealing it."""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.context import Context
from bot.features.channel import has_authority, settings_here
from bot.store import encounters, parties, rolls, sheets
from bot.store.rolls import Roll
from rules.errors import Refusal

MAX_READERS = 10

# A roll made secret by mistake can be revealed, and one made public cannot be taken back.
_ASKS_FOR_SECRECY = re.compile(
    r"(?i)\bsecret(?:ly)?\b(?![ -](?:door|passage|compartment|panel|room)s?\b)"
    r"|(?:\bprivate(?:ly)?|\bwhisper(?:ed)?|(?:^|[(,;] ?)hidden)\W{0,3}(?:true|yes)?$"
)


class Sealed(Struct, frozen=True):
    roll: Roll
    read_by_role: bool
    finds_no_gm: bool


def is_secret(option: bool | None, *words: str) -> bool:
    """The option says; or where it was left out, the words that were typed with the roll."""
    return any(map(_ASKS_FOR_SECRECY.search, words)) if option is None else option


def seal(
    ctx: Context, result: str, dice: str = "", label: str = "", subject_ids: Sequence[int] = ()
) -> Sealed:
    """The readers are fixed now, so that whoever runs a later fight here gains nothing."""
    gm_ids = _gms(ctx)
    role = None if gm_ids else settings_here(ctx).gm_role
    readers = (role,) if role else tuple(id_ for id_ in gm_ids if id_ != ctx.user_id)
    roll = Roll(ctx.id, ctx.guild_id, ctx.channel_id, ctx.user_id, dice, label, result, readers)
    rolls.add(ctx.tx, roll, subject_ids)
    return Sealed(roll, read_by_role=bool(role), finds_no_gm=bool(ctx.guild_id) and not (gm_ids or role))


def share(ctx: Context, roll_id: int, member_id: int) -> Roll:
    """Lets one more member open it."""
    roll = readable(ctx, roll_id)
    if roll.user_id != ctx.user_id:
        raise Refusal("Only the member who rolled it can let another open it.")
    if member_id in (roll.user_id, *roll.reader_ids):
        raise Refusal("That member can open it already.")
    if len(roll.reader_ids) >= MAX_READERS:
        raise Refusal(f"{MAX_READERS} members can open it, which is the limit. Reveal shows it to everyone.")
    rolls.set_readers(ctx.tx, roll.id, (*roll.reader_ids, member_id))
    return roll


def readable(ctx: Context, roll_id: int) -> Roll:
    """The roll that a button is for, unless it is a secret from the caller."""
    roll = rolls.by_id(ctx.tx, roll_id)
    if roll is None:
        raise Refusal("I no longer keep that roll. Make a new one with /roll.")
    is_stranger = {roll.user_id, *roll.reader_ids}.isdisjoint((ctx.user_id, *ctx.role_ids))
    if roll.sealed and not roll.revealed and is_stranger:
        way_out = " Its roller can let you, from the menu under their result. /settings gm_role names the GM."
        raise Refusal(
            "That roll is secret. Only those named above its buttons can open or reveal it."
            + ("" if roll.reader_ids else way_out)
        )
    return roll


def reveal(ctx: Context, roll_id: int) -> Roll:
    roll = readable(ctx, roll_id)
    if roll.revealed:
        raise Refusal("That roll has been revealed already. Anyone can Open it.")
    rolls.reveal(ctx.tx, roll.id)
    return replace(roll, revealed=True)


def _gms(ctx: Context) -> tuple[int, ...]:
    """The running fight's, or else those whose party the caller joined. A thread tries its channel too.

    Anyone can run a fight. So one who may be the table's real GM answers only to a fight that they are in.
    """
    may_be_gm = has_authority(ctx)
    for channel_id in filter(None, (ctx.channel_id, ctx.parent_id)):
        if encounter := encounters.newest(ctx.tx, channel_id):
            fight = encounter.fight
            runs_it = ctx.user_id in fight.gm_ids
            plays = any(combatant.owner_id == ctx.user_id for combatant in fight.combatants.values())
            if not fight.ended and (runs_it or plays or not may_be_gm):
                return fight.gm_ids
            if runs_it:
                return fight.gm_ids if fight.gm_ids[1:] else ()  # Their co-GMs still read.
        if not may_be_gm and (gm_ids := _party_gms(ctx, channel_id)):
            return tuple(sorted(gm_ids - {ctx.user_id}))
    return ()


def _party_gms(ctx: Context, channel_id: int) -> set[int]:
    joined = parties.of_characters(ctx.tx, [sheet.id for sheet in sheets.owned_by(ctx)]).values()
    return {
        gm_id
        for theirs in joined
        for party in theirs
        if party.channel_id == channel_id
        for gm_id in party.gm_ids
    }
