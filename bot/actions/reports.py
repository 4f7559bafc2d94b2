"""Reading a fight, as the caller may see it."""

from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from bot.actions.access import Sight, controls, live_encounter, newest_encounter, sight_of
from bot.actions.bestiary import monster_names
from bot.actions.call import Call, settings_here
from bot.store import encounters, journal
from bot.store.encounters import Encounter
from bot.store.journal import Entry
from bot.store.transaction import Tx
from rules.encounter.effects import PRONE
from rules.encounter.game import named_weapons
from rules.encounter.naming import by_name, find_one, groups
from rules.encounter.state import Combatant
from rules.games import GAMES


class Viewed(Struct, frozen=True):
    encounter: Encounter
    sight: Sight


class Log(Struct, frozen=True):
    sight: Sight
    cast: Mapping[int, Combatant]
    entries: Iterable[Entry]


def view(tx: Tx, call: Call) -> Viewed:
    encounter = newest_encounter(tx, call)
    return Viewed(encounter, sight_of(encounter.fight, call))


def status(tx: Tx, call: Call) -> Viewed:
    """Also forgets which permissions were missing, so that they are tried again."""
    encounter = live_encounter(tx, call)
    encounters.save_tracker(tx, encounter.id, encounter.channel_id, replace(encounter.tracker, warned=""))
    return Viewed(encounter, sight_of(encounter.fight, call))


def log(tx: Tx, call: Call) -> Log:
    encounter = newest_encounter(tx, call)
    cast = {**encounters.absent(tx, encounter.id), **encounter.fight.combatants}
    return Log(sight_of(encounter.fight, call), cast, journal.entries(tx, encounter.id))


def target_names(tx: Tx, call: Call) -> list[str]:
    """Standing foes of whoever the caller would act for come first."""
    sight = sight_of(live_encounter(tx, call).fight, call)
    acting = next((c.side for c in sight.fight.awaited() if controls(sight, call, c)), "party")
    named = by_name(sight.fight.combatants.values())
    return sorted(
        (name for name in named if not named[name].felled), key=lambda name: named[name].side == acting
    )


def actor_names(tx: Tx, call: Call) -> list[str]:
    sight = sight_of(live_encounter(tx, call).fight, call)
    named = by_name(c for c in sight.fight.combatants.values() if controls(sight, call, c))
    return sorted(
        (name for name in named if named[name].able), key=lambda name: not sight.fight.is_up(named[name])
    )


def roster_names(tx: Tx, call: Call) -> list[str]:
    """Combatants, groups and sides."""
    fight = sight_of(live_encounter(tx, call).fight, call).fight
    return list(dict.fromkeys([*groups(fight), *by_name(fight.combatants.values())]))


def weapon_names(tx: Tx, call: Call, attacker: str | None) -> list[str]:
    sight = sight_of(live_encounter(tx, call).fight, call)
    actor = find_one(sight.fight, attacker or next(iter(actor_names(tx, call)), ""))
    return list(named_weapons(GAMES[sight.fight.system], actor.stats)) if controls(sight, call, actor) else []


def effect_names(tx: Tx, call: Call) -> list[str]:
    fight = sight_of(live_encounter(tx, call).fight, call).fight
    return list(dict.fromkeys([*(e.name for c in fight.combatants.values() for e in c.effects), PRONE]))


def system_here(tx: Tx, call: Call) -> str:
    """The game of the channel's fight, or else the one that a new fight would play."""
    encounter = encounters.newest(tx, call.channel_id)
    return (
        encounter.fight.system if encounter and not encounter.fight.ended else settings_here(tx, call).system
    )


def addable_names(tx: Tx, call: Call) -> list[str]:
    return list(monster_names(tx, call, system_here(tx, call)).values())
