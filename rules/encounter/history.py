"""What a move changed, in a form that can be taken back and done again without a die being rolled."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct, convert, to_builtins
from msgspec.structs import astuple, replace

from rules.encounter.state import Combatant, Fight

FIGHT = 0  # In place of a combatant's id.
PRESENT = "present"


class Change(Struct, frozen=True, array_like=True):
    subject: int
    field: str
    old: Any
    new: Any


def changes_between(before: Fight, after: Fight) -> tuple[Change, ...]:
    changes = _differences(FIGHT, before, after)
    for id_, combatant in after.combatants.items():
        old = before.combatants.get(id_)
        if old is None:
            changes.append(Change(id_, PRESENT, False, True))
        elif old is not combatant:
            changes += _differences(id_, old, combatant)
    changes += [Change(id_, PRESENT, True, False) for id_ in before.combatants if id_ not in after.combatants]
    return tuple(changes)


def apply_changes(
    fight: Fight, absent: Mapping[int, Combatant], changes: Sequence[Change], backwards: bool
) -> tuple[Fight, dict[int, Combatant]]:
    """The fight with `changes` made or taken back, and everyone who has ever been in it."""
    values: dict[int, dict[str, Any]] = {}
    for change in changes:
        values.setdefault(change.subject, {})[change.field] = change.old if backwards else change.new
    header = _with(replace(fight, combatants={}), values.pop(FIGHT, {}).items())
    everyone = {**absent, **fight.combatants}
    present = set(fight.combatants)
    for id_, fields in values.items():
        if PRESENT in fields:
            (present.add if fields.pop(PRESENT) else present.discard)(id_)
        everyone[id_] = _with(everyone[id_], fields.items())
    return replace(header, combatants={id_: everyone[id_] for id_ in sorted(present)}), everyone


def _differences(subject: int, before: Struct, after: Struct) -> list[Change]:
    fields = zip(before.__struct_fields__, astuple(before), astuple(after), strict=True)
    return [
        Change(subject, field, old, new) for field, old, new in fields if field != "combatants" and old != new
    ]


def _with(record: Any, values: Iterable[tuple[str, Any]]) -> Any:
    return convert({**to_builtins(record), **to_builtins(dict(values))}, type(record))
