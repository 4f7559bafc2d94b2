"""A classic stat line, such as `AC 3, HD 5+5, Atks claw (1d10) x2, sting (1d4, poison)`: in, and out."""

import re
from contextlib import suppress

from msgspec.structs import replace

from rules.encounter.reader import MAX_LINE_LENGTH, Doubt
from rules.encounter.stats import is_missile
from rules.errors import Refusal, quoted
from rules.games.classic.hit_dice import write_hit_dice
from rules.games.classic.reading import layout
from rules.games.classic.reading.blows import UNNAMED, with_magic
from rules.games.classic.reading.fields import WORST_ARMOUR_CLASS
from rules.games.classic.reading.loose import CLASS, CLASS_LEVEL, LEVEL
from rules.games.classic.reading.notes import with_noted_powers
from rules.games.classic.reading.stats import EXAMPLE, read_stats
from rules.games.classic.stats import Blow, ClassicStats
from rules.hit_points.game import HitPointReader
from rules.hit_points.routines import Routine, name_routines
from rules.text import plain

_A_TRY = re.compile(rf"(?i)\b(?:{CLASS}|HD|hp|hit dice|hit points)[ :]*(?:{LEVEL} ?)?[0-9]")
_MAY_HAVE_ARMOUR = re.compile(r"(?i)ac|armou?r")
_CLASS_AND_BRACKET = re.compile(rf"(?i)\((?:{CLASS}) ?\d")
_A_CLASS = re.compile(CLASS, re.I)


class ClassicReader(HitPointReader[ClassicStats]):
    example = "AC 6, HD 1, Atks axe (1d6)"
    main_fields = frozenset(("ac", "hd", "hp", "attacks", "damage", "class"))
    unclear = f"I could not make sense of the attacks in {{line}}. Try {EXAMPLE}"

    def recognises(self, text: str) -> bool:
        return bool(_MAY_HAVE_ARMOUR.search(text)) and layout.armour_class_in(text) is not None

    def lacks(self, text: str) -> str:
        return "an armour class" if _A_TRY.search(plain(text)) else ""

    def parse(self, text: str) -> ClassicStats:
        return read_stats(text)

    def write(self, stats: ClassicStats) -> str:
        return write_stats(stats)

    def with_noted_powers(self, stats: ClassicStats) -> ClassicStats:
        if (found := with_noted_powers(stats)) is not stats:
            with suppress(Refusal):
                line = write_stats(settled := read_stats(write_stats(found)))
                if replace(settled, notes=found.notes, remarks=found.remarks, marks=found.marks) == found:
                    return settled if len(line) <= MAX_LINE_LENGTH else stats
        return stats

    def labels(self, line: str) -> list[tuple[int, str]]:
        found = list(layout.labels_in(line))
        if _A_CLASS.search(line) and (named := _CLASS_AND_BRACKET.search(line) or CLASS_LEVEL.search(line)):
            found += [(named.start(), "class")] * bool(_A_CLASS.search(named[0]))
        return sorted(found)

    def in_one_file(self, lines: list[str]) -> list[str]:
        """If any unbracketed armour class is over 11, all of them ascend."""
        printed = [re.match(r"(\d+)(?! ?\[|\d| desc)", layout.armour_class_in(line) or "") for line in lines]
        if all(not ac or int(ac[1][:3]) <= WORST_ARMOUR_CLASS for ac in printed):
            return lines
        pairs = zip(lines, printed, strict=True)
        return [
            f"{line}\nAC ascends" if ac and int(ac[1][:3]) <= WORST_ARMOUR_CLASS else line
            for line, ac in pairs
        ]

    def without_words(self, stats: ClassicStats) -> ClassicStats:
        choices = [[replace(blow, name=UNNAMED) for blow in choice.blows] for choice in stats.routines]
        return replace(stats, routines=name_routines(choices), notes=(), move="")

    def editable(self, stats: ClassicStats) -> str:
        """Hit points that were rolled are written in."""
        for text in (stats.typed, f"{stats.typed}, hp {stats.hp}") if stats.typed else ():
            with suppress(Refusal):
                if write_stats(replace(self.read(text), hit_dice=stats.hit_dice)) == write_stats(stats):
                    return text
        return write_stats(stats, insisting=True)

    def doubt(self, stats: ClassicStats) -> Doubt | None:
        """`Sword +1` may be a magic sword, or the whole of the bonus. `Sword +1 in all` is the whole."""
        text = stats.typed
        whole = {
            int(bonus.replace(" ", "")) for bonus in re.findall(r"(?i)([+-] ?[0-9]+) in all", plain(text))
        }
        added = {
            blow: replace(
                blow,
                name=with_magic(blow.name, blow.bonus),
                bonus=blow.bonus + stats.attack_bonus(is_missile(blow.name)),
            )
            for routine in stats.routines
            for blow in routine.blows
            if _is_low(blow, stats) and blow.bonus not in whole and _is_typed(blow, text)
        }
        if not added:
            return None
        first, raised = next(iter(added.items()))
        others = dict.fromkeys(f"{blow.name} {blow.bonus:+}" for blow in added if blow.name != first.name)
        likewise = f" The same goes for {', '.join(others)}." if others else ""
        routines = tuple(Routine.of(r.name, (added.get(b, b) for b in r.blows)) for r in stats.routines)
        return Doubt(
            f"Does {quoted(f'{first.name} {first.bonus:+}')} hit at {first.bonus:+} in all, or is that on "
            f"top of this {stats.character_class}'s own {raised.bonus - first.bonus:+}?{likewise}",
            (
                (f"{first.bonus:+} in all", write_stats(stats, insisting=True)),
                (f"On top: {raised.bonus:+}", write_stats(replace(stats, routines=routines), insisting=True)),
            ),
        )

    def cautions(self, stats: ClassicStats) -> list[str]:
        said = []
        blows = list(dict.fromkeys(blow for routine in stats.routines for blow in routine.blows))
        for blow in blows:
            derived = stats.attack_bonus(is_missile(blow.name))
            if _is_low(blow, stats):
                said.append(
                    f"{blow.name} hits at {blow.bonus:+} in all, as typed, in place of this "
                    f"{stats.character_class}'s {derived:+}. To add the two, type {derived + blow.bonus:+}."
                )
            if _may_be_magic(blow, stats):
                whole = f"{blow.name} {blow.bonus:+} is its whole bonus to hit."
                said.append(f"{whole} If it is magic, call it magic {blow.name}.")
            if blow.assumed and not stats.marks:
                said.append(f"{blow.name} has no damage dice given, so {blow.damage} is assumed.")
            if blow.name.lower().endswith("breath"):
                example = f"breath ({blow.damage}, all, save breath for half)"
                said.append(f"{blow.name} needs a roll to hit, as it stands. An area is written {example}.")
        melee = [blow for blow in blows if not is_missile(blow.name)]
        if (
            (strength := stats.modifier("strength"))
            and melee
            and not any(blow.damage.bonus for blow in melee)
        ):
            said.append(
                f"Damage is as typed, without Strength's {strength:+}. To count it, add it to the dice."
            )
        return said


READER = ClassicReader()


def write_stats(stats: ClassicStats, insisting: bool = False) -> str:
    """With `insisting`, a bonus that could be taken for a magic weapon's is marked as the whole."""
    parts = []
    if stats.character_class or (stats.level > 1 and not stats.hit_dice):
        parts.append(f"{stats.character_class.title() or 'Level'} {stats.level}")
    parts += [f"{name[:3].title()} {score}" for name, score in stats.abilities]
    parts.append(f"AC {stats.armour_class}" + " descending" * (stats.armour_class > WORST_ARMOUR_CLASS))
    if stats.move:
        parts.append(f"MV {stats.move}")
    if stats.hit_dice:
        parts.append(f"HD {write_hit_dice(stats.hit_dice)}")
    if stats.hp is not None:
        parts.append(f"hp {', '.join(map(str, (stats.hp, *stats.more_hp)))}")
    routines = (", ".join(_written(*run, stats, insisting) for run in each.runs) for each in stats.routines)
    parts.append(f"Atks {' or '.join(routines)}")
    parts += [f"Saves {bonus:+}" + (f" vs {kind}" if kind else "") for kind, bonus in stats.saves]
    if stats.number:
        parts.append(f"NA {stats.number}")
    parts += stats.specials.clauses(opening="Special: ")
    if stats.notes:
        parts.append(f"Notes ({'; '.join(stats.notes)})")
    return ", ".join(parts)


def _written(blow: Blow, times: int, stats: ClassicStats, insisting: bool) -> str:
    # Left out, a derived bonus follows the level when the line is edited.
    derived = blow.bonus == stats.attack_bonus(is_missile(blow.name)) and not re.search("[0-9]", blow.name)
    bonus = "" if derived else f" {blow.bonus:+}" + " in all" * (insisting and _is_low(blow, stats))
    poison = ["poison" + f" {blow.poison_save:+}" * bool(blow.poison_save)] * blow.poison
    effect = ", ".join([f"{blow.damage}{' assumed' * blow.assumed}", *poison, *map(str, blow.riders)])
    return f"{blow.name}{bonus} ({effect})" + (f" x{times}" if times > 1 else "")


def _may_be_magic(blow: Blow, stats: ClassicStats) -> bool:
    """Says whether a character's weapon was typed as `sword +1 (1d8+1)`, which Strength does not explain."""
    is_alike = 0 < blow.bonus == blow.damage.bonus != stats.modifier("strength")
    is_typed = f"{blow.name} {blow.bonus:+}" in stats.typed and with_magic(blow.name, 1) != blow.name
    return bool(stats.character_class) and is_alike and is_typed


def _is_low(blow: Blow, stats: ClassicStats) -> bool:
    """Says whether a character's bonus is less than its level and abilities would give."""
    return bool(stats.character_class) and blow.bonus < stats.attack_bonus(is_missile(blow.name))


def _is_typed(blow: Blow, text: str) -> bool:
    """Says whether its bonus was typed with it, and not printed apart, as a THAC0 is."""
    return not re.search(r"(?i)thac[0o]", text) and f"{blow.bonus:+}" in plain(text).replace(" ", "")
