"""Finds powers in the notes of a line that has been written out. The first release kept them there."""

import re
from contextlib import suppress

from msgspec.structs import replace

from rules.errors import Refusal
from rules.games.classic.reading.blows import with_riders
from rules.games.classic.reading.stats import read_stats
from rules.games.classic.stats import Blow, ClassicStats
from rules.hit_points.routines import Routine
from rules.powers.conditions import POISONED
from rules.powers.power import Potions, Power, Specials

_PLAIN = "AC 9, HD 1, Atks "
_OTHER_BLOW = "fist (1)"


def with_noted_powers(stats: ClassicStats) -> ClassicStats:
    """A note goes only where all that it says is then in the line."""
    notes = re.sub(r"\b(Spells|Potions); ", r"\1: ", "; ".join(stats.notes), flags=re.I)
    found = replace(stats, notes=())
    for note in filter(None, notes.split("; ")):
        read = None
        with suppress(Refusal):
            read = _as_a_blow(found, note) or _as_specials(found, note)
        found = read or replace(found, notes=(*found.notes, note))
    if replace(found, notes=stats.notes) == stats:
        return stats
    return found


def _as_a_blow(stats: ClassicStats, note: str) -> ClassicStats | None:
    """For `claw (1d3, paralysis)`, beside a plain claw."""
    if "(" not in note or all(not note.startswith(b.name) for r in stats.routines for b, _ in r.runs):
        return None
    read = read_stats(_PLAIN + note)
    noted = read.routines[0].blow(0)
    if read.notes or not (riders := _riders(noted)):
        return None

    def armed(blow: Blow) -> Blow:
        is_it = blow.name == noted.name and (blow.damage == noted.damage or blow.assumed)
        return _with(blow, riders) if is_it else blow

    routines = tuple(Routine.of(routine.name, map(armed, routine.blows)) for routine in stats.routines)
    return replace(stats, routines=routines) if routines != stats.routines else None


def _as_specials(stats: ClassicStats, note: str) -> ClassicStats | None:
    read = read_stats(f"{_PLAIN}{_OTHER_BLOW}; {note}")
    plain, new, old = read_stats(_PLAIN + _OTHER_BLOW), read.specials, stats.specials
    riders = list(read.routines[0].blow(0).riders)
    is_all_read = replace(read, specials=Specials(), routines=plain.routines, notes=(), remarks=()) == plain
    if not is_all_read or (new == Specials() and not riders):
        return None
    specials = replace(
        old.plus(Potions(new.potions)).with_spells(new.spells), morale=old.morale or new.morale
    )
    for special in new.traits + new.powers:
        specials = specials.plus(special)
    first, *others = stats.routines
    first = Routine.of(first.name, (_with(blow, riders) for blow in first.blows))
    return replace(stats, routines=(first, *others), specials=specials, notes=stats.notes + read.notes)


def _riders(blow: Blow) -> list[Power]:
    poison = [Power(save_bonus=blow.poison_save, condition=POISONED)] if blow.poison_save else []
    return [*blow.riders, *poison]


def _with(blow: Blow, riders: list[Power]) -> Blow:
    """Poison was played already, so only its save's bonus is new."""
    return with_riders(blow, [rider for rider in riders if rider.condition != POISONED or blow.poison])
