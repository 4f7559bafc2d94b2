"""Line-ups, such as `2d4 skeletons, 3 goblins (hp 7, 5, 4) and an ogre`."""

import re
from collections.abc import Container, Iterator
from contextlib import contextmanager
from itertools import cycle, islice

from msgspec import Struct

from rules.bestiary import Monster, singular_keys
from rules.dice.notation import parse
from rules.dice.roll import roll
from rules.dice.source import Dice
from rules.encounter.draft import Draft
from rules.encounter.roster import add_copies
from rules.encounter.state import MAX_COMBATANTS, Combatant
from rules.encounter.stats import Stats
from rules.errors import Refusal, quoted
from rules.games.registry import GAMES
from rules.stat_lines import is_stat_line

_BETWEEN_ENTRIES = re.compile(
    r"(?i)(?!(?<=\d)(?:,| and|, and) ?\d{1,4}(?: ?[,;)]| and |$))"  # Not among hit points.
    r"((?:(?<!\s)\s+)?[,;\n]\s*(?:and |& )?| (?:and|&) )"
)
_DICE = re.compile(r"(\d{0,2})d(\d{1,3})(?: ?([+-]) ?(\d{1,2}))?")
_ENTRY = re.compile(
    rf"(?is)(?:(?P<count>{_DICE.pattern}|\d{{1,4}})(?:\s*[x×])?\s+|an? )?(?P<name>.+?)"
    r"(?:(?<!\s)\s++[x×]\s*(?P<times>\d{1,4}))?"
    r"(?:(?: \(?|\()hp:? ?(?P<hp>\d{1,4}(?:(?:,? and |[, ] ?)\d{1,4})*+)\)?)?"
)
_OWN_HIT_POINTS = re.compile(r"(?i),(?= ?hp:? ?\d)")
GIVES_HIT_POINTS = re.compile(r"(?i)\bhp:?\s*\d")
_MAX_PARTS_IN_A_NAME = 4


class Squad(Struct, frozen=True, array_like=True):
    """Some of one kind. `count` is a number, or dice, or 0 where none was given."""

    count: int | str
    name: str
    hit_points: tuple[int, ...] = ()

    @property
    def bounds(self) -> tuple[int, int]:
        """The fewest and the most that it may come to."""
        if not (dice := _DICE.fullmatch(str(self.count))):
            return (fixed := int(self.count) or len(self.hit_points) or 1), fixed
        count, bonus = int(dice[1] or 1), int(f"{dice[3] or ''}{dice[4] or 0}")
        return count + bonus, count * int(dice[2]) + bonus

    def copies(self, monster: Monster, dice: Dice | None) -> list[Stats]:
        """Gives each one's stats. With no `dice`, a rolled count is its average, rounded up."""
        own = GAMES[monster.system].reader.copies(monster.stats, self.hit_points)
        count = (sum(self.bounds) + 1) // 2 if self.count else len(own) or 1
        if isinstance(self.count, str) and dice:
            count = roll(parse(self.count), dice).outcomes[0].total
        return list(islice(cycle(own or [monster.stats]), count))


def read_lineup(text: str, known: Container[str]) -> list[Squad]:
    """A `known` key may hold a comma or `and`."""
    lineup = []
    parts = _BETWEEN_ENTRIES.split(_OWN_HIT_POINTS.sub(" ", text.strip()))  # Every other one is a separator.
    start = 0
    while start < len(parts):
        longer = range(3, 2 * _MAX_PARTS_IN_A_NAME, 2)
        taken = max((n for n in longer if _is_known("".join(parts[start : start + n]), known)), default=1)
        entry, start = "".join(parts[start : start + taken]).strip(), start + taken + 1
        lineup += [read_squad(entry)] if entry else []
    if not lineup:
        raise Refusal("Name some monsters, such as 8 kobolds, ogre.")
    return lineup


def read_squad(entry: str) -> Squad:
    match = _ENTRY.fullmatch(" ".join(_OWN_HIT_POINTS.sub(" ", entry).split()))
    count = (match["count"] or match["times"] or "").replace(" ", "").lower() if match else ""
    if not match or (match["count"] and match["times"]) or (count.isdigit() and not int(count)):
        raise Refusal(f"I could not read {quoted(entry)}. Type counts and names: 8 kobolds, ogre.")
    hit_points = tuple(map(int, re.findall(r"\d+", match["hp"] or "")))
    return checked(Squad(count if "d" in count else int(count or 0), match["name"], hit_points))


def checked(squad: Squad) -> Squad:
    fewest, most = squad.bounds
    if fewest < 1 or most < fewest:
        raise Refusal(f"{quoted(f'{squad.count} {squad.name}')} could come to none. Its least must be 1.")
    if squad.hit_points[1:] and not fewest == most == len(squad.hit_points):
        raise Refusal(
            f"That is {squad.count} of {quoted(squad.name)}, but hit points for {len(squad.hit_points)}. "
            "Give one figure for all, or one for each."
        )
    return squad


@contextmanager
def names_only(typed: str) -> Iterator[None]:
    """Gives the real cause where a line-up fails for holding a stat line."""
    try:
        yield
    except Refusal:
        if not is_stat_line(typed):
            raise
        raise Refusal(
            "That takes names with commas between, and cannot take a stat line. "
            "Save it with /bestiary add, and then give its name."
        ) from None


def _is_known(entry: str, known: Container[str]) -> bool:
    match = _ENTRY.fullmatch(entry)
    return match is not None and any(key in known for key in singular_keys(match["name"]))


def add_squad(draft: Draft, squad: Squad, monster: Monster, model: Combatant) -> None:
    if (most := squad.bounds[1]) > MAX_COMBATANTS:
        raise Refusal(f"That could be {most} monsters. A fight holds {MAX_COMBATANTS} combatants.")
    copies = squad.copies(monster, draft.dice)
    add_copies(draft, model, len(copies), copies)
