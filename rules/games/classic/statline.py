"""A classic stat line, such as `AC 3, HD 5+5, Atks claw (1d10), claw (1d10), sting (1d4, poison)`."""

import re
from contextlib import suppress
from functools import lru_cache

from msgspec.structs import replace

from rules.encounter.reader import Doubt, Reader
from rules.errors import Refusal, quoted
from rules.games.classic.figures import (
    HIT_DIE,
    MAX_BONUS,
    MAX_HIT_POINTS,
    MAX_LEVEL,
    figure,
    read_hit_dice,
    write_hit_dice,
)
from rules.games.classic.labels import FILLER, NO_ATTACKS, Piece, cut, has_armour_class, mask
from rules.games.classic.routines import (
    UNNAMED,
    is_low,
    is_missile,
    name_routines,
    read_attacks,
    read_count,
    routines_of,
    write_routines,
)
from rules.games.classic.stats import SAVES, ClassicStats, HitPoints, Routine, SimpleDice
from rules.skills import ABILITIES
from rules.text import plain

EXAMPLE = "AC 6, HD 1+1, Atks spear (1d6)"
BEST_ARMOUR_CLASS = -30
WORST_ARMOUR_CLASS = 11  # No armour, and the worst Dexterity.

# Races come last, so that a Dwarf Thief is a thief.
_CLASSES = {
    "fighter|fighting[- ]man|ftr|paladin|ranger": "fighter",
    "cleric|clr|druid": "cleric",
    "thief|thf|assassin": "thief",
    "wizard|wiz|magic[- ]?user|mage|m-?u|illusionist": "wizard",
    "dwarf|elf|halfling|hobbit": "fighter",
}
_INITIALS = {"f": "fighter", "t": "thief", "m": "wizard"}
_CLASS = "|".join(_CLASSES)
_LEVEL = r"(?:level|lvl|lv)\.?"
_CLASS_LEVEL = re.compile(
    rf"(?:\b(?P<class>{_CLASS})[ :,]*(?:{_LEVEL}:? ?|L)?|(?:^|(?<=[,;/] )|(?<=/))(?P<initial>[FTM])"
    rf"|\b{_LEVEL}:? ?|\b(?=[0-9]+(?:st|nd|rd|th)[- ]{_LEVEL}))"
    rf"(?P<level>[0-9]+)(?:(?:st|nd|rd|th)[- ]{_LEVEL})?\b"
    rf"(?(class)|(?: (?P<after>(?:(?:{_CLASS}) )?(?:{_CLASS}))\b)?)",
    re.I,
)
_A_TRY = re.compile(rf"(?i)\b(?:{_CLASS}|HD|hp|hit dice|hit points)[ :]*(?:{_LEVEL} ?)?[0-9]")
_ABILITY_NAMES = dict(zip("siwdcx", ABILITIES, strict=True))
_SAVE_WORDS = {"magic": ("spells", "wands"), "spell": ("spells",), "wand": ("wands",), "petrif": ("stone",)}
_MORE_MELEE = re.compile(r"\(x ?([0-9]+) melee (?:atks|attacks)\)", re.I)
_DAMAGE_IN_NOTE = re.compile(r"(?i)(?<!\w)[0-9]*d[0-9]|\([0-9]+-[0-9]+[,)]")
_NO_ATTACKS = re.compile(NO_ATTACKS, re.I)
_SET_ASIDE = re.compile(r"(?i)(?:spec|special|SA|SD|NA|TT|SV|saves?)\b")


class ClassicReader(Reader[ClassicStats]):
    example = "AC 6, HD 1, Atks axe (1d6)"
    unclear = f"I could not make sense of the attacks in {{line}}. Try {EXAMPLE}"

    def recognises(self, text: str) -> bool:
        return has_armour_class(text)

    def lacks(self, text: str) -> str:
        return "an armour class" if _A_TRY.search(plain(text)) else ""

    def parse(self, text: str) -> ClassicStats:
        return _read(text)

    def write(self, stats: ClassicStats) -> str:
        return write_stats(stats)

    def without_words(self, stats: ClassicStats) -> ClassicStats:
        choices = [tuple(replace(blow, name=UNNAMED) for blow in choice.blows) for choice in stats.routines]
        return replace(stats, routines=name_routines(choices), notes=(), move="")

    def with_rolls(self, stats: ClassicStats, health: HitPoints) -> ClassicStats:
        if stats.hp is not None:
            return stats
        return replace(self.read(write_stats(replace(stats, hp=health.max_hp))), typed=stats.typed)

    def editable(self, stats: ClassicStats) -> str:
        """Hit points that were rolled are written in."""
        for text in (stats.typed, f"{stats.typed}, hp {stats.hp}") if stats.typed else ():
            with suppress(Refusal):
                read = replace(self.read(text), hit_dice=stats.hit_dice, line=stats.line, typed=stats.typed)
                if read == stats:
                    return text
        return write_stats(stats, insisting=True)

    def doubt(self, stats: ClassicStats) -> Doubt | None:
        """`Sword +1` may be a magic sword, or the whole of the bonus. `Sword +1 in all` is the whole."""
        text = stats.typed
        whole = {
            int(bonus.replace(" ", "")) for bonus in re.findall(r"(?i)([+-] ?[0-9]+) in all", plain(text))
        }
        added = {
            blow: replace(blow, bonus=blow.bonus + stats.attack_bonus(is_missile(blow.name)))
            for routine in stats.routines
            for blow in routine.blows
            if is_low(blow, stats) and blow.bonus not in whole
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
        for blow in dict.fromkeys(blow for routine in stats.routines for blow in routine.blows):
            derived = stats.attack_bonus(is_missile(blow.name))
            if is_low(blow, stats):
                said.append(
                    f"{blow.name} hits at {blow.bonus:+} in all, as typed, in place of this "
                    f"{stats.character_class}'s {derived:+}. To add the two, type {derived + blow.bonus:+}."
                )
            if blow.assumed:
                said.append(f"{blow.name} has no damage dice given, so {blow.damage} is assumed.")
        return said


READER = ClassicReader()


@lru_cache(maxsize=16)  # A line that has just been read back is usually the next to be read.
def _read(text: str) -> ClassicStats:
    pieces = cut(text)
    loose = _tidy([piece.value for piece in pieces if piece.label == "other"])
    attacks, damage = _only(pieces, "Atks"), _only(pieces, "Dmg")
    unlabelled = not attacks and not damage
    if unlabelled:
        attacks = _take_unlabelled_attacks(loose)
    # The class may follow the attacks, whose bonuses depend on it: so first see what they leave over.
    choices, left_over = read_attacks(attacks, damage)
    loose += _tidy(left_over)
    stats = _read_figures(pieces, loose)
    routines = routines_of(choices, stats)
    if unlabelled and stats.character_class:
        _check_one_weapon_each(attacks, routines)
    routines = _with_more_melee(routines, loose)
    for note in loose:
        if re.fullmatch(r"[0-9][0-9, ]*(?:each)?", note):
            raise Refusal(f"I could not tell what {quoted(note)} is. Give one figure after each label.")
    notes = _tidy([*loose, *(piece.value[1:-1] for piece in pieces if piece.label == "notes")])
    return replace(stats, routines=routines, notes=tuple(notes))


def write_stats(stats: ClassicStats, insisting: bool = False) -> str:
    parts = []
    if stats.character_class or (stats.level > 1 and not stats.hit_dice):
        parts.append(f"{stats.character_class.title() or 'Level'} {stats.level}")
    parts += [f"{name[:3].title()} {score}" for name, score in stats.abilities]
    parts.append(f"AC {stats.armour_class}")
    if stats.move:
        parts.append(f"MV {stats.move}")
    if stats.hit_dice:
        parts.append(f"HD {write_hit_dice(stats.hit_dice)}")
    if stats.hp is not None:
        parts.append(f"hp {stats.hp}")
    parts.append(f"Atks {write_routines(stats, insisting)}")
    parts += [f"Saves {bonus:+}" + (f" vs {kind}" if kind else "") for kind, bonus in stats.saves]
    if stats.notes:
        parts.append(f"Notes ({'; '.join(stats.notes)})")
    return ", ".join(parts)


def _read_figures(pieces: list[Piece], notes: list[str]) -> ClassicStats:
    """Everything but the attacks. The class and level are taken out of `notes`."""
    armour_class = _read_armour_class(_only(pieces, "AC"))
    hit_dice = read_hit_dice(typed) if (typed := _only(pieces, "HD")) else None
    hp = figure(typed, "Hit points", 0, MAX_HIT_POINTS) if (typed := _only(pieces, "hp")) else None
    character_class, level = _take_class(notes, has_hit_dice=hit_dice is not None)
    if hit_dice is None and hp is None:
        if not level:
            raise Refusal(f"The stat line needs hit dice or hit points, as in {EXAMPLE}")
        hit_dice = SimpleDice(level, HIT_DIE, 0)
    return ClassicStats(
        armour_class,
        level or max(1, hit_dice.count if hit_dice else 0),
        hit_dice,
        hp,
        routines=(),
        character_class=character_class,
        abilities=_read_abilities(pieces, has_class=bool(character_class)),
        move=_only(pieces, "MV").strip(),
        saves=_read_saves(pieces),
    )


def _only(pieces: list[Piece], label: str) -> str:
    values = list(dict.fromkeys(piece.value for piece in pieces if piece.label == label))
    if len(values) > 1:
        raise Refusal(
            f"The stat line gives {label} twice, as {quoted(values[0])} and {quoted(values[1])}. "
            "Keep one, or put the other in brackets as a note."
        )
    return values[0] if values else ""


def _tidy(notes: list[str]) -> list[str]:
    """One note for each stretch between semicolons, without the punctuation around it."""
    stretches = [
        note[part.start() : part.end()] for note in notes for part in re.finditer("[^;]+", mask(note))
    ]
    trimmed = [re.sub(r"^(?:[ ,.:|/]|-(?![0-9]))+", "", note).rstrip(FILLER) for note in stretches]
    return [note for note in dict.fromkeys(trimmed) if note]


def _read_armour_class(text: str) -> int:
    if not text:
        raise Refusal(f"The stat line needs an armour class, as in {EXAMPLE}")
    descending, _, ascending = text.partition("[")
    armour_class = figure(descending, "A descending armour class", BEST_ARMOUR_CLASS, WORST_ARMOUR_CLASS)
    if ascending and ascending.strip(" ]") not in (str(total - armour_class) for total in (19, 20, 21)):
        raise Refusal(f"The two figures of {quoted(f'AC {text}')} disagree. Keep the descending one.")
    return armour_class


def _take_class(notes: list[str], has_hit_dice: bool) -> tuple[str, int]:
    """The class and level, or no class and level 0."""
    found = [
        (index, match)
        for index, note in enumerate(notes)
        for match in _CLASS_LEVEL.finditer(mask(note))
        if not _SET_ASIDE.match(note)
        and not re.search(r"(?i)\b(?:as|saves?|sv|spells?)\b", note[: match.start()])
        if not has_hit_dice or _class_of(match)
    ]
    if not found:
        return "", 0
    index, match = found[0]
    if len(found) > 1 or re.search(
        rf"(?i)(?:{_CLASS}) ?/ ?(?:{_CLASS})|{re.escape(match[0])} ?[/-] ?[0-9]", notes[index]
    ):
        raise Refusal("The stat line gives more than one class or level. Keep the one that it fights as.")
    notes[index : index + 1] = _tidy([notes[index][: match.start()], notes[index][match.end() :]])
    level = figure(match["level"], "A level", 1, MAX_LEVEL)
    return _class_of(match) or _class_named(" ".join(notes)), level


def _class_of(match: re.Match[str]) -> str:
    if match["initial"]:
        return _INITIALS[match["initial"].lower()]
    return _class_named(match["class"] or match["after"] or "")


def _class_named(text: str) -> str:
    return next((name for words, name in _CLASSES.items() if re.search(rf"(?i)\b(?:{words})\b", text)), "")


def _read_abilities(pieces: list[Piece], has_class: bool) -> tuple[tuple[str, int], ...]:
    typed = [piece for piece in pieces if piece.label == "ability"]
    if len(typed) == 1:
        letter, score = typed[0].detail, typed[0].value
        if letter == "d" and (not has_class or score in ("4", "6", "8", "10", "12")):
            raise Refusal("A lone D could be Dexterity or damage. Write it like Dex 12 or Dmg 1d6.")
        if letter == "x" and not has_class:
            raise Refusal("A lone X could be Charisma or a number of attacks. Write it like Cha 12 or #AT 2.")
        if letter == "c" and not has_class:
            raise Refusal("A lone C could be Constitution or a cleric. Write it like Con 12 or Cleric 3.")
    named = [
        Piece("charisma" if piece.detail.startswith("ch") else _ABILITY_NAMES[piece.detail[0]], piece.value)
        for piece in typed
    ]
    return tuple(
        (name, figure(score, name.title(), 1, 25)) for name in ABILITIES if (score := _only(named, name))
    )


def _read_saves(pieces: list[Piece]) -> tuple[tuple[str, int], ...]:
    named = [
        Piece(f"Saves {kind}".strip(), piece.value)
        for piece in pieces
        if piece.label == "saves"
        for kind in _save_kinds(piece.detail)
    ]
    return tuple(
        (kind, figure(bonus, "A bonus to saves", -MAX_BONUS, MAX_BONUS))
        for kind in ("", *SAVES)
        if (bonus := _only(named, f"Saves {kind}".strip()))
    )


def _save_kinds(text: str) -> list[str]:
    meant = [kind for word, kinds in _SAVE_WORDS.items() if word in text for kind in kinds]
    return [kind for kind in SAVES if kind in text or kind in meant] or [""]


def _take_unlabelled_attacks(notes: list[str]) -> str:
    """`AC 6, HD 1, spear (1d6)` needs no label; dice among other words might be anything."""
    rolled = [
        note
        for note in notes
        if _DAMAGE_IN_NOTE.search(note) and not _SET_ASIDE.match(note) and not _NO_ATTACKS.match(note)
    ]
    if not rolled:
        return ""
    if len(rolled) > 1 or re.search("[,:]", re.split(r"[(0-9]", rolled[0])[0]):
        raise Refusal(f"If {quoted(rolled[0])} holds an attack, put Atks before it, as in {EXAMPLE}")
    notes.remove(rolled[0])
    return rolled[0]


def _check_one_weapon_each(attacks: str, routines: tuple[Routine, ...]) -> None:
    """With no Atks before it, a character's list may be only what they carry."""
    counted = re.search(r"(?i)(?:^| or )(?!1 )[0-9]+ (?!x )", attacks)
    if counted or any(len(set(routine.blows)) > 1 for routine in routines):
        raise Refusal(
            f"{quoted(attacks)} could be weapons to choose from, or the blows of one turn. For a choice, "
            "write it like dagger (1d4) or bow (1d6). To strike with them all, put Atks before them."
        )


def _with_more_melee(routines: tuple[Routine, ...], notes: list[str]) -> tuple[Routine, ...]:
    """A note such as `Rapid Strike (x2 melee atks)` repeats each single melee blow."""
    if not (match := _MORE_MELEE.search(" ".join(notes))):
        return routines
    times = read_count(match[1])
    return name_routines(
        [
            blows * times if len(blows) == 1 and not is_missile(blows[0].name) else blows
            for blows in (routine.blows for routine in routines)
        ]
    )
