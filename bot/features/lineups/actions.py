"""Fights prepared in private, to forecast or to start later."""

from msgspec.structs import replace

from bot.context import Context
from bot.features.bestiary.actions import by_keys, find_monsters, monster_names
from bot.features.channel import settings_here
from bot.store import lineups
from bot.store.lineups import Lineup
from rules.bestiary import Monster
from rules.encounter.state import MAX_COMBATANTS
from rules.errors import Refusal
from rules.lineups import Squad, names_only, read_lineup
from rules.names import find, find_whole, name_key, tidy_name

MAX_LINEUPS = 200


def prepare(ctx: Context, name: str, monsters: str, system: str | None) -> tuple[Lineup, Lineup | None]:
    """Also gives the one with that name whose place it took."""
    system = system or settings_here(ctx).system
    found = tuple(replace(squad, name=each.name) for squad, each in read_monsters(ctx, system, monsters))
    lineup = Lineup(tidy_name(name), system, found)
    theirs = lineups.of_gm(ctx)
    replaced = next((old for old in theirs.values() if name_key(old.name) == name_key(lineup.name)), None)
    if not replaced and len(theirs) >= MAX_LINEUPS:
        raise Refusal(f"You have {MAX_LINEUPS} prepared fights, which is the limit. /encounter discard one.")
    lineups.save(ctx, lineup)
    return lineup, replaced


def read_monsters(ctx: Context, system: str, typed: str) -> list[tuple[Squad, Monster]]:
    """Each squad and its monster, in a list such as `8 kobolds, ogre`."""
    with names_only(typed):
        wanted = read_lineup(typed, monster_names(ctx, system))
        if (total := sum(squad.bounds[1] for squad in wanted)) > MAX_COMBATANTS:
            is_rolled = any(isinstance(squad.count, str) for squad in wanted)
            raise Refusal(
                f"That {'could be' if is_rolled else 'is'} {total} monsters. "
                f"A fight holds {MAX_COMBATANTS} combatants."
            )
        found = list(zip(wanted, find_monsters(ctx, system, [squad.name for squad in wanted]), strict=True))
    sizes = [len(squad.copies(each, None)) for squad, each in found]
    return [
        (replace(squad, count=squad.count or n), each) for (squad, each), n in zip(found, sizes, strict=True)
    ]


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


def monsters_of(ctx: Context, lineup: Lineup) -> list[tuple[Squad, Monster]]:
    """As the bestiary has them now."""
    known = by_keys(ctx, lineup.system, [name_key(squad.name) for squad in lineup.monsters])
    for name in (squad.name for squad in lineup.monsters):
        if name_key(name) not in known:
            raise Refusal(f"{name} is no longer in your bestiary. Add it again, or prepare the fight again.")
    return [(squad, known[name_key(squad.name)]) for squad in lineup.monsters]
