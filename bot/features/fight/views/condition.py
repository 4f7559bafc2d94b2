"""A creature's condition at a glance. The two sides differ in shape as well as in colour."""

from rules.encounter.state import Absence, Combatant, Side, Status
from rules.encounter.stats import Health

SIDE_MARKS = {"party": "🔴", "monsters": "🟩"}


def condition(side: Side, health: Health, status: Status, exact: bool, absence: Absence | None = None) -> str:
    gauge = health.gauge(exact)
    if status == "standing":
        return f"{SIDE_MARKS[side]} {gauge}"
    shows = gauge and health.is_hurt and (exact or status not in ("down", "dead"))
    words = dict.fromkeys(filter(None, (status, absence, gauge if shows else "")))
    return f"{SIDE_MARKS[side]} {', '.join(words)}"


def condition_of(creature: Combatant, exact: bool = True) -> str:
    return condition(creature.side, creature.health, creature.status, exact, creature.absence)
