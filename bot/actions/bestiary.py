"""A GM's bestiary: their own monsters, over the starter set."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.actions.call import Call, system_here
from bot.store import bestiary, lineups
from bot.store.bestiary import Entry
from bot.store.transaction import Tx
from rules.bestiary import MOST_MONSTERS, Monster, read_monster, singular_keys, starters
from rules.errors import Refusal
from rules.files.kinds import MONSTERS, Identity
from rules.files.rows import whole_number
from rules.games import GAMES
from rules.names import find, name_key

STARTER = 0  # In place of an entry's id.


class Listing(Struct, frozen=True):
    own: list[Monster]
    starters: list[Monster]  # Those that none of the GM's own has replaced.


def monster_names(tx: Tx, call: Call, system: str) -> dict[str, str]:
    """Each name, by its key."""
    own = bestiary.names(tx, call.guild_id, call.user_id, system)
    return own | {key: monster.name for key, monster in starters(system).items() if key not in own}


def find_monster(tx: Tx, call: Call, system: str, name: str) -> Monster:
    """By its name, its plural or a unique prefix."""
    keys = list(singular_keys(name))
    known = starters(system) | bestiary.by_keys(tx, call.guild_id, call.user_id, system, keys)
    if exact := next((known[key] for key in keys if key in known), None):
        return exact
    names = {shown: shown for shown in monster_names(tx, call, system).values()}
    return find_monster(tx, call, system, find(name, names, "monster in your bestiary"))


def addable_names(tx: Tx, call: Call) -> list[str]:
    return list(monster_names(tx, call, system_here(tx, call)).values())


def every_name(tx: Tx, call: Call) -> list[str]:
    return [name for system in _games_here(tx, call) for name in monster_names(tx, call, system).values()]


def own_names(tx: Tx, call: Call) -> list[str]:
    return [
        name for system in GAMES for name in bestiary.names(tx, call.guild_id, call.user_id, system).values()
    ]


def own_monsters(tx: Tx, call: Call) -> list[Monster]:
    return [entry.monster for entry in bestiary.entries(tx, call.guild_id, call.user_id)]


def listing(tx: Tx, call: Call, system: str | None) -> Listing:
    systems = [system] if system else _games_here(tx, call)
    own = [monster for monster in own_monsters(tx, call) if monster.system in systems]
    taken = set(map(MONSTERS.identity, own))
    return Listing(
        own, [m for key in systems for m in starters(key).values() if MONSTERS.identity(m) not in taken]
    )


def look_up(tx: Tx, call: Call, name: str, system: str | None) -> Entry:
    """Of those with one name, the GM's own comes first, and then the one for the game played here."""
    systems = [system] if system else _games_here(tx, call)
    named = {key: shown for game in systems for key, shown in monster_names(tx, call, game).items()}
    key = next((key for key in singular_keys(name) if key in named), None)
    key = key or find(name, {shown: key for key, shown in named.items()}, "monster in your bestiary")
    own = {
        entry.monster.system: entry for entry in bestiary.entries(tx, call.guild_id, call.user_id, key=key)
    }
    found = [own[game] for game in systems if game in own]
    return (found or [Entry(STARTER, starters(game)[key]) for game in systems if key in starters(game)])[0]


def own_entry(tx: Tx, call: Call, name: str, system: str | None) -> Entry:
    entry = look_up(tx, call, name, system)
    if entry.id == STARTER:
        raise Refusal(
            f"{entry.monster.name} is a starter, and stays. /bestiary edit makes your own in its place."
        )
    return entry


def add(tx: Tx, call: Call, name: str, stats: str, xp: int | None) -> Monster:
    return save_monster(tx, call, read_monster(name, stats, xp))


def save_monster(tx: Tx, call: Call, monster: Monster) -> Monster:
    """Never overwrites."""
    theirs = identities(tx, call)
    if MONSTERS.identity(monster) in theirs:
        raise Refusal(
            f"You already have a monster called {monster.name} for {GAMES[monster.system].title}. "
            "Pick another name, or change it with /bestiary edit."
        )
    if len(theirs) >= MOST_MONSTERS:
        raise Refusal(f"You have {MOST_MONSTERS:,} monsters, which is the limit. /bestiary delete one first.")
    put(tx, call, [monster])
    return monster


def edit(tx: Tx, call: Call, id_: int, name: str, stats: str, xp: str) -> Monster:
    """A starter stays as it is, and the GM gets a copy."""
    old = None if id_ == STARTER else delete(tx, call, id_)
    new = add(tx, call, name, stats, whole_number(xp, "XP"))
    if old and old.system == new.system and old.name != new.name:
        _rename_in_lineups(tx, call, old, new.name)
    return new


def delete(tx: Tx, call: Call, id_: int) -> Monster:
    found = bestiary.entries(tx, call.guild_id, call.user_id, id=id_)
    if not found:
        raise Refusal("That monster has been changed or deleted since. Run the command again.")
    bestiary.remove(tx, id_)
    return found[0].monster


def put(tx: Tx, call: Call, monsters: Sequence[Monster]) -> None:
    bestiary.put(tx, call.guild_id, call.user_id, monsters)


def identities(tx: Tx, call: Call) -> set[Identity]:
    return bestiary.keys(tx, call.guild_id, call.user_id)


def _rename_in_lineups(tx: Tx, call: Call, old: Monster, name: str) -> None:
    for lineup in lineups.of_gm(tx, call.guild_id, call.user_id).values():
        monsters = tuple(
            (n, name if name_key(was) == name_key(old.name) else was) for n, was in lineup.monsters
        )
        if lineup.system == old.system and monsters != lineup.monsters:
            lineups.save(tx, call.guild_id, call.user_id, replace(lineup, monsters=monsters))


def _games_here(tx: Tx, call: Call) -> list[str]:
    """Every game, starting with the one played here."""
    here = system_here(tx, call)
    return sorted(GAMES, key=lambda system: system != here)
