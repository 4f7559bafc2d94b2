"""Stores creatures and fights as explicit JSON, and adds a journal between fights parties and GMs' powers.

Stat lines go through today's reader, which finds powers in their notes.
One that it refuses is kept as text, and so is any other odd row.
"""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

import sqlalchemy as sa
from alembic import op
from msgspec import to_builtins

from rules.encounter.stats import UnreadStats
from rules.errors import Refusal
from rules.games.registry import GAMES

revision = "0003"
down_revision = "0002"

Row = dict[str, Any]

LACKS = ("lost_to_air", "lost_to_shelter", "lost_to_water", "lost_to_food")
HEALTH: dict[str, Row] = {
    "explore": dict.fromkeys(("wounds", "patched", "incap", "wounds_tried", "incap_tried"), 0)
    | {"untended": False},
    "classic": dict.fromkeys(("hp", "max_hp", "past_maximum", *LACKS), 0),
}
SWITCHES = (
    "extra_die_at_ten deadly_blows target_21 natural_rolls silver_standard open_numbers players_type_faces"
)
RULES: Row = {"initiative": "OD&D", "surprise": "OD&D", "supplies": True, "reminder": "never"}
RULES |= dict.fromkeys(
    (*SWITCHES.split(), "auto_monsters", "auto_rounds", "queue_attacks", "full_working"), False
)
FIGHT = (
    "rules",
    "slot",
    "party_roll",
    "monsters_roll",
    "surprised",
    "free_rounds",
    "surprise_leads",
    "leading",
)
CREATURE: Row = dict.fromkeys(
    ("owner_id", "character_id", "absence", "initiative", "felled_by", "rank", "place")
)
CREATURE |= dict.fromkeys(("id", "xp", "acted_in", "weapon", "blows_used", "earned", "points_spent"), 0)
CREATURE |= {"share": "", "stood_in_for": False, "walked_in": False}
CREATURE |= {"name": "", "side": "party", "state": "standing", "hidden": False, "waiting": False}
EFFECT = {"attack": 0, "defence": 0, "last_round": None, "turns": None, "lingers": False}
PARTY: Row = {
    "purse": {"gold": 0, "silver": 0, "valuables": 0, "items": []},
    "order": [],
    "absent": [],
    "days": 0,
}
PARTY |= {"delve": None, "steps": 0}
STEP = {"typed": False, "against": "", "verdict": "", "sides": 0}
EVENTS: dict[str, Row] = {
    "Entered": {"steps": [], "waits": False, "hit_dice": None},
    "Edited": {"initiative": None, "absence": None, "rank": None, "auto": None},
    "SurpriseRolled": {"apart": 0},
    "Affected": {"ended": False},
    "RoundBegan": {"rolls": [], "side_rolls": [], "free_for": None, "typed": False},
    "Struck": {"who": None, "weapon": "", "cause": "", "by_power": False},
    "Passed": {"skipped": False},
    "Queued": {"target_id": None, "is_standing": False},
    "Paused": {"in_round": False},
    "GmsChanged": {"took_over": False, "removed": False},
    "Rewound": {"redo": False},
}
ODD = (ValueError, TypeError, LookupError, AttributeError)


def upgrade() -> None:
    for table, column in (("encounters", "fight"), ("combatants", "creature"), ("characters", "creature")):
        op.add_column(table, sa.Column(column, sa.Text(), nullable=False, server_default=""))
    op.add_column("payloads", sa.Column("kind", sa.Text(), nullable=False, server_default=""))
    op.create_index(op.f("ix_payloads_user_id_kind"), "payloads", ["user_id", "kind"])
    _create_party_journal()
    _create_powers()
    _gather_parties()
    for table, column in (("encounters", "home_id"), ("monsters", "level")):
        kind = sa.Integer() if column == "level" else sa.BigInteger()
        op.add_column(table, sa.Column(column, kind, nullable=False, server_default="0"))
    op.add_column("encounters", sa.Column("board_step", sa.Integer(), nullable=False, server_default="0"))
    for column in ("board_id", "remind_at"):
        op.add_column("encounters", sa.Column(column, sa.BigInteger()))
    op.create_index(op.f("ix_encounters_remind_at"), "encounters", ["remind_at"])
    _run("UPDATE encounters SET home_id = channel_id, board_step = step")
    for column in ("retainer_of", "player_id"):
        op.add_column("characters", sa.Column(column, sa.BigInteger()))
    systems = {row.id: row.system for row in _run("SELECT id, system FROM encounters")}
    _convert("encounters", ["id"], _fight)
    _convert("combatants", ["encounter_id", "id"], lambda row: _creature(row, systems[row["encounter_id"]]))
    _convert("characters", ["id"], lambda row: _creature(row | {"id": 0, "xp": 0}, row["system"]))
    _convert("monsters", ["id"], lambda row: {"stats": _monster(row)["stats"], "level": _level(row)})
    _convert("journal", ["encounter_id", "number"], lambda row: _entry(row, systems[row["encounter_id"]]))
    _convert("payloads", ["id"], _payload)
    _convert("uploads", ["id"], _upload)
    _run(
        "INSERT INTO payloads (id, guild_id, user_id, kind, content, spent, created_at) "
        "SELECT id, guild_id, user_id, 'import', content, '[]', created_at FROM uploads"
    )
    _run("DELETE FROM payloads WHERE id IN (SELECT id FROM party_journal)")
    op.drop_table("uploads")
    health = [*HEALTH["explore"], *HEALTH["classic"]]
    of_a_fight = "skills xp hidden absence waiting weapon blows_used felled_by earned effects queued opening"
    for table, columns in {
        "encounters": FIGHT,
        "combatants": [*health, *of_a_fight.split()],
        "characters": [*health, "skills", "weapon", "typed"],
        "monsters": ["typed"],
    }.items():
        for column in columns:  # Not a batch, which on SQLite would forget the last id that was given out.
            op.drop_column(table, column)
    for table, keys in (("combatants", ["encounter_id", "id"]), ("characters", ["id"])):
        for column in ("wounds", "hp", "max_hp"):
            op.add_column(table, sa.Column(column, sa.Integer()))
        _convert(table, keys, _harm)


def _create_party_journal() -> None:
    op.create_table(
        "party_journal",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), autoincrement=False),
        *(sa.Column(name, sa.BigInteger(), nullable=False) for name in ("guild_id", "channel_id", "user_id")),
        *(
            sa.Column(name, sa.Text(), nullable=False)
            for name in ("owner_ids", "follows", "events", "changes")
        ),
        sa.Column("cause", sa.Text(), nullable=False),
        sa.Column("party_id", sa.BigInteger()),
        sa.Column("undone_by", sa.BigInteger()),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_party_journal")),
    )
    op.create_index(op.f("ix_party_journal_channel_id_id"), "party_journal", ["channel_id", "id"])


def _create_powers() -> None:
    op.create_table(
        "powers",
        *(sa.Column(name, sa.BigInteger(), autoincrement=False) for name in ("guild_id", "gm_id")),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("key", "power")),
        sa.PrimaryKeyConstraint("guild_id", "gm_id", "key", name=op.f("pk_powers")),
    )


def _gather_parties() -> None:
    """Each GM had a party in each channel. Those in a channel whose members are the same were co-GMs."""
    members: dict[tuple[int, int, int], list[int]] = {}
    for row in _run(
        "SELECT guild_id, channel_id, gm_id, character_id FROM party_members "
        "JOIN characters ON characters.id = character_id ORDER BY channel_id, gm_id, character_id"
    ):
        members.setdefault((row.guild_id, row.channel_id, row.gm_id), []).append(row.character_id)
    gms: dict[tuple[int, int, tuple[int, ...]], list[int]] = {}
    for (guild_id, channel_id, gm_id), ids in members.items():
        gms.setdefault((guild_id, channel_id, tuple(ids)), []).append(gm_id)
    op.drop_table("party_members")
    op.create_table(
        "parties",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), autoincrement=False),
        *(sa.Column(name, sa.BigInteger(), nullable=False) for name in ("guild_id", "channel_id")),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("gm_ids", "state")),
        sa.Column("changed_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_parties")),
    )
    op.create_index(op.f("ix_parties_channel_id"), "parties", ["channel_id"])
    keys = {"party_id": "parties.id", "character_id": "characters.id"}
    op.create_table(
        "party_members",
        *(sa.Column(name, sa.BigInteger(), autoincrement=False) for name in keys),
        sa.Column("by_fight", sa.BigInteger()),
        *(
            sa.ForeignKeyConstraint([name], [to], name=op.f(f"fk_party_members_{name}"), ondelete="CASCADE")
            for name, to in keys.items()
        ),
        sa.PrimaryKeyConstraint(*keys, name=op.f("pk_party_members")),
    )
    op.create_index(op.f("ix_party_members_character_id"), "party_members", ["character_id"])
    for id_, ((guild_id, channel_id, its_members), gm_ids) in enumerate(gms.items(), 1):
        party = {
            "id": id_,
            "guild": guild_id,
            "channel": channel_id,
            "gms": _json(gm_ids),
            "state": _json(PARTY),
        }
        _run("INSERT INTO parties VALUES (:id, :guild, :channel, :gms, :state, 0)", party)
        rows = [{"party": id_, "member": member} for member in its_members]
        _run("INSERT INTO party_members VALUES (:party, :member, NULL)", rows)


def _level(row: Row) -> int:
    with suppress(Refusal, *ODD):
        game = GAMES[row["system"]]
        return game.monster_level(game.reader.parse(row["stats"]), row["xp"])
    return 0


def _fight(row: Row) -> Row:
    fight: Row = {name: row[name] for name in ("name", "system", "round", *FIGHT)} | {
        "up": None,
        "combatants": {},
        "morale_checks": [0, 0],
        "awaits_ruling": False,
        "carried_off": [0, 0],
        "party_waits": False,
        "delve_of": 0,
        "is_solo": False,
    }
    fight |= {"gm_ids": json.loads(row["gm_ids"]), "rules": RULES | json.loads(row["rules"])}
    return {"fight": fight | {name: bool(row[name]) for name in ("ended", "surprise_leads")}}


def _creature(row: Row, system: str) -> Row:
    creature = {name: row.get(name, default) for name, default in CREATURE.items()}
    creature |= {name: json.loads(row.get(name) or "null") for name in ("effects", "queued", "opening")}
    creature |= {name: bool(creature[name]) for name in ("hidden", "waiting")}
    creature |= {"stats": None, "health": _health(row, system), "skills": _skills(row["skills"]), "spent": []}
    creature |= {name: _value(name, creature[name], system) for name in ("effects", "opening", "queued")} | {
        "tried_by": []
    }
    return {"creature": creature, "stats": _stats(system, row["stats"], row.get("typed", ""))}


def _harm(row: Row) -> Row:
    return {name: json.loads(row["creature"])["health"].get(name) for name in ("wounds", "hp", "max_hp")}


def _health(old: Row | None, system: str) -> Row | None:
    if old is None:
        return None
    return {"game": system} | {name: type(zero)(old.get(name, zero)) for name, zero in HEALTH[system].items()}


def _skills(text: str) -> list[list[Any]]:
    kinds = {"": "bonus", "%": "percent", "-in-6": "in_six"}
    found = re.findall(r"(.+?) (-?[0-9]+)(%|-in-6|)(?:, |$)", text)
    return [[name, int(value), kinds[kind]] for name, value, kind in found]


@lru_cache(maxsize=1024)
def _stats(system: str, line: str, typed: str = "") -> Row:
    figures = to_builtins(UnreadStats())
    with suppress(Refusal, *ODD):
        reader = GAMES[system].reader
        figures = to_builtins(stats := reader.parse(line))
        if reader.with_noted_powers(stats) != stats:
            stats = reader.read(line)
            figures, line = to_builtins(stats), stats.line
    return dict(figures, line=line, typed=typed, remarks=[], marks=[])


def _monster(old: Row) -> Row:
    stats = _stats(old["system"], old["stats"], old.get("typed", ""))
    return {"system": old["system"], "name": old["name"], "stats": stats, "xp": old["xp"]}


def _entry(row: Row, system: str) -> Row:
    changes = [
        [subject, field, *(_value(field, value, system) for value in values)]
        for subject, field, *values in json.loads(row["changes"])
    ]
    return {"events": [_event(event, system) for event in json.loads(row["events"])], "changes": changes}


def _event(old: Row, system: str) -> Row:
    return {name: _value(name, value, system) for name, value in (EVENTS.get(old["type"], {}) | old).items()}


def _value(name: str, value: Any, system: str) -> Any:
    """Converts a field of an event, or one side of a change."""
    match name, value:
        case "health" | "opening", _:
            return _health(value, system)
        case "steps", _:
            return [STEP | step for step in value]
        case "effects", _:
            return [EFFECT | effect for effect in value or ()]
        case "queued", dict():
            return {"is_standing": False, "advantage": 0} | value
        case "effect", _:
            return EFFECT | value
        case "hit_dice", dict():
            return STEP | value
        case "rules", dict():
            return RULES | value
        case "stats", str() if value:  # A deletion leaves it empty.
            return _stats(system, value)
    return value


def _payload(row: Row) -> Row:
    content = json.loads(row["content"])
    if "sheets" in content:
        _journal_a_treatment(row, content)
    elif "text" in content:
        monster = content["monster"] and _monster(content["monster"])
        return {"kind": "result", "content": content | {"monster": monster, "loot": None}}
    return {"kind": "exposure" if "exposure" in content else "unknown"}


def _journal_a_treatment(row: Row, content: Row) -> None:
    """Its Undo button has the payload's id, so the entry takes that."""
    events, changes = [], []
    for sheet in content["sheets"]:
        id_, (health, state) = sheet["sheet_id"], sheet["left"]
        system = "classic" if HEALTH["classic"].keys() & {*health, *sheet["health"]} else "explore"
        system = _run("SELECT system FROM characters WHERE id = :id", {"id": id_}).scalar() or system
        struck = {"type": "Struck", "whom": id_, "steps": [], "result": "", "cause": content["cause"]}
        events.append(_event(struck | {"health": health, "state": state}, system))
        changes.append([id_, "health", _health(sheet["health"], system), _health(health, system)])
        changes.append([id_, "state", sheet["state"], state])
        kept = "unchanged_since = :unchanged_since WHERE id = :sheet_id AND version = :version"
        _run(f"UPDATE characters SET {kept}", sheet)
    undone_by = row["id"] if "undo" in row["spent"] else None
    _run(
        "INSERT INTO party_journal VALUES "
        "(:id, :guild_id, 0, :user_id, '[]', '', :events, :changes, :cause, NULL, :undone_by, :created_at)",
        row
        | {
            "events": _json(events),
            "changes": _json(changes),
            "undone_by": undone_by,
            "cause": content["cause"],
        },
    )


def _upload(row: Row) -> Row:
    asked, *lists = json.loads(row["content"])
    # A monster opens with its system. A character waits as it is in a file.
    filed = [[_monster(r) if next(iter(r)) == "system" else r for r in records] for records in lists]
    return {"content": {"asked": asked, "records": filed[0], "amended": filed[1] if filed[1:] else []}}


def _convert(table: str, keys: list[str], convert: Callable[[Row], Row]) -> None:
    where = " AND ".join(f"{key} = :{key}" for key in keys)
    for rows in _pages(table, keys):
        updates: dict[str, list[Row]] = {}
        for row in rows:
            try:
                new = convert(row)
            except ODD:  # It stays as it is. Columns that are to go are first put in its empty document.
                new = {name: {"unconverted": row} for name in ("fight", "creature") if row.get(name) == ""}
            if new := {k: _json(v) if isinstance(v, dict | list) else v for k, v in new.items()}:
                updates.setdefault(", ".join(f"{k} = :{k}" for k in new), []).append(row | new)
        for assignments, values in updates.items():
            _run(f"UPDATE {table} SET {assignments} WHERE {where}", values)


def _pages(table: str, keys: list[str]) -> Iterator[list[Row]]:
    key, marks = ", ".join(keys), ", ".join(f":{key}" for key in keys)
    query = f"SELECT * FROM {table} WHERE ({key}) > ({marks}) ORDER BY {key} LIMIT 500"
    last = dict.fromkeys(keys, -1)
    while rows := [dict(row) for row in _run(query, last).mappings()]:
        last = rows[-1]
        yield rows


def _run(statement: str, values: Any = None) -> sa.CursorResult[Any]:
    return op.get_bind().execute(sa.text(statement), values)


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
