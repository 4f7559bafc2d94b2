"""Puts a stat line's fields together into its figures."""

import re
from collections.abc import Iterable
from functools import lru_cache, reduce

from msgspec.structs import replace

from rules.brackets import groups, split
from rules.encounter.stats import NO_ATTACK, is_missile
from rules.errors import Refusal, quoted
from rules.games.classic.hit_dice import HIT_DIE
from rules.games.classic.reading import blows, fields, loose
from rules.games.classic.reading.attacks import read_attacks
from rules.games.classic.reading.damage import read_count
from rules.games.classic.reading.findings import Findings
from rules.games.classic.reading.layout import LOOSE, Field, fields_of
from rules.games.classic.stats import SAVES, Blow, ClassicStats
from rules.hit_points.figures import SimpleDice
from rules.hit_points.routines import check_routines, name_routines
from rules.powers.conditions import DRAINED, POISONED
from rules.powers.power import Potions, Power, Specials
from rules.powers.reading import read_effect, read_special, read_spells
from rules.skills import ABILITIES

EXAMPLE = "AC 6, HD 1+1, Atks spear (1d6)"

_CALLED = {"ac": "AC", "hd": "HD", "hp": "hp", "move": "MV", "attacks": "Atks", "damage": "Dmg"}
_MORE_MELEE = re.compile(r"(?i)\(x ?(\d+) melee (?:atks|attacks)\)")
_RESISTS = re.compile(
    r"(?i)resist (magic|spells?|breath|stone|wands?|death|poison) ([+-]\d+)|save bonus() \((\d)\)"
)
_HIT_BONUS = re.compile(r"(?i)hit bonus \((-?\d)\)")
_GAZE = re.compile(r"(?i)(\w+) (gaze|breath)")
_BY_TOUCH = (POISONED, DRAINED, "paralysed", "petrified")
_COMMA = re.compile(",")


@lru_cache(maxsize=16)  # A line that has just been read back is usually the next to be read.
def read_stats(text: str) -> ClassicStats:
    return _Reading(fields_of(text)).stats()


class _Reading:
    def __init__(self, all_fields: Iterable[Field]) -> None:
        self.found = Findings()
        self.fields: dict[str, list[Field]] = {}
        for field in all_fields:
            self.fields.setdefault(field.name, []).append(field)
        self.bonus: int | None = None  # Printed, for all its attacks.
        self.extra_bonus = 0
        self.saves: list[tuple[str, int]] = []
        self.riders: list[Power] = []  # Named among its specials, and not with any one blow.

    def stats(self) -> ClassicStats:
        found = self.found
        found.loose += [field.text for field in self._all(LOOSE)]
        self._set_aside_what_it_saves_as()
        stats = self._figures()
        attacks, damage = self._only("attacks"), self._only("damage")
        found.loose = loose.tidy(found.loose)
        unlabelled = "" if attacks or damage else loose.take_attacks(found)
        choices = read_attacks(attacks.text if attacks else unlabelled, found)
        blows.share_damage(choices, found)
        choices = blows.without_specials(
            blows.with_damage(choices, damage.text, found) if damage else choices, found
        )
        check_routines(len(choices))

        # The class may follow the attacks, whose bonuses depend on it.
        found.loose = loose.tidy(found.loose)
        stats = self._with_class(stats)
        self._read_prose()
        stats = replace(
            stats, abilities=self._abilities(bool(stats.character_class)), saves=self._all_saves()
        )
        routines = [self._finished(blows.blows_of(choice, stats, self.bonus, found)) for choice in choices]
        if unlabelled and stats.character_class:
            _check_one_weapon_each(unlabelled, routines, found)
        return replace(
            stats,
            routines=name_routines(self._with_riders(routines)),
            notes=tuple(loose.tidy([*found.notes, *self._earlier_notes()])),
            specials=found.specials,
            remarks=tuple(dict.fromkeys(found.remarks)),
            marks=tuple(filter(None, dict.fromkeys(found.marks))),
        )

    def _all(self, name: str) -> list[Field]:
        return self.fields.get(name, [])

    def _only(self, name: str) -> Field | None:
        if len(given := self._all(name)) < 2:
            return given[0] if given else None
        distinct = list({field.text.strip(" ,;."): field for field in given}.values())
        if distinct[1:] and name in _CALLED:
            first, second = (quoted(field.text.strip(" ,;.")) for field in distinct[:2])
            raise Refusal(
                f"The stat line gives {_CALLED[name]} twice, as {first} and {second}. "
                "Keep one, or put the other in brackets as a note."
            )
        self.found.notes += [field.label + field.text for field in distinct[1:]]
        return distinct[0]

    def _set_aside_what_it_saves_as(self) -> None:
        """In `HD 1 AC 5 1d8 D1`, D1 is a dwarf's save. It is damage only where there is no other."""
        if self._all("hd") and sum(
            bool(re.search(r"d\d|\d-\d", f.text)) for n in ("ac", "hd", "damage") for f in self._all(n)
        ):
            for name in ("damage", "ability"):
                for field in [
                    f
                    for f in self._all(name)
                    if f.label in ("D", "C") and re.match(r"\d\d?(?:$|[ ,])", f.text)
                ]:
                    if name == "damage" or len(self._all(name)) == 1:
                        self.fields[name].remove(field)
                        self.found.notes.append(field.label + field.text)

    def _figures(self) -> ClassicStats:
        found = self.found
        if not (armour := self._only("ac")):
            raise Refusal(f"The stat line needs an armour class, as in {EXAMPLE}")
        # Only games with ascending armour print modifiers in place of scores.
        armour_class = fields.armour_class(
            armour, bool(self._all("ascending") or self._all("modifiers")), found
        )
        hit_dice, hp = None, list[int]()
        if field := self._only("hd"):
            hit_dice, hp, self.bonus = fields.hit_dice(field, found)
        if field := self._only("hp"):
            typed, dice = fields.hit_points(field, found)
            if hp and hp != typed:
                raise Refusal(
                    "The stat line gives hp twice. Keep one, or put the other in brackets as a note."
                )
            hp, hit_dice = typed, hit_dice or dice
        if field := self._only("thac0") or self._only("attack_bonus"):
            self.bonus = fields.attack_bonus(field, found)
        if field := self._only("morale"):
            found.specials = replace(found.specials, morale=fields.morale(field, found))
        self.saves += [each for field in self._all("saves") for each in fields.saves(field, found)]
        self.scores = [fields.ability(field, found) for field in self._all("ability")]
        found.loose += [field.text for field in self._all("ascending")]
        for field in self._all("notes"):
            found.loose.append(field.text[groups(field.text)[0][1] :])
        for field in self._all("modifiers"):
            modifiers = re.match(r"[+-]\d(?:,? \w\w? [+-]\d)*", field.text)
            found.notes.append(field.label + (modifiers[0] if modifiers else ""))
            found.loose.append(field.text[modifiers.end() :] if modifiers else "")
        return ClassicStats(
            armour_class=armour_class,
            level=max(1, hit_dice.count if hit_dice else 0),
            hit_dice=hit_dice,
            hp=hp[0] if hp else None,
            routines=(),
            more_hp=tuple(hp[1:]),
            move=fields.move(field, found) if (field := self._only("move")) else "",
            number=fields.appearing(field, found) if (field := self._only("appearing")) else "",
        )

    def _with_class(self, stats: ClassicStats) -> ClassicStats:
        for field in self._all("note"):  # In `AL N LV 3`, the level is no part of the alignment.
            self.found.loose += re.findall(r"(?i) (LV \d+)\W*$", field.text)
        character_class, level = loose.take_class(stats.hit_dice is not None, self.found)
        if stats.hit_dice is None and stats.hp is None:
            if not level:
                raise Refusal(f"The stat line needs hit dice or hit points, as in {EXAMPLE}")
            stats = replace(stats, hit_dice=SimpleDice(level, HIT_DIE, 0))
        return replace(stats, level=level or stats.level, character_class=character_class)

    def _read_prose(self) -> None:
        """Takes what it knows from the specials and the loose text, and makes notes of the rest."""
        found = self.found
        for text in found.loose:
            if re.fullmatch(r"\d[\d, ]*(?:each)?", text):
                raise Refusal(f"I could not tell what {quoted(text)} is. Give one figure after each label.")
        for label, text in (
            *(("", text) for text in found.loose),
            *((f.label, f.text) for f in self._all("special")),
        ):
            for stretch in loose.tidy([text]):
                left = [
                    clause
                    for _, clause in split(stretch, _COMMA)
                    if not self._take_special(clause, bool(label))
                ]
                is_empty = ", ".join(left).lower() in ("", "none", "nil")
                found.notes.append("" if is_empty else f"{label.rstrip()} {', '.join(left)}")
        for field in self._all("spells"):
            items = [item for _, item in split(field.text.strip(" ,;."), _COMMA)]
            names = ", ".join(item for item in items if not read_special(item))
            if (spells := read_spells(names)) or (items and not names):
                found.specials = reduce(Specials.plus, filter(None, map(read_special, items)), found.specials)
                found.specials = found.specials.with_spells(spells)
            else:
                found.notes.append(field.label + field.text)
        found.notes += [field.label + field.text for field in self._all("note") if field.text]
        found.notes += map(self._without_potions, self._all("gear"))

    def _without_potions(self, gear: Field) -> str:
        """Takes the potions out of a list of what is carried, and gives the rest."""
        is_list_of_potions = re.fullmatch(r"(?i)potions?: ?", gear.label)
        has_heading = gear.label.rstrip().endswith(":")
        items = [
            item
            for _, item in split((gear.text if has_heading else gear.label + gear.text).strip(" ,;."), _COMMA)
        ]
        left = []
        for item in items:
            potions = read_special(item) or read_special(f"potion of {item}" * bool(is_list_of_potions))
            if isinstance(potions, Potions):
                self.found.specials = self.found.specials.plus(potions)
            else:
                left.append(item)
        if left == items:
            return gear.label + gear.text
        return gear.label * has_heading + ", ".join(left) if left else ""

    def _take_special(self, clause: str, is_labelled: bool) -> bool:
        """Says whether it was understood. A bare `poison` is the creature's own only under a label."""
        words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", clause).replace("Volt ", "lightning ")
        gaze = _GAZE.fullmatch(words)
        if special := read_special(clause) or read_special(
            f"{gaze[2].lower()} ({gaze[1]})" if gaze else words
        ):
            self.found.specials = self.found.specials.plus(special)
        elif resists := _RESISTS.fullmatch(words):
            self.saves += fields.saves_against(resists[1] or "", resists[2] or resists[4])
        elif bonus := _HIT_BONUS.fullmatch(words):
            self.extra_bonus += int(bonus[1])
        elif is_labelled and (effect := read_effect(words)) and effect.condition in _BY_TOUCH:
            self.riders.append(effect)
        else:
            return False
        return True

    def _earlier_notes(self) -> list[str]:
        """What is in `Notes (…)` was set aside once, and stays so."""
        return [field.text[1 : groups(field.text)[0][1] - 1] for field in self._all("notes")]

    def _abilities(self, has_class: bool) -> tuple[tuple[str, int], ...]:
        if len(typed := self._all("ability")) == 1:
            letter, score = typed[0].label.strip(" .:=").lower(), self.scores[0][1]
            if letter == "d" and (not has_class or score in (4, 6, 8, 10, 12)):
                raise Refusal("A lone D could be Dexterity or damage. Write it like Dex 12 or Dmg 1d6.")
            if letter == "x" and not has_class:
                raise Refusal(
                    "A lone X could be Charisma or a number of attacks. Write it like Cha 12 or #AT 2."
                )
            if letter == "c" and not has_class:
                raise Refusal("A lone C could be Constitution or a cleric. Write it like Con 12 or Cleric 3.")
        return _each_once(self.scores, ABILITIES)

    def _all_saves(self) -> tuple[tuple[str, int], ...]:
        return _each_once(self.saves, ("", *SAVES))

    def _finished(self, routine: list[Blow]) -> list[Blow]:
        """A note such as `Rapid Strike (x2 melee atks)` repeats a single melee blow."""
        more = _MORE_MELEE.search(" ".join([*self.found.notes, *self._earlier_notes()]))
        if more and len(routine) == 1 and not is_missile(routine[0].name):
            routine = routine * read_count(more[1])
        return [replace(blow, bonus=blow.bonus + self.extra_bonus) for blow in routine]

    def _with_riders(self, routines: list[list[Blow]]) -> list[list[Blow]]:
        """Poison goes with a sting, else a bite, else the last blow. Other effects go with every blow."""
        every = [blow for routine in routines for blow in routine]
        for rider in self.riders:
            if any(blow.poison if rider.condition == POISONED else blow.riders for blow in every):
                continue
            if every[0].name == NO_ATTACK:
                self.found.notes.append(str(rider))
                continue
            first = routines[0]
            places = range(len(first))
            if rider.condition == POISONED:
                likely = [
                    n for word in ("sting", "bite", "fang") for n in places if word in first[n].name.lower()
                ]
                places = range(at := (likely or [len(first) - 1])[0], at + 1)
                if every[1:]:
                    self.found.remarks.append(
                        f"Its poison went with blow {at + 1}, {quoted(first[at].name)}."
                    )
            for n in places:
                first[n] = blows.with_riders(first[n], [rider])
        return routines


def _each_once(figures: list[tuple[str, int]], order: Iterable[str]) -> tuple[tuple[str, int], ...]:
    given = dict(figures)
    if twice := [name for name, figure in figures if given[name] != figure]:
        raise Refusal(f"The stat line gives {twice[0] or 'Saves'} twice. Keep one.")
    return tuple((name, given[name]) for name in order if name in given)


def _check_one_weapon_each(attacks: str, routines: list[list[Blow]], found: Findings) -> None:
    """With no Atks before it, a character's list may be only what they carry."""
    if re.search(r"(?i)(?:^| or )(?!1 )\d+ (?!x )", attacks) or any(len(set(each)) > 1 for each in routines):
        found.marks.append(
            f"{quoted(attacks)} could be weapons to choose from, or the blows of one turn. For a choice, "
            "write it like dagger (1d4) or bow (1d6). To strike with them all, put Atks before them."
        )
