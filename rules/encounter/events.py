"""The record of what happened. Replies, the log and tests all read it.

Events point at combatants by id: `who` acts, and `whom` is acted on. They are stored under the
tags and names given here, which stay as they are whatever the code calls them.
"""

from typing import Generic

from msgspec import Struct, field

from rules.encounter.state import Absence, Effect, Rank, Side, Status
from rules.encounter.stats import H
from rules.powers.power import Source
from rules.working import Step


class Began(Struct, frozen=True, tag="Began"):
    """The fight was started."""


class Entered(Struct, frozen=True, tag="Entered"):
    whom: int = field(name="whom")
    steps: tuple[Step, ...] = field(default=(), name="steps")
    waits: bool = field(default=False, name="waits")
    hit_dice: Step | None = field(default=None, name="hit_dice")


class Left(Struct, frozen=True, tag="Left"):
    whom: int = field(name="whom")


class Edited(Struct, Generic[H], frozen=True, tag="Edited"):
    whom: int = field(name="whom")
    fields: tuple[str, ...] = field(name="fields")
    health: H = field(name="health")
    state: Status = field(name="state")
    initiative: int | None = field(default=None, name="initiative")
    absence: Absence | None = field(default=None, name="absence")
    rank: Rank | None = field(default=None, name="rank")
    auto: bool | None = field(default=None, name="auto")


class Affected(Struct, frozen=True, tag="Affected"):
    whom: int = field(name="whom")
    effect: Effect = field(name="effect")
    ended: bool = field(default=False, name="ended")


class SurpriseRolled(Struct, frozen=True, tag="SurpriseRolled"):
    faces: tuple[int, int] = field(name="faces")
    chances: tuple[int, int] = field(name="chances")
    surprised: Side | None = field(name="surprised")
    free_rounds: int = field(name="free_rounds")
    leads: bool = field(name="leads")
    feet: int = field(name="feet")
    typed: bool = field(name="typed")
    apart: int = field(default=0, name="apart")  # Feet, where they are known and no one is surprised.


class RoundBegan(Struct, frozen=True, tag="RoundBegan"):
    """`side_rolls` has the party's and the monsters', with any ties before the last."""

    round: int = field(name="round")
    rolls: tuple[tuple[int, int], ...] = field(default=(), name="rolls")  # Combatant, and total.
    side_rolls: tuple[tuple[int, int], ...] = field(default=(), name="side_rolls")
    free_for: Side | None = field(default=None, name="free_for")
    typed: bool = field(default=False, name="typed")


class Struck(Struct, Generic[H], frozen=True, tag="Struck"):
    """A blow; or with no `who`, harm or healing that `cause` names; or what a power did to one target."""

    whom: int = field(name="whom")
    steps: tuple[Step, ...] = field(name="steps")
    result: str = field(name="result")
    health: H = field(name="health")
    state: Status = field(name="state")
    who: int | None = field(default=None, name="who")
    weapon: str = field(default="", name="weapon")
    cause: str = field(default="", name="cause")
    by_power: bool = field(default=False, name="by_power")


class PowerUsed(Struct, frozen=True, tag="PowerUsed"):
    """What it did follows, unless it is `for_the_gm` to rule on. `steps` serve all its targets."""

    who: int = field(name="who")
    power: str = field(name="power")
    source: Source = field(name="source")
    targets: tuple[int, ...] = field(default=(), name="targets")
    steps: tuple[Step, ...] = field(default=(), name="steps")
    for_the_gm: bool = field(default=False, name="for_the_gm")


class Fled(Struct, frozen=True, tag="Fled"):
    who: int = field(name="who")


class Deed(Struct, frozen=True, tag="Deed"):
    """A turn spent on something in a player's own words."""

    who: int = field(name="who")
    words: str = field(name="words")


class Said(Struct, frozen=True, tag="Said"):
    """A player's own narration of the action that follows."""

    who: int = field(name="who")
    words: str = field(name="words")


class Ruled(Struct, frozen=True, tag="Ruled"):
    """The GM has dealt with a deed or a power, and play runs on."""


class MoraleChecked(Struct, frozen=True, tag="MoraleChecked"):
    step: Step = field(name="step")
    verdicts: tuple[tuple[int, str], ...] = field(name="verdicts")  # Combatant, and what it does.


class Passed(Struct, frozen=True, tag="Passed"):
    who: int = field(name="who")
    skipped: bool = field(default=False, name="skipped")


class Queued(Struct, frozen=True, tag="Queued"):
    who: int = field(name="who")
    target_id: int | None = field(default=None, name="target_id")  # With none, it is off.
    is_standing: bool = field(default=False, name="is_standing")


class Paused(Struct, frozen=True, tag="Paused"):
    """Self-running play reached its bound."""

    in_round: bool = field(default=False, name="in_round")


class GmsChanged(Struct, frozen=True, tag="GmsChanged"):
    user_id: int = field(name="user_id")
    took_over: bool = field(default=False, name="took_over")
    removed: bool = field(default=False, name="removed")


class Forgotten(Struct, frozen=True, tag="Forgotten"):
    """A member deleted their data."""


class RulesChanged(Struct, frozen=True, tag="RulesChanged"):
    rules: tuple[tuple[str, bool | str], ...] = field(name="rules")


class Award(Struct, frozen=True):
    whom: int = field(name="whom")
    xp: int = field(name="xp")
    reward: str = field(name="reward")


class Ended(Struct, frozen=True, tag="Ended"):
    monster_xp: int = field(name="monster_xp")
    loot_xp: int = field(name="silver")
    awards: tuple[Award, ...] = field(name="awards")


class Rewound(Struct, frozen=True, tag="Rewound"):
    """An undo, or a redo, of the journal entry with this number."""

    number: int = field(name="number")
    redo: bool = field(default=False, name="redo")


Event = (
    Began
    | Entered
    | Left
    | Edited[H]
    | Affected
    | SurpriseRolled
    | RoundBegan
    | Struck[H]
    | PowerUsed
    | Fled
    | Deed
    | Said
    | Ruled
    | MoraleChecked
    | Passed
    | Queued
    | Paused
    | GmsChanged
    | Forgotten
    | RulesChanged
    | Ended
    | Rewound
)


def actor_of(event: Event) -> int | None:
    return event.who if isinstance(event, Struck | PowerUsed | Fled | Deed | Said | Passed | Queued) else None
