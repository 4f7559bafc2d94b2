"""A d20 stat line, such as `AC 15, hp 7, Init +2, Atks scimitar +4 (1d6+2)`: whose it is, in, and out."""

import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from rules.encounter.reader import MAX_LINE_LENGTH, Block, check_length
from rules.encounter.stats import is_missile
from rules.games.d20.reading.attacks import UNNAMED
from rules.games.d20.reading.blocks import MAX_BLOCK_LENGTH, find_blocks, is_a_block, read_block
from rules.games.d20.reading.figures import MAX_NOTES, tidy
from rules.games.d20.reading.one_liners import (
    ARMOUR_CLASS,
    ATTACKS,
    HIT_POINTS,
    INITIATIVE,
    figures_and_notes,
    read_one_liner,
)
from rules.games.d20.stats import Blow, D20Stats
from rules.hit_points.game import HitPointReader
from rules.hit_points.routines import name_routines
from rules.skills import write_skills

LEAST_ARMOUR, UNARMOURED = 5, 10

_NOT_OURS = re.compile(r"(?i)\b(?:thac[0o]|descending|incap|parry ?\d|P ?\d+ ?[/,] ?A)|\[ ?\d+ ?\]")
_OLD_HIT_DICE = re.compile(r"(?i)\b(?:HD|hit dic?e)\W{0,4}(?:\d|d\d)|\d ?(?:HD|hit dic?e)\b")
_A_CLASS = re.compile(
    r"(?i)\b(?:fighter|thief|cleric|wizard|magic.user|dwarf|elf|halfling|[FTCM]|MU|Ftr) ?\d"
)
_BONUS_AND_DICE = re.compile(r"[+-]\d+ ?\(")
_IN_BRACKETS = re.compile(r"(?<=Notes )\(.*\)", re.S)


@lru_cache(maxsize=16)  # The same text is asked about several times, and then read.
def _figures_in(text: str) -> tuple[str, bool]:
    """Gives it tidy and without its notes, and says whether that is a 5e block."""
    figures = _IN_BRACKETS.sub("", figures_and_notes(tidy(text))[0])
    return figures, is_a_block(figures)


class D20Reader(HitPointReader[D20Stats]):
    example = "AC 15, hp 7, Init +2, Atks scimitar +4 (1d6+2)"
    main_fields = frozenset(("ac", "hp", "attacks"))
    longest, most_notes, fewest_hit_points = MAX_BLOCK_LENGTH, MAX_NOTES, 1
    is_lenient = True

    def would_take(self, text: str) -> bool:
        figures, in_a_block = _figures_in(text)
        if in_a_block or _NOT_OURS.search(figures):
            return in_a_block
        if INITIATIVE.search(figures):
            return True
        armour = _armour_class(figures)
        if _OLD_HIT_DICE.search(figures) or (armour is not None and armour < LEAST_ARMOUR):
            return False
        return bool(armour or HIT_POINTS.search(figures) or (ATTACKS.search(figures) and "(" in figures))

    def recognises(self, text: str) -> bool:
        """An armour class under 10 is more likely to descend, unless the rest is written as here."""
        if not self.would_take(text):
            return False
        figures, _ = _figures_in(text)
        armour = _armour_class(figures) or 0
        is_in_our_style = bool(armour and _BONUS_AND_DICE.search(figures) and not _A_CLASS.search(figures))
        return armour >= UNARMOURED or is_in_our_style or self.is_surely(text)

    def is_surely(self, text: str) -> bool:
        figures, in_a_block = _figures_in(text)
        is_old = _OLD_HIT_DICE.search(figures) or _A_CLASS.search(figures)
        armour = _armour_class(figures)
        has_no_bonuses = ATTACKS.search(figures) and not _BONUS_AND_DICE.search(figures)
        may_be_classic = armour is not None and (is_old or (armour < UNARMOURED and has_no_bonuses))
        return in_a_block or bool(INITIATIVE.search(figures) and not may_be_classic)

    def parse(self, text: str) -> D20Stats:
        figures, in_a_block = _figures_in(text)
        if in_a_block:
            return read_block(tidy(text))
        check_length(figures, spare=MAX_LINE_LENGTH)  # A note may come with no label.
        return read_one_liner(tidy(text))

    def blocks(self, lines: Sequence[str]) -> list[Block]:
        return find_blocks(lines)

    def write(self, stats: D20Stats) -> str:
        """`Init` is always there, since it tells the line from another game's."""
        parts = [] if stats.armour_class is None else [f"AC {stats.armour_class}"]
        if stats.hp is not None:
            each = ", ".join(map(str, (stats.hp, *stats.more_hp)))
            parts.append(f"hp {each}" + f" ({stats.hit_dice})" * bool(stats.hit_dice))
        elif stats.hit_dice:
            parts.append(f"hp {stats.hit_dice}")
        parts.append(f"Init {stats.initiative:+}")
        if stats.routines:
            routines = (", ".join(_written(*run) for run in each.runs) for each in stats.routines)
            parts.append(f"Atks {' or '.join(routines)}")
        parts += [f"{name.title()} {bonus:+}" for name, bonus in stats.modifiers]
        parts += [f"{name.title()} save {n:+}" if name else f"Saves {n:+}" for name, n in stats.saves]
        parts += [f"Skills ({write_skills(stats.trained)})"] * bool(stats.trained)
        parts += [f"LV {stats.level}"] * (stats.level != (stats.hit_dice.count if stats.hit_dice else 1))
        parts += [f"CR {stats.challenge} ({stats.worth} XP)"] * bool(stats.challenge)
        return ", ".join(parts + stats.specials.clauses(opening="Special: "))

    def without_words(self, stats: D20Stats) -> D20Stats:
        choices = [[replace(blow, name=UNNAMED) for blow in choice.blows] for choice in stats.routines]
        return replace(stats, routines=name_routines(choices), trained=())

    def cautions(self, stats: D20Stats) -> list[str]:
        is_bare = stats.armour_class is None and not (stats.hp or stats.hit_dice or stats.routines)
        mixed = (r.name for r in stats.routines if len({is_missile(blow.name) for blow in r.blows}) > 1)
        return [f"It has no AC, hit points or attack. An edit can give it some: {self.example}"] * is_bare + [
            f"{name} are all struck in one turn. To choose between them, part them with or." for name in mixed
        ]

    def editable(self, stats: D20Stats) -> str:
        return stats.line


READER = D20Reader()


def _armour_class(figures: str) -> int | None:
    found = ARMOUR_CLASS.search(figures)
    return int((found[1] or found[2])[:9]) if found else None


def _written(blow: Blow, times: int) -> str:
    effect = ", ".join([" plus ".join(map(str, blow.damage)) or "0", *map(str, blow.riders)])
    return f"{blow.name} {blow.bonus:+} ({effect})" + f" x{times}" * (times > 1)
