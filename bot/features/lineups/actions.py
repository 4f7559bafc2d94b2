"""Fights prepared in private, to forecast or to start later."""

from bot.features.bestiary.actions import by_keys, find_monsters, monster_names
from bot.features.context import Call, settings_here
from bot.store import lineups
from bot.store.lineups import Lineup
from bot.store.transaction import Tx
from rules.bestiary import Monster, names_only, read_lineup
from rules.encounter.state import MOST_COMBATANTS
from rules.errors import Refusal
from rules.names import find, find_whole, name_key, tidy_name

MOST_LINEUPS = 200


def prepare(tx: Tx, call: Call, name: str, monsters: str, system: str | None) -> tuple[Lineup, Lineup | None]:
    """Also gives the one with that name whose place it took."""
    system = system or settings_here(tx, call).system
    found = tuple((count, monster.name) for count, monster in read_monsters(tx, call, system, monsters))
    lineup = Lineup(tidy_name(name), system, found)
    theirs = lineups.of_gm(tx, call.guild_id, call.user_id)
    replaced = next((old for old in theirs.values() if name_key(old.name) == name_key(lineup.name)), None)
    if not replaced and len(theirs) >= MOST_LINEUPS:
        raise Refusal(f"You have {MOST_LINEUPS} prepared fights, which is the limit. /encounter discard one.")
    lineups.save(tx, call.guild_id, call.user_id, lineup)
    return lineup, replaced


def read_monsters(tx: Tx, call: Call, system: str, typed: str) -> list[tuple[int, Monster]]:
    """Each count and monster in a list such as `8 kobolds, ogre`."""
    with names_only(typed):
        wanted = read_lineup(typed, monster_names(tx, call, system))
        if (total := sum(count for count, _ in wanted)) > MOST_COMBATANTS:
            raise Refusal(f"That is {total} monsters. A fight holds {MOST_COMBATANTS} combatants.")
        counts, names = zip(*wanted, strict=True)
        return list(zip(counts, find_monsters(tx, call, system, names), strict=True))


def listing(tx: Tx, call: Call, name: str | None) -> list[Lineup]:
    if name is not None:
        return [find_lineup(tx, call, name)]
    if not (theirs := lineups.of_gm(tx, call.guild_id, call.user_id)):
        raise Refusal("You have no prepared fights. Give a name, and monsters such as 8 kobolds, ogre.")
    return list(theirs.values())


def discard(tx: Tx, call: Call, name: str) -> Lineup:
    lineup = find_whole(name, lineups.of_gm(tx, call.guild_id, call.user_id), "prepared fight of yours")
    lineups.discard(tx, call.guild_id, call.user_id, lineup.name)
    return lineup


def find_lineup(tx: Tx, call: Call, name: str) -> Lineup:
    return find(name, lineups.of_gm(tx, call.guild_id, call.user_id), "prepared fight of yours")


def lineup_names(tx: Tx, call: Call) -> list[str]:
    return list(lineups.of_gm(tx, call.guild_id, call.user_id))


def monsters_of(tx: Tx, call: Call, lineup: Lineup) -> list[tuple[int, Monster]]:
    """As the bestiary has them now."""
    known = by_keys(tx, call, lineup.system, [name_key(name) for _, name in lineup.monsters])
    for _, name in lineup.monsters:
        if name_key(name) not in known:
            raise Refusal(f"{name} is no longer in your bestiary. Add it again, or prepare the fight again.")
    return [(count, known[name_key(name)]) for count, name in lineup.monsters]
