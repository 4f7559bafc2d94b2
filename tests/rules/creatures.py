"""Creatures and figures for the tests of the rules."""

from msgspec.structs import replace

from rules.encounter.state import Combatant
from rules.stat_lines import game_of


def stats_of(line):
    return game_of(line, "classic").reader.read(line)


def figures_from(reader):
    """Gives a function that reads a line as a user's is read, to its figures alone."""
    return lambda line: replace(reader.read(line), line="", typed="", remarks=())


def creature(name, line, id_=1, side="party", **fields):
    """With no `health`, it is unhurt, and any hit dice are still to roll."""
    return Combatant(
        id_, name, side, stats_of(line), **{"health": game_of(line, "classic").health()} | fields
    )
