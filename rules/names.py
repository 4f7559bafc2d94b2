"""Names: tidying them, and finding the one that was meant."""

import re
import unicodedata
import zlib
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from rapidfuzz import fuzz, process

from rules.errors import Refusal, quoted
from rules.text import excess, plain

MAX_NAME_LENGTH = 60
MAX_KEY_LENGTH = 4 * MAX_NAME_LENGTH  # Folding its case may treble a name, and (hidden) may follow.
MAX_SUGGESTIONS = 25

T = TypeVar("T")


class NotFound(Refusal):
    """Nothing has that name, so a caller may know a better reason."""


def tidy_name(text: str) -> str:
    """A new name, on one line and without control characters."""
    name = " ".join(text.split())
    if not name.isprintable():
        name = "".join(char for char in name if unicodedata.category(char) not in ("Cc", "Cs")).strip()
    if len(name) > MAX_NAME_LENGTH:
        raise Refusal(f"{quoted(name)} has {len(name)} characters. A name can have {MAX_NAME_LENGTH}.")
    if length := excess(name, MAX_NAME_LENGTH):
        raise Refusal(f"A name can have {MAX_NAME_LENGTH} characters, and {quoted(name)} has {length}.")
    if not name_key(name):
        raise Refusal("A name cannot be empty.")
    return unicodedata.normalize("NFC", name)


def name_key(name: str) -> str:
    """Two names with one key are the same name."""
    return " ".join(name.lower().split()) if name.isascii() else plain(name).casefold()


def tag_of(name: str) -> int:
    """Gives a number above 0 that stands for a name, where the name itself may not go or would not fit."""
    return zlib.crc32(name_key(name).encode()) + 1


def find(typed: str, named: Mapping[str, T], what: str, way_out: str = "") -> T:
    """The value whose name is `typed`, in any letter case or by a unique prefix."""
    if typed in named:
        return named[typed]
    key = name_key(typed)
    starting = [name for name in named if name_key(name).startswith(key)] if key else []
    matches = [name for name in starting if name_key(name) == key] or starting
    if len(matches) == 1:
        return named[matches[0]]
    if matches:
        raise Refusal(f"{quoted(typed)} could be {_listed(matches)}. Type more of the name.")
    nearest = process.extract(
        key[:MAX_KEY_LENGTH], list(named), scorer=fuzz.WRatio, processor=name_key, limit=5
    )
    hint = f" Nearest: {_listed([name for name, _, _ in nearest])}." if nearest else ""
    raise NotFound(f"There is no {what} called {quoted(typed)}.{hint} {way_out}".rstrip())


def find_whole(typed: str, named: Mapping[str, T], what: str) -> T:
    """As `find`, for something that is to be destroyed: a prefix will not do."""
    name = find(typed, {name: name for name in named}, what)
    if name_key(name) != name_key(typed):
        raise Refusal(f"{quoted(typed)} only begins {quoted(name)}. To delete it, give the whole name.")
    return named[name]


def find_listed(
    typed: str, named: Mapping[str, T], groups: Mapping[str, T], otherwise: Callable[[str], T]
) -> list[T]:
    """Gives what each name or group stands for, in a list with commas between. A group may be plural."""
    keys = {name_key(group) + plural: entry for plural in ("s", "") for group, entry in groups.items()}
    keys |= {name_key(name): entry for name, entry in named.items()}
    parts = [typed] if name_key(typed) in keys else filter(str.strip, re.split("[,;]", typed))
    distinct = {name_key(part): part.strip() for part in parts}
    return [keys[key] if key in keys else otherwise(part) for key, part in distinct.items()]


def suggest(typed: str, names: Iterable[str]) -> list[str]:
    """Names for autocomplete: `typed`, those that start with it, those that hold it, else the nearest."""
    key = name_key(typed)[:MAX_KEY_LENGTH]  # More would match no name, and only slow the search.
    keys = {name: name_key(name) for name in names}
    holding = [name for name in keys if key in keys[name]]
    if holding:
        return sorted(holding, key=lambda name: (keys[name] != key, not keys[name].startswith(key)))[
            :MAX_SUGGESTIONS
        ]
    nearest = process.extract(key, keys, scorer=fuzz.WRatio, limit=MAX_SUGGESTIONS, score_cutoff=70)
    return [name for _, _, name in nearest]


def _listed(names: list[str]) -> str:
    return ", ".join(names[:8]) + (f" or {len(names) - 8} more" if len(names) > 8 else "")
