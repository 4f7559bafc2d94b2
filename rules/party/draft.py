"""A party and its members' sheets while one move between fights is being worked out."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules.encounter.draft import Draft
from rules.encounter.state import Combatant
from rules.errors import Refusal
from rules.party.gear import Item, changed
from rules.party.state import Delve, PartyState
from rules.working import Step


class Note(Struct, frozen=True):
    """A line of a move's account, in plain text. It is told once, and never stored."""

    mark: str
    text: str
    steps: tuple[Step, ...] = ()
    is_secret: bool = False  # For the GM alone.
    after_events: int = 0  # How many had happened by then.


class PartyDraft:
    """`creatures` holds the members by their sheets' ids. Those who are `busy` are in some fight."""

    def __init__(
        self,
        state: PartyState,
        creatures: Draft,
        xp: Mapping[int, int],
        gear: Mapping[int, str],
        busy: Collection[int] = (),
    ) -> None:
        self.state, self.creatures, self.busy = state, creatures, busy
        self.xp, self.gear = dict(xp), dict(gear)
        self.dice, self.rules = creatures.dice, creatures.fight.rules
        self.notes: list[Note] = []
        self.hungry: dict[int, int] = {}  # The days that each has just gone without food.

    @property
    def living(self) -> list[Combatant]:
        return [member for member in self.creatures.combatants.values() if member.state != "dead"]

    @property
    def present(self) -> list[Combatant]:
        return [member for member in self.living if member.id not in self.busy]

    @property
    def able(self) -> list[Combatant]:
        return [member for member in self.present if member.able]

    @property
    def delve(self) -> Delve:
        return self.state.under_way

    def set(self, **fields: Any) -> None:
        self.state = replace(self.state, **fields)

    def set_delve(self, **fields: Any) -> None:
        self.set(delve=replace(self.delve, **fields))

    def tell(self, mark: str, text: str, *steps: Step, is_secret: bool = False) -> None:
        self.notes.append(Note(mark, text, steps, is_secret, len(self.creatures.events)))

    def carry(self, member: Combatant, item: Item, keeps_none: bool = False) -> None:
        try:
            self.gear[member.id] = changed(self.gear[member.id], item, keeps_none)
        except Refusal as refusal:
            raise Refusal(f"{member.name}'s gear: {refusal.message}") from None


PartyMove = Callable[[PartyDraft], None]
