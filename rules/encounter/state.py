"""What a fight is at one moment."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.house import HouseRules

Side = Literal["party", "monsters"]
State = Literal["standing", "down", "dead"]  # What harm has done to it.
Absence = Literal["fled", "surrendered", "away"]  # Why it takes no part, however hurt it is.
Status = Literal[State, Absence]  # Either, as the one word that a GM types or a player reads.

SIDES: tuple[Side, Side] = ("party", "monsters")
MAX_COMBATANTS = 100
MAX_INITIATIVE = 99
# The sides' places where surprise has settled their order, with room for a GM to put someone around them.
SURPRISING_PLACE, SURPRISED_PLACE = 6, 3


class Health(Struct, frozen=True, omit_defaults=True):
    """The harm that a creature carries. Each game uses its own fields and leaves the rest at 0."""

    wounds: int = 0
    patched: int = 0
    incap: int = 0  # Incapacitation wounds that are neither patched nor healed.
    wounds_tried: int = 0  # Wounds that have had today's attempt at patching.
    incap_tried: int = 0
    untended: bool = False
    hp: int = 0
    max_hp: int = 0
    past_maximum: int = 0  # Damage that a lowered maximum has no room for, until it rises again.
    lost_to_air: int = 0
    lost_to_shelter: int = 0
    lost_to_water: int = 0
    lost_to_food: int = 0

    @property
    def exposure(self) -> int:
        """Hit points that exposure took. They are already gone from `hp`."""
        return self.lost_to_air + self.lost_to_shelter + self.lost_to_water + self.lost_to_food


class Effect(Struct, frozen=True):
    name: str
    attack: int = 0
    defence: int = 0
    last_round: int | None = None

    def lasts_into(self, round_: int) -> bool:
        return self.last_round is None or self.last_round >= round_


class Order(Struct, frozen=True):
    """An attack as it was asked for."""

    target_id: int
    weapon: int
    distance: str = ""
    bonus: int = 0


class Combatant(Struct, frozen=True):
    id: int
    name: str
    side: Side
    stats: str
    skills: str = ""
    xp: int = 0  # For felling it.
    owner_id: int | None = None  # The player who acts for it; with none, the GM does.
    character_id: int | None = None
    hidden: bool = False
    state: State = "standing"
    absence: Absence | None = None
    initiative: int | None = None
    acted_in: int = 0  # The last round whose turn it has used.
    waiting: bool = False  # It came too late for this round's turn, or surprise took it.
    weapon: int = 0
    blows_used: int = 0
    felled_by: int | None = None
    earned: int = 0  # Its share of XP, once the fight has ended.
    effects: tuple[Effect, ...] = ()
    queued: Order | None = None
    opening: Health | None = None  # Its health when this simultaneous slot opened, if it was hurt since.
    health: Health = Health()

    @property
    def felled(self) -> bool:
        return self.state != "standing"

    @property
    def in_action(self) -> bool:
        """On its feet, and taking part."""
        return self.state == "standing" and not self.absence

    @property
    def status(self) -> Status:
        return self.absence if self.absence and not self.felled else self.state

    @property
    def able(self) -> bool:
        """One felled in a simultaneous slot still acts in it."""
        return not self.absence and (self.state == "standing" or self.opening is not None)

    def in_round(self, round_: int) -> "Combatant":
        """Without the effects that have ended by then."""
        return replace(self, effects=tuple(effect for effect in self.effects if effect.lasts_into(round_)))


class Fight(Struct, frozen=True):
    name: str
    system: str
    gm_ids: tuple[int, ...]
    rules: HouseRules
    round: int = 0
    slot: int | None = None  # The open slot's rank; none before round 1 and between rounds.
    party_roll: int = 0
    monsters_roll: int = 0
    surprised: Side | None = None
    free_rounds: int = 0
    surprise_leads: bool = False  # The surprising side goes first after its free rounds.
    leading: Side | None = None  # The side that goes first this round, whatever the dice say.
    ended: bool = False
    combatants: Mapping[int, Combatant] = {}  # By id, in order of entry.

    def rank(self, combatant: Combatant) -> int | None:
        """Its slot this round. Higher ranks go first."""
        if combatant.initiative is None or combatant.side != self.leading:
            return combatant.initiative
        return combatant.initiative + MAX_INITIATIVE + 1

    def has_turn_left(self, combatant: Combatant) -> bool:
        """Hidden combatants never hold up play, since the wait would give them away."""
        return combatant.acted_in < self.round and combatant.able and not combatant.hidden

    def is_up(self, combatant: Combatant) -> bool:
        return self.slot is not None and self.rank(combatant) == self.slot and self.has_turn_left(combatant)

    def awaited(self) -> list[Combatant]:
        return [combatant for combatant in self.combatants.values() if self.is_up(combatant)]

    def awaited_players(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(c.owner_id for c in self.awaited() if c.owner_id is not None))

    def standing(self, side: Side) -> list[Combatant]:
        return [
            combatant
            for combatant in self.combatants.values()
            if combatant.side == side and combatant.in_action and not combatant.hidden
        ]

    def visible(self) -> "Fight":
        shown = {id_: combatant for id_, combatant in self.combatants.items() if not combatant.hidden}
        return self if len(shown) == len(self.combatants) else replace(self, combatants=shown)

    def leader_in(self, round_: int) -> Side | None:
        """The side that surprise puts first in that round."""
        leads = round_ <= self.free_rounds or (self.surprise_leads and round_ == self.free_rounds + 1)
        return other_side(self.surprised) if leads and self.surprised else None

    def is_surprised(self, combatant: Combatant) -> bool:
        return combatant.side == self.surprised and self.round <= self.free_rounds

    def side_initiative(self, side: Side) -> int:
        """Its roll or, where the sides have not rolled, the place that surprise gave it."""
        if self.party_roll:
            return self.party_roll if side == "party" else self.monsters_roll
        return SURPRISED_PLACE if side == self.surprised else SURPRISING_PLACE

    @property
    def sides_have_order(self) -> bool:
        """Whether a round so far has settled which side goes first."""
        if self.party_roll:
            return self.party_roll != self.monsters_roll
        return self.surprise_leads and self.round > 0

    @property
    def is_decided(self) -> bool:
        return self.round > 0 and not (self.standing("party") and self.standing("monsters"))

    @property
    def round_to_play(self) -> int:
        """The round under way, or between rounds the next."""
        return self.round + (self.slot is None)

    @property
    def turn(self) -> str:
        """Names this moment of the fight, so that a button can tell when it is stale."""
        return f"{self.round}.{'' if self.slot is None else self.slot}"


def other_side(side: Side) -> Side:
    return "monsters" if side == "party" else "party"
