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
    OIL: r"(?:flasks? (?:of )?)?(?:lamp )?oil(?: flasks?)?",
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
_CHANGE = re.compile(
    r"(?i)(?:(?P<less>-|(?:drop|remove|lose|lost|used?|sell|sold|spend|spent|minus) )"
    r"|(?P<more>\+|(?:add|buy|take|get) ))?"
    r" ?(?P<rest>.*?)(?: (?P<last>[+-][0-9]{1,13}))?"
)
_NEXT_CHANGE = re.compile(r" (?=[+-](?:[0-9]+ ?)?(?!of |vs)[^\W\d])")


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


def check_list(gear: str) -> None:
    if length := excess(gear, MAX_LIST_LENGTH):
        raise Refusal(f"A list of items can have {MAX_LIST_LENGTH:,} characters, and that has {length}.")


def count_of(gear: str, key: str) -> int | None:
    """Gives None where the list does not mention it, so that it is not tracked."""
    counts = [item.count for _, _, item in _items(gear) if item.key == key]
    return sum(counts) if counts else None


def changed(gear: str, item: Item, keeps_none: bool = False) -> str:
    """Adds `item.count`, which may be negative. With `keeps_none`, one that runs out is listed as 0."""
    alike = [entry for entry in _items(gear) if entry[2].key == item.key]
    if not alike and item.count < 0 and item.key not in _SAME:
        alike = _named_in_part(gear, item)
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
    """Reads `+6 torches, -1 oil`, `drop spear` and `arrows -2`. With no sign, it is added."""
    entries = _BETWEEN.split(plain(text.replace("\n", ";")).strip(" ."))
    parts = [
        part for entry in entries for part in (_NEXT_CHANGE.split(entry) if entry[:1] in "+-" else [entry])
    ]
    if not (changes := [_read_change(part) for part in parts if part]):
        raise Refusal("Type changes like +6 torches, -1 oil.")
    return changes


def _read_change(entry: str) -> Item:
    found = _CHANGE.fullmatch(entry)
    if (
        not found
        or not re.search(r"[^\W\d]", rest := found["rest"])
        or mask(rest).count("(") != mask(rest).count(")")
    ):
        raise Refusal(f"I could not read {quoted(entry)}. Type changes like +6 torches, -1 oil.")
    sign, last = -1 if found["less"] else 1, found["last"]
    if last and not (found["less"] or found["more"]) and not rest[0].isdigit():
        if rest.lower().endswith("s") or read_item(rest).key in _SAME:
            sign, rest, last = -1 if last[0] == "-" else 1, f"{last[1:]} {rest}", None
        elif last[0] == "-":
            raise Refusal(f"Type {last} {rest} to drop that many, or +{entry} for a cursed one.")
    item = read_item(f"{rest} {last}" if last else rest, bare_rations_are_days=True)
    return Item(item.key, item.name, sign * item.count)


def _named_in_part(gear: str, item: Item) -> list[tuple[int, int, Item]]:
    """Finds `50' rope` by `rope`."""
    words = re.compile(rf"(?<!\w){re.escape(item.key)}(?!\w)")
    found = [entry for entry in _items(gear) if words.search(entry[2].key)]
    if len(kinds := {each.key: each.name for _, _, each in found}) > 1:
        raise Refusal(f"{quoted(item.name)} could be {' or '.join(list(kinds.values())[:4])}. Type it whole.")
    return found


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
