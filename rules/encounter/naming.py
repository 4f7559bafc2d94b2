"""Combatants' names: numbering copies, and finding who was meant."""

import re
from collections.abc import Callable, Iterable, Mapping

from msgspec.structs import replace

from rules.encounter.state import SIDES, Combatant, Fight
from rules.errors import Refusal
from rules.names import MAX_KEY_LENGTH, MAX_NAME_LENGTH, find, find_listed, name_key

_SIGHTS = {"hidden": True, "visible": False}
_WITH_SIGHT = re.compile(r"(.+?) ?\((hidden|visible)\)|(hidden|visible) (.+)")


def split_number(name: str) -> tuple[str, int | None]:
    """`Kobold 2` is copy 2 of the group `Kobold`."""
    match = re.fullmatch(r"(.+) ([0-9]{1,4})", name)
    return (match[1], int(match[2])) if match else (name, None)


def numbered(group: str, number: int) -> str:
    return f"{group[: MAX_NAME_LENGTH - 4].rstrip()} {number}"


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


def told_apart(cast: Mapping[int, Combatant]) -> dict[int, Combatant]:
    """For the GM's eyes: each is called what a command must call it."""
    named = by_name(cast.values())
    return {**cast, **{c.id: replace(c, name=name) for name, c in named.items() if name != c.name}}


def groups(fight: Fight) -> dict[str, list[Combatant]]:
    """Each name that stands for several: numbered copies, the two sides, and the hidden part of each."""
    found: dict[str, tuple[str, list[Combatant]]] = {}
    for combatant in fight.combatants.values():
        group, number = split_number(combatant.name)
        if number is not None:
            found.setdefault(name_key(group), (group, []))[1].append(combatant)
    for combatant in fight.combatants.values():
        if combatant.may_be_a_copy and (copies := found.get(name_key(combatant.name))):
            copies[1].append(combatant)
    for side in SIDES:
        if members := [combatant for combatant in fight.combatants.values() if combatant.side == side]:
            found.setdefault(side, (side, members))
    for group, members in list(found.values()):
        if len({member.hidden for member in members}) > 1:
            for word, hidden in _SIGHTS.items():
                part = f"{group} ({word})"
                found[name_key(part)] = part, [member for member in members if member.hidden == hidden]
    return dict(found.values())


def find_one(fight: Fight, typed: str, likely: Iterable[Combatant] = ()) -> Combatant:
    """A prefix that fits several means the `likely` one, if just one of them is."""
    named = by_name(fight.combatants.values())
    if typed not in named:
        key = name_key(typed)
        if key not in map(name_key, named) and (narrowed := _narrowed(fight, key)):
            return find_one(*narrowed)
        fitting = [combatant for combatant in likely if name_key(combatant.name).startswith(key)]
        if key and len(fitting) == 1 and key not in map(name_key, named):
            return fitting[0]
    return find(typed, named, "combatant")


def find_many(fight: Fight, typed: str, spares: Callable[[Combatant], bool] | None = None) -> list[Combatant]:
    """Combatants, groups and sides, with commas between. A group is without those that `spares` picks."""
    named = {name: [combatant] for name, combatant in by_name(fight.combatants.values()).items()}
    grouped = {name: [c for c in them if not (spares and spares(c))] for name, them in groups(fight).items()}

    def by_sight_or_prefix(part: str) -> list[Combatant]:
        narrowed = _narrowed(fight, name_key(part))
        return find_many(*narrowed, spares) if narrowed else find(part, grouped | named, "combatant")

    if not (entries := find_listed(typed, named, grouped, by_sight_or_prefix)):
        raise Refusal("Name a combatant, a group such as Kobold, or a side: party or monsters.")
    found = {combatant.id: combatant for entry in entries for combatant in entry}
    if not found:
        raise Refusal("All of those have fallen or fled. To pick one who has, give its own name.")
    return list(found.values())


def hidden_namesakes(fight: Fight, combatants: list[Combatant]) -> list[Combatant]:
    """Whom a reveal means: in place of each who is visible, any hidden one with that name."""
    hidden = {name_key(c.name): c for c in fight.combatants.values() if c.hidden}
    meant = (hidden.get(name_key(combatant.name), combatant) for combatant in combatants)
    return list({combatant.id: combatant for combatant in meant}.values())


def _narrowed(fight: Fight, key: str) -> tuple[Fight, str] | None:
    """For `Kobold (hidden)` or `hidden kobolds`: the fight with only such combatants, and the bare name."""
    if len(key) > MAX_KEY_LENGTH or not (match := _WITH_SIGHT.fullmatch(key)):
        return None
    hidden = _SIGHTS[match[2] or match[3]]
    those = {id_: c for id_, c in fight.combatants.items() if c.hidden == hidden}
    return (replace(fight, combatants=those), match[1] or match[4]) if those else None
