"""A power, a trait and a creature's specials, and how each is written."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from rules.powers.conditions import CONDITIONS, DEAD, DRAINED, KINDS_OF_HARM, LABEL, POISONED, UNDEAD_IGNORE

# `split` deals out the amount's rolls among the targets, as missiles are.
Reach = Literal["one", "self", "several", "split", "all", "party"]
Source = Literal["spell", "potion", "power"]
POTION = "Potion of "


class Power(Struct, frozen=True):
    """Something that a creature does. With no name, it rides on a blow that hits.

    `amount` is dice of harm or healing, or the levels that are drained. `save` is the kind of save, if there
    is one. It halves the amount or else avoids the condition. `uses` are between rests.
    """

    name: str = field(default="", name="name")
    amount: str = field(default="", name="amount")
    heals: bool = field(default=False, name="heals")
    kind_of_harm: str = field(default="", name="kind_of_harm")
    per_levels: int = field(
        default=0, name="per_levels"
    )  # The amount, or a blow's multiplier, grows by these.
    most_times: int = field(default=0, name="most_times")
    reach: Reach = field(default="one", name="reach")
    only: str = field(default="", name="only")  # `undead` or `living`.
    most_hit_dice: str = field(default="", name="most_hit_dice")  # Of each. It may be dice, and add `level`.
    hit_dice: str = field(default="", name="hit_dice")  # How many it takes in all, in the order named.
    creatures: str = field(default="", name="creatures")  # How many it takes, the weakest first.
    destroys_below: int = field(default=0, name="destroys_below")  # Levels under the user's.
    once_each: bool = field(default=False, name="once_each")
    save: str = field(default="", name="save")
    save_bonus: int = field(default=0, name="save_bonus")
    save_target: int | None = field(default=None, name="save_target")
    save_halves: bool = field(default=False, name="save_halves")
    condition: str = field(default="", name="condition")
    attack: int = field(default=0, name="attack")
    defence: int = field(default=0, name="defence")
    lasts: str = field(default="", name="lasts")
    ends: str = field(default="", name="ends")  # A condition.
    revives: bool = field(default=False, name="revives")
    blow: int = field(default=0, name="blow")  # It is a blow in melee, with its damage this many times.
    unaware: bool = field(default=False, name="unaware")  # The target is surprised, or the user unnoticed.
    uses: int | None = field(default=None, name="uses")
    lists: tuple[tuple[str, int], ...] = field(default=(), name="lists")  # At level 0, all the class has it.

    @property
    def harms(self) -> bool:
        return bool(self.amount) and not self.heals and self.condition != DRAINED

    @property
    def leaves_effect(self) -> bool:
        return bool(self.condition or self.lasts or self.defence or (self.attack and not self.blow))

    @property
    def does_something(self) -> bool:
        """Says whether it is more than a name."""
        return bool(self.amount or self.leaves_effect or self.ends or self.revives or self.blow)

    @property
    def is_hostile(self) -> bool:
        afflicts = self.condition and not CONDITIONS[self.condition].is_helpful
        return bool(self.harms or afflicts or self.blow or self.save or min(self.attack, self.defence) < 0)

    @property
    def counts_hit_dice(self) -> bool:
        return bool(self.most_hit_dice or self.hit_dice or self.creatures or self.destroys_below)

    @property
    def harm(self) -> str:
        """The kind of its harm. Where it gives none, its name may, as `fire breath` does."""
        named = (kind for kind, words in KINDS_OF_HARM.items() if re.search(rf"(?i)\b(?:{words})", self.name))
        return self.kind_of_harm or next(named, "")

    @property
    def duration(self) -> tuple[str, str]:
        """The dice or number of `lasts`, and its unit, such as `round`."""
        notation, _, unit = self.lasts.partition(" ")
        return notation, unit.removesuffix("s")

    def times(self, level: int) -> int:
        """How often its amount is rolled, or a blow's damage counted, at that level."""
        if self.blow:
            times = self.blow + (level // self.per_levels if self.per_levels else 0)
        else:
            times = -(-level // self.per_levels) if self.per_levels else 1
        return min(times, self.most_times or times)

    def __str__(self) -> str:
        return f"{self.name} ({self.effect})" if self.name else self.effect

    @property
    def effect(self) -> str:
        """What it does, in words that read back the same."""
        return ", ".join(filter(None, (*self._whom_and_how_much(), *self._outcome())))

    def _whom_and_how_much(self) -> Iterator[str]:
        per = f" per {self.per_levels} levels".replace(" 1 levels", " level") * bool(self.per_levels)
        yield from (f"{name} {level}" if level else f"every {name}" for name, level in self.lists)
        if self.blow:
            yield "blow" + f" x{self.blow}" * (self.blow > 1) + f" +1{per}" * bool(per)
        elif self.amount and self.condition != DRAINED:
            yield f"{'heal ' * self.heals}{self.amount}{per}"
        yield f"at most {self.most_times}" * bool(self.most_times)
        yield self.kind_of_harm
        yield self.reach * (self.reach != "one")
        yield f"{self.only} only" * bool(self.only)
        yield "unaware only" * self.unaware
        yield f"up to {self.most_hit_dice} HD" * bool(self.most_hit_dice)
        yield f"{self.hit_dice} hit dice" * bool(self.hit_dice)
        yield f"{self.creatures} creatures" * bool(self.creatures)

    def _outcome(self) -> Iterator[str]:
        usual = CONDITIONS.get(self.condition, LABEL)
        bonus = f" {self.save_bonus:+}" if self.save_bonus else ""
        kind = f" {self.save}" if self.save != (usual.save or "spells") else ""
        save = f"save{kind}{bonus if self.save_target is None else f' {self.save_target}'}"
        time = f" for {self.lasts}" if self.lasts != usual.lasts else ""
        yield f"{self.attack:+} to hit" * bool(self.attack)
        yield f"{self.defence:+} defence" * bool(self.defence)
        if self.condition == DRAINED:
            yield f"energy drain {self.amount}".removesuffix(" 1")
        elif self.condition == POISONED and save == f"save{bonus}" and not self.lasts:
            yield f"poison{bonus}"
        elif self.condition and self.save:
            yield f"{save} or {'die' if self.condition == DEAD else self.condition}{time}"
        else:
            yield f"{self.condition}{time}".strip()
            yield "no save" * bool(usual.save)
            yield f"{save} negates" * bool(self.save and not self.save_halves)
        yield f"{save} for half" * self.save_halves
        yield f"destroys {self.destroys_below} levels below" * bool(self.destroys_below)
        yield f"ends {self.ends}" * bool(self.ends)
        yield "revive" * self.revives
        yield "once each" * self.once_each
        yield f"{self.uses}/day" * bool(self.uses)


class Trait(Struct, frozen=True, array_like=True):
    kind: str
    detail: str = ""

    def __str__(self) -> str:
        return f"{self.kind} {self.detail}".strip()


class Potions(Struct, frozen=True):
    names: tuple[str, ...]  # One for each dose.


class Specials(Struct, frozen=True):
    powers: tuple[Power, ...] = field(default=(), name="powers")
    traits: tuple[Trait, ...] = field(default=(), name="traits")
    spells: tuple[str, ...] = field(default=(), name="spells")  # Prepared, once each.
    morale: int | None = field(default=None, name="morale")
    potions: tuple[str, ...] = field(default=(), name="potions")

    def plus(self, special: Power | Trait | Potions) -> "Specials":
        if isinstance(special, Potions):
            return replace(self, potions=_together(self.potions + special.names))
        if isinstance(special, Trait):
            return replace(self, traits=tuple(dict.fromkeys((*self.traits, special))))
        return replace(self, powers=tuple(dict.fromkeys((*self.powers, special))))

    def with_spells(self, names: tuple[str, ...]) -> "Specials":
        """Adds them. A potion that is listed among spells is still a potion."""
        potions = tuple(POTION + n[len(POTION) :] for n in names if n.lower().startswith(POTION.lower()))
        spells = tuple(name for name in names if not name.lower().startswith(POTION.lower()))
        return replace(self.plus(Potions(potions)), spells=_together(self.spells + spells))

    @property
    def is_undead(self) -> bool:
        return Trait("undead") in self.traits

    @property
    def regenerates(self) -> int:
        return next((int(trait.detail) for trait in self.traits if trait.kind == "regenerate"), 0)

    def is_immune_to(self, what: str) -> bool:
        return Trait("immune to", what) in self.traits or (what in UNDEAD_IGNORE and self.is_undead)

    def clauses(self, opening: str = "") -> list[str]:
        """Writes them for a stat line. Spells come last, since their list runs on."""
        own = [*map(str, (*self.traits, *self.powers)), *_counted(self.potions)]
        spells = [f"Spells: {', '.join(_counted(self.spells))}"] * bool(self.spells)
        own = [f"{opening * (not n)}{each}" for n, each in enumerate(own)]
        return [f"ML {self.morale}"] * bool(self.morale) + own + spells


def _together(names: tuple[str, ...]) -> tuple[str, ...]:
    """Puts like names side by side, as they are written."""
    return tuple(Counter(names).elements())


def _counted(names: tuple[str, ...]) -> list[str]:
    return [name + f" x{count}" * (count > 1) for name, count in Counter(names).items()]
