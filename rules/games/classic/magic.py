"""Magic items, from a short table of Killroll's own. A plain bonus or a potion works; the rest are names."""

from msgspec.structs import replace

from rules.dice.source import Dice
from rules.encounter.stats import is_missile
from rules.games.classic.reading.blows import with_magic
from rules.games.classic.reading.stats import MAX_ROUTINES
from rules.games.classic.stats import ClassicStats, name_routines

# Each that is a plain bonus: what it adds to a weapon, and takes from the armour class.
_BONUSES = {
    "Weapon +1": (1, 0),
    "Weapon +2": (2, 0),
    "Ring of Protection +1": (0, 1),
    "Cloak of Protection +1": (0, 1),
}
ITEMS = (
    *["Potion of Healing"] * 3,
    *("Potion of Speed", "Potion of Invisibility", "Weapon +1", *_BONUSES),
    *("Rope that Climbs", "Boots of Quiet"),
)


def roll_item(dice: Dice) -> str:
    return ITEMS[dice.face(len(ITEMS)) - 1]


def equip(stats: ClassicStats, item: str) -> ClassicStats | None:
    """A weapon is of the kind that its finder uses in melee, and becomes their first choice."""
    plus, armour = next((bonus for name, bonus in _BONUSES.items() if name.lower() == item.lower()), (0, 0))
    melee = [routine.blows for routine in stats.routines if not is_missile(routine.blow(0).name)]
    plain = next((blows for blows in melee if with_magic(blows[0].name, 1) != blows[0].name), None)
    if plus and plain:
        magic = [
            replace(
                b,
                name=with_magic(b.name, plus),
                bonus=b.bonus + plus,
                damage=replace(b.damage, bonus=b.damage.bonus + plus),
            )
            for b in plain
        ]
        return replace(
            stats, routines=name_routines([magic, *(each.blows for each in stats.routines)][:MAX_ROUTINES])
        )
    return replace(stats, armour_class=stats.armour_class - armour) if armour else None
