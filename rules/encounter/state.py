"""What a fight is at one moment."""

from collections.abc import Mapping
from typing import Generic, Literal

from msgspec import Struct, field
from msgspec.structs import replace

from rules.encounter.stats import H, S
from rules.house import HouseRules
from rules.names import name_key
from rules.powers.conditions import LABEL, Condition, condition_named
from rules.skills import Skill

Side = Literal["party", "monsters"]
State = Literal["standing", "down", "dead"]  # What harm has done to it.
Absence = Literal["fled", "surrendered", "away"]  # Why it takes no part, however hurt it is.
Status = Literal[State, Absence]  # Either, as the one word that a GM types or a player reads.
Rank = Literal["front", "back"]

SIDES: tuple[Side, Side] = ("party", "monsters")
MAX_COMBATANTS = 100
MIN_INITIATIVE, MAX_INITIATIVE = -99, 999
LEAD = 100  # Added to the initiative of a side that surprise puts first.
MAX_XP = 1_000_000  # For felling one.
# The sides' places where surprise has settled their order, with room for a GM to put someone around them.
SURPRISING_PLACE, SURPRISED_PLACE = 6, 3


class Effect(Struct, frozen=True):
    """It is timed in rounds or in turns, or else lasts. One that `lingers` goes home with a character."""

    name: str = field(name="name")
    attack: int = field(default=0, name="attack")
    defence: int = field(default=0, name="defence")
    last_round: int | None = field(default=None, name="last_round")
    turns: int | None = field(default=None, name="turns")  # That it has left. A turn outlasts any fight.
    lingers: bool = field(default=False, name="lingers")

    def lasts_into(self, round_: int) -> bool:
        return self.last_round is None or self.last_round >= round_


class Order(Struct, frozen=True):
    """An attack as it was asked for."""

    target_id: int = field(name="target_id")
    weapon: int = field(name="weapon")
    distance: str = field(default="", name="distance")
    bonus: int = field(default=0, name="bonus")
    is_standing: bool = field(
        default=False, name="is_standing"
    )  # If it is queued and its target falls, it finds another.
    advantage: int = field(default=0, name="advantage")  # 1, or -1 for disadvantage.


class Combatant(Struct, Generic[S, H], frozen=True):
    """A creature, in a fight or on a sheet.

    `owner_id` is the player who acts for it; with none, the GM does. `waiting` is for one who came too late
    for this round's turn, or lost it to surprise. `opening` is its health when this simultaneous slot
    opened, if it has been hurt or made helpless since.
    """

    id: int = field(name="id")
    name: str = field(name="name")
    side: Side = field(name="side")
    stats: S = field(name="stats")
    health: H = field(name="health")
    skills: tuple[Skill, ...] = field(default=(), name="skills")
    xp: int = field(default=0, name="xp")  # For felling it.
    owner_id: int | None = field(default=None, name="owner_id")
    character_id: int | None = field(default=None, name="character_id")
    hidden: bool = field(default=False, name="hidden")
    state: State = field(default="standing", name="state")
    absence: Absence | None = field(default=None, name="absence")
    initiative: int | None = field(default=None, name="initiative")
    acted_in: int = field(default=0, name="acted_in")  # The last round whose turn it has used.
    waiting: bool = field(default=False, name="waiting")
    weapon: int = field(default=0, name="weapon")
    blows_used: int = field(default=0, name="blows_used")
    spent: tuple[str, ...] = field(default=(), name="spent")  # A name for each use since a rest.
    felled_by: int | None = field(default=None, name="felled_by")
    earned: int = field(default=0, name="earned")  # Its share of XP, once the fight has ended.
    effects: tuple[Effect, ...] = field(default=(), name="effects")
    queued: Order | None = field(default=None, name="queued")
    opening: H | None = field(default=None, name="opening")
    rank: Rank | None = field(default=None, name="rank")
    tried_by: tuple[str, ...] = field(default=(), name="tried_by")  # Powers that get one try, and whose.
    place: int | None = field(default=None, name="place")  # In the marching order.
    share: str = field(default="", name="share")  # A retainer's, such as 1/2. Any other has none stated.
    stood_in_for: bool = field(default=False, name="stood_in_for")  # Its player is absent, and Auto plays it.
    points_spent: int = field(default=0, name="points_spent")  # On skills.
    walked_in: bool = field(default=False, name="walked_in")  # A player's character with no sheet.

    @property
    def player_id(self) -> int | None:
        """The player who is awaited for it. With none, the GM is."""
        return None if self.stood_in_for else self.owner_id

    @property
    def may_be_a_copy(self) -> bool:
        """A character is no part of a group that has its name."""
        return self.character_id is None and not self.walked_in

    @property
    def is_players_own(self) -> bool:
        return self.walked_in or (self.character_id is not None and not self.share)

    @property
    def system(self) -> str:
        return self.health.system

    def uses_left(self, weapon: int) -> int | None:
        """Gives None where there is no limit."""
        choice = self.stats.choices[weapon]
        return None if choice.uses is None else max(choice.uses - self.spent.count(choice.name), 0)

    def blows(self, weapon: int) -> int:
        """How many it strikes in a turn."""
        return self.stats.choices[weapon].blows * (2 if any(c.doubles_blows for c in self.conditions) else 1)

    def skill(self, name: str) -> Skill | None:
        key = name_key(name)
        return next(
            (skill for skill in (*self.skills, *self.stats.skills) if name_key(skill.name) == key), None
        )

    @property
    def felled(self) -> bool:
        return self.state != "standing"

    @property
    def in_action(self) -> bool:
        """On its feet, and taking part."""
        return self.state == "standing" and not self.absence

    @property
    def conditions(self) -> list[Condition]:
        """Those of its effects that rules read."""
        return [known for effect in self.effects if (known := condition_named(effect.name)) is not LABEL]

    @property
    def helpless(self) -> str:
        """Names the condition that keeps it from acting, if any does."""
        return next((each.name for each in self.conditions if each.helpless), "") if self.effects else ""

    @property
    def flees(self) -> bool:
        return bool(self.effects) and any(each.flees for each in self.conditions)

    @property
    def fights_for(self) -> Side:
        is_charmed = self.effects and any(each.changes_side for each in self.conditions)
        return other_side(self.side) if is_charmed else self.side

    @property
    def status(self) -> Status:
        return self.absence if self.absence and not self.felled else self.state

    @property
    def able(self) -> bool:
        """One felled or made helpless in a simultaneous slot still acts in it."""
        return not self.absence and (
            (self.state == "standing" and not self.helpless) or self.opening is not None
        )

    def in_round(self, round_: int) -> "Combatant[S, H]":
        """Without the effects that have ended by then."""
        return replace(self, effects=tuple(effect for effect in self.effects if effect.lasts_into(round_)))


class Fight(Struct, frozen=True):
    """`slot` is the place in the order that is acting, and is none before round 1 and between rounds.

    Where those who tie take turns, `up` is the one acting. With `surprise_leads`, the surprising side goes
    first after its free rounds. `leading` goes first this round, whatever the dice say. `morale_checks`
    is how far each side's losses had gone at its last check. While it `awaits_ruling`, play does not run on.
    """

    name: str = field(name="name")
    system: str = field(name="system")
    gm_ids: tuple[int, ...] = field(name="gm_ids")
    rules: HouseRules = field(name="rules")
    round: int = field(default=0, name="round")
    slot: int | None = field(default=None, name="slot")
    up: int | None = field(default=None, name="up")
    party_roll: int = field(default=0, name="party_roll")
    monsters_roll: int = field(default=0, name="monsters_roll")
    surprised: Side | None = field(default=None, name="surprised")
    free_rounds: int = field(default=0, name="free_rounds")
    surprise_leads: bool = field(default=False, name="surprise_leads")
    leading: Side | None = field(default=None, name="leading")
    ended: bool = field(default=False, name="ended")
    combatants: Mapping[int, Combatant] = field(default_factory=dict, name="combatants")
    morale_checks: tuple[int, int] = field(default=(0, 0), name="morale_checks")
    awaits_ruling: bool = field(default=False, name="awaits_ruling")
    carried_off: tuple[int, int] = field(default=(0, 0), name="carried_off")  # The lost who have left.
    party_waits: bool = field(default=False, name="party_waits")  # Its GM has one, and has not brought it.
    delve_of: int = field(default=0, name="delve_of")  # The id of the party on whose delve it is.
    is_solo: bool = field(default=False, name="is_solo")  # It never has a GM, and runs and ends by itself.

    def slot_of(self, combatant: Combatant) -> int | None:
        """Its slot this round. The highest goes first."""
        if combatant.initiative is None or combatant.side != self.leading:
            return combatant.initiative
        return combatant.initiative + LEAD

    def has_turn_left(self, combatant: Combatant) -> bool:
        """Hidden combatants never hold up play, since the wait would give them away."""
        return combatant.acted_in < self.round and combatant.able and not combatant.hidden

    def is_up(self, combatant: Combatant) -> bool:
        in_slot = self.slot is not None and self.slot_of(combatant) == self.slot
        return in_slot and self.up in (None, combatant.id) and self.has_turn_left(combatant)

    def awaited(self) -> list[Combatant]:
        if self.slot is None:
            return []
        return [c for c in self.combatants.values() if c.acted_in < self.round and self.is_up(c)]

    def awaited_players(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(c.player_id for c in self.awaited() if c.player_id is not None))

    def standing(self, side: Side) -> list[Combatant]:
        return [
            combatant
            for combatant in self.combatants.values()
            if combatant.side == side and combatant.in_action and not combatant.hidden
        ]

    def fighting(self, side: Side) -> list[Combatant]:
        """Gives those who stand, are not helpless, and fight for that side."""
        return [c for c in self.on_the_side_of(side) if not c.helpless]

    def on_the_side_of(self, side: Side) -> list[Combatant]:
        """As `standing`, but one who is charmed has changed sides."""
        return [c for c in self.combatants.values() if c.in_action and c.fights_for == side and not c.hidden]

    def foes_of(self, combatant: Combatant) -> list[Combatant]:
        return self.on_the_side_of(other_side(combatant.fights_for))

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
        return self.round > 0 and not (self._can_fight("party") and self._can_fight("monsters"))

    @property
    def has_both_sides(self) -> bool:
        """Says whether players have had monsters to see. With none, it may only be keeping their order."""
        return any(self.carried_off) or any(
            c.side == "monsters" and not c.hidden for c in self.combatants.values()
        )

    def _can_fight(self, side: Side) -> bool:
        for c in self.combatants.values():
            if (
                (c.side == side or c.effects)
                and c.in_action
                and not (c.hidden or c.helpless)
                and c.fights_for == side
            ):
                return True
        return False

    @property
    def round_to_play(self) -> int:
        """The round under way, or between rounds the next."""
        return self.round + (self.slot is None)

    @property
    def turn(self) -> str:
        """Names this moment of the fight, so that a button can tell when it is stale."""
        turn = f"{self.round}.{'' if self.slot is None else self.slot}"
        if self.up is None:
            return turn
        return f"{turn}.{sum(c.acted_in == self.round for c in self.visible().combatants.values())}"


def other_side(side: Side) -> Side:
    return "monsters" if side == "party" else "party"
