"""The one place that picks a game."""

import re
from contextlib import suppress
from typing import Literal

from rules.encounter.game import Doubt, Game
from rules.errors import Refusal
from rules.games.classic.game import Classic
from rules.games.explore.game import Explore
from rules.read_back import MAX_LINE_LENGTH, check_length
from rules.text import plain

System = Literal["explore", "classic"]

GAMES: dict[str, Game] = {game.key: game for game in (Explore(), Classic())}
DEFAULT_SYSTEM: System = "explore"

_XP = r"[0-9]{1,9}(?:,[0-9]{3})*"
_MID_NUMBER = r"(?<=,[0-9]{3}),[0-9]{3}(?![0-9])"  # The comma before has been tried already.
_XP_CLAUSE = re.compile(
    rf"(?i)(?:(?:^|[,;.] ?| )XP ?[:=]? ?({_XP})|(?!{_MID_NUMBER})(?:^|[,;.] ?)({_XP}) ?XP)"
    r"(?= ?(?:[,;]|\.?$|\)\.?$))"
)


def is_stat_line(text: str) -> bool:
    """Whether it is meant as one, in any game."""
    return any(game.recognises(text) for game in GAMES.values())


def game_of(stats: str) -> Game:
    """The game that a stat line is written for."""
    check_length(stats, spare=MAX_LINE_LENGTH)  # Its XP clause, and the spaces that go with it, do not count.
    for game in GAMES.values():
        if game.recognises(stats):
            return game
    check_nothing_lacks(stats)
    examples = " ".join(f"In {game.title}: {game.example}." for game in GAMES.values())
    raise Refusal(f"That is not a stat line that I can read. {examples}")


def check_nothing_lacks(text: str) -> None:
    """For text that no game recognises: gives the real cause where it is a try at a stat line."""
    for game in GAMES.values():
        if needed := game.lacks(text):
            raise Refusal(
                f"That looks like a stat line for {game.title}, which needs {needed}: {game.example}"
            )


def doubt_about(stats: str) -> Doubt | None:
    """What to ask before a typed stat line is taken. One that cannot be read is left to be refused."""
    line, xp = take_xp(stats, None)
    with suppress(Refusal):
        if doubt := game_of(line).doubt(line):
            clause = "" if xp is None else f"; XP {xp}"
            return Doubt(doubt.question, tuple((label, each + clause) for label, each in doubt.readings))
    return None


def check_no_doubt(stats: str) -> None:
    """For a stat line that is used once and not kept, so that there is nothing to hang a question on."""
    if doubt := doubt_about(stats):
        raise Refusal(
            f"{doubt.question} Type either {' or else '.join(f'“{line}”' for _, line in doubt.readings)}."
        )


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
