"""What a party has and is doing, apart from its members' sheets."""

from msgspec import Struct, field

from rules.encounter.events import SurpriseRolled
from rules.errors import Refusal

MAX_COINS = 10**12
MAX_ITEMS = 25


class Purse(Struct, frozen=True):
    gold: int = field(default=0, name="gold")
    silver: int = field(default=0, name="silver")
    valuables: int = field(default=0, name="valuables")  # What its gems and jewelry would fetch, in silver.
    items: tuple[str, ...] = field(default=(), name="items")

    @property
    def has_money(self) -> bool:
        return bool(self.gold or self.silver or self.valuables)


class Wanderer(Struct, frozen=True):
    name: str = field(name="name")  # In the GM's bestiary.
    count: int = field(name="count")
    feet: int = field(name="feet")
    reaction: int = field(name="reaction")


class Meeting(Struct, frozen=True):
    """Monsters that a solo party has come upon. Once it `is_joined`, there is a fight."""

    name: str = field(name="name")  # A starter's.
    count: int = field(name="count")
    surprise: SurpriseRolled = field(name="surprise")
    has_talked: bool = field(default=False, name="has_talked")
    is_joined: bool = field(default=False, name="is_joined")

    @property
    def who(self) -> str:
        return f"{self.count} × {self.name}" if self.count > 1 else self.name


class Crawl(Struct, frozen=True):
    """Where a solo delve stands. `ways` has, for each level down to this, the rooms back to its stair."""

    ways: tuple[int, ...] = field(name="ways")
    rooms: int = field(default=0, name="rooms")
    deepest: int = field(default=1, name="deepest")
    beaten: int = field(default=0, name="beaten")
    cut_off: int = field(default=0, name="cut_off")  # The rooms until there is a way back.
    meeting: Meeting | None = field(default=None, name="meeting")
    fight_id: int = field(default=0, name="fight_id")
    shapes: tuple[int, ...] = field(default=(), name="shapes")  # Of the latest rooms.
    # The rest are of this room.
    dare: str = field(default="", name="dare")
    has_stairs: bool = field(default=False, name="has_stairs")
    has_treasure: bool = field(default=False, name="has_treasure")
    has_hint: bool = field(default=False, name="has_hint")
    can_search: bool = field(default=False, name="can_search")


class Delve(Struct, frozen=True):
    """`step` counts its moves, so that a card can tell when it is stale. `every` is 0 for no wanderers."""

    system: str = field(name="system")
    level: int = field(default=1, name="level")
    every: int = field(default=1, name="every")  # Turns between checks for wanderers.
    last_fight: int = field(default=0, name="last_fight")  # The id of the last whose turn has been passed.
    turn: int = field(default=1, name="turn")
    step: int = field(default=0, name="step")
    light: str = field(default="", name="light")
    light_left: int = field(default=0, name="light_left")  # Turns, counting this one.
    since_rest: int = field(default=0, name="since_rest")
    wanderer: Wanderer | None = field(default=None, name="wanderer")  # This turn's. Only the GM knows.
    crawl: Crawl | None = field(default=None, name="crawl")  # With no GM.


class PartyState(Struct, frozen=True):
    """`order` and `absent` hold characters' ids, and may hold some who have left."""

    purse: Purse = field(default=Purse(), name="purse")
    order: tuple[int, ...] = field(default=(), name="order")
    absent: tuple[int, ...] = field(default=(), name="absent")  # Auto plays them.
    days: int = field(default=0, name="days")  # Of rest, by its GM's word.
    delve: Delve | None = field(default=None, name="delve")
    steps: int = field(default=0, name="steps")  # Where the next delve's count begins, past every old card's.

    @property
    def under_way(self) -> Delve:
        if not self.delve:
            raise Refusal("The party is on no delve. Its GM begins one with /delve start.")
        return self.delve
