"""A GM's bestiary: their own monsters, over the starter set."""

from bot.actions.call import Call
from bot.store import bestiary
from bot.store.transaction import Tx
from rules.bestiary import Monster, singular_keys, starters
from rules.names import find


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
