"""Actions: what is done to creatures. A game resolves each into one outcome for each target."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, Generic

from msgspec import Struct
from typing_extensions import TypeVar

from rules.dice.source import Dice
from rules.encounter.state import Combatant, Effect, State
from rules.encounter.stats import H, S
from rules.house import HouseRules
from rules.powers.power import Power
from rules.working import Bonus, Step

NO_EFFECT = "no effect"
MAX_STEPS = 2000
TOO_MANY_STEPS = (
    f"That takes over {MAX_STEPS:,} rolls. Ask for fewer days or characters, or rest with no healer."
)


class Action(Struct, frozen=True):
    """Those here are what the shared commands ask for. A game may have others of its own."""

    lands_with_the_slot: ClassVar[bool] = False  # Otherwise it takes effect at once, even in a shared slot.


class Swing(Action, Generic[S, H], frozen=True):
    """One blow of one of the attacker's choices, before its dice are rolled."""

    lands_with_the_slot = True

    attacker: Combatant[S, H]
    weapon: int
    blow: int
    modifiers: tuple[Bonus, ...]
    defence: int  # From effects; higher is harder to hit.
    stood: H  # The target's health as this blow finds it. See Combatant.opening.
    is_sure: bool = False  # The target is helpless, so it hits with no roll, and for the dice's most.
    is_harmless: bool = False  # The target needs a better weapon.
    times: int = 1  # Its damage is multiplied.
    riders: Sequence[Power] = ()
    advantage: int = 0


class Blast(Action, frozen=True):
    """Harm that needs no attack roll."""

    lands_with_the_slot = True

    amount: str
    save: str


class Fall(Action, frozen=True):
    height: str


class Cure(Action, frozen=True):
    amount: str


class Tend(Action, frozen=True):
    """Keeps one who is down from dying."""


class Patch(Action, frozen=True):
    healing: int  # The healer's skill.


class Revive(Action, frozen=True):
    """Stands up one who is down."""


class Regenerate(Action, frozen=True):
    points: int


class Rest(Action, frozen=True):
    days: int
    healing: int | None = None  # The skill of a healer who attends each day.


class RaiseDead(Action, frozen=True):
    pass


class Death(Action, frozen=True):
    """The GM's word that one has died."""


class Outcome(Struct, Generic[H], frozen=True):
    """What an action did to one creature."""

    steps: tuple[Step, ...]
    health: H
    state: State
    result: str = ""
    weapon: str = ""
    gains: tuple[Effect, ...] = ()  # Each `last_round` counts the round under way as 1.
    loses: tuple[str, ...] = ()
    riders: Sequence[Power] = ()  # Those of a blow that told. The engine rolls for them.


class Rule(Struct, frozen=True):
    """How a game resolves one kind of action."""

    resolve: Callable[[Any, Sequence[Any], HouseRules, Dice], Iterable[Outcome]]
    objection: Callable[[Any], str] = lambda target: ""  # Why it would do nothing for that target.


A = TypeVar("A", bound=Action)
C = TypeVar("C", bound=Combatant)


def for_each(
    resolve: Callable[[A, C, HouseRules, Dice], Outcome], objection: Callable[[C], str] = lambda target: ""
) -> Rule:
    """Makes the rule for an action whose targets are rolled for one by one."""
    return Rule(lambda action, them, rules, dice: (resolve(action, t, rules, dice) for t in them), objection)


def _die(_: Death, target: Combatant, rules: HouseRules, dice: Dice) -> Outcome:
    return Outcome((), target.health, "dead")


IN_EVERY_GAME: dict[type[Action], Rule] = {Death: for_each(_die)}
