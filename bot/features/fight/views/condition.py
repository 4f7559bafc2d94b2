"""A creature's condition at a glance. The two sides differ in shape as well as in colour."""

from rules.encounter.game import Game
from rules.encounter.state import Absence, Combatant, Health, Side, Status

SIDE_MARKS = {"party": "🔴", "monsters": "🟩"}


def condition(
    game: Game, side: Side, health: Health, status: Status, exact: bool, absence: Absence | None = None
) -> str:
    gauge = game.gauge(health, exact)
    if status == "standing":
        return f"{SIDE_MARKS[side]} {gauge}"
    shows = gauge and game.is_hurt(health) and (exact or status not in ("down", "dead"))
    words = dict.fromkeys(filter(None, (status, absence, gauge if shows else "")))
    return f"{SIDE_MARKS[side]} {', '.join(words)}"


def condition_of(game: Game, creature: Combatant, exact: bool = True) -> str:
    return condition(game, creature.side, creature.health, creature.status, exact, creature.absence)
