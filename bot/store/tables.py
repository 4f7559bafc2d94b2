"""Every table. Times are Unix seconds, and a `key` is a name as `rules.names.name_key` folds it."""

from typing import Any

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Index, Integer, MetaData, Table, Text

metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "pk": "pk_%(table_name)s",
    }
)

# SQLite makes a key of this type the row's own id, which saves it an index.
_RowId = BigInteger().with_variant(Integer, "sqlite")


def _needed(name: str, kind: Any, *constraints: ForeignKey) -> Column[Any]:
    return Column(name, kind, *constraints, nullable=False)


def _key(name: str, kind: Any, *constraints: ForeignKey) -> Column[Any]:
    return Column(name, kind, *constraints, primary_key=True, autoincrement=False)


def _creature() -> list[Column[Any]]:
    """Two JSON documents, and then copies from them for queries. The bot never reads a copy back."""
    texts = [_needed(name, Text) for name in ("stats", "creature", "name", "state")]
    return [*texts, *(Column(name, Integer) for name in ("wounds", "hp", "max_hp"))]


def _left_by_an_interaction() -> list[Column[Any]]:
    """The row has that interaction's id."""
    return [
        _key("id", _RowId),
        *(_needed(name, BigInteger) for name in ("guild_id", "user_id", "created_at")),
    ]


def _belongs_to(column: str) -> ForeignKey:
    return ForeignKey(column, ondelete="CASCADE")


encounters = Table(
    "encounters",
    metadata,
    Column("id", _RowId, primary_key=True),
    _needed("guild_id", BigInteger),
    _needed("channel_id", BigInteger),
    _needed("home_id", BigInteger),  # A thread's channel, or else the channel itself.
    Column("newest_in", BigInteger),  # The channel, until another fight starts there.
    _needed("fight", Text),  # JSON. The next five are copies from it, for queries.
    _needed("name", Text),
    _needed("system", Text),
    _needed("gm_ids", Text),
    _needed("round", Integer),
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
    Column("board_id", BigInteger),
    _needed("board_step", Integer),
    Column("remind_at", BigInteger),
    Index(None, "remind_at"),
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
    *_creature(),
    _needed("side", Text),
    Column("owner_id", BigInteger),
    Column("character_id", BigInteger),
    Column("initiative", Integer),
    _needed("acted_in", Integer),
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

party_journal = (
    Table(  # The moves made between fights. Their subjects are characters' ids, or 0 for the party.
        "party_journal",
        metadata,
        *_left_by_an_interaction(),
        _needed("channel_id", BigInteger),
        Column("party_id", BigInteger),  # Where it changed the party itself.
        _needed("cause", Text),
        _needed("owner_ids", Text),  # The players whose characters it changed.
        _needed("follows", Text),  # The channel's last move in a fight, which undo reaches only after these.
        _needed("events", Text),
        _needed("changes", Text),
        Column("undone_by", BigInteger),  # An interaction's id.
        Index(None, "channel_id", "id"),
    )
)

characters = Table(
    "characters",
    metadata,
    Column("id", _RowId, primary_key=True),
    _needed("guild_id", BigInteger),
    _needed("owner_id", BigInteger),
    _needed("key", Text),
    _needed("system", Text),
    *_creature(),
    _needed("xp", BigInteger),
    _needed("load", Text),
    Column("load_strength", Integer),  # As typed in /load, in place of the stat line's.
    _needed("active", Boolean),
    _needed("version", Integer),
    Column("encounter_id", BigInteger, ForeignKey("encounters.id", ondelete="SET NULL")),
    Column("unchanged_since", BigInteger),  # The fight that wrote it last, until it is edited or given XP.
    Column("retainer_of", BigInteger),  # A party. Its owner is then the GM who hired it.
    Column("player_id", BigInteger),  # Who runs a retainer, if not the GM.
    Index(None, "guild_id", "owner_id", "key", unique=True),
    Index(None, "encounter_id"),
    sqlite_autoincrement=True,
)

parties = Table(
    "parties",
    metadata,
    _key("id", _RowId),  # That of the interaction which founded it.
    _needed("guild_id", BigInteger),
    _needed("channel_id", BigInteger),
    _needed("gm_ids", Text),
    _needed("state", Text),
    _needed("changed_at", BigInteger),
    Index(None, "channel_id"),
)

party_members = Table(
    "party_members",
    metadata,
    _key("party_id", BigInteger, _belongs_to("parties.id")),
    _key("character_id", BigInteger, _belongs_to("characters.id")),
    Column("by_fight", BigInteger),  # The fight whose Join made it a member, which undo can take back.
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
    _needed("level", Integer),  # Among wanderers.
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

powers = Table(  # A GM's own.
    "powers",
    metadata,
    _key("guild_id", BigInteger),
    _key("gm_id", BigInteger),
    _key("key", Text),
    _needed("power", Text),
)

payloads = Table(  # What a button acts on, where that is too long for the button's id.
    "payloads",
    metadata,
    *_left_by_an_interaction(),
    _needed("kind", Text),
    _needed("content", Text),
    _needed("spent", Text),  # The uses that have been made of it.
    Index(None, "user_id", "kind"),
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
    *_left_by_an_interaction(),
    _needed("channel_id", BigInteger),
    _needed("dice", Text),
    _needed("label", Text),
    Column("sealed", Text),  # A secret roll's result.
    _needed("reader_ids", Text),  # The GMs who may open it.
    _needed("subject_ids", Text),  # For each line of a secret check, the player whose character it names.
    _needed("revealed", Boolean),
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
