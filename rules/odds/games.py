"""The one place that picks a game's odds."""

from rules.games.classic.odds import ClassicOdds
from rules.games.explore.odds import ExploreOdds
from rules.odds.blow import GameOdds

ODDS: dict[str, GameOdds] = {"explore": ExploreOdds(), "classic": ClassicOdds()}
