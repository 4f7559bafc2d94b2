"""A GM's bestiary: their own monsters, over the starter set."""

from bisect import bisect_left
from collections.abc import Collection, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.context import Context
from bot.features.channel import system_here
from bot.store import bestiary, lineups
from bot.store.bestiary import SavedMonster
from bot.store.lineups import Lineup
from rules.bestiary import MAX_MONSTERS, Monster, read_monster, singular_keys, starters
from rules.errors import Refusal, quoted
from rules.files.kinds import MONSTERS
from rules.files.rows import whole_number
from rules.games.registry import GAMES
from rules.names import NotFound, find, name_key
from rules.stat_lines import game_of

STARTER = 0  # In place of an entry's id.


class Listing(Struct, frozen=True):
    own: list[Monster]
    starters: list[Monster]  # Those that none of the GM's own has replaced.


def monster_names(ctx: Context, system: str) -> dict[str, str]:
    """Each name, by its key."""
    own = bestiary.names(ctx, system)
    return own | {key: monster.name for key, monster in starters(system).items() if key not in own}


def by_keys(ctx: Context, system: str, keys: Collection[str]) -> dict[str, Monster]:
    """The starters, and over them those of the GM's own that have these keys."""
    return starters(system) | bestiary.by_keys(ctx, system, keys)


def any_of_level(ctx: Context, system: str, level: int) -> Monster | None:
    """Picks one at random, of the GM's own and the starters that they have not replaced."""
    levels = {key: monster.level for key, monster in starters(system).items()} | bestiary.levels(ctx, system)
    if not (keys := [key for key, each in levels.items() if each == level]):
        return None
    key = keys[ctx.dice.face(len(keys)) - 1]
    return by_keys(ctx, system, [key])[key]


def find_monster(ctx: Context, system: str, name: str) -> Monster:
    return find_monsters(ctx, system, [name])[0]


def find_monsters(ctx: Context, system: str, names: Sequence[str]) -> list[Monster]:
    """Each by its name, its plural or a unique prefix."""
    known = by_keys(ctx, system, {key for name in names for key in singular_keys(name)})
    keys = {name: next((key for key in singular_keys(name) if key in known), "") for name in names}
    if prefixes := [name for name, key in keys.items() if not key]:
        everything = monster_names(ctx, system)
        in_order = sorted(everything)
        for name in prefixes:
            at = bisect_left(in_order, name_key(name))
            fitting = [key for key in in_order[at : at + 2] if key.startswith(name_key(name))]
            keys[name] = fitting[0] if len(fitting) == 1 else _not_one(ctx, system, name, everything)
        known = by_keys(ctx, system, keys.values())
    return [known[keys[name]] for name in names]


def check_other_games(ctx: Context, system: str, name: str) -> None:
    """Gives the real cause where a name is not in one game's bestiary for being in another's."""
    for other in GAMES.values():
        known = by_keys(ctx, other.key, list(singular_keys(name))) if other.key != system else {}
        if monster := next((known[key] for key in singular_keys(name) if key in known), None):
            raise Refusal(
                f"{monster.name} is a monster for {other.title}, and this is {GAMES[system].title}. Play "
                f"{other.title} with system: {other.key}, or /bestiary add one for {GAMES[system].title}."
            )


def _not_one(ctx: Context, system: str, name: str, everything: Mapping[str, str]) -> str:
    """Refuses a name that begins no monster's, or several."""
    try:
        return find(name, {shown: key for key, shown in everything.items()}, "monster in your bestiary")
    except NotFound:
        check_other_games(ctx, system, name)
        raise


def addable_names(ctx: Context) -> list[str]:
    return list(monster_names(ctx, system_here(ctx)).values())


def every_name(ctx: Context) -> list[str]:
    return [name for system in _games_here(ctx) for name in monster_names(ctx, system).values()]


def own_names(ctx: Context) -> list[str]:
    return [name for system in GAMES for name in bestiary.names(ctx, system).values()]


def own_monsters(ctx: Context, brief: bool = False) -> list[Monster]:
    return [entry.monster for entry in bestiary.entries(ctx, brief)]


def listing(ctx: Context, system: str | None, brief: bool = True) -> Listing:
    systems = [system] if system else _games_here(ctx)
    own = [monster for monster in own_monsters(ctx, brief) if monster.system in systems]
    taken = set(map(MONSTERS.identity, own))
    return Listing(
        own, [m for key in systems for m in starters(key).values() if MONSTERS.identity(m) not in taken]
    )


def look_up(ctx: Context, name: str, system: str | None) -> SavedMonster:
    """Of those with one name, the GM's own comes first, and then the one for the game played here."""
    systems = [system] if system else _games_here(ctx)
    named = {key: shown for game in systems for key, shown in monster_names(ctx, game).items()}
    key = next((key for key in singular_keys(name) if key in named), None)
    key = key or find(name, {shown: key for key, shown in named.items()}, "monster in your bestiary")
    own = {entry.monster.system: entry for entry in bestiary.entries(ctx, key=key)}
    found = [own[game] for game in systems if game in own]
    return (
        found or [SavedMonster(STARTER, starters(game)[key]) for game in systems if key in starters(game)]
    )[0]


def deletable(ctx: Context, name: str, system: str | None) -> tuple[SavedMonster, list[Lineup]]:
    """One of the GM's own, and the prepared fights that use it."""
    entry = look_up(ctx, name, system)
    if entry.id == STARTER:
        raise Refusal(
            f"{entry.monster.name} is a starter, and stays. /bestiary edit makes your own in its place."
        )
    return entry, _lineups_with(ctx, entry.monster)


def add(ctx: Context, name: str, stats: str, xp: int | None, system: str = "") -> Monster:
    return save_monster(ctx, read_monster(name, stats, xp, game_of(stats, system)))


def save_monster(ctx: Context, monster: Monster) -> Monster:
    """Never overwrites."""
    theirs = bestiary.keys(ctx)
    if MONSTERS.identity(monster) in theirs:
        raise Refusal(
            f"You already have a monster called {monster.name} for {GAMES[monster.system].title}. "
            "Pick another name, or change it with /bestiary edit."
        )
    if len(theirs) >= MAX_MONSTERS:
        raise Refusal(f"You have {MAX_MONSTERS:,} monsters, which is the limit. /bestiary delete one first.")
    bestiary.put(ctx, [monster])
    return monster


def edit(ctx: Context, id_: int, name: str, stats: str, xp: str) -> Monster:
    """A starter stays as it is, and the GM gets a copy."""
    old = None if id_ == STARTER else delete(ctx, id_)
    new = add(ctx, name, stats, whole_number(xp, "XP"), old.system if old else system_here(ctx))
    if old and old.system != new.system and (using := _lineups_with(ctx, old)):
        raise Refusal(
            f"The prepared fight {quoted(using[0].name)} needs {old.name} for {GAMES[old.system].title}. "
            f"Use /bestiary add for one in {GAMES[new.system].title}."
        )
    if old and old.system == new.system and old.name != new.name:
        _rename_in_lineups(ctx, old, new.name)
    return new


def delete(ctx: Context, id_: int) -> Monster:
    found = bestiary.entries(ctx, id=id_)
    if not found:
        raise Refusal("That monster has been changed or deleted since. Run the command again.")
    bestiary.remove(ctx.tx, id_)
    return found[0].monster


def _lineups_with(ctx: Context, monster: Monster) -> list[Lineup]:
    return [
        lineup
        for lineup in lineups.of_gm(ctx).values()
        if MONSTERS.identity(monster) in ((lineup.system, name_key(squad.name)) for squad in lineup.monsters)
    ]


def _rename_in_lineups(ctx: Context, old: Monster, name: str) -> None:
    for lineup in _lineups_with(ctx, old):
        monsters = tuple(
            replace(was, name=name) if name_key(was.name) == name_key(old.name) else was
            for was in lineup.monsters
        )
        lineups.save(ctx, replace(lineup, monsters=monsters))


def _games_here(ctx: Context) -> list[str]:
    """Every game, starting with the one played here."""
    here = system_here(ctx)
    return sorted(GAMES, key=lambda system: system != here)
