"""An Explore stat line, such as `Sword: P14/A3/K0; 4/7/9/12 (14); Leather: 2`."""

import re
from itertools import pairwise

from msgspec.structs import replace

from rules.encounter.reader import Doubt, Reader
from rules.errors import Refusal, quoted
from rules.games.explore.specials import take_riders, take_specials
from rules.games.explore.stats import ExploreStats, Weapon, derive_thresholds
from rules.names import name_key, tidy_name
from rules.text import NUMBER_WORDS, counted, plain

EXAMPLE = "Sword: P14/A3/K0; 4/7/9/12 (14); Leather: 2"
MAX_WEAPONS = 10
MAX_BLOWS = 20
MAX_FIGURE = 999


_NUMBER = r"((?:[+-] ?)?[0-9]+)"
_IS = r" ?(?:[:=] ?)?"
_GAP = r" ?(?:[/,;] ?)?"
_WEAPON = re.compile(
    rf"(?<![^\W\d])P(?:arry)?{_IS}{_NUMBER}{_GAP}A(?:ttack)?{_IS}{_NUMBER}{_GAP}K(?:ill)?{_IS}{_NUMBER}", re.I
)
_THRESHOLDS = re.compile(
    rf"(?<![0-9]){_NUMBER} ?/ ?{_NUMBER} ?/ ?{_NUMBER} ?/ ?{_NUMBER} ?[(/] ?{_NUMBER}(?: ?\))?"
)
_INCAP = re.compile(rf"(?<![^\W\d])Incap(?:acitation)?{_IS}{_NUMBER}", re.I)
_NOT_WHOLE = re.compile(r"(?i)(?<![0-9])[0-9]+\.[0-9]+|incap[a-z]{0,20}+[ :=]*[0-9]+,[0-9]+")
_ARMOUR = re.compile(
    r"(?P<name>[^;]*?) ?(?:(?P<mark>[:=])|(?<![^\W\d])(?P<word>armou?r)|(?<![^ ])) ?"
    rf"(?P<open>\()?(?P<figure>{_NUMBER})(?(open)\))",
    re.I,
)
_NO_ARMOUR = re.compile(r"(?i)|no armou?r|unarmou?red|(?:armou?r[ :]*)?none")
# A skill, another statistic or a second, broken weapon must not pass for armour.
_NOT_ARMOUR = re.compile(
    r"(?i)\b(?:xp|hp|hd|ac|mv|move(?:ment)?|speed|level|morale|initiative|size|strength|wounds?|parry|attack"
    r"|kill|healing|athletics|acrobatics|saves?)\b|^[wpak]$|\b[pak] ?[+-]?[0-9]|[0-9] ?[/,]|: ?[0-9]"
)
_BEFORE_A_NAME = re.compile(r"(?i)(?::|armou?r) ?[0-9]+|[0-9] ?,(?= ?\w)")
_FILLER = " ;,."
_TIMES = re.compile(r"(?i) ?\(?[x×] ?([0-9]{1,3})\)?(?= ?(?:[;,.]|$))")
_RANGE = re.compile(r"(?i) ?[,;]? ?\(?(?:max(?:imum)? )?range:? ?([1-9][0-9]{0,3})(?: ?(?:'|ft\b|feet\b))\)?")
_COUNT = rf"([0-9]{{1,3}}|{'|'.join(NUMBER_WORDS)})"
_LIMBS = "attack|blow|claw|bite|talon|paw|fist|tentacle|arm|head|horn|hoof|hoove|pincer|sting|slam|kick"
# `3 javelins` may be only what it carries.
_COUNTED_NAME = re.compile(
    rf"(?i)(?<![^ (])(?:[x×] ?([0-9]{{1,3}})|([0-9]{{1,3}}) ?[x×]|{_COUNT} (?:{_LIMBS})s?)(?![^ )])"
)
_PLAINLY_ARMOUR = re.compile(
    r"(?i)\b(?:armou?r(?:ed)?|(?!black)\w*mail|(?:breast)?plates?|leathers?)\b|\b(?:chain|scales?|ring|splint|banded|padd(?:ed|ing)"
    r"|studded|lamellar|brigandine|gambeson|hauberk|cuirass|jerkin|robes?|cloth(?:es|ing)?|shield|buckler"
    r"|helm(?:et)?|cap|coif|hides?|furs?|pelts?|\w*skin|shell|carapace|chitin|bark|bones?|blubber|natural"
    r"|stone|wood|iron|steel|bronze)$"
)


class ExploreReader(Reader[ExploreStats]):
    example = EXAMPLE
    unclear = "I could not tell the names from the figures in {line}. Try {example}"

    def recognises(self, text: str) -> bool:
        return _WEAPON.search(plain(text)) is not None

    def starts_with_figures(self, text: str) -> bool:
        return _WEAPON.match(plain(text)) is not None

    def lacks(self, text: str) -> str:
        line = plain(text)
        return (
            "Parry, Attack and Kill in that order" if _INCAP.search(line) or _THRESHOLDS.search(line) else ""
        )

    def parse(self, text: str) -> ExploreStats:
        line, specials = take_specials(plain(re.sub(r"(?<=[0-9]) *[\r\n]\s*(?=[^\W\d])", ", ", text)))
        if fraction := _NOT_WHOLE.search(line):
            raise Refusal(
                f"Figures are whole numbers, with a space between them. {quoted(fraction[0])} is not."
            )
        weapons, rest = _take_weapons(line)
        typed, rest = _take(_THRESHOLDS, rest, "set of thresholds")
        incap, rest = _take(_INCAP, rest, "Incap")
        if not typed and not incap:
            raise Refusal(f"The stat line needs five thresholds or an Incap figure, as in {EXAMPLE}")
        armour_name, armour = _read_armour(rest.strip(_FILLER))
        thresholds = typed or derive_thresholds(incap[0], armour)
        for lower, higher in pairwise(thresholds):
            if higher < lower:
                raise Refusal(f"Thresholds rise from W1 to incapacitation, but {higher} comes after {lower}.")
        _check_size(thresholds[-1])
        return ExploreStats(weapons, thresholds, armour, armour_name, specials=specials)

    def write(self, stats: ExploreStats) -> str:
        return write_stats(stats)

    def read(self, text: str) -> ExploreStats:
        stats = super().read(text)
        if odd := next((weapon for weapon in stats.weapons if _count_in(weapon.name) != weapon.blows), None):
            raise Refusal(f"A weapon can strike 1 to {MAX_BLOWS} blows, and {quoted(odd.name)} does not.")
        return stats

    def without_words(self, stats: ExploreStats) -> ExploreStats:
        weapons = tuple(
            replace(weapon, name=f"Weapon #{n}" + f" x{weapon.blows}" * (weapon.blows > 1))
            for n, weapon in enumerate(stats.weapons, 1)
        )
        return replace(stats, weapons=weapons, armour_name="")

    def editable(self, stats: ExploreStats) -> str:
        return stats.typed or write_stats(stats, short=True)

    def cautions(self, stats: ExploreStats) -> list[str]:
        """Says how many blows each weapon strikes whose name may hold a count."""
        return [
            f"{weapon.name} strikes {counted(weapon.blows, 'blow')} a turn. A count is written like Claw x2."
            for weapon in stats.weapons
            if weapon.blows > 1 or re.search(r"/|(?<![^ (])[0-9]", weapon.name)
        ]

    def doubt(self, stats: ExploreStats) -> Doubt | None:
        """A word and a figure is armour only where it plainly is. It may as well be a skill."""
        line = plain(stats.typed)
        name, has_thresholds = stats.armour_name, bool(_THRESHOLDS.search(line))
        has_colon = bool(re.search(rf"{re.escape(name)} ?[:=]", line))
        is_plain = _PLAINLY_ARMOUR.search(name) and (has_colon or name.lower() != "hide")
        if not name or is_plain or (has_colon and has_thresholds):
            return None
        armoured = write_stats(replace(stats, armour_name=f"{name[:50]} armour"), short=True)
        bare = ExploreStats(
            stats.weapons, stats.thresholds if has_thresholds else stats.unarmoured, specials=stats.specials
        )
        return Doubt(
            f"Is {quoted(f'{name} {stats.armour}')} armour, to add to the thresholds?",
            (("It is armour", armoured), ("Leave it out", write_stats(bare, short=True))),
        )


READER = ExploreReader()


def _count_in(name: str) -> int:
    match = _COUNTED_NAME.search(name)
    count = next(filter(None, match.groups())).lower() if match else "1"
    return int(NUMBER_WORDS.get(count, count))


def write_stats(stats: ExploreStats, short: bool = False) -> str:
    """With `short`, it gives Incap where the thresholds follow from that."""
    parts = [
        f"{weapon.name}{': ' if weapon.name else ''}P{weapon.parry}/A{weapon.attack}/K{weapon.kill}"
        + f", range {weapon.range}'" * bool(weapon.range)
        + "".join(f", {rider}" for rider in weapon.riders)
        for weapon in stats.weapons
    ]
    if short and derive_thresholds(stats.unarmoured[-1], stats.armour) == stats.thresholds:
        parts.append(f"Incap {stats.unarmoured[-1]}")
    else:
        parts.append("{}/{}/{}/{} ({})".format(*stats.thresholds))
    if stats.armour_name:
        parts.append(f"{stats.armour_name}: {stats.armour}")
    elif stats.armour:
        parts.append(f"Armour {stats.armour}")
    return "; ".join([*parts, *stats.specials.clauses()])


def _take_weapons(line: str) -> tuple[tuple[Weapon, ...], str]:
    weapons: list[Weapon] = []
    rest = ""
    end = 0
    for match in _WEAPON.finditer(line):
        before = line[end : match.start()]
        ends = [
            m.end() for pattern in (_THRESHOLDS, _INCAP, _BEFORE_A_NAME) for m in pattern.finditer(before)
        ]
        name_start = max([before.rfind(";") + 1, *ends])
        name = re.sub(r"(?i)^or ", "", before[name_start:].strip(_FILLER + ":"))
        times = _TIMES.match(line, match.end())
        name = f"{name} x{times[1]}".strip() if times else name
        name, (parry, attack, kill) = tidy_name(name) if name else "", _figures(match)
        # Within the limit, so that any line that was once stored can be played.
        blows = min(max(_count_in(name), 1), MAX_BLOWS)
        reach = _RANGE.match(line, (times or match).end())
        riders, end = take_riders(line, (reach or times or match).end())
        weapons.append(Weapon(name, parry, attack, kill, blows, riders, int(reach[1]) if reach else None))
        rest += before[:name_start] + ";"
    if not weapons:
        raise Refusal(f"The stat line needs Parry, Attack and Kill in that order, as in {EXAMPLE}")
    if len(weapons) > MAX_WEAPONS:
        raise Refusal(f"A stat line can list {MAX_WEAPONS} weapons, and that has {len(weapons)}.")
    if len({name_key(weapon.name) for weapon in weapons}) < len(weapons):
        raise Refusal("Give each weapon a name of its own, as in Sword: P15/A5/K4; Bow: P10/A4/K2.")
    return tuple(weapons), rest + line[end:]


def _take(pattern: re.Pattern[str], line: str, what: str) -> tuple[tuple[int, ...], str]:
    matches = list(pattern.finditer(line))
    if len(matches) > 1:
        raise Refusal(f"The stat line has more than one {what}. Keep one.")
    return (_figures(matches[0]), pattern.sub(";", line)) if matches else ((), line)


def _read_armour(rest: str) -> tuple[str, int]:
    if _NO_ARMOUR.fullmatch(rest):
        return "", 0
    match = _ARMOUR.fullmatch(rest)
    if not match or _NOT_ARMOUR.search(match["name"]):
        raise Refusal(f"I could not read {quoted(rest)} in the stat line. It should look like {EXAMPLE}")
    if (
        match["name"]
        and not (match["mark"] or match["word"])
        and re.search(r"^[^0-9]*+[0-9].* [0-9]|\+ ?[0-9]+$", rest)
    ):
        raise Refusal(f"I could not tell the armour's figure in {quoted(rest)}. Put a colon before it.")
    name = f"{match['name']} {match['word'] or ''}".strip(_FILLER + ":")
    armour = _figure(match["figure"])
    if armour < 0:
        raise Refusal(f"Armour cannot be negative, and that is {armour}.")
    return "" if name.lower() in ("", "armour", "armor") else tidy_name(name), armour


def _figures(match: re.Match[str]) -> tuple[int, ...]:
    return tuple(_figure(group) for group in match.groups())


def _figure(text: str) -> int:
    return _check_size(int(text.replace(" ", "")))


def _check_size(figure: int) -> int:
    if abs(figure) > MAX_FIGURE:
        raise Refusal(f"{quoted(str(figure))} is too large for a stat line. The limit is {MAX_FIGURE}.")
    return figure
