"""How both sides stand, in a line each."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, islice

from bot.features.fight.actions.access import Sight
from bot.features.fight.views.condition import condition_of
from bot.transport.text import escape, shortened_apart
from rules.encounter.naming import split_number
from rules.encounter.state import SIDES, Combatant, Side

MOST_NAMES, MOST_LOTS, NAME_WIDTH = 8, 6, 24


def standing_lines(sight: Sight) -> Iterator[str]:
    """Those who are in the same state share an entry. The tracker has the rest."""
    lots: dict[Side, dict[str, list[Combatant]]] = {side: {} for side in SIDES}
    states: dict[object, list[Combatant]] = {}
    # In order of entry, or the order would tell which monsters have the same hit points.
    for each in sorted(sight.fight.combatants.values(), key=lambda each: not each.in_action):
        if (
            lot := states.get(key := (each.side, each.health, each.state, each.absence, each.effects))
        ) is None:
            state = condition_of(each, sight.knows_numbers(each))
            if each.effects and (word := each.helpless or "charmed" * (each.fights_for != each.side)):
                state += f", {word}"
            lot = states[key] = lots[each.side].setdefault(state, [])
        lot.append(each)
    for theirs in filter(None, lots.values()):
        told = [f"{roll_call(those)} {state}" for state, those in islice(theirs.items(), MOST_LOTS)]
        if len(theirs) > MOST_LOTS:
            told.append(f"{sum(map(len, islice(theirs.values(), MOST_LOTS, None)))} more")
        yield f"-# {' · '.join(told)}"


def roll_call(those: Sequence[Combatant]) -> str:
    """Gives their names in Markdown, with a group's once: `Ogre, Kobold 1, 2, 3`."""
    names = _abridged(tuple([each.name for each in those[:MOST_NAMES]]))
    return f"{names} and {len(those) - MOST_NAMES} more" if len(those) > MOST_NAMES else names


@lru_cache(maxsize=4096)
def _abridged(names: tuple[str, ...]) -> str:
    parts = []
    for group, copies in groupby(shortened_apart(names, NAME_WIDTH), lambda name: split_number(name)[0]):
        first, *rest = copies
        parts += [first, *(name.removeprefix(group).strip() or name for name in rest)]
    return escape(", ".join(parts))
