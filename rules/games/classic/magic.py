"""Magic items, from a short table of Killroll's own. A plain bonus or a potion works; the rest are names."""

import re

from msgspec.structs import replace

from rules.dice.source import Dice, any_of
from rules.encounter.stats import is_missile
from rules.games.classic.reading.blows import with_magic
from rules.games.classic.stats import Blow, ClassicStats
from rules.hit_points.routines import MAX_ROUTINES, name_routines

ITEMS = (
    *["Potion of Healing"] * 3,
    *("Potion of Speed", "Potion of Invisibility", "Weapon +1", "Weapon +1", "Weapon +2"),
    *("Ring of Protection +1", "Cloak of Protection +1", "Rope that Climbs", "Boots of Quiet"),
)
_BONUS = re.compile(r"(.+?) ?\+([1-5])")
_PROTECTS = re.compile(r"\b(?:protection|armou?r|mail|plate|leather|shield)$")


def roll_item(dice: Dice) -> str:
    return any_of(ITEMS, dice)


def equip(stats: ClassicStats, item: str, is_gained: bool) -> ClassicStats | None:
    """A magic weapon becomes the first choice. A mere `Weapon +1` is of the kind that they use in melee."""
    if not (found := _BONUS.fullmatch(item.lower())):
        return None
    kind, plus = found[1], int(found[2])
    if _PROTECTS.search(kind):
        return replace(stats, armour_class=stats.armour_class + (-plus if is_gained else plus))
    choices = [routine.blows for routine in stats.routines]
    fitting = [
        blows
        for blows in choices
        if (not is_missile(blows[0].name) if kind == "weapon" else kind in blows[0].name.lower())
    ]
    if is_gained:
        if not (plain := next((b for b in fitting if with_magic(b[0].name, 1) != b[0].name), None)):
            return None
        choices.insert(0, tuple(_enchanted(blow, plus) for blow in plain))
    elif choices[1:] and (magic := next((b for b in fitting if b[0].name.endswith(f"+{plus}")), None)):
        choices.remove(magic)
    else:
        return None
    return replace(stats, routines=name_routines(choices[:MAX_ROUTINES]))


def _enchanted(blow: Blow, plus: int) -> Blow:
    damage = replace(blow.damage, bonus=blow.damage.bonus + plus)
    return replace(blow, name=with_magic(blow.name, plus), bonus=blow.bonus + plus, damage=damage)
