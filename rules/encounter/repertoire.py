"""The spells, potions and other powers that a creature has, and the uses that it has left."""

from collections import Counter
from collections.abc import Mapping

from msgspec import Struct

from rules.encounter.state import Combatant
from rules.names import name_key
from rules.powers.power import Power, Source

Book = Mapping[str, Power]  # What names mean here, by key: the game's own, and over them the GM's.


class Known(Struct, frozen=True):
    name: str  # As its stat line has it, and as `Combatant.spent` counts it.
    power: Power
    source: Source
    uses: int | None
    left: int | None

    @property
    def is_ready(self) -> bool:
        return self.left != 0

    @property
    def can_be_cast(self) -> bool:
        return self.is_ready and not self.power.blow


def repertoire(creature: Combatant, book: Book) -> list[Known]:
    """Gives its spells, its own powers, its class's and then its potions. An unknown name is only a name."""
    specials, (its_class, _) = creature.stats.specials, creature.stats.class_and_level
    found: dict[str, Known] = {}
    if not (its_class or specials.spells or specials.powers or specials.potions):
        return []
    spent = Counter(map(name_key, creature.spent))

    def add(name: str, power: Power, source: Source, uses: int | None) -> None:
        key = name_key(name)
        if earlier := found.get(key):  # `Sleep, sleep` is two of one.
            if not (earlier.source == source != "power" and earlier.uses and uses):
                return
            name, uses = earlier.name, earlier.uses + uses
        left = uses and max(uses - spent[key], 0)
        found[key] = Known(name, power, source, uses, left)

    def add_listed(names: tuple[str, ...], source: Source) -> None:
        for name, count in Counter(names).items():
            power = look_up(name, book)
            add(name, power, source, count * (power.uses or 1))

    add_listed(specials.spells, "spell")
    for power in (*specials.powers, *(p for p in book.values() if its_class and (its_class, 0) in p.lists)):
        add(power.name, power, "power", power.uses)
    add_listed(specials.potions, "potion")
    return list(found.values())


def look_up(name: str, book: Book) -> Power:
    """Books print `Fire Ball` and `Magic Missiles` too."""
    key = name_key(name)
    keys = (key, f"{key}s", key.removesuffix("s"), key.replace(" ", ""))
    return next((book[each] for each in keys if each in book), None) or Power(name)
