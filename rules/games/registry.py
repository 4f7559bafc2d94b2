"""Every game. This is the only shared file that names one."""

from typing import Any

from rules.encounter.game import Game
from rules.games.classic.game import Classic
from rules.games.d20.game import D20
from rules.games.explore.game import Explore
from rules.house import IN_EVERY_GAME, HouseRule

GAMES: dict[str, Game] = {}
DEFAULT_SYSTEM = Explore.key


def register(game: Game[Any, Any]) -> None:
    """Adds a game. Call it before the bot is imported, since commands and formats are built from GAMES."""
    GAMES[game.key] = game


def house_rules() -> dict[str, HouseRule[Any]]:
    """Gives each game's, and then those that serve them all, by name."""
    games = (game.house_rules for game in GAMES.values())
    return {rule.name: rule for rules in (*games, IN_EVERY_GAME) for rule in rules}


register(Explore())
register(Classic())
register(D20())
