"""A fight's status, export and log, as the caller may see them."""

from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from bot.actions.access import Sight, live_encounter, newest_encounter, sight_of
from bot.actions.call import Call
from bot.store import encounters, journal
from bot.store.encounters import Encounter
from bot.store.journal import Entry
from bot.store.transaction import Tx
from rules.encounter.state import Combatant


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
