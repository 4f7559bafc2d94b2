"""Counts and changes what a character carries. The list stays in its owner's words, which /load weighs."""

import re

from msgspec import Struct

from rules.brackets import mask
from rules.errors import Refusal, quoted
from rules.names import name_key
from rules.text import NUMBER_WORDS, excess, plain

MAX_LIST_LENGTH = 2000
MAX_COUNT = 10**12
TORCH, OIL, RATION, LANTERN, GOLD, SILVER = "torch", "oil", "ration", "lantern", "gp", "sp"
TORCHES_IN_A_BUNDLE, DAYS_IN_A_RATION = 6, 7
_SAME = {
    OIL: r"(?:flasks? of )?(?:lamp )?oil(?: flasks?)?",
    RATION: r"(?:of )?(?:(?:iron|standard) )?rations?",
    TORCH: r"torch(?:es)?",
    LANTERN: r"(?:\w+ )?lanterns?",
    GOLD: r"gp|gold(?: (?:piece|coin)s?)?",
    SILVER: r"sp|silver(?: (?:piece|coin)s?)?",
}
_NUMBER = rf"[0-9]{{1,3}}(?:,[0-9]{{3}})+|[0-9]{{1,13}}|{'|'.join(NUMBER_WORDS)}|an?(?= )"
_ENTRY = re.compile(
    rf"(?i)(?:(?P<count>{_NUMBER})(?:x? | ?x |(?=[gs]p$))(?!ft\b|foot\b|feet\b))?"
    r"(?:(?P<unit>day|week|bundle)s?'?s? (?:of )?)?(?P<name>.+?)"
    r"(?: \(?x ?(?P<times>[0-9]{1,6})\)?| \((?P<within>[0-9]{1,6})(?: (?P<of>day|week)s?)?\))?"
)
_BETWEEN = re.compile(r"(?i)\s*(?:;|,(?![0-9]{3}\b)|(?<![0-9]),|\n| and )\s*")
_HOLDER = re.compile(r"\(([^()]*[^\W\d][^()]*)\)")
_CHANGE = re.compile(r"([+-]?) ?(.*)", re.S)


class Item(Struct, frozen=True):
    key: str
    name: str  # Without its count.
    count: int  # For rations, in days.

    def __str__(self) -> str:
        count, name = self.count, self.name
        if self.key == RATION:
            return f"{count} {'day' if count == 1 else 'days'} of {name.removesuffix('s')}s"
        if self.key in (GOLD, SILVER):
            return f"{count} {self.key}"
        if self.key == TORCH:
            return f"{count} torch" + "es" * (count != 1)
        if count == 1:
            return name if name_key(name) == self.key or self.key in _SAME else f"1 {name}"
        return f"{name} x{count}" if name_key(name) == self.key and self.key != OIL else f"{count} {name}"


def read_item(entry: str, bare_rations_are_days: bool = False) -> Item:
    """On a load, `torches` are a bundle and `2 rations` two weeks', as they are sold."""
    found = _ENTRY.fullmatch(entry)
    if not found:
        return Item(name_key(entry), entry, 1)
    name, unit = found["name"], (found["unit"] or found["of"] or "").lower()
    key = next((key for key, words in _SAME.items() if re.fullmatch(words, name, re.I)), "")
    figure = found["count"] or found["times"] or (found["within"] if key in (TORCH, OIL, RATION) else None)
    if not key and (unit or found["within"]):  # `anvil (3)` is a weight.
        return Item(name_key(entry), entry, 1)
    number = (figure or "1").lower()
    count = int(NUMBER_WORDS.get(number, "1") if number.isalpha() else number.replace(",", ""))
    if key == TORCH and (unit or (not figure and name.lower() != TORCH)):
        count *= TORCHES_IN_A_BUNDLE
    if key == RATION and unit != "day" and not (bare_rations_are_days and not unit and figure):
        count *= DAYS_IN_A_RATION
    return Item(key or re.sub(r"(?<=[^s])s$|(?:(?<=[cs]h)|(?<=ss))es$", "", name_key(name)), name, count)


def count_of(gear: str, key: str) -> int | None:
    """Gives None where the list does not mention it, so that it is not tracked."""
    counts = [item.count for _, _, item in _items(gear) if item.key == key]
    return sum(counts) if counts else None


def changed(gear: str, item: Item, keeps_none: bool = False) -> str:
    """Adds `item.count`, which may be negative. With `keeps_none`, one that runs out is listed as 0."""
    alike = [entry for entry in _items(gear) if entry[2].key == item.key]
    have = sum(each.count for _, _, each in alike)
    if not alike and item.count > 0:
        return _within_limit(f"{gear}, {item}" if gear else str(item))
    if not alike or (have and have + item.count < 0):
        raise Refusal(
            f"There {f'is only {Item(item.key, item.name, have)}' if have else f'is no {item.name}'}."
        )
    if have + item.count > MAX_COUNT:
        raise Refusal(f"That is more than {MAX_COUNT:,} of {quoted(item.name)}.")
    left = item.count
    for start, end, each in reversed(alike):
        count = max(each.count + left, 0)
        left -= count - each.count
        if count or keeps_none:
            gear = f"{gear[:start]}{Item(each.key, each.name, count)}{gear[end:]}"
        else:
            gear = re.sub(
                r"(?:[,;]| and)\s*\0|\0(?:[,;]| and)?\s*", "", f"{gear[:start]}\0{gear[end:]}", count=1
            )
        if not left:
            break
    return _within_limit(gear.replace(" ()", ""))


def read_changes(text: str) -> list[Item]:
    """Reads `+6 torches, -1 oil`. With no sign, it is added."""
    changes = []
    for entry in filter(None, _BETWEEN.split(plain(text.replace("\n", ";")).strip(" ."))):
        sign, rest = ((found := _CHANGE.fullmatch(entry)) and found.groups()) or ("", "")
        if not re.search(r"[^\W\d]", rest) or mask(rest).count("(") != mask(rest).count(")"):
            raise Refusal(f"I could not read {quoted(entry)}. Type changes like +6 torches, -1 oil.")
        item = read_item(rest, bare_rations_are_days=True)
        changes.append(Item(item.key, item.name, -item.count if sign == "-" else item.count))
    if not changes:
        raise Refusal("Type changes like +6 torches, -1 oil.")
    return changes


def _items(gear: str) -> list[tuple[int, int, Item]]:
    """Gives where each entry lies, those inside `backpack (rope, 6 torches)` included."""
    opened = _HOLDER.sub(lambda held: f";{held[1]};" if _holds(held[1]) else held[0], gear)
    cuts = [0, *(place for gap in _BETWEEN.finditer(opened) for place in gap.span()), len(gear)]
    spans = zip(cuts[::2], cuts[1::2], strict=True)
    return [(start, end, read_item(plain(gear[start:end]))) for start, end in spans if start < end]


def _holds(text: str) -> bool:
    return bool(_BETWEEN.search(text)) or read_item(text).key in _SAME


def _within_limit(gear: str) -> str:
    if length := excess(gear, MAX_LIST_LENGTH):
        raise Refusal(
            f"A list of items can have {MAX_LIST_LENGTH:,} characters, and that would have {length}."
        )
    return gear
