"""What `@name` stands for: a saved roll, or a number on a sheet."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property

from rules.dice.cursor import Cursor
from rules.dice.limits import MAX_LENGTH_WITH_NAMES
from rules.errors import Refusal, quoted
from rules.names import MAX_NAME_LENGTH, name_key, suggest

_WORD = re.compile(r"\w*")
_NEXT_ROLL = re.compile(r" ?; ?@")
_WORD_END = re.compile(r"(?<! )(?!\w)")


def _key(name: str) -> str:
    """`@Open Locks`, `@open_locks` and `@OpenLocks` are one name."""
    return name_key(name).replace(" ", "").replace("_", "")


class _Explained(Refusal):
    """Already says which saved roll is at fault."""


class NameBook:
    """The names that one roll may use, and how far they have been followed."""

    def __init__(self, meanings: Mapping[str, str | int]) -> None:
        self._meanings = meanings
        self._trail: list[str] = []
        self._characters = 0

    @cached_property
    def _by_key(self) -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        for name in self._meanings:
            names.setdefault(_key(name), []).append(name)
        return names

    @cached_property
    def _keys(self) -> list[str]:
        return sorted(self._by_key)

    def _starts_a_name(self, key: str) -> bool:
        index = bisect_left(self._keys, key)
        return index < len(self._keys) and self._keys[index].startswith(key)

    def _longest(self, text: str, at: int) -> tuple[list[str], int]:
        """The longest known name that starts at `at` and ends with a word, and where it ends."""
        names: list[str] = []
        stop = at
        for end in range(at + 1, min(len(text), at + MAX_NAME_LENGTH) + 1):
            if _WORD_END.match(text, end):
                if not self._starts_a_name(key := _key(text[at:end])):
                    break
                if key in self._by_key:
                    names, stop = self._by_key[key], end
        return [name for name in names if name_key(name) == name_key(text[at:stop])][:1] or names, stop

    def end_of(self, text: str, at: int) -> int | None:
        """Where the name after the `@` at `at` ends, if it is a known one."""
        names, end = self._longest(text, at + 1)
        return end if names else None

    def saved_roll(self, text: str) -> tuple[str, str] | None:
        """The name and text of the saved roll that is the whole of `text`."""
        if not text.startswith("@") or self.end_of(text, 0) != len(text):
            return None
        cursor = Cursor(text)
        cursor.at = 1
        name, meaning = self.take(cursor)
        return (name, meaning) if isinstance(meaning, str) else None

    def take(self, cursor: Cursor) -> tuple[str, str | int]:
        """Reads the name after an `@`."""
        names, end = self._longest(cursor.text, cursor.at)
        if len(names) == 1:
            cursor.at = end
            return names[0], self._meanings[names[0]]
        at = cursor.at - 1
        if names:
            raise cursor.refusal(f"That could be @{' or @'.join(names[:5])}. Type one exactly.", at)
        if not (word := _WORD.findall(cursor.text, cursor.at)[0]):
            raise cursor.refusal("@ needs the name of a saved roll or a skill straight after it.", at)
        nearest = suggest(word, self._meanings)[:5]
        hint = f"Nearest: @{', @'.join(nearest)}." if nearest else "Save one with /macro save."
        raise cursor.refusal(f"There is no saved roll or skill called {quoted('@' + word)}. {hint}", at)

    def refuse_in_label(self, cursor: Cursor) -> None:
        if cursor.take(_NEXT_ROLL):  # A known name would have begun a roll, so this says that it is unknown.
            self.take(cursor)
        for at in range(cursor.at, len(cursor.text)):
            if cursor.text[at] == "@" and (names := self._longest(cursor.text, at + 1)[0]):
                raise cursor.refusal(f"@{names[0]} would be lost. Join it on with +, before any words.", at)

    @contextmanager
    def reading(self, name: str) -> Iterator[None]:
        """Guards the reading of a saved roll against loops and runaway growth, and names it in a refusal."""
        trail = [*self._trail, name]
        if name in self._trail:
            loop = " → @".join(trail[trail.index(name) :])
            raise _Explained(f"@{name} uses itself: @{loop}. Save one of them again without the loop.")
        self._characters += len(str(self._meanings[name]))
        if self._characters > MAX_LENGTH_WITH_NAMES:
            raise _Explained(
                f"Written out, @{trail[0]} passes {MAX_LENGTH_WITH_NAMES:,} characters. "
                f"Use fewer saved rolls."
            )
        self._trail.append(name)
        try:
            yield
        except _Explained:
            raise
        except Refusal as fault:
            raise _Explained(f"In @{name}: {fault.message}", fault.place) from fault
        finally:
            self._trail.pop()
