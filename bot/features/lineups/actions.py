"""Fights prepared in private, to forecast or to start later."""

from bot.context import Context
from bot.features.bestiary.actions import by_keys, find_monsters, monster_names
from bot.features.channel import settings_here
from bot.store import lineups
from bot.store.lineups import Lineup
from rules.bestiary import Monster, names_only, read_lineup
from rules.encounter.state import MAX_COMBATANTS
from rules.errors import Refusal
from rules.names import find, find_whole, name_key, tidy_name

MAX_LINEUPS = 200


def prepare(ctx: Context, name: str, monsters: str, system: str | None) -> tuple[Lineup, Lineup | None]:
    """Also gives the one with that name whose place it took."""
    system = system or settings_here(ctx).system
    found = tuple((count, monster.name) for count, monster in read_monsters(ctx, system, monsters))
    lineup = Lineup(tidy_name(name), system, found)
    theirs = lineups.of_gm(ctx)
    replaced = next((old for old in theirs.values() if name_key(old.name) == name_key(lineup.name)), None)
    if not replaced and len(theirs) >= MAX_LINEUPS:
        raise Refusal(f"You have {MAX_LINEUPS} prepared fights, which is the limit. /encounter discard one.")
    lineups.save(ctx, lineup)
    return lineup, replaced


def read_monsters(ctx: Context, system: str, typed: str) -> list[tuple[int, Monster]]:
    """Each count and monster in a list such as `8 kobolds, ogre`."""
    with names_only(typed):
        wanted = read_lineup(typed, monster_names(ctx, system))
        if (total := sum(count for count, _ in wanted)) > MAX_COMBATANTS:
            raise Refusal(f"That is {total} monsters. A fight holds {MAX_COMBATANTS} combatants.")
        counts, names = zip(*wanted, strict=True)
        return list(zip(counts, find_monsters(ctx, system, names), strict=True))


def listing(ctx: Context, name: str | None) -> list[Lineup]:
    if name is not None:
        return [find_lineup(ctx, name)]
    if not (theirs := lineups.of_gm(ctx)):
        raise Refusal("You have no prepared fights. Give a name, and monsters such as 8 kobolds, ogre.")
    return list(theirs.values())


def discard(ctx: Context, name: str) -> Lineup:
    lineup = find_whole(name, lineups.of_gm(ctx), "prepared fight of yours")
    lineups.discard(ctx, lineup.name)
    return lineup


def find_lineup(ctx: Context, name: str) -> Lineup:
    return find(name, lineups.of_gm(ctx), "prepared fight of yours")


def monsters_of(ctx: Context, lineup: Lineup) -> list[tuple[int, Monster]]:
    """As the bestiary has them now."""
    known = by_keys(ctx, lineup.system, [name_key(name) for _, name in lineup.monsters])
    for _, name in lineup.monsters:
        if name_key(name) not in known:
            raise Refusal(f"{name} is no longer in your bestiary. Add it again, or prepare the fight again.")
    return [(count, known[name_key(name)]) for count, name in lineup.monsters]
