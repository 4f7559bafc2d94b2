"""What an action is given: the transaction, the dice, and who is asking from where."""

from msgspec import Struct

from bot.store.transaction import Tx
from rules.dice.source import CountedDice, Dice, TypedDice
from rules.errors import Refusal

STALE = "That button is from an earlier turn or fight. Use the newest message, or /encounter status."


class Stamp(Struct, frozen=True):
    """What a button was made for. It is stale once the fight is past that turn, or that step."""

    encounter_id: int
    turn: str | None = None
    step: int | None = None


class Context(Struct, frozen=True):
    tx: Tx
    dice: CountedDice
    id: int  # The interaction's.
    guild_id: int  # 0 outside a server.
    channel_id: int
    user_id: int
    parent_id: int | None = None  # A thread's channel.
    manages_server: bool = False
    role_ids: tuple[int, ...] = ()
    stamp: Stamp | None = None

    def dice_for(self, rolled: str | None, may_type: bool = True) -> Dice:
        if rolled is None:
            return self.dice
        if not may_type:
            raise Refusal("Only the GM may type faces for this. Leave out rolled, and I will roll.")
        return TypedDice(rolled)
