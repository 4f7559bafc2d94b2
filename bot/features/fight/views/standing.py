"""How both sides stand, in a line each."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from bot.features.fight.actions.access import Sight
from bot.features.fight.views.condition import condition_of
from bot.transport.text import escape, shortened_apart
from rules.encounter.naming import split_number
from rules.encounter.state import SIDES, Combatant

MOST_NAMES, MOST_LOTS, NAME_WIDTH = 8, 6, 24


def standing_lines(sight: Sight) -> Iterator[str]:
    """Those who are in the same state share an entry. The tracker has the rest."""
    for side in SIDES:
        lots: dict[tuple[str, str], list[Combatant]] = {}
        known: dict[object, str] = {}
        for each in sorted(
            (c for c in sight.fight.combatants.values() if c.side == side), key=lambda c: not c.in_action
        ):
            if (state := (each.health, each.state, each.absence)) not in known:
                known[state] = condition_of(each, sight.knows_numbers(each))
            lots.setdefault(
                (known[state], each.helpless or "charmed" * (each.fights_for != each.side)), []
            ).append(each)
        told = [
            f"{escape(roll_call(those))} {', '.join(filter(None, state))}"
            for state, those in islice(lots.items(), MOST_LOTS)
        ]
        if more := sum(map(len, islice(lots.values(), MOST_LOTS, None))):
            told.append(f"{more} more")
        if told:
            yield f"-# {' · '.join(told)}"


def roll_call(those: Iterable[Combatant]) -> str:
    """Gives their names in plain text, with a group's once: `Ogre, Kobold 1, 2, 3`."""
    everyone = list(those)
    parts, names = [], shortened_apart([each.name for each in everyone[:MOST_NAMES]], NAME_WIDTH)
    for group, copies in groupby(names, lambda name: split_number(name)[0]):
        first, *rest = copies
        parts += [first, *(name.removeprefix(group).strip() or name for name in rest)]
    return ", ".join(parts) + f" and {len(everyone) - MOST_NAMES} more" * (len(everyone) > MOST_NAMES)
