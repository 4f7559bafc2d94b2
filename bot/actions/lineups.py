"""Fights prepared in private, to forecast or to start later."""

from bot.actions.bestiary import find_monster, monster_names
from bot.actions.call import Call, settings_here
from bot.store import lineups
from bot.store.lineups import Lineup
from bot.store.transaction import Tx
from rules.bestiary import Monster, read_lineup
from rules.encounter.state import MOST_COMBATANTS
from rules.errors import Refusal
from rules.names import find, name_key, tidy_name

MOST_LINEUPS = 200


def prepare(tx: Tx, call: Call, name: str, monsters: str, system: str | None) -> tuple[Lineup, bool]:
    """Also says whether it took the place of one with that name."""
    system = system or settings_here(tx, call).system
    wanted = read_lineup(monsters, monster_names(tx, call, system))
    if (total := sum(count for count, _ in wanted)) > MOST_COMBATANTS:
        raise Refusal(f"That is {total} monsters. A fight holds {MOST_COMBATANTS} combatants.")
    found = tuple((count, find_monster(tx, call, system, typed).name) for count, typed in wanted)
    lineup = Lineup(tidy_name(name), system, found)
    theirs = lineups.of_gm(tx, call.guild_id, call.user_id)
    replaces = name_key(lineup.name) in map(name_key, theirs)
    if not replaces and len(theirs) >= MOST_LINEUPS:
        raise Refusal(f"You have {MOST_LINEUPS} prepared fights, which is the limit. /encounter discard one.")
    lineups.save(tx, call.guild_id, call.user_id, lineup)
    return lineup, replaces


def discard(tx: Tx, call: Call, name: str) -> Lineup:
    lineup = find_lineup(tx, call, name)
    lineups.discard(tx, call.guild_id, call.user_id, lineup.name)
    return lineup


def find_lineup(tx: Tx, call: Call, name: str) -> Lineup:
    return find(name, lineups.of_gm(tx, call.guild_id, call.user_id), "prepared fight of yours")


def lineup_names(tx: Tx, call: Call) -> list[str]:
    return list(lineups.of_gm(tx, call.guild_id, call.user_id))


def monsters_of(tx: Tx, call: Call, lineup: Lineup) -> list[tuple[int, Monster]]:
    """As the bestiary has them now."""
    found = [(count, find_monster(tx, call, lineup.system, name)) for count, name in lineup.monsters]
    for (_, name), (_, monster) in zip(lineup.monsters, found, strict=True):
        if name_key(name) != name_key(monster.name):
            raise Refusal(f"{name} is no longer in your bestiary. Add it again, or prepare the fight again.")
    return found
