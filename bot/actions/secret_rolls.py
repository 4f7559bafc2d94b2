"""Secret rolls: who may open one, and revealing it."""

from msgspec import Struct
from msgspec.structs import replace

from bot.actions.call import Call, settings_here
from bot.store import encounters, parties, rolls
from bot.store.rolls import Roll
from bot.store.transaction import Tx
from rules.errors import Refusal


class Sealed(Struct, frozen=True):
    roll: Roll
    read_by_role: bool


def seal(tx: Tx, call: Call, result: str, dice: str = "", label: str = "") -> Sealed:
    """The readers are fixed now, so that whoever runs a later fight here gains nothing."""
    gm_ids = _gms(tx, call)
    role = None if gm_ids else settings_here(tx, call).gm_role
    readers = (role,) if role else tuple(id_ for id_ in gm_ids if id_ != call.user_id)
    roll = Roll(call.id, call.guild_id, call.channel_id, call.user_id, dice, label, result, readers)
    rolls.add(tx, roll)
    return Sealed(roll, read_by_role=bool(role))


def readable(tx: Tx, call: Call, roll_id: int) -> Roll:
    """The roll that a button is for, unless it is a secret from the caller."""
    roll = rolls.by_id(tx, roll_id)
    if roll is None:
        raise Refusal("I no longer keep that roll. Make a new one with /roll.")
    is_stranger = {roll.user_id, *roll.reader_ids}.isdisjoint((call.user_id, *call.role_ids))
    if roll.sealed and not roll.revealed and is_stranger:
        raise Refusal("That roll is secret. Only those named above its buttons can open or reveal it.")
    return roll


def reveal(tx: Tx, call: Call, roll_id: int) -> Roll:
    roll = readable(tx, call, roll_id)
    if roll.revealed:
        raise Refusal("That roll has been revealed already. Anyone can Open it.")
    rolls.reveal(tx, roll.id)
    return replace(roll, revealed=True)


def _gms(tx: Tx, call: Call) -> tuple[int, ...]:
    """The running fight's, or else those whose party the caller joined. A thread tries its channel too."""
    for channel_id in filter(None, (call.channel_id, call.parent_id)):
        encounter = encounters.newest(tx, channel_id)
        if encounter and (not encounter.fight.ended or call.user_id in encounter.fight.gm_ids):
            return encounter.fight.gm_ids
        if gm_ids := parties.gms_of(tx, channel_id, call.user_id):
            return gm_ids
    return ()
