"""Every table. Times are Unix seconds, and a `key` is a name as `rules.names.name_key` folds it."""

from typing import Any

from msgspec import json
from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Index, Integer, MetaData, Table, Text

from rules.encounter.state import Health

metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "pk": "pk_%(table_name)s",
    }
)

# SQLite makes a key of this type the row's own id, which saves it an index.
_RowId = BigInteger().with_variant(Integer, "sqlite")


def as_json(value: object) -> str:
    """For a text column that holds more than one value."""
    return json.encode(value).decode()


def _needed(name: str, kind: Any, *constraints: ForeignKey) -> Column[Any]:
    return Column(name, kind, *constraints, nullable=False)


def _key(name: str, kind: Any, *constraints: ForeignKey) -> Column[Any]:
    return Column(name, kind, *constraints, primary_key=True, autoincrement=False)


def _health() -> list[Column[Any]]:
    return [_needed(name, Boolean if name == "untended" else Integer) for name in Health.__struct_fields__]


def _belongs_to(column: str) -> ForeignKey:
    return ForeignKey(column, ondelete="CASCADE")


encounters = Table(
    "encounters",
    metadata,
    Column("id", _RowId, primary_key=True),
    _needed("guild_id", BigInteger),
    _needed("channel_id", BigInteger),
    Column("newest_in", BigInteger),  # The channel, until another fight starts there.
    _needed("name", Text),
    _needed("system", Text),
    _needed("gm_ids", Text),
    _needed("rules", Text),
    _needed("round", Integer),
    Column("slot", Integer),
    _needed("party_roll", Integer),
    _needed("monsters_roll", Integer),
    Column("surprised", Text),
    _needed("free_rounds", Integer),
    _needed("surprise_leads", Boolean),
    Column("leading", Text),
    _needed("ended", Boolean),
    _needed("version", Integer),
    _needed("step", Integer),
    _needed("next_id", Integer),
    _needed("undo", Text),
    _needed("redo", Text),
    _needed("changed_at", BigInteger),
    _needed("seen", Text),
    _needed("untold", Text),
    _needed("log_size", BigInteger),
    Column("tracker_id", BigInteger),
    _needed("tracker_step", Integer),
    _needed("tracker_pinned", Boolean),
    _needed("tracker_warned", Text),
    Index(None, "newest_in", unique=True),
    Index(None, "guild_id"),
    sqlite_autoincrement=True,  # An old button must never find a new fight.
)

combatants = Table(
    "combatants",
    metadata,
    _key("encounter_id", BigInteger, _belongs_to("encounters.id")),
    _key("id", Integer),
    _needed("present", Boolean),  # One who has left stays, for the log and for undo.
    _needed("name", Text),
    _needed("side", Text),
    _needed("stats", Text),
    _needed("skills", Text),
    _needed("xp", Integer),
    Column("owner_id", BigInteger),
    Column("character_id", BigInteger),
    _needed("hidden", Boolean),
    _needed("state", Text),
    Column("absence", Text),
    Column("initiative", Integer),
    _needed("acted_in", Integer),
    _needed("waiting", Boolean),
    _needed("weapon", Integer),
    _needed("blows_used", Integer),
    Column("felled_by", Integer),
    _needed("earned", BigInteger),
    Column("effects", Text),
    Column("queued", Text),
    Column("opening", Text),
    *_health(),
    sqlite_with_rowid=False,
)

journal = Table(
    "journal",
    metadata,
    # The key is the version check: two processes cannot both write a fight's next entry.
    _key("encounter_id", BigInteger, _belongs_to("encounters.id")),
    _key("number", Integer),
    _needed("user_id", BigInteger),
    _needed("secret", Boolean),
    _needed("hidden_ids", Text),
    _needed("events", Text),
    _needed("changes", Text),
)

characters = Table(
    "characters",
    metadata,
    Column("id", _RowId, primary_key=True),
    _needed("guild_id", BigInteger),
    _needed("owner_id", BigInteger),
    _needed("key", Text),
    _needed("name", Text),
    _needed("system", Text),
    _needed("stats", Text),
    _needed("skills", Text),
    _needed("state", Text),
    _needed("weapon", Integer),
    _needed("xp", BigInteger),
    _needed("load", Text),
    Column("load_strength", Integer),  # As typed in /load, in place of the stat line's.
    _needed("active", Boolean),
    _needed("version", Integer),
    Column("encounter_id", BigInteger, ForeignKey("encounters.id", ondelete="SET NULL")),
    Column("unchanged_since", BigInteger),  # The fight that wrote it last, until anything else does.
    _needed("typed", Text),  # The stat line in its author's words, if they are known.
    *_health(),
    Index(None, "guild_id", "owner_id", "key", unique=True),
    Index(None, "encounter_id"),
    sqlite_autoincrement=True,
)

party_members = Table(
    "party_members",
    metadata,
    _key("channel_id", BigInteger),
    _key("gm_id", BigInteger),
    _key("character_id", BigInteger, _belongs_to("characters.id")),
    Index(None, "character_id"),
)

monsters = Table(
    "monsters",
    metadata,
    Column("id", _RowId, primary_key=True),
    _needed("guild_id", BigInteger),
    _needed("gm_id", BigInteger),
    _needed("key", Text),
    _needed("system", Text),
    _needed("name", Text),
    _needed("stats", Text),
    _needed("xp", Integer),
    _needed("typed", Text),  # The stat line in its author's words, if they are known.
    Index(None, "guild_id", "gm_id", "key", "system", unique=True),
    sqlite_autoincrement=True,  # Each save takes a new id, which is a form's version.
)

lineups = Table(
    "lineups",
    metadata,
    _key("guild_id", BigInteger),
    _key("gm_id", BigInteger),
    _key("key", Text),
    _needed("name", Text),
    _needed("system", Text),
    _needed("monsters", Text),
)

uploads = Table(  # Imports that wait for their owner to agree to overwrite.
    "uploads",
    metadata,
    _key("id", _RowId),
    _needed("guild_id", BigInteger),
    _needed("user_id", BigInteger),
    _needed("content", Text),
    _needed("created_at", BigInteger),
)

payloads = Table(  # What a button acts on, where that is too long for the button's id.
    "payloads",
    metadata,
    _key("id", _RowId),  # The interaction's.
    _needed("guild_id", BigInteger),
    _needed("user_id", BigInteger),
    _needed("content", Text),
    _needed("spent", Text),  # The uses that have been made of it.
    _needed("created_at", BigInteger),
)

macros = Table(
    "macros",
    metadata,
    _key("guild_id", BigInteger),
    _key("user_id", BigInteger),
    _key("key", Text),
    _needed("name", Text),
    _needed("dice", Text),
)

rolls = Table(
    "rolls",
    metadata,
    _key("id", _RowId),  # The interaction's.
    _needed("guild_id", BigInteger),
    _needed("channel_id", BigInteger),
    _needed("user_id", BigInteger),
    _needed("dice", Text),
    _needed("label", Text),
    Column("sealed", Text),  # A secret roll's result.
    _needed("reader_ids", Text),  # The GMs who may open it.
    _needed("subject_ids", Text),  # For each line of a secret check, the player whose character it names.
    _needed("revealed", Boolean),
    _needed("created_at", BigInteger),
    Index(None, "guild_id", "user_id", "id"),
)

faces = Table(
    "faces",
    metadata,
    _key("guild_id", BigInteger),
    _key("channel_id", BigInteger),
    _key("user_id", BigInteger),
    _key("sides", Integer),
    _key("face", Integer),
    _needed("times", BigInteger),
    Index(None, "guild_id", "user_id"),
    sqlite_with_rowid=False,
)

settings = Table(
    "settings",
    metadata,
    _key("guild_id", BigInteger),
    _key("channel_id", BigInteger),  # 0 for the whole server.
    _needed("choices", Text),
)

interactions = Table(  # Those already applied, so that one delivered twice acts once.
    "interactions",
    metadata,
    _key("id", _RowId),
    _needed("created_at", BigInteger),
)

departures = Table(  # Servers that have removed the bot.
    "departures",
    metadata,
    _key("guild_id", _RowId),
    _needed("left_at", BigInteger),
)

deletions = Table(  # Members whose data is part-way deleted.
    "deletions",
    metadata,
    _key("user_id", _RowId),
    _needed("created_at", BigInteger),
)

facts = Table(  # What the bot remembers about itself, such as the commands that it last synced.
    "facts",
    metadata,
    _key("name", Text),
    _needed("value", Text),
)
