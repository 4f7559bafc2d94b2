"""The figures that one-liners and stat blocks write alike."""

import re
from collections.abc import Iterable, Mapping

from rules.dice.limits import reach
from rules.dice.notation import parse
from rules.dice.tree import Pool, pools, with_pools, written
from rules.errors import Refusal, quoted
from rules.games.d20.stats import ANY_SAVE, IN_ORDER, SHORT
from rules.hit_points.figures import (
    MAX_BONUS,
    MAX_HIT_POINTS,
    SimpleDice,
    checked_hit_dice,
    figure,
    read_throw,
)
from rules.skills import Skill, read_skills
from rules.text import plain_lines

MAX_ARMOUR_CLASS = 99
MAX_NOTES = 4000
MAX_MARKS = 3
MAX_DAMAGE_DICE, MAX_SIDES = 100, 100

SIGNED = r"[+-][ ]?\d{1,3}(?![\dd])"  # A verbose pattern would drop a bare space.
DICE = r"\d*d\d+(?: ?[+-] ?\d+(?![\dd]))?"
ABILITY = "|".join(f"{name[:3]}(?:{name[3:]})?" for name in IN_ORDER)
CHALLENGE = r"(?P<challenge>\d\d?(?:/[248])?)(?![\d/])(?: \((?P<worth>[^()]{0,60})\))?"
KINDS = "acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing|thunder"
# XP by challenge rating, where a block prints none.
_RATINGS = ("0", "1/8", "1/4", "1/2", *map(str, range(1, 31)))
_XP = (
    *(10, 25, 50, 100, 200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900, 7200, 8400, 10_000, 11_500),
    *(13_000, 15_000, 18_000, 20_000, 22_000, 25_000, 33_000, 41_000, 50_000, 62_000, 75_000, 90_000),
    *(105_000, 120_000, 135_000, 155_000),
)
_WORTH = dict(zip(_RATINGS, _XP, strict=True))
_THOUSANDS = r"\d{1,9}(?:[,. ]\d{3}\b){0,2}"
_PRINTED_XP = re.compile(rf"(?i)XP ({_THOUSANDS})|({_THOUSANDS}) ?XP")
_MARKUP = re.compile(r"(?m)\*+(?![ \d(])|(?<![ \d)])\*+|^[*_ ]*$|__+|(?<!\w)_|_(?!\w)|^[>#\s]+|:?-{3,}:?")
_BULLET = re.compile(r"(?m)^[-*•] (?=\D)")
_LAYOUT = re.compile(r"(?m)\{\{[\w,]*|\}\}|::+|:-+:?|^:$|^\\(?:page|column)$")  # Homebrewery's.
_BROKEN_WORD = re.compile(r"(?<=[a-z])-\n(?=[a-z])")
_BAD_DIVISOR = re.compile(r"/(?!\d+(?![\dd]))|/(?:1[5-9]|20)\b")  # `/19-20` is a range of critical hits.


def tidy(text: str) -> str:
    """Takes out Markdown, and the symbols that PDFs and phones put in."""
    lines = plain_lines(text).replace("\u2044", "/").replace("×", "x")
    lines = _LAYOUT.sub("", _MARKUP.sub("", lines.replace("**", ""))).replace("|", " ")
    return _BROKEN_WORD.sub("", plain_lines(_BULLET.sub("", lines)))


def armour_class(text: str) -> int:
    return figure(text, "An armour class", 0, MAX_ARMOUR_CLASS)


def hit_points(text: str) -> int:
    return figure(text, "Hit points", 1, MAX_HIT_POINTS)


def hit_dice(text: str) -> SimpleDice:
    return checked_hit_dice(read_throw(text))


def bonus(text: str) -> int:
    return figure(text, "A bonus", -MAX_BONUS, MAX_BONUS)


def modifier(score: str, printed: str) -> int:
    """Gives an ability's modifier as it is printed, or else by its score. A score of 0 stands for none."""
    return bonus(printed) if printed else ((figure(score, "An ability's score", 0, 99) or 10) - 10) // 2


def worth(challenge: str, printed: str | None) -> int:
    if xp := _PRINTED_XP.search(printed or ""):
        return int(re.sub(r"\D", "", xp[1] or xp[2]))
    return _WORTH.get(challenge, 0)


def by_ability(bonuses: Mapping[str, int]) -> tuple[tuple[str, int], ...]:
    return tuple((name, bonuses[name]) for name in (*SHORT, ANY_SAVE) if name in bonuses)


def saves(listed: str) -> dict[str, int]:
    """Reads `Con +6, Int +8`."""
    return {name[:3].lower(): bonus(n) for name, n in re.findall(rf"(?i)({ABILITY}) ?({SIGNED})", listed)}


def skills(listed: str) -> tuple[Skill, ...]:
    return read_skills(listed.replace("\n", " "))


def damage(text: str) -> str:
    """Gives any dice that /roll reads, or a whole number, in their one spelling."""
    if text.isdigit():
        return str(figure(text, "Damage", 0, MAX_HIT_POINTS))
    parsed = parse(text)
    thrown = list(pools(parsed.expression))
    notation = written(parsed.expression, str, lambda tag: "").replace(" ", "")
    if parsed.label or parsed.test or parsed.repeats > 1 or not thrown or _BAD_DIVISOR.search(notation):
        raise Refusal(f"I could not read {quoted(text)} as damage. Write it like 1d8+3.")
    figure(str(sum(pool.count for pool in thrown)), "The dice of one blow", 1, MAX_DAMAGE_DICE)
    figure(str(max(pool.sides for pool in thrown)), "A die's sides", 1, MAX_SIDES)
    unexploded = with_pools(parsed.expression, lambda pool: Pool(pool.count, pool.sides))
    figure(str(reach(unexploded)), "The most damage of one blow", 0, MAX_HIT_POINTS)
    return notation


def as_prose(parts: Iterable[str]) -> tuple[str, tuple[str, ...]]:
    """Joins what is kept as notes. Also gives a remark, if that had to be cut."""
    prose = " ".join(" ".join(parts).split())
    if len(prose) <= MAX_NOTES:
        return prose, ()
    kept = prose[: MAX_NOTES + 1].rpartition(" ")[0] or prose[:MAX_NOTES]
    lost = prose[len(kept) :].strip()
    return kept, (
        f"Notes hold {MAX_NOTES:,} characters, so I cut the last {len(lost):,}, from {quoted(lost)}.",
    )
