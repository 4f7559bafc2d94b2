"""What players may know of events that hidden combatants had a part in."""

from collections.abc import Collection
from typing import assert_never

from msgspec.structs import replace

from rules.encounter import events as happened
from rules.encounter.casting import DAMAGE
from rules.encounter.events import Event, PowerUsed, Struck

UNSEEN = 0  # Stands in for a hidden combatant's id.


def without_hidden(event: Event, hidden_ids: Collection[int]) -> Event | None:
    """Gives the event as players see it, if they see it at all. mypy fails on a kind that is left out."""
    match event:
        case Struck():
            return _blow_as_seen(event, hidden_ids)
        case happened.Entered() | happened.Left() | happened.Edited() | happened.Affected():
            return None if event.whom in hidden_ids else event
        case happened.Passed() | happened.Fled() | happened.Deed() | happened.Said():
            return None if event.who in hidden_ids else event
        case happened.PowerUsed():
            return _power_as_seen(event, hidden_ids)
        case happened.MoraleChecked():
            return replace(
                event, verdicts=tuple(each for each in event.verdicts if each[0] not in hidden_ids)
            )
        case happened.Queued():
            return None if event.who in hidden_ids or event.target_id in hidden_ids else event
        case happened.RoundBegan():
            return replace(event, rolls=tuple(roll for roll in event.rolls if roll[0] not in hidden_ids))
        case happened.Ended():
            return replace(event, awards=tuple(each for each in event.awards if each.whom not in hidden_ids))
        case happened.Began() | happened.SurpriseRolled() | happened.Paused() | happened.Rewound():
            return event
        case happened.GmsChanged() | happened.Forgotten() | happened.RulesChanged() | happened.Ruled():
            return event
    assert_never(event)


def _power_as_seen(used: PowerUsed, hidden_ids: Collection[int]) -> PowerUsed | None:
    seen = replace(used, targets=tuple(id_ for id_ in used.targets if id_ not in hidden_ids))
    if used.who not in hidden_ids:
        return seen
    if used.for_the_gm or not seen.targets:
        return None
    return PowerUsed(UNSEEN, "", "power", seen.targets)  # Even its dice would hint at what it is.


def _blow_as_seen(blow: Struck, hidden_ids: Collection[int]) -> Struck | None:
    if blow.whom in hidden_ids:
        seen_to_swing = blow.who and blow.who not in hidden_ids and not blow.by_power
        return Struck(UNSEEN, (), "", type(blow.health)(), "standing", blow.who) if seen_to_swing else None
    if blow.who not in hidden_ids:
        return blow
    # Its weapon's name and its effects' names would say what it is.
    steps = (
        replace(step, bonuses=tuple(b if b.secret else replace(b, name="") for b in step.bonuses))
        for step in blow.steps
        if not (blow.by_power and step.label == DAMAGE)
    )
    return replace(blow, who=UNSEEN, weapon="", steps=tuple(steps))
