"""All that the encounter engine knows about a game."""

from collections.abc import Sequence
from typing import Literal, Protocol

from msgspec import Struct

from rules.dice.source import Dice
from rules.encounter.state import Combatant, Health, State
from rules.house import HouseRules
from rules.skills import Skill
from rules.working import Bonus, Step

Care = Literal["tend", "patch", "leave"]  # The last is the GM's word that one who is down has died.

SILVER_IN_GOLD = 10
MAX_STEPS = 2000
TOO_MANY_STEPS = (
    f"That takes over {MAX_STEPS:,} rolls. Ask for fewer days or characters, or rest with no healer."
)


class Initiative(Struct, frozen=True):
    by_side: bool
    every_round: bool


class AttackChoice(Struct, frozen=True):
    """One choice of attack."""

    name: str
    blows: int = 1


class Swing(Struct, frozen=True):
    """One blow, before its dice are rolled."""

    attacker: Combatant
    defender: Combatant
    weapon: int
    blow: int
    modifiers: tuple[Bonus, ...]
    defence: int  # From effects; higher is harder to hit.
    stood: Health  # The defender's health as this blow finds it. See Combatant.opening.


class Outcome(Struct, frozen=True):
    """What a blow, a blast or a cure did to one creature."""

    steps: tuple[Step, ...]
    health: Health
    state: State
    result: str = ""
    weapon: str = ""


class Doubt(Struct, frozen=True):
    """A stat line that could mean two things."""

    question: str
    readings: tuple[tuple[str, str], ...]  # Each answer, with a line that leaves no doubt. As written first.


class Game(Protocol):
    key: str
    title: str
    example: str  # A stat line.

    def recognises(self, text: str) -> bool:
        """Whether `text` is meant as one of this game's stat lines, well formed or not."""

    def tidy_stats(self, text: str) -> str:
        """The stat line as it is stored and shown. Refuses a bad one."""

    def lacks(self, text: str) -> str:
        """For text that is not recognised: what it needs, if it looks like a try at this game's line."""

    def doubt(self, text: str) -> Doubt | None:
        """What to ask before a line that has just been typed is taken."""

    def editable(self, stats: str, typed: str) -> str:
        """The line for a form: what its author typed, if that is known and still says the same."""

    def notes(self, stats: str) -> Sequence[str]:
        """Text in the stat line that is kept but has no effect."""

    def cautions(self, stats: str) -> Sequence[str]:
        """A sentence for each place where the stat line may not do what its writer meant."""

    def without_words(self, stats: str) -> str:
        """The same numbers and choices of attack, with nothing that its author named or noted."""

    def arms(self, stats: str) -> Sequence[AttackChoice]: ...

    def default_xp(self, stats: str) -> int: ...

    def fresh_health(self, stats: str, dice: Dice) -> Health: ...

    def with_rolls(self, stats: str, health: Health) -> str:
        """The stat line with what `fresh_health` rolled written in, so that an edit can change it."""

    def restat(self, creature: Combatant, stats: str) -> Combatant:
        """The creature with a new stat line, and as hurt as before."""

    def amend(
        self, creature: Combatant, state: State | None, wounds: int | None, hp: int | None
    ) -> Combatant:
        """The creature with the values that a GM set, and with health and state in agreement."""

    def initiative(self, rules: HouseRules) -> Initiative: ...

    def range_bonus(self, distance: str, prone: bool) -> int: ...

    def strike(self, swing: Swing, rules: HouseRules, dice: Dice) -> Outcome: ...

    def blast(
        self, victims: Sequence[Combatant], amount: str, save: str, rules: HouseRules, dice: Dice
    ) -> list[Outcome]:
        """Harm that needs no attack roll."""

    def fall(self, victim: Combatant, height: str, rules: HouseRules, dice: Dice) -> Outcome: ...

    def rest(self, patient: Combatant, days: int, healing: int | None, dice: Dice) -> Outcome:
        """`healing` is the skill of a healer who attends each day."""

    def raise_dead(self, creature: Combatant) -> Outcome: ...

    def aftercare(self, creature: Combatant) -> set[Care]:
        """What is still to be settled for a character after a battle."""

    def outlook(self, creature: Combatant) -> str:
        """For one who is down: what stands between it and its feet."""

    def check(self, creature: Combatant, skill: Skill, bonus: int, target: int | None, dice: Dice) -> Step:
        """A roll on a skill that is written as a bonus."""

    def save(self, creature: Combatant, against: str, bonus: int, target: int | None, dice: Dice) -> Step: ...

    def is_hurt(self, health: Health) -> bool: ...

    def gauge(self, health: Health, exact: bool) -> str:
        """Health in a few characters. Unless `exact`, only what players may know of a monster."""

    def export_health(self, health: Health, exact: bool) -> dict[str, int | str]: ...

    def loot_xp(self, silver: int, gold: int, rules: HouseRules) -> int: ...

    def xp_reward(self, before: int, after: int) -> str:
        """What a rise in XP buys, if anything."""


def named_weapons(game: Game, stats: str) -> dict[str, int]:
    """The number of each choice of attack that has a name."""
    return {choice.name: index for index, choice in enumerate(game.arms(stats)) if choice.name}
