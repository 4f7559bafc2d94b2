"""The one place that picks a game's odds."""

from rules.odds.blow import GameOdds
from rules.odds.classic import ClassicOdds
from rules.odds.explore import ExploreOdds

ODDS: dict[str, GameOdds] = {"explore": ExploreOdds(), "classic": ClassicOdds()}
