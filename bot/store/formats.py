"""The JSON in text columns. Its version is the schema's, and tests/store/formats.json is a sample of it all.

Every field is written, defaults included, under a tag and a name that its struct states outright.
"""

from functools import cache, lru_cache, reduce
from operator import or_
from typing import Any, TypeVar, cast

from msgspec import json
from msgspec.structs import replace

from rules.encounter.state import Combatant
from rules.encounter.stats import H, S, Stats, UnreadStats
from rules.games.registry import GAMES

T = TypeVar("T")

_IN_ANY_GAME: dict[object, Any] = {
    S: reduce(or_, (game.stats for game in GAMES.values()), cast(Any, UnreadStats)),
    H: reduce(or_, (cast(Any, game.health) for game in GAMES.values())),
}
SHORT = 8000  # Characters. Longer stats are not remembered.
_WITHOUT_STATS: Any = Combatant[None, H]  # type: ignore[valid-type, type-var]


def as_json(value: object) -> str:
    return json.encode(value).decode()


def from_json(text: str, kind: type[T]) -> T:
    """Wherever `kind` has stats or health, they may be any game's."""
    return cast(T, _decoder(cast(Any, kind)).decode(text))


def in_any_game(kind: Any) -> Any:
    if kind is Stats:
        return _IN_ANY_GAME[S]
    parameters = getattr(kind, "__parameters__", ())
    return kind[tuple(_IN_ANY_GAME[each] for each in parameters)] if parameters else kind


def creature_columns(creature: Combatant) -> dict[str, Any]:
    """Gives its two documents, and copies of what a host may want to query."""
    harm = creature.health.exported(exact=True)
    return {
        "stats": as_json(creature.stats),  # Apart, so that a long list of names need not load them.
        "creature": as_json(replace(creature, stats=None)),
        "name": creature.name,
        "state": creature.state,
        "wounds": harm.get("wounds"),
        "hp": harm.get("hp"),
        "max_hp": harm.get("max_hp"),
    }


def read_creatures(packed: str | None) -> list[Combatant]:
    """Reads their documents, which have a line each: stats, and then the rest of that creature."""
    lines = packed.split("\n") if packed else []
    return [
        replace(_read_creature(creature), stats=(_read_stats if len(stats) < SHORT else _read_long)(stats))
        for stats, creature in zip(lines[::2], lines[1::2], strict=True)
    ]


def _read_long(text: str) -> Stats:
    return from_json(text, Stats)


# A move changes few creatures, and no stats, so most have been read a moment ago.
_read_stats = lru_cache(maxsize=512)(_read_long)


@lru_cache(maxsize=4096)
def _read_creature(text: str) -> Combatant:
    return cast(Combatant, from_json(text, _WITHOUT_STATS))


@cache
def _decoder(kind: Any) -> json.Decoder[Any]:
    return json.Decoder(in_any_game(kind))


NO_STATS = as_json(UnreadStats())
