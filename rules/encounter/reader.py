"""How a game's stat lines become figures. It happens once, when a line is typed or imported."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rules.encounter.stats import Stats, with_notes
from rules.errors import Refusal, quoted
from rules.text import excess

MAX_LINE_LENGTH = 1000

T = TypeVar("T", bound=Stats)


class Doubt(Struct, frozen=True):
    """A stat line that could mean two things."""

    question: str
    readings: tuple[tuple[str, str], ...]  # Each answer, with a line that leaves no doubt. As written first.


class Block(Struct, frozen=True):
    name: str
    lines: range  # From its name on.
    text: str


class Reader(ABC, Generic[T]):
    example: str
    main_fields: frozenset[str] = frozenset()  # Those that tell a book's stat block from its prose.
    unclear = "I could not make sense of {line}. Try {example}"
    longest = MAX_LINE_LENGTH  # With its notes.
    most_notes = 0  # Characters of prose, kept apart from the line.
    is_lenient = False  # Every figure is optional, so a name alone will do, and most lines can be read.

    @abstractmethod
    def recognises(self, text: str) -> bool:
        """Says whether `text` is meant as one of this game's stat lines, well formed or not."""

    def would_take(self, text: str) -> bool:
        """As `recognises`, where this is known to be the game that is played."""
        return self.recognises(text)

    def is_surely(self, text: str) -> bool:
        """Says whether text that it recognises has a sign that no other game's has."""
        return False

    @abstractmethod
    def parse(self, text: str) -> T:
        """Gives the bare figures, or refuses."""

    @abstractmethod
    def write(self, stats: T) -> str: ...

    @abstractmethod
    def without_words(self, stats: T) -> T:
        """Gives the same numbers and choices of attack, with nothing that their author named or noted."""

    def read(self, text: str) -> T:
        """Gives the figures with their line. A line that would not read back the same is refused."""
        check_length(text, self.longest)
        stats = self.parse(text)
        if "Notes (" in text:  # A line that was written out before, perhaps by an earlier release.
            stats = self.with_noted_powers(stats)
        line = self.write(stats)
        if len(line) > MAX_LINE_LENGTH:
            raise Refusal(
                f"Written out, that stat line passes {MAX_LINE_LENGTH:,} characters. Shorten its words."
            )
        with suppress(Refusal):  # A weapon's name may hold a label, figures or a stray `or`.
            if line == text or _bare(self.parse(with_notes(line, stats.prose))) == _bare(stats):
                return replace(stats, line=line, typed=text.strip() if len(text) <= MAX_LINE_LENGTH else "")
        raise Refusal(self.unclear.format(line=quoted(text), example=self.example))

    def with_noted_powers(self, stats: T) -> T:
        """Reads its notes again for powers, and changes no other figure."""
        return stats

    def rewrite(self, stats: T) -> T:
        """Gives figures that a rule has changed, with their line written again."""
        return replace(self.read(with_notes(self.write(stats), stats.prose)), typed="")

    def anonymous(self, stats: T) -> T:
        bare = replace(
            _bare(self.without_words(stats)),
            specials=replace(stats.specials, powers=(), spells=(), potions=()),
        )
        return replace(bare, line=self.write(bare), typed="", prose="")

    def with_rolls(self, stats: T, health: Any) -> T:
        """Gives a sheet's stats with its rolled health written in, so that an edit can change that."""
        return stats

    def copies(self, stats: T, hit_points: Sequence[int]) -> list[T]:
        """Gives the stats of each copy that has hit points of its own: those typed, or else the line's."""
        if hit_points:
            raise Refusal("That game has no hit points. Leave out hp.")
        return []

    def labels(self, line: str) -> list[tuple[int, str]]:
        """Gives the place and the field of each label in a line of a book that has been through `plain`."""
        return []

    def blocks(self, lines: Sequence[str]) -> list[Block]:
        """Finds the stat blocks in a file that have a layout of this game's own."""
        return []

    def in_one_file(self, lines: list[str]) -> list[str]:
        """Adds to each of a file's stat lines whatever the others show of how it is to be read."""
        return lines

    def lacks(self, text: str) -> str:
        """For text that is not recognised: what it needs, if it looks like a try at this game's line."""
        return ""

    def starts_with_figures(self, text: str) -> bool:
        """Says whether a name before this line could be its first weapon's."""
        return False

    def doubt(self, stats: T) -> Doubt | None:
        """Gives what to ask before a line that has just been typed is taken."""
        return None

    def cautions(self, stats: T) -> Sequence[str]:
        """Gives a sentence for each place where the line may not do what its writer meant."""
        return ()

    def editable(self, stats: T) -> str:
        """Gives the line for a form: what its author typed, if that still says the same."""
        return stats.typed or stats.whole_line


def _bare(stats: T) -> T:
    return replace(stats, remarks=(), marks=())


def check_length(text: str, most: int = MAX_LINE_LENGTH, spare: int = 0) -> None:
    """Refuses a line that is too long. `spare` is room for what has yet to be taken out of it."""
    if length := excess(text, most + spare):
        raise Refusal(f"A stat line can have {most:,} characters, and that has {length}.")
