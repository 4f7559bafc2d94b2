"""The one place that picks a game."""

import re
from typing import Literal

from rules.classic.game import Classic
from rules.encounter.game import Game
from rules.errors import Refusal
from rules.explore.game import Explore
from rules.text import plain

System = Literal["explore", "classic"]

GAMES: dict[str, Game] = {game.key: game for game in (Explore(), Classic())}
DEFAULT_SYSTEM: System = "explore"

_XP = r"[0-9]{1,9}(?:,[0-9]{3})*"
_XP_CLAUSE = re.compile(
    rf"(?i)(?:(?:^|[,;.] ?| )XP ?[:=]? ?({_XP})|(?:^|[,;.] ?)({_XP}) ?XP)(?= ?(?:[,;]|\.?$|\)\.?$))"
)


def is_stat_line(text: str) -> bool:
    """Whether it is meant as one, in any game."""
    return any(game.recognises(text) for game in GAMES.values())


def game_of(stats: str) -> Game:
    """The game that a stat line is written for."""
    for game in GAMES.values():
        if game.recognises(stats):
            return game
    examples = " ".join(f"In {game.title}: {game.example}." for game in GAMES.values())
    raise Refusal(f"That is not a stat line that I can read. {examples}")


def tidy_stats_for(game: Game, stats: str) -> str:
    """Names the cause when a line is written for another game."""
    if not game.recognises(stats):
        for other in GAMES.values():
            if other.recognises(stats):
                raise Refusal(f"That stat line is for {other.title}. In {game.title}: {game.example}")
    return game.tidy_stats(stats)


def take_xp(stats: str, xp: int | None) -> tuple[str, int | None]:
    """With no `xp`, the stat line may give it, as `XP 8` or `8 XP`. That clause is taken out."""
    if xp is not None or not (clause := _XP_CLAUSE.search(line := plain(stats))):
        return stats, xp
    return line[: clause.start()] + line[clause.end() :], int((clause[1] or clause[2]).replace(",", ""))
