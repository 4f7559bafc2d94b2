"""Load in stone, and the move that it allows."""

import math
import re
from fractions import Fraction

from msgspec import Struct

from rules.brackets import mask
from rules.errors import Refusal, quoted
from rules.games.classic.stats import ClassicStats
from rules.hit_points.figures import figure
from rules.party.gear import check_list
from rules.text import NUMBER_WORDS, plain

MAX_BRACKET_DEPTH = 10
MAX_OF_AN_ITEM = 1_000_000
THIRD = Fraction(1, 3)

# A load of up to this share of Strength moves this many inches.
MOVES = ((THIRD, 12), (2 * THIRD, 9), (Fraction(1), 6), (Fraction(2), 3))


class _Kind(Struct, frozen=True):
    names: str
    stone: Fraction
    bundle: int = 1  # So many weigh `stone` together.
    pooled: bool = False  # Counted over the whole list, and rounded down to `stone`.


_COIN = "coin|[cegps]p|(?:copper|silver|electrum|gold|platinum)(?: (?:piece|coin))?"

# The longest name that ends an item decides, so that a two-handed sword is not just a sword.
_KINDS = (
    _Kind(r"plate ?(?:mail(?: armou?r)?|armou?r)|^(?:(?:magic|full|field) )?plate", Fraction(4)),
    _Kind(r"chain ?(?:mail(?: armou?r)?|armou?r)|^(?:(?:magic|elven) )?chain", Fraction(2)),
    _Kind(
        r"leather(?: armou?r)?|shield|pole ?arm|halberd|pike|twohanded sword|great ?sword"
        r"|morning ?star|flail|battle ?axe?|(?:quarter)?sta(?:ff|ve)|pole|(?:standard )?ration",
        Fraction(1),
    ),
    _Kind(
        r"helm(?:et)?|(?:long|short|broad)?sword|spear|mace|(?:hand ?)?axe?|(?:long|short|cross)?bow"
        r"|(?:water|wine) ?skin|lantern|rope|iron ration|quiver",
        THIRD,
    ),
    _Kind("arrow", THIRD, bundle=20),
    _Kind("bolt|quarrel", THIRD, bundle=30),
    _Kind("torch", THIRD, bundle=6),
    _Kind("spike", THIRD, bundle=12),
    _Kind(_COIN, THIRD, bundle=1000, pooled=True),
    _Kind("dagger|gem|potion", Fraction(1), bundle=10, pooled=True),
    _Kind(
        r"(?:back)?pack|sack|bag|pouch|purse|belt|boot|cloak|robe|clothe|clothing|glove|ring|amulet|scroll|wand"
        r"|map|key|mirror|candle|chalk|tinder ?box|flint|flask|vial|oil|holy (?:symbol|water)|garlic|sling"
        r"|knife|knive|lock ?pick|thieves'? tool",
        Fraction(0),
    ),
)
_MONEY = re.compile(rf"(?<![0-9,])[0-9][0-9,]* ?(?:{_COIN})s?\b(?!(?<![ps]) [^\W\d])")
_PURSE = re.compile(r"\b(?:bag|sack|pouch|purse|(?:back)?pack)e?s?\b")
_ENDINGS = [(kind, re.compile(rf"\b(?:{kind.names})(?:e?s)?$")) for kind in _KINDS]
_HEAVY = re.compile(rf"\b(?!leather (?!armo))(?:{'|'.join(kind.names for kind in _KINDS[:-3])})(?:e?s)?\b")
_LENGTHS = {"rope": (r"'|ft\b|foot\b|feet\b", 50), "ration": (r"days?\b", 7)}  # What one item holds.
_HOLDER = re.compile(
    r"(?:(?:small|large) )?(bag|sack|pouch|purse|quiver|case|bundle|coil|suit|set|pair|week)e?s?$"
)
_NUMBER_WORDS = NUMBER_WORDS | {"dozen": "12"}
_SEPARATOR = re.compile(r"(?i);|•|,(?![0-9]{3}\b)|(?<![0-9]),| (?:and|with|&|\+) ")
_WEIGHT = re.compile(r"(\*|[0-9]+/[1-9][0-9]*|[0-9]*[.][0-9]+|[0-9]+) ?(st|stones?)?")
_MEASURE = re.compile(
    r"""(?<![0-9])[0-9]+ ?(?:'|"|ft\b|foot\b|feet\b|days?\b|(?:dose|charge|lb|pound)s?\b)"""
)
_NOT_A_COUNT = re.compile(r"\b[0-9]*d[0-9]+|\+ ?[0-9]+|(?<![^ ])-[0-9]+\b|-")


class Item(Struct, frozen=True):
    name: str  # As typed. Coins share one entry, and so do daggers, gems and potions.
    stone: Fraction


class Load(Struct, frozen=True):
    items: tuple[Item, ...]
    uncounted: tuple[str, ...]
    strength: int | None

    @property
    def exact(self) -> Fraction:
        return sum((item.stone for item in self.items), Fraction())

    @property
    def stone(self) -> int:
        return math.ceil(self.exact)

    @property
    def move(self) -> int | None:
        """In inches: 0 if the load cannot be moved, and None without a Strength."""
        if self.strength is None:
            return None
        return next((inches for share, inches in MOVES if self.stone <= share * self.strength), 0)

    def __str__(self) -> str:
        move = f'move {self.move}"' if self.move else "cannot move"
        return f"{self.stone:,} stone" + (
            "" if self.move is None else f": {move} at Strength {self.strength}"
        )


def weigh(text: str, strength: int | None = None) -> Load:
    check_list(text)
    if strength is not None:
        figure(str(strength), "Strength", 1, 25)
    entries = _entries(plain(text.replace("\n", ";")).replace("\u2044", "/").replace("×", "x"))
    if not entries:
        raise Refusal("List the items with commas between them, as in chain mail, shield, 2 spears.")
    items: list[Item] = []
    uncounted: list[str] = []
    pools: dict[_Kind, list[tuple[str, int]]] = {}
    for entry in entries:
        kind, count = _read_entry(entry)
        if kind is None:
            uncounted.append(entry)
        elif kind.pooled:
            pools.setdefault(kind, []).append((entry, count))
        else:
            items.append(Item(entry, kind.stone * math.ceil(Fraction(count, kind.bundle))))
    for kind, pool in pools.items():
        stone = Fraction(sum(count for _, count in pool), kind.bundle)
        items.append(Item(", ".join(entry for entry, _ in pool), stone // kind.stone * kind.stone))
    return Load(tuple(items), tuple(uncounted), strength)


def summary(stats: ClassicStats, items: str, strength: int | None) -> str:
    return str(weigh(items, stats.ability("strength") if strength is None else strength))


def _entries(text: str, depth: int = 0) -> list[str]:
    """One for each item, those inside `backpack (rope, 6 torches)` included."""
    masked = mask(text)
    groups = (group.span() for group in re.finditer(r"(?<=[(\[])_+", masked))
    if holding := [(start, end) for start, end in groups if _HEAVY.search(text[start:end].lower())]:
        if depth == MAX_BRACKET_DEPTH:
            raise Refusal(f"Items can be {MAX_BRACKET_DEPTH} brackets deep. Take some brackets out.")
        opened = list(text)
        for start, end in holding:
            opened[start - 1] = opened[end] = ";"
        return _entries("".join(opened), depth + 1)
    cuts = [0, *(place for gap in _SEPARATOR.finditer(masked) for place in gap.span()), len(text)]
    entries = [text[start:end].strip(" .-*") for start, end in zip(cuts[::2], cuts[1::2], strict=True)]
    return [entry for entry in entries if entry]


def _read_entry(entry: str) -> tuple[_Kind | None, int]:
    """What one of it weighs, and how many there are."""
    brackets = re.findall(r"[(\[] ?(.*?) ?[)\]]", entry.lower())
    weight = next(filter(None, map(_WEIGHT.fullmatch, brackets)), None)
    others = [words for words in brackets if not _WEIGHT.fullmatch(words)]
    words = " ".join([*others, re.sub(r"[(\[].*?[)\]]", " ", entry.lower())])
    words = " ".join(_NUMBER_WORDS.get(word, word) for word in _NOT_A_COUNT.sub(" ", words).split())
    words = _without_price(words)
    count, name = _take_count(words, entry)
    kind, name = _kind_of(name, entry)
    for noun, (unit, each) in _LENGTHS.items():
        if noun in name and (length := re.search(rf"(?<![0-9])([0-9]+) ?(?:{unit})", words)):
            count *= math.ceil(int(length[1]) / each)
    if not weight:
        return kind, count
    stone = THIRD if weight[1] == "*" else Fraction(weight[1])
    figure(str(math.ceil(stone)), "An item's weight in stone", 0, MAX_OF_AN_ITEM)
    if kind and not weight[2] and weight[1].isdigit() and stone != kind.stone:
        if kind.bundle > 1 and count == 1:
            return kind, int(stone)
        raise Refusal(
            f"The figure in {quoted(entry)} could be a count or a weight. "
            f"Write x{weight[1]} for a count, or ({weight[1]} stone) for a weight."
        )
    return _Kind("", stone, kind.bundle if kind and not kind.pooled else 1), count


def _without_price(words: str) -> str:
    """`pouch (500 gp)` is coins, and `gem (500 gp)` is a gem."""
    money = _MONEY.search(words)
    rest = _MONEY.sub(" ", words)
    if not money or not rest.strip():
        return words
    if _PURSE.search(rest) and not re.search("[0-9]|worth| of [a-z]", rest):
        return money[0]
    return re.sub(r"\b(?:worth|each)\b", " ", rest) if not _PURSE.search(rest) else words


def _take_count(words: str, entry: str) -> tuple[int, str]:
    words = re.sub(rf"{_MEASURE.pattern} (?:of )?chain$", "links", words)  # A length of chain is not mail.
    words = re.sub(r"\b2 ?(?:handed|hand|h) ", "twohanded ", _MEASURE.sub(" ", words))
    number = re.compile(r"(?:\bx ?)?([0-9]+(?:,[0-9]{3})*)(?: ?x\b)?")
    counts = number.findall(words)
    if len(counts) > 1 or re.search(r"[0-9]k\b", words):
        raise Refusal(f"I could not tell how many {quoted(entry)} is. Give each item one whole number.")
    count = figure(counts[0], "A number of items", 0, MAX_OF_AN_ITEM) if counts else 1
    return count, " ".join(re.sub("^ ?(?:an?|of) ", "", number.sub(" ", words)).split())


def _kind_of(name: str, entry: str) -> tuple[_Kind | None, str]:
    """A potion of shield is a potion, but a quiver of arrows is arrows."""
    before, _, after = name.partition(" of ")
    holder = _HOLDER.match(before) if after else None
    noun = after if holder else before
    endings = [(match.start(), kind) for kind, ending in _ENDINGS if (match := ending.search(noun))]
    if not endings:
        return None, noun
    start, kind = min(endings, key=lambda ending: ending[0])
    if (kind.stone or noun[:start].count(" ") > 1) and (first := _HEAVY.search(noun)) and first.end() < start:
        raise Refusal(f"{quoted(entry)} looks like more than one item. Put commas between them.")
    if holder and holder[1] in ("quiver", "case", "bundle") and not re.search("(?i)of [0-9]", entry):
        return _Kind(kind.names, kind.stone), noun  # The number counts whole bundles.
    return kind, noun
