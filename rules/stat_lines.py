"""Which game a typed stat line is for, and the parts of one that are alike in every game."""

import re
from contextlib import suppress

from rules.encounter.game import Game
from rules.encounter.reader import MAX_LINE_LENGTH, Doubt, check_length
from rules.encounter.stats import Stats, UnreadStats, without_notes
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.text import excess, plain_lines

_XP = r"[0-9]{1,9}(?:,[0-9]{3})*"
# The comma before has been tried already, or it is a bracket's own figure, as in `CR 10 (5,900 XP)`.
_MID_NUMBER = r"(?:(?<=,[0-9]{3})|(?<=\([0-9])|(?<=\([0-9]{2})|(?<=\([0-9]{3}))[,.][0-9]{3}(?![0-9])"
_XP_LABEL = r"(?:(?:CL|challenge level|level) ?/ ?)?(?:XP|X\.P\.|experience(?: points)?)(?: value)?"
_XP_CLAUSE = re.compile(
    rf"(?im)(?:^[| ]*|[,;.] ?| )\**{_XP_LABEL}\**[\s:=|*]{{0,6}}"
    rf"(?:[0-9IVXAB<-]{{1,4}} ?/ ?)?(?P<labelled>{_XP})\**"
    r"(?![0-9]|d[0-9]|[.,/-][0-9])(?P<more> ?\+ ?[0-9]+/hp)?(?: ?\|$)?"
    rf"|(?!{_MID_NUMBER})(?:^|[,;.] ?)(?P<first>{_XP}) ?XP(?= ?(?:[,;]|\.?$|\)\.?$))"
)


def is_stat_line(text: str) -> bool:
    """Says whether it is meant as one, in any game."""
    return any(game.reader.recognises(text) for game in GAMES.values())


def games_of(line: str, usual: str | None = None) -> list[Game]:
    """Gives the games that a line could be for. Of several, only those that can read it count.

    `usual` is the one that is played where it was typed.
    """
    # Its XP clause, and the spaces that go with it, do not count.
    roomy = [game for game in GAMES.values() if not excess(line, game.reader.longest + MAX_LINE_LENGTH)]
    games = [g for g in roomy if (g.reader.would_take if g.key == usual else g.reader.recognises)(line)]
    if sure := [game for game in games if game.reader.is_surely(line)]:
        return sure
    if not games:
        check_length(line, spare=MAX_LINE_LENGTH)
    able = [game for game in games if games[1:] and _can_read(game, line)]
    own = [game for game in games if game.key == usual and game not in able]
    # That a lenient reader can read it proves nothing, so the usual game is to say what is wrong.
    return own if own and all(game.reader.is_lenient for game in able) else able or games[:1]


def _can_read(game: Game, line: str) -> bool:
    with suppress(Refusal):
        return bool(game.reader.read(take_xp(line, None)[0]))
    return False


def game_of(line: str, preferred: str | None = None) -> Game:
    """Gives the game that a line is written for. If it suits two, only `preferred` can settle that."""
    games, own = games_of(line, preferred), GAMES.get(preferred or "")
    if own and (own in games or (games and own.reader.recognises(line) and _can_read(own, line))):
        return own
    if not games:
        check_nothing_lacks(line)
        examples = " ".join(f"In {game.title}: {game.reader.example}." for game in GAMES.values())
        raise Refusal(f"That is not a stat line that I can read. {examples}")
    if games[1:]:
        titles = " or ".join(game.title for game in games)
        raise Refusal(f"That stat line could be for {titles}. Give its system, or set one with /settings.")
    return games[0]


def read_stats(game: Game, line: str) -> Stats:
    """Reads a line for that game, and names the cause when it is written for another."""
    check_length(line, game.reader.longest)
    if not game.reader.would_take(line):
        for other in GAMES.values():
            if other.reader.recognises(line):
                raise Refusal(f"That stat line is for {other.title}. In {game.title}: {game.reader.example}")
        if game.reader.is_lenient:
            raise Refusal(f"I found no figure in that stat line. In {game.title}: {game.reader.example}")
    return game.reader.read(line)


def editable(game: Game, stats: Stats) -> str:
    return stats.line if isinstance(stats, UnreadStats) else game.reader.editable(stats)


def check_nothing_lacks(text: str) -> None:
    """For text that no game recognises: gives the real cause where it is a try at a stat line."""
    for game in GAMES.values():
        if needed := game.reader.lacks(text):
            raise Refusal(
                f"That looks like a stat line for {game.title}, which needs {needed}: {game.reader.example}"
            )


def doubt_about(typed: str, preferred: str | None = None) -> Doubt | None:
    """What to ask before a typed stat line is taken. One that cannot be read is left to be refused."""
    line, xp = take_xp(typed, None)
    with suppress(Refusal):
        reader = game_of(line, preferred).reader
        if doubt := reader.doubt(reader.read(line)):
            clause = "" if xp is None else f"; XP {xp}"
            return Doubt(doubt.question, tuple((label, each + clause) for label, each in doubt.readings))
    return None


def check_no_doubt(stats: str, preferred: str) -> None:
    """For a stat line that is used once and not kept, so that there is nothing to hang a question on."""
    if doubt := doubt_about(stats, preferred):
        raise Refusal(
            f"{doubt.question} Type either {' or else '.join(f'“{line}”' for _, line in doubt.readings)}."
        )


def take_xp(stats: str, xp: int | None) -> tuple[str, int | None]:
    """With no `xp`, the stat line may give it, as `XP 8` or `8 XP`. That clause is taken out."""
    if xp is not None or not (clause := _XP_CLAUSE.search(line := plain_lines(stats))):
        return stats, xp
    if clause.start() >= len(figures := without_notes(line)[0]) and any(
        game.reader.most_notes and game.reader.recognises(figures) for game in GAMES.values()
    ):
        return stats, xp
    more = f", XP {clause['more'].strip()}" if clause["more"] else ""
    rest = plain_lines(line[: clause.start()] + more + line[clause.end() :])
    return rest, int((clause["labelled"] or clause["first"]).replace(",", ""))
