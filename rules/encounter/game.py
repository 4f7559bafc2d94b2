"""All that shared code knows about a game."""

import tomllib
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from importlib.resources import files
from typing import Any, Generic, Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.dice.source import Dice
from rules.encounter.actions import Action, Patch, Rule, Tend
from rules.encounter.careers import Careers
from rules.encounter.reader import Reader
from rules.encounter.state import Combatant, State
from rules.errors import Refusal
from rules.house import HouseRule, HouseRules
from rules.names import name_key
from rules.odds.blow import GameOdds, H, S
from rules.party.state import Purse
from rules.powers.power import Power
from rules.powers.reading import read_power
from rules.skills import Skill
from rules.working import Step

Care = Literal["tend", "patch", "leave"]  # The last is the GM's word that one who is down has died.
SILVER_IN_GOLD = 10
FULL_PACE = 4


class Initiative(Struct, frozen=True):
    """Those who tie act `together`, roll `again` (sides only), or go `in turn`, higher modifier first."""

    die: int
    by_side: bool
    every_round: bool
    ties: Literal["together", "again", "in turn"]
    modifier: Callable[[Any], int] | None = None  # Of a combatant who rolls for itself.

    @property
    def lasts(self) -> bool:
        """Says whether each combatant has a place of its own for the whole fight."""
        return not (self.by_side or self.every_round)

    def bonus(self, combatant: Combatant) -> int:
        return self.modifier(combatant) if self.modifier else 0


class Game(ABC, Generic[S, H]):
    key: str  # Also the tag of its stats and health.
    title: str
    stats: type[S]
    health: type[H]
    reader: Reader[S]
    actions: Mapping[type[Action], Rule]
    no_rule = "which has no rule for that."  # Ends the refusal of any other action.
    house_rules: Sequence[HouseRule[Any]] = ()
    saves: Sequence[str] = ()  # The kinds, for autocomplete.
    credits: Sequence[tuple[str, str]] = ()  # Starter monsters whose figures are another's, and whose.
    standard_roll = "1d20"  # What a bare /roll throws.
    careers: Careers | None = None
    poison_leaves: State | None = "dead"  # One who fails the save. With None, they are only poisoned.
    has_advantage = False  # A roll can be made twice, for the better or the worse.
    players_deal_harm = False  # On their turn, with rolls that no stat line has.
    walk_in_with = ""  # The command by which a player joins with no sheet, if there is one.
    odds: GameOdds[S, H] | None = None
    weigh: Callable[[S, str, int | None], str] | None = None  # Sums up a load, with any typed Strength.

    @abstractmethod
    def initiative(self, rules: HouseRules) -> Initiative: ...

    @abstractmethod
    def amend(
        self, creature: Combatant[S, H], state: State | None, wounds: int | None, hp: int | None
    ) -> Combatant[S, H]:
        """Gives the creature with the values that a GM set, and with health and state in agreement."""

    def fresh_health(self, stats: S, dice: Dice) -> H:
        return self.health()

    def restat(self, creature: Combatant[S, H], stats: S) -> Combatant[S, H]:
        """Gives the creature with new stats, and as hurt as before. Its old ones may be `UnreadStats`."""
        return replace(creature, stats=stats)

    def check_health(self, creature: Combatant[S, H]) -> None:
        """Refuses imported health that play could not have led to."""
        self.amend(creature, creature.state, None, None)

    def range_bonus(self, distance: str, prone: bool) -> int:
        raise Refusal(f"In {self.title}, give the modifier for range as the bonus.")

    def advantage(self, is_better: bool, is_worse: bool) -> int:
        """Gives 1 for advantage and -1 for disadvantage. Both together cancel."""
        if (is_better or is_worse) and not self.has_advantage:
            raise Refusal(f"There is no advantage or disadvantage in {self.title}. Give a bonus instead.")
        return is_better - is_worse

    def check(
        self, creature: Combatant[S, H], skill: Skill, bonus: int, target: int | None, dice: Dice
    ) -> Step:
        """Rolls on a skill that is written as a bonus."""
        raise Refusal(f"There are no checks in {self.title}. Use /roll.")

    def save(
        self, creature: Combatant[S, H], against: str, bonus: int, target: int | None, dice: Dice
    ) -> Step:
        raise Refusal(f"There are no saves in {self.title}. Use /roll.")

    @cached_property
    def powers(self) -> dict[str, Power]:
        """The spells, potions and class powers in its folder's `powers.toml`, if it has one, by name key."""
        file = files(self.__module__.rpartition(".")[0]) / "powers.toml"
        listed = tomllib.loads(file.read_text("utf-8")) if file.is_file() else {}
        return {name_key(name): read_power(name, effect) for name, effect in listed.items()}

    def plays(self, power: Power) -> bool:
        """Says whether it has a rule for every part of a power. Any other is left to the GM."""
        return False

    def resist(self, creature: Combatant[S, H], power: Power, dice: Dice) -> Step:
        """Rolls a power's save."""
        return self.save(creature, power.save, power.save_bonus, power.save_target, dice)

    def harm_after_save(self, amount: int) -> int | None:
        """Gives what a save for half leaves of an amount, or None if it avoids the harm."""
        return amount // 2

    def spells_a_day(self, stats: S) -> Sequence[int]:
        """Gives how many spells it may prepare, of level 1, 2 and so on."""
        return ()

    def loot_xp(self, silver: int, rules: HouseRules) -> int:
        return silver

    def monster_level(self, stats: S, xp: int) -> int:
        """Gives its place among wanderers, from 1 to 6."""
        return 1

    def hoard(self, level: int, rules: HouseRules, dice: Dice) -> Purse:
        raise Refusal(f"There is no table of treasure for {self.title}. Use /party loot.")

    def trap(self, level: int) -> Action:
        """Gives what a trap does on that level of a solo dungeon."""
        raise Refusal(f"There is no table of traps for {self.title}.")

    def pace(self, stats: S, gear: str, coins: int) -> int:
        """Gives the rooms that one so laden can retrace in a turn."""
        return FULL_PACE

    def in_coin(self, silver: int, rules: HouseRules) -> tuple[int, int]:
        """Gives the gold and the silver that valuables of that worth are sold for."""
        return 0, silver

    def equip(self, stats: S, item: str, is_gained: bool) -> S | None:
        """Gives the stats with a magic item's bonus, or without it, if it has one."""
        return None

    def hunger(self, days: int) -> Action | None:
        """Gives what so many days without food may do, where the game has a rule."""
        return None

    def xp_reward(self, stats: S, before: int, after: int) -> str:
        """Says what a rise in XP buys, if anything."""
        return ""


def aftercare(game: Game, creature: Combatant) -> set[Care]:
    """Gives what is still to be settled for a character after a battle."""
    tend, patch = game.actions.get(Tend), game.actions.get(Patch)
    needs: dict[Care, object] = {
        "tend": tend and not tend.objection(creature),
        "patch": patch and not patch.objection(creature) and creature.state != "dead",
        "leave": creature.state == "down" and not (tend and tend.objection(creature)),
    }
    return {care for care, needed in needs.items() if needed}
