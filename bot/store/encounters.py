"""Fights and their combatants, as rows."""

import time
from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from typing import Any

from msgspec import Struct, json
from msgspec.structs import asdict, astuple, replace
from sqlalchemy import (
    ColumnElement,
    Executable,
    ScalarSelect,
    Text,
    bindparam,
    cast,
    func,
    insert,
    literal_column,
    select,
    update,
)

from bot.store.tables import as_json, combatants, encounters
from bot.store.transaction import AnyRow, Tx
from rules.encounter.state import Combatant, Effect, Fight, Health, Order
from rules.house import HouseRules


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

    def number_of(self, combatant: Combatant) -> int:
        """What stands for a visible combatant in all that players get. Its id would count the hidden."""
        return self.seen.index(combatant.id) + 1


# Rows are read by position, which is quickest, so these follow their struct's fields.
_OWN_COLUMNS = (
    "id",
    "guild_id",
    "channel_id",
    "version",
    "step",
    "next_id",
    "log_size",
    "undo",
    "redo",
    "seen",
    "untold",
)
_TRACKER_COLUMNS = ("tracker_id", "tracker_step", "tracker_pinned", "tracker_warned")
_FIGHT_COLUMNS = tuple(field for field in Fight.__struct_fields__ if field != "combatants")
_TRACKER_AT = len(_OWN_COLUMNS)
_FIGHT_AT = _TRACKER_AT + len(_TRACKER_COLUMNS)
_COMBATANT_FIELDS = tuple(field for field in Combatant.__struct_fields__ if field != "health")
_EFFECTS_AT = _COMBATANT_FIELDS.index("effects")
_COMBATANT_COLUMNS = combatants.c[*_COMBATANT_FIELDS, *Health.__struct_fields__]
_COLUMN_TYPES: Any = tuple(column.type.python_type | None for column in _COMBATANT_COLUMNS)

_UPDATE = update(encounters).where(encounters.c.id == bindparam("encounter_id"))
_UPDATE_TRACKER = update(encounters).where(encounters.c.id == bindparam("tracked_id"))

_read_roster = json.Decoder(list[tuple[_COLUMN_TYPES]], strict=False).decode
_read_effects = json.Decoder(tuple[Effect, ...]).decode
_read_order = json.Decoder(Order).decode
_read_health = json.Decoder(Health).decode
_read_marks = json.Decoder(tuple[Mark, ...]).decode
_read_ids = json.Decoder(tuple[int, ...]).decode


def preload(tx: Tx, channel_ids: Collection[int]) -> None:
    if channel_ids:
        loaded = _load(tx, "newest_in", channel_ids)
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
    return next(iter(_load(tx, "id", [encounter_id])), None)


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


def absent(
    tx: Tx, encounter_id: int, *conditions: ColumnElement[bool], brief: bool = False
) -> dict[int, Combatant]:
    """Those who were in the fight once. There can be many, so the writer asks for one of the kinds below."""
    roster = _roster(tx.dialect, ~combatants.c.present, *conditions, brief=brief)
    return _combatants(tx.rows(select(roster).where(encounters.c.id == encounter_id))[0][0])


def absent_by_id(tx: Tx, encounter_id: int, ids: Collection[int]) -> dict[int, Combatant]:
    return absent(tx, encounter_id, combatants.c.id.in_(ids)) if ids else {}


def as_it_left(tx: Tx, encounter_id: int, character_id: int) -> Combatant | None:
    """A character, the last time that it was in the fight."""
    earlier = combatants.alias()
    last = select(func.max(earlier.c.id)).filter_by(encounter_id=encounter_id, character_id=character_id)
    return next(iter(absent(tx, encounter_id, combatants.c.id == last.scalar_subquery()).values()), None)


def absent_in_brief(tx: Tx, encounter_id: int) -> dict[int, Combatant]:
    """All of them, to be named and summed up. They lack their stat lines, so must not be saved."""
    return absent(tx, encounter_id, brief=True)


def create(tx: Tx, guild_id: int, channel_id: int, fight: Fight) -> Encounter:
    encounter = Encounter(0, guild_id, channel_id, fight)
    tx.execute(update(encounters).where(encounters.c.newest_in == channel_id).values(newest_in=None))
    place = {"guild_id": guild_id, "channel_id": channel_id, "newest_in": channel_id}
    values = place | _header(encounter) | _tracker(encounter.tracker)
    encounter_id = tx.execute(insert(encounters).returning(encounters.c.id), values).scalar_one()
    tx.newest[channel_id] = created = replace(encounter, id=encounter_id)
    return created


def save(tx: Tx, encounter: Encounter, changed: Iterable[Combatant]) -> None:
    """`changed` includes those who have just left."""
    tx.later(_UPDATE, {"encounter_id": encounter.id} | _header(encounter))
    for combatant in changed:
        values = asdict(combatant)
        values |= asdict(values.pop("health"))
        for field in ("effects", "queued", "opening"):
            values[field] = as_json(values[field]) if values[field] else None
        values["encounter_id"] = encounter.id
        values["present"] = combatant.id in encounter.fight.combatants
        tx.upsert(combatants, values)
    if (held := tx.newest.get(encounter.channel_id)) and held.id == encounter.id:
        tx.newest[encounter.channel_id] = encounter
    tx.saved.append(encounter)


def save_tracker(tx: Tx, encounter_id: int, channel_id: int, tracker: TrackerState) -> None:
    tx.later(_UPDATE_TRACKER, {"tracked_id": encounter_id} | _tracker(tracker))
    if (held := tx.newest.get(channel_id)) and held.id == encounter_id:
        tx.newest[channel_id] = replace(held, tracker=tracker)


def _load(tx: Tx, by: str, ids: Collection[int]) -> list[Encounter]:
    return [_encounter(row) for row in tx.rows(_lookup(tx.dialect, by), {"ids": list(ids)})]


@cache
def _lookup(dialect: str, by: str) -> Executable:
    columns = encounters.c[*_OWN_COLUMNS, *_TRACKER_COLUMNS, *_FIGHT_COLUMNS]
    wanted = encounters.c[by].in_(bindparam("ids", expanding=True))
    return select(*columns, _roster(dialect, combatants.c.present)).where(wanted)


def _roster(dialect: str, *conditions: ColumnElement[bool], brief: bool = False) -> ScalarSelect[str]:
    """A fight's combatants as one JSON value, since the driver pays for each row and each column."""
    columns = [
        literal_column("''") if brief and column.name in ("stats", "skills", "effects") else column
        for column in _COMBATANT_COLUMNS
    ]
    if dialect == "sqlite":
        packed = func.json_group_array(func.json_array(*columns))
    else:
        packed = func.json_agg(func.json_build_array(*columns))
    theirs = combatants.c.encounter_id == encounters.c.id
    return select(cast(packed, Text)).where(theirs, *conditions).scalar_subquery()


def _encounter(row: AnyRow) -> Encounter:
    id_, guild_id, channel_id, version, step, next_id, log_size, undo, redo, seen, untold = row[:_TRACKER_AT]
    tracker = TrackerState(*row[_TRACKER_AT:_FIGHT_AT])
    name, system, gm_ids, rules, *plain, roster = row[_FIGHT_AT:]
    fields: list[Any] = [name, system, _read_ids(gm_ids), _read_rules(rules), *plain, _combatants(roster)]
    history = _read_marks(undo), _read_marks(redo), _read_ids(seen), _read_ids(untold)
    return Encounter(
        id_, guild_id, channel_id, Fight(*fields), version, step, next_id, log_size, *history, tracker
    )


def _combatants(packed: str | None) -> dict[int, Combatant]:
    return {row[0]: _combatant(row) for row in sorted(_read_roster(packed or "[]"))}


def _combatant(row: tuple[Any, ...]) -> Combatant:
    effects, queued, opening, *health = row[_EFFECTS_AT:]
    fields: tuple[Any, ...] = (
        *row[:_EFFECTS_AT],
        _read_effects(effects) if effects else (),
        queued and _read_order(queued),
        opening and _read_health(opening),
        Health(*health),
    )
    return Combatant(*fields)


@lru_cache(maxsize=256)
def _read_rules(text: str) -> HouseRules:
    return json.decode(text, type=HouseRules)


def _header(encounter: Encounter) -> dict[str, Any]:
    fight = encounter.fight
    values = asdict(fight)
    del values["combatants"]
    return values | {
        "gm_ids": as_json(fight.gm_ids),
        "rules": as_json(fight.rules),
        "version": encounter.version,
        "step": encounter.step,
        "next_id": encounter.next_id,
        "log_size": encounter.log_size,
        "undo": as_json(encounter.undo),
        "redo": as_json(encounter.redo),
        "seen": as_json(encounter.seen),
        "untold": as_json(encounter.untold),
        "changed_at": int(time.time()),
    }


def _tracker(tracker: TrackerState) -> dict[str, Any]:
    return dict(zip(_TRACKER_COLUMNS, astuple(tracker), strict=True))
