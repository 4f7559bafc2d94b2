"""What an Explore creature is made of, and the wounds that it carries."""

from msgspec import Struct, field

from rules.encounter.state import Combatant
from rules.encounter.stats import AttackChoice, Health, Stats
from rules.powers.power import Power
from rules.text import counted

INCAPACITATED = 5  # The severity above W4, and the number of wounds that it counts as.


class Weapon(Struct, frozen=True):
    name: str = field(name="name")
    parry: int = field(name="parry")
    attack: int = field(name="attack")
    kill: int = field(name="kill")
    blows: int = field(default=1, name="blows")
    riders: tuple[Power, ...] = field(default=(), name="riders")
    range: int | None = field(default=None, name="range")  # Its greatest, in feet.


class ExploreStats(Stats, frozen=True, tag="explore"):
    weapons: tuple[Weapon, ...] = field(name="weapons")
    thresholds: tuple[int, ...] = field(name="thresholds")  # For W1 to W4 and incapacitation, with armour.
    armour: int = field(default=0, name="armour")
    armour_name: str = field(default="", name="armour_name")

    @property
    def choices(self) -> list[AttackChoice]:
        return [AttackChoice(weapon.name, weapon.blows) for weapon in self.weapons]

    def blow(self, weapon: int, number: int) -> tuple[str, tuple[Power, ...]]:
        return self.weapons[weapon].name, self.weapons[weapon].riders

    def greatest_range(self, weapon: int) -> int | None:
        return self.weapons[weapon].range

    @property
    def unarmoured(self) -> tuple[int, ...]:
        return tuple(threshold - self.armour for threshold in self.thresholds)


class Wounds(Health, frozen=True, tag="explore"):
    wounds: int = field(default=0, name="wounds")
    patched: int = field(default=0, name="patched")
    incap: int = field(default=0, name="incap")  # Incapacitation wounds, neither patched nor healed.
    wounds_tried: int = field(default=0, name="wounds_tried")  # They have had today's attempt at patching.
    incap_tried: int = field(default=0, name="incap_tried")
    untended: bool = field(default=False, name="untended")

    @property
    def is_hurt(self) -> bool:
        return bool(self.wounds or self.patched or self.incap)

    def gauge(self, exact: bool) -> str:
        if self.wounds:
            return counted(self.wounds, "wound") + (f", {self.patched} patched" if self.patched else "")
        if self.patched:
            return counted(self.patched, "patched wound")
        return "" if self.incap else "unhurt"

    def exported(self, exact: bool) -> dict[str, int | str]:
        return {"wounds": self.wounds, "patched": self.patched, "incapacitation_wounds": self.incap}

    def outlook(self) -> str:
        care = "Untended: they die unless someone tends them." if self.untended else "Tended."
        return f"{care} {counted(self.incap, 'incapacitation wound')} left to patch or heal."


Creature = Combatant[ExploreStats, Wounds]


def derive_thresholds(incap: int, armour: int) -> tuple[int, ...]:
    """Even steps from 2 to the unarmoured `incap`, rounded up, with armour added."""
    lowest = min(2, incap)
    return tuple(lowest - step * (lowest - incap) // 4 + armour for step in range(5))
