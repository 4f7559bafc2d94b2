"""The record of what happened. Replies, the log and tests all read it.

Events point at combatants by id: `who` acts, and `whom` is acted on. They are stored,
so a tag or a field that is released is part of the database's format.
"""

from msgspec import Struct, field

from rules.encounter.state import Absence, Effect, Health, Side, Status
from rules.working import Step


class Record(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class Began(Record, frozen=True):
    pass


class Entered(Record, frozen=True):
    whom: int
    steps: tuple[Step, ...] = ()
    waits: bool = False
    hit_dice: Step | None = None


class Left(Record, frozen=True):
    whom: int


class Edited(Record, frozen=True):
    whom: int
    fields: tuple[str, ...]
    health: Health
    state: Status
    initiative: int | None = None
    absence: Absence | None = None


class Affected(Record, frozen=True):
    whom: int
    effect: Effect
    ended: bool = False


class SurpriseRolled(Record, frozen=True):
    faces: tuple[int, int]
    chances: tuple[int, int]
    surprised: Side | None
    free_rounds: int
    leads: bool
    feet: int
    typed: bool


class RoundBegan(Record, frozen=True):
    round: int
    rolls: tuple[tuple[int, int], ...] = ()  # (combatant, face)
    side_rolls: tuple[tuple[int, int], ...] = ()  # (party, monsters), with any ties before the last.
    free_for: Side | None = None
    typed: bool = False


class Struck(Record, frozen=True):
    """A blow; or with no `who`, harm or healing that `cause` names."""

    whom: int
    steps: tuple[Step, ...]
    result: str
    health: Health
    state: Status
    who: int | None = None
    weapon: str = ""
    cause: str = ""


class Passed(Record, frozen=True):
    who: int
    skipped: bool = False


class Queued(Record, frozen=True):
    who: int
    target_id: int | None = None  # With none, the queued attack is off.


class Paused(Record, frozen=True):
    """Self-running play reached its bound."""

    in_round: bool = False


class GmsChanged(Record, frozen=True):
    user_id: int
    took_over: bool = False
    removed: bool = False


class Forgotten(Record, frozen=True):
    """A member deleted their data."""


class RulesChanged(Record, frozen=True):
    rules: tuple[tuple[str, bool | str], ...]


class Award(Struct, frozen=True):
    whom: int
    xp: int
    reward: str


class Ended(Record, frozen=True):
    monster_xp: int
    loot_xp: int = field(name="silver")
    awards: tuple[Award, ...]


class Rewound(Record, frozen=True):
    """An undo, or a redo, of the journal entry with this number."""

    number: int
    redo: bool = False


Event = (
    Began
    | Entered
    | Left
    | Edited
    | Affected
    | SurpriseRolled
    | RoundBegan
    | Struck
    | Passed
    | Queued
    | Paused
    | GmsChanged
    | Forgotten
    | RulesChanged
    | Ended
    | Rewound
)
