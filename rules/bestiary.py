"""Monsters as a bestiary lists them, and the starter sets."""

import csv
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Generic

from msgspec import Struct, field
from msgspec.structs import replace

from rules.encounter.game import Game
from rules.encounter.state import MAX_XP, Combatant, Side
from rules.encounter.stats import S, UnreadStats
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.names import name_key, tidy_name
from rules.stat_lines import read_stats, take_xp

MAX_MONSTERS = 2000

_PLURALS = (("s", ""), ("es", ""), ("ves", "f"), ("ies", "y"), ("men", "man"), ("mice", "mouse"))


class Monster(Struct, Generic[S], frozen=True):
    system: str = field(name="system")
    name: str = field(name="name")
    stats: S = field(name="stats")
    xp: int = field(name="xp")

    @property
    def level(self) -> int:
        """Its place among wanderers, or 0 for one that cannot be played."""
        return (
            0
            if isinstance(self.stats, UnreadStats)
            else GAMES[self.system].monster_level(self.stats, self.xp)
        )

    def creature(self, id_: int = 0, side: Side = "monsters") -> Combatant:
        """Gives one whose health is still to be rolled."""
        return Combatant(id_, self.name, side, self.stats, GAMES[self.system].health(), xp=self.xp)


@cache
def starters(system: str) -> dict[str, Monster]:
    """Gives the monsters in the `bestiary.csv` of the game's folder, if it has one, by name key."""
    game = GAMES[system]
    file = files(game.__module__.rpartition(".")[0]) / "bestiary.csv"
    rows = csv.DictReader(file.read_text("utf-8").splitlines() if file.is_file() else ())
    return {
        name_key(row["name"]): Monster(
            system, row["name"], replace(game.reader.parse(row["stats"]), line=row["stats"]), int(row["xp"])
        )
        for row in rows
    }


def starter_source(monster: Monster) -> str:
    credits = {name_key(name): source for name, source in GAMES[monster.system].credits}
    return credits.get(name_key(monster.name), "Killroll's own figures")


def read_monster(name: str, line: str, xp: int | None, game: Game) -> Monster:
    line, xp = take_xp(line, xp)
    stats = read_stats(game, line)
    xp = stats.default_xp if xp is None else xp
    if not 0 <= xp <= MAX_XP:
        raise Refusal(f"A monster's XP can be from 0 to {MAX_XP:,}, and that is {xp:,}.")
    return Monster(game.key, tidy_name(name), stats, xp)


def singular_keys(name: str) -> Iterator[str]:
    """The name's key, then each key that it could be the plural of."""
    key = name_key(name)
    yield key
    yield from (key.removesuffix(plural) + singular for plural, singular in _PLURALS if key.endswith(plural))
