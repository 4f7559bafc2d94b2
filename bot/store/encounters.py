"""Fights and their combatants, as rows."""

import time
from collections.abc import Collection, Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, replace
from sqlalchemy import ColumnElement, ScalarSelect, bindparam, func, insert, literal, select, update

from bot.store.formats import NO_STATS, as_json, creature_columns, from_json, read_creatures
from bot.store.tables import combatants, encounters
from bot.store.transaction import AnyRow, Tx
from rules.encounter.state import Combatant, Fight


class Mark(Struct, frozen=True, array_like=True):
    """A journal entry that can be undone or redone."""

    number: int
    secret: bool = False


class TrackerState(Struct, frozen=True):
    message_id: int | None = None
    step: int = 0  # The step that it shows.
    pinned: bool = False
    warned: str = ""  # The missing permissions that the channel has been told about.


class Encounter(Struct, frozen=True):
    id: int
    guild_id: int
    channel_id: int
    fight: Fight
    version: int = 0  # The number of its last journal entry.
    step: int = 0  # Counts only the entries that players can see.
    next_id: int = 1
    log_size: int = 0  # In characters, as it is stored.
    undo: tuple[Mark, ...] = ()
    redo: tuple[Mark, ...] = ()
    seen: tuple[int, ...] = ()  # Combatants' ids, in the order that players first saw them.
    untold: tuple[int, ...] = ()  # The journal entries that its channel is still to be told of.
    tracker: TrackerState = TrackerState()
    home_id: int = 0  # Where its party belongs: a thread's channel, or else the channel itself.
    board_id: int | None = None  # The message that has its buttons.
    board_step: int = 0  # The step that its board shows.
    remind_at: int | None = None

    def number_of(self, combatant: Combatant) -> int:
        """What stands for a visible combatant in all that players get. Its id would count the hidden."""
        return self.seen.index(combatant.id) + 1


def _roster(*conditions: ColumnElement[bool], brief: bool = False) -> ScalarSelect[str]:
    """A fight's combatants as one value, since the driver pays for each row and each column."""
    pair = (literal(NO_STATS) if brief else combatants.c.stats) + "\n" + combatants.c.creature
    theirs = combatants.c.encounter_id == encounters.c.id
    return select(func.aggregate_strings(pair, "\n")).where(theirs, *conditions).scalar_subquery()


_COUNTERS = ("version", "step", "next_id", "log_size", "remind_at")
_LISTS: dict[str, Any] = {"undo": tuple[Mark, ...], "redo": tuple[Mark, ...]}
_LISTS |= {"seen": tuple[int, ...], "untold": tuple[int, ...]}
_TRACKER_COLUMNS = ("tracker_id", "tracker_step", "tracker_pinned", "tracker_warned")
_WHOLE = select(encounters, _roster(combatants.c.present).label("roster"))
_BY_CHANNEL = _WHOLE.where(encounters.c.newest_in.in_(bindparam("ids", expanding=True)))
_BY_ID = _WHOLE.where(encounters.c.id == bindparam("id"))
_UPDATE = update(encounters).where(encounters.c.id == bindparam("encounter_id"))
_UPDATE_TRACKER = update(encounters).where(encounters.c.id == bindparam("tracked_id"))
_UPDATE_BOARD = update(encounters).where(encounters.c.id == bindparam("board_of"))


def preload(tx: Tx, channel_ids: Collection[int]) -> None:
    if channel_ids:
        loaded = map(_encounter, tx.rows(_BY_CHANNEL, {"ids": list(channel_ids)}))
        tx.newest |= dict.fromkeys(channel_ids)
        tx.newest |= {encounter.channel_id: encounter for encounter in loaded}


def newest(tx: Tx, channel_id: int) -> Encounter | None:
    """The channel's fight, or its last one."""
    if channel_id not in tx.newest:
        preload(tx, [channel_id])
    return tx.newest[channel_id]


def live(tx: Tx, channel_id: int) -> Encounter | None:
    """The channel's fight, unless it has ended."""
    encounter = newest(tx, channel_id)
    return encounter if encounter and not encounter.fight.ended else None


def by_id(tx: Tx, encounter_id: int) -> Encounter | None:
    return next(map(_encounter, tx.rows(_BY_ID, {"id": encounter_id})), None)


def running(tx: Tx, encounter_id: int) -> Encounter | None:
    """As `by_id`, but a fight that has not ended is loaded once, however many characters ask for it."""
    if held := next((each for each in tx.newest.values() if each and each.id == encounter_id), None):
        return held
    if (encounter := by_id(tx, encounter_id)) and not encounter.fight.ended:
        tx.newest[encounter.channel_id] = encounter
    return encounter


def with_stale_trackers(tx: Tx) -> list[tuple[int, int, int]]:
    """The id, server and channel of each fight whose channel is behind. The latest to change comes first."""
    query = (
        select(*encounters.c["id", "guild_id", "channel_id"])
        .where((encounters.c.tracker_step != encounters.c.step) | (encounters.c.untold != "[]"))
        .order_by(encounters.c.changed_at.desc())
    )
    return [(row.id, row.guild_id, row.channel_id) for row in tx.rows(query)]


def with_lost_boards(tx: Tx) -> list[tuple[int, int, int]]:
    """The id, server and step of each channel's newest fight whose last move may have no board."""
    is_lost = encounters.c.newest_in.is_not(None) & (encounters.c.board_step != encounters.c.step)
    rows = tx.rows(select(*encounters.c["id", "guild_id", "step"]).where(is_lost))
    return [(row.id, row.guild_id, row.step) for row in rows]


def due_reminders(tx: Tx, now: int) -> list[tuple[int, int]]:
    rows = tx.rows(select(*encounters.c["id", "guild_id"]).where(encounters.c.remind_at <= now))
    return [(row.id, row.guild_id) for row in rows]


def absent(
    tx: Tx, encounter_id: int, *conditions: ColumnElement[bool], brief: bool = False
) -> dict[int, Combatant]:
    """Gives those who have left, who can be many. In `brief` they lack their stats, so must not be saved."""
    roster = _roster(~combatants.c.present, *conditions, brief=brief)
    return _combatants(tx.rows(select(roster).where(encounters.c.id == encounter_id))[0][0])


def absent_by_id(tx: Tx, encounter_id: int, ids: Collection[int]) -> dict[int, Combatant]:
    return absent(tx, encounter_id, combatants.c.id.in_(ids)) if ids else {}


def as_it_left(tx: Tx, encounter_id: int, character_id: int) -> Combatant | None:
    """A character, the last time that it was in the fight."""
    earlier = combatants.alias()
    last = select(func.max(earlier.c.id)).filter_by(encounter_id=encounter_id, character_id=character_id)
    return next(iter(absent(tx, encounter_id, combatants.c.id == last.scalar_subquery()).values()), None)


def left_by(tx: Tx, encounter_id: int, owner_id: int) -> list[Combatant]:
    """Gives a player's combatants that have left, the newest first."""
    found = absent(tx, encounter_id, combatants.c.owner_id == owner_id, brief=True)
    return [found[id_] for id_ in sorted(found, reverse=True)]


def create(tx: Tx, guild_id: int, channel_id: int, fight: Fight, home_id: int | None = None) -> Encounter:
    encounter = Encounter(0, guild_id, channel_id, fight, home_id=home_id or channel_id)
    tx.execute(update(encounters).where(encounters.c.newest_in == channel_id).values(newest_in=None))
    place = {
        "guild_id": guild_id,
        "channel_id": channel_id,
        "newest_in": channel_id,
        "home_id": encounter.home_id,
        "board_step": 0,
    }
    values = place | _header(encounter) | _tracker(encounter.tracker)
    encounter_id = tx.execute(insert(encounters).returning(encounters.c.id), values).scalar_one()
    tx.newest[channel_id] = created = replace(encounter, id=encounter_id)
    return created


def save(tx: Tx, encounter: Encounter, changed: Iterable[Combatant]) -> None:
    """`changed` includes those who have just left."""
    tx.later(_UPDATE, {"encounter_id": encounter.id} | _header(encounter))
    for combatant in changed:
        row = {
            "encounter_id": encounter.id,
            "id": combatant.id,
            "present": combatant.id in encounter.fight.combatants,
            "side": combatant.side,
            "owner_id": combatant.owner_id,
            "character_id": combatant.character_id,
            "initiative": combatant.initiative,
            "acted_in": combatant.acted_in,
        }
        tx.upsert(combatants, row | creature_columns(combatant))
    if (held := tx.newest.get(encounter.channel_id)) and held.id == encounter.id:
        tx.newest[encounter.channel_id] = encounter
    tx.saved.append(encounter)


def save_tracker(tx: Tx, encounter_id: int, channel_id: int, tracker: TrackerState) -> None:
    tx.later(_UPDATE_TRACKER, {"tracked_id": encounter_id} | _tracker(tracker))
    if (held := tx.newest.get(channel_id)) and held.id == encounter_id:
        tx.newest[channel_id] = replace(held, tracker=tracker)


def save_board(tx: Tx, encounter: Encounter, message_id: int | None, step: int) -> None:
    tx.later(_UPDATE_BOARD, {"board_of": encounter.id, "board_id": message_id, "board_step": step})
    if (held := tx.newest.get(encounter.channel_id)) and held.id == encounter.id:
        tx.newest[encounter.channel_id] = replace(held, board_id=message_id, board_step=step)


def _encounter(found: AnyRow) -> Encounter:
    row = found._mapping
    return Encounter(
        fight=replace(from_json(row["fight"], Fight), combatants=_combatants(row["roster"])),
        tracker=TrackerState(*map(row.__getitem__, _TRACKER_COLUMNS)),
        **{
            name: row[name]
            for name in ("id", "guild_id", "channel_id", "home_id", "board_id", "board_step", *_COUNTERS)
        },
        **{name: from_json(row[name], kind) for name, kind in _LISTS.items()},
    )


def _combatants(packed: str | None) -> dict[int, Combatant]:
    return dict(sorted((combatant.id, combatant) for combatant in read_creatures(packed)))


def _header(encounter: Encounter) -> dict[str, Any]:
    fight = encounter.fight
    return {
        "fight": as_json(replace(fight, combatants={})),
        "name": fight.name,
        "system": fight.system,
        "gm_ids": as_json(fight.gm_ids),
        "round": fight.round,
        "ended": fight.ended,
        **{name: getattr(encounter, name) for name in _COUNTERS},
        **{name: as_json(getattr(encounter, name)) for name in _LISTS},
        "changed_at": int(time.time()),
    }


def _tracker(tracker: TrackerState) -> dict[str, Any]:
    return dict(zip(_TRACKER_COLUMNS, astuple(tracker), strict=True))
