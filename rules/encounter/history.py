"""What a move changed, in a form that can be taken back and done again without a die being rolled."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from msgspec import Struct, convert, json, to_builtins
from msgspec.structs import astuple, replace

from rules.encounter.game import Game
from rules.encounter.state import Combatant, Fight
from rules.encounter.stats import UnreadStats

FIGHT = 0  # In place of a combatant's id.
PRESENT = "present"

# Each slot or round sets these afresh, so the order in which moves change them does not matter.
_PASSING_FIELDS = ("initiative", "acted_in", "waiting", "blows_used", "opening")

Record = TypeVar("Record", Fight, Combatant)


class Change(Struct, frozen=True, array_like=True):
    """`field` is the name that it is stored under. Read back, `old` and `new` are bare JSON values."""

    subject: int
    field: str
    old: Any
    new: Any


def changes_between(before: Fight, after: Fight, newcomers: Mapping[int, Combatant]) -> tuple[Change, ...]:
    """A newcomer is compared with itself as it arrived, since play may have run on and hurt it."""
    changes = differences(FIGHT, before, after)
    for id_, combatant in after.combatants.items():
        old = before.combatants.get(id_)
        if old is None:
            changes.append(Change(id_, PRESENT, False, True))
            old = newcomers[id_]
        if old is not combatant:
            changes += differences(id_, old, combatant)
    changes += [Change(id_, PRESENT, True, False) for id_ in before.combatants if id_ not in after.combatants]
    return tuple(changes)


def reversal(changes: Iterable[Change]) -> tuple[Change, ...]:
    return tuple(replace(change, old=change.new, new=change.old) for change in changes)


def apply_changes(
    game: Game, fight: Fight, absent: Mapping[int, Combatant], changes: Sequence[Change]
) -> tuple[Fight, dict[int, Combatant]]:
    """The fight with `changes` made, and everyone who has ever been in it."""
    by_subject: dict[int, list[Change]] = {}
    for change in changes:
        by_subject.setdefault(change.subject, []).append(change)
    header = with_changes(game, replace(fight, combatants={}), by_subject.pop(FIGHT, []))
    everyone = {**absent, **fight.combatants}
    everyone |= {id_: with_changes(game, everyone[id_], theirs) for id_, theirs in by_subject.items()}
    presence = {change.subject: change.new for change in changes if change.field == PRESENT}
    roster = {id_: everyone[id_] for id_ in sorted(everyone) if presence.get(id_, id_ in fight.combatants)}
    return replace(header, combatants=roster), everyone


def with_names(cast: Mapping[int, Combatant], changes: Iterable[Change]) -> Mapping[int, Combatant]:
    """The cast with only the renamings among these changes made."""
    renamed = {c.subject: replace(cast[c.subject], name=c.new) for c in changes if c.field == "name"}
    return {**cast, **renamed} if renamed else cast


def has_moved_on(combatant: Combatant, changes: Iterable[Change]) -> bool:
    """Whether the combatant is no longer as these changes expect to find it."""
    theirs = [c for c in changes if c.subject == combatant.id and c.field not in _PASSING_FIELDS]
    stored = to_builtins(combatant) if theirs else {}
    return any(not are_alike(stored[c.field], c.old) for c in theirs if c.field != PRESENT)


def with_changes(game: Game, record: Record, changes: Iterable[Change]) -> Record:
    values = {change.field: change.new for change in changes if change.field != PRESENT}
    generic: Any = Combatant
    kind: Any = Fight if isinstance(record, Fight) else generic[game.stats | UnreadStats, game.health]
    changed: Record = convert({**to_builtins(record), **to_builtins(values)}, kind)
    return changed


def are_alike(stored: object, value: object) -> bool:
    """Says whether two values would be stored the same."""
    return json.encode(to_builtins(stored), order="sorted") == json.encode(to_builtins(value), order="sorted")


def differences(subject: int, before: Struct, after: Struct) -> list[Change]:
    fields = zip(before.__struct_encode_fields__, astuple(before), astuple(after), strict=True)
    return [
        Change(subject, field, old, new) for field, old, new in fields if field != "combatants" and old != new
    ]
