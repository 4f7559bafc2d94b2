"""Which game each entry of a file is for."""

from contextlib import suppress

from msgspec.structs import replace

from rules.encounter.stats import without_notes
from rules.errors import Refusal
from rules.files.rows import Row
from rules.games.registry import GAMES
from rules.names import MAX_NAME_LENGTH
from rules.stat_lines import games_of


class FileGames:
    """An entry that could be for two games goes with the file's others, or else with the channel's."""

    def __init__(self, rows: list[Row], usual: str | None) -> None:
        self._rows = [(row, _games_for(row, usual)) for row in rows]
        unsure = [(row, games) for row, games in self._rows if games[1:]]
        self.in_doubt = [str(row.fields.get("name") or row.place)[:MAX_NAME_LENGTH] for row, _ in unsure]
        self.choices = [key for key in GAMES if any(key in games for _, games in unsure)] or [""]
        sure = {games[0] for _, games in self._rows if len(games) == 1} & {*self.choices}
        self.likeliest = sure.pop() if len(sure) == 1 else usual if usual in self.choices else None

    def rows_for(self, system: str) -> list[Row]:
        """Gives each row with its game, which is `system` for those that could be for it."""
        return [
            _as_for(row, system if system in games else games[0]) if games else row
            for row, games in self._rows
        ]


def _as_for(row: Row, system: str) -> Row:
    """A game that keeps prose takes the talents that follow a book's entry as its notes."""
    fields = row.fields | {"system": row.fields.get("system") or system}
    if row.after and system in GAMES and (most := GAMES[system].reader.most_notes):
        label = "" if without_notes(fields["stats"])[1] else "Notes: "
        fields["stats"] += f"\n{label}{row.after[: 2 * most]}"
    return replace(row, fields=fields)


def _games_for(row: Row, usual: str | None) -> list[str]:
    if (given := row.fields.get("system")) or not isinstance(line := row.fields.get("stats"), str):
        return [str(given).lower()] * bool(given)
    with suppress(Refusal):  # The row's own reading gives the cause.
        return [game.key for game in games_of(line, usual)]
    return []


def as_one_file(rows: list[Row]) -> list[Row]:
    """Lets what one entry shows of the file's style tell on the others of its game."""
    lines = [row.fields.get("stats", "") for row in rows]
    for game in GAMES.values():
        titles = (game.key, game.title.lower())
        places = [n for n, row in enumerate(rows) if row.fields.get("system", "").lower() in titles]
        for n, line in zip(places, game.reader.in_one_file([lines[n] for n in places]), strict=True):
            lines[n] = line
    return [replace(row, fields=row.fields | {"stats": line}) for row, line in zip(rows, lines, strict=True)]
