"""The powers in an Explore stat line: `Sting: P12/A3/K2, save 14 or paralysed`, or `Spells: Revive`."""

import re

from msgspec.structs import replace

from rules.powers.power import Power, Specials
from rules.powers.reading import read_effect, read_special, read_spells, spell_out_immunities

_RIDER = re.compile(r" ?[,+] ?([^,;]+)")
_SPELLS = re.compile(r"(?i)spells ?: ?(.+)")
_MORALE = re.compile(r"(?i)(?:ML|morale) ?(1[0-2]|[2-9])")


def take_riders(line: str, start: int) -> tuple[tuple[Power, ...], int]:
    """Gives the effects that follow a weapon's figures, and where they end."""
    riders = []
    while (found := _RIDER.match(line, start)) and (rider := read_effect(found[1].strip(" ."))):
        if re.search(r"(?i)^(?!save|energy|level)\D+ \d+$", found[1]):  # `Venom 2` may be an armour.
            break
        riders.append(rider)
        start = found.end()
    return tuple(dict.fromkeys(riders)), start


def take_specials(line: str) -> tuple[str, Specials]:
    """Takes out each part between semicolons that is a trait, a power, morale or a list of spells."""
    specials, rest = Specials(), []
    for part in spell_out_immunities(line, "; ").split(";"):
        text = part.strip(" .")
        if (listed := _SPELLS.fullmatch(text)) and (spells := read_spells(listed[1])):
            specials = specials.with_spells(spells)
        elif morale := _MORALE.fullmatch(text):
            specials = replace(specials, morale=int(morale[1]))
        elif special := read_special(text):
            specials = specials.plus(special)
        else:
            rest.append(part)
    return ";".join(rest), specials
