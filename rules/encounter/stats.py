"""What every game's statistics and health have in common. A game extends each, with its key as the tag."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NoReturn

from msgspec import Struct, field
from typing_extensions import TypeVar

from rules.errors import Refusal, quoted
from rules.powers.power import Power, Specials
from rules.skills import Skill

NO_ATTACK = "No attack"  # The one blow of a creature that has none.
_DARK_SIGHT = re.compile(r"(?i)\b(?:infravision|dark ?vision|dwarf|dwarven|elf|elven)\b")
_NOTES = re.compile(r"(?i)[,;]? ?\bNotes:\s*")
_MISSILE = re.compile(
    r"\b(\w*(?<!el)bow|arrow|bolt|sling|dart|javelin|thrown|hurled|missile|ranged|rock|boulder)s?\b", re.I
)


@lru_cache(maxsize=256)  # Asked of each blow whenever a line is read or written.
def is_missile(name: str) -> bool:
    return _MISSILE.search(name) is not None


def with_notes(line: str, notes: str) -> str:
    return f"{line}, Notes: {notes}" if notes.strip() else line


def without_notes(text: str) -> tuple[str, str]:
    """Parts a whole line into its figures and its notes."""
    figures, *notes = _NOTES.split(text, maxsplit=1)
    return figures, "".join(notes)


class AttackChoice(Struct, frozen=True):
    """One thing that a creature can do to a foe on its turn."""

    name: str
    blows: int = 1
    uses: int | None = None  # Between rests, if they are limited.


class Stats(Struct, frozen=True, kw_only=True, tag_field="game"):
    """A creature's figures, beside their stat line as it is shown and as it was typed, if known.

    `remarks` say what was converted or chosen when it was read, and `marks` what could not be read surely.
    `prose` is text that is too long for the line, in a game that keeps any.
    """

    line: str = field(default="", name="line")
    typed: str = field(default="", name="typed")
    remarks: tuple[str, ...] = field(default=(), name="remarks")
    marks: tuple[str, ...] = field(default=(), name="marks")
    specials: Specials = field(default=Specials(), name="specials")
    prose: str = field(default="", name="prose")

    @property
    def whole_line(self) -> str:
        """All that it takes to read it back."""
        return with_notes(self.line, self.prose)

    @property
    def choices(self) -> Sequence[AttackChoice]:
        raise NotImplementedError

    @property
    def named_choices(self) -> dict[str, int]:
        """The number of each choice that has a name."""
        return {choice.name: index for index, choice in enumerate(self.choices) if choice.name}

    @property
    def notes(self) -> Sequence[str]:
        """Text in the stat line that is kept but has no effect."""
        return ()

    def blow(self, weapon: int, number: int) -> tuple[str, Sequence[Power]]:
        """Gives the name of one blow of a choice, and what rides on it that the game does not roll for."""
        return self.choices[weapon].name, ()

    def riders(self, weapon: int | None = None) -> list[Power]:
        """Gives all that may ride on the blows of one choice, or of every one."""
        blows = (
            (w, n) for w, each in enumerate(self.choices) if weapon in (None, w) for n in range(each.blows)
        )
        return [rider for blow in blows for rider in self.blow(*blow)[1]]

    @property
    def can_attack(self) -> bool:
        """If not, its player rolls for themselves, and says what damage it deals."""
        return True

    @property
    def checks_morale(self) -> bool:
        return True

    @property
    def skills(self) -> Sequence[Skill]:
        """Those that its line gives. A sheet's own come first."""
        return ()

    def shoots(self, weapon: int) -> bool:
        return is_missile(self.blow(weapon, 0)[0])

    @property
    def class_and_level(self) -> tuple[str, int]:
        """What powers go by. A monster has no class, and its level is its hit dice."""
        return "", 1

    def modifier(self, ability: str) -> int:
        """Gives the bonus of an ability such as `charisma`, where the game has it."""
        return 0

    def greatest_range(self, weapon: int) -> int | None:
        """In feet, where the line gives it."""
        return None

    @property
    def number_appearing(self) -> str:
        return ""

    @property
    def sees_in_the_dark(self) -> bool:
        return bool(_DARK_SIGHT.search(f"{self.whole_line} {self.typed}"))

    @property
    def default_xp(self) -> int:
        return 0

    @property
    def variant(self) -> str:
        """What may tell it from another of its name, in a book."""
        return ""

    def figures(self) -> dict[str, Any] | None:
        """Gives how it was read, for an export."""
        return None


class UnreadStats(Stats, frozen=True, tag="unread"):
    """A stored line that gave no figures. It can be shown, exported and replaced, but not played."""

    @property
    def choices(self) -> NoReturn:
        self.__getattr__("choices")

    def __getattr__(self, name: str) -> NoReturn:
        """Refuses whichever figure a rule asks for."""
        if name.startswith("_"):
            raise AttributeError(name)
        raise Refusal(f"I can no longer read the stat line {quoted(self.line)}. Edit it, and try again.")


class Health(Struct, frozen=True, tag_field="game"):
    """The harm that a creature carries. With no fields given, it is that of one not yet rolled."""

    @property
    def system(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def is_hurt(self) -> bool:
        raise NotImplementedError

    def gauge(self, exact: bool) -> str:
        """Says it in a few characters. Unless `exact`, only what players may know of a monster."""
        raise NotImplementedError

    def exported(self, exact: bool) -> dict[str, int | str]:
        """Gives its fields in a fight's export. `wounds`, `hp` and `max_hp` also become SQL columns."""
        raise NotImplementedError

    def outlook(self) -> str:
        """Says what stands between one who is down and its feet."""
        return ""


S = TypeVar("S", bound=Stats, default=Stats, covariant=True)
H = TypeVar("H", bound=Health, default=Health, covariant=True)
