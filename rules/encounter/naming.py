"""Combatants' names: numbering copies, and finding who was meant."""

import re
from collections.abc import Iterable

from rules.encounter.state import SIDES, Combatant, Fight
from rules.errors import Refusal
from rules.names import LONGEST_NAME, find, name_key, split_list


def split_number(name: str) -> tuple[str, int | None]:
    """`Kobold 2` is copy 2 of the group `Kobold`."""
    match = re.fullmatch(r"(.+) ([0-9]{1,4})", name)
    return (match[1], int(match[2])) if match else (name, None)


def numbered(group: str, number: int) -> str:
    return f"{group[: LONGEST_NAME - 4].rstrip()} {number}"


def free_names(name: str, count: int, others: Iterable[Combatant]) -> list[str]:
    """`count` names that none of `others` has: the name itself if it will serve, else numbered copies."""
    taken = {name_key(other.name) for other in others}
    group, number = split_number(name)
    if count == 1 and name_key(name) not in taken and (number or name_key(numbered(name, 1)) not in taken):
        return [name]
    group_key = name_key(split_number(numbered(group, 1))[0])
    numbers = [n or 1 for key, n in map(split_number, taken) if key in (group_key, name_key(group))]
    first = max(numbers, default=0) + 1
    candidates = (numbered(group, n) for n in range(first, first + count + len(taken)))
    return [candidate for candidate in candidates if name_key(candidate) not in taken][:count]


def by_name(combatants: Iterable[Combatant]) -> dict[str, Combatant]:
    """Hidden combatants are named apart from visible ones, so one may share a visible one's name."""
    everyone = list(combatants)
    visible: set[str] = set()
    if any(combatant.hidden for combatant in everyone):
        visible = {name_key(n) for c in everyone if not c.hidden for n in (c.name, split_number(c.name)[0])}
    return {f"{c.name} (hidden)" if c.hidden and name_key(c.name) in visible else c.name: c for c in everyone}


def groups(fight: Fight) -> dict[str, list[Combatant]]:
    """Each name that stands for several: numbered copies, and the two sides."""
    found: dict[str, tuple[str, list[Combatant]]] = {}
    for combatant in fight.combatants.values():
        group, number = split_number(combatant.name)
        if number is not None:
            found.setdefault(name_key(group), (group, []))[1].append(combatant)
    for combatant in fight.combatants.values():
        if combatant.character_id is None and (copies := found.get(name_key(combatant.name))):
            copies[1].append(combatant)
    for side in SIDES:
        if members := [combatant for combatant in fight.combatants.values() if combatant.side == side]:
            found.setdefault(side, (side, members))
    return dict(found.values())


def find_one(fight: Fight, typed: str, likely: Iterable[Combatant] = ()) -> Combatant:
    """A prefix that fits several means the `likely` one, if just one of them is."""
    named = by_name(fight.combatants.values())
    if typed not in named:
        key = name_key(typed)
        fitting = [combatant for combatant in likely if name_key(combatant.name).startswith(key)]
        if key and len(fitting) == 1 and key not in map(name_key, named):
            return fitting[0]
    return find(typed, named, "combatant")


def find_many(fight: Fight, typed: str) -> list[Combatant]:
    """Combatants, groups and sides, with commas between."""
    named = {name: [combatant] for name, combatant in by_name(fight.combatants.values()).items()}
    keys = {name_key(name): members for name, members in named.items()}
    for group, members in groups(fight).items():
        keys.setdefault(name_key(group), members)
        keys.setdefault(name_key(group) + "s", members)
        named.setdefault(group, members)
    parts = split_list(typed, keys)
    if not parts:
        raise Refusal("Name a combatant, a group such as Kobold, or a side: party or monsters.")
    found = (keys.get(name_key(part)) or find(part.strip(), named, "combatant") for part in parts)
    return list({combatant.id: combatant for members in found for combatant in members}.values())
