"""A creature's condition at a glance. The two sides differ in shape as well as in colour."""

from rules.encounter.game import Game
from rules.encounter.state import Health, Side, State

SIDE_MARKS = {"party": "🔴", "monsters": "🟩"}


def condition(game: Game, side: Side, health: Health, state: State, exact: bool) -> str:
    gauge = game.gauge(health, exact)
    if state == "standing":
        return f"{SIDE_MARKS[side]} {gauge}"
    shows = gauge and game.is_hurt(health) and (exact or state not in ("down", "dead"))
    return f"{SIDE_MARKS[side]} {state}" + (f", {gauge}" if shows else "")
