"""Parts absence from harm, and stores what secrecy, deletion and late announcements need."""

import json
import re
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

ABSENCES = ("fled", "surrendered", "away")


def upgrade() -> None:
    _add_columns()
    _part_absence_from_state()
    _number_the_visible()
    _find_subjects_of_secret_checks()
    _forget_everyone_as_gm_role()


def _add_columns() -> None:
    op.add_column("combatants", sa.Column("absence", sa.Text()))
    op.add_column("combatants", sa.Column("waiting", sa.Boolean(), nullable=False, server_default=sa.false()))
    for table, column in (("encounters", "seen"), ("encounters", "untold"), ("rolls", "subject_ids")):
        op.add_column(table, sa.Column(column, sa.Text(), nullable=False, server_default="[]"))
    for table in ("characters", "monsters"):
        op.add_column(table, sa.Column("typed", sa.Text(), nullable=False, server_default=""))
    op.add_column("encounters", sa.Column("log_size", sa.BigInteger(), nullable=False, server_default="0"))
    op.execute(
        "UPDATE encounters SET log_size = (SELECT coalesce(sum(length(events) + length(changes)), 0) "
        "FROM journal WHERE encounter_id = encounters.id)"
    )
    op.create_table(
        "deletions",
        sa.Column("user_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), autoincrement=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", name=op.f("pk_deletions")),
    )


def _part_absence_from_state() -> None:
    op.execute(f"UPDATE combatants SET absence = state, state = 'standing' WHERE state IN {ABSENCES}")
    # An attack that was queued before its attacker fell must not fire when it stands up.
    op.execute("UPDATE combatants SET queued = NULL WHERE state != 'standing' AND opening IS NULL")
    mentioning = " OR ".join(f"changes LIKE '%\"{absence}\"%'" for absence in ABSENCES)
    for fight, number, changes in _rows(
        f"SELECT encounter_id, number, changes FROM journal WHERE {mentioning}"
    ):
        _run(
            "UPDATE journal SET changes = :changes WHERE encounter_id = :fight AND number = :number",
            changes=_json([part for change in json.loads(changes) for part in _parted(*change)]),
            fight=fight,
            number=number,
        )


def _parted(subject: int, field: str, old: Any, new: Any) -> list[list[Any]]:
    if field != "state":
        return [[subject, field, old, new]]
    states = ["standing" if word in ABSENCES else word for word in (old, new)]
    absences = [word if word in ABSENCES else None for word in (old, new)]
    parts = {"state": states, "absence": absences}
    return [[subject, name, *values] for name, values in parts.items() if values[0] != values[1]]


def _number_the_visible() -> None:
    seen: dict[int, list[int]] = {}
    for fight, id_ in _rows("SELECT encounter_id, id FROM combatants WHERE NOT hidden ORDER BY id"):
        seen.setdefault(fight, []).append(id_)
    for fight, ids in seen.items():
        _run("UPDATE encounters SET seen = :ids WHERE id = :fight", ids=_json(ids), fight=fight)


def _find_subjects_of_secret_checks() -> None:
    """Each line opens with a name in bold: the roller's own character, or else one of their party's."""
    for id_, guild, roller, sealed in _rows(
        "SELECT id, guild_id, user_id, sealed FROM rolls WHERE sealed IS NOT NULL AND dice = ''"
    ):
        candidates = _rows(
            "SELECT name, owner_id FROM characters WHERE guild_id = :guild ORDER BY owner_id = :roller, "
            "id IN (SELECT character_id FROM party_members WHERE gm_id = :roller)",
            guild=guild,
            roller=roller,
        )
        owners = {name.replace("\\", ""): owner for name, owner in candidates}  # The likeliest comes last.
        names = (re.match(r"\*\*(.+?)\*\*(?: \(\w+\))? · ", line) for line in sealed.split("\n"))
        subjects = [owners.get(re.sub(r"[\\\u200b]", "", name[1]), 0) if name else 0 for name in names]
        _run("UPDATE rolls SET subject_ids = :ids WHERE id = :id", ids=_json(subjects), id=id_)


def _forget_everyone_as_gm_role() -> None:
    """It never had any effect. That role's id is its server's."""
    for guild, channel, text in _rows("SELECT guild_id, channel_id, choices FROM settings"):
        choices = json.loads(text)
        if choices.pop("gm_role", None) == guild:
            _run(
                "UPDATE settings SET choices = :choices WHERE guild_id = :guild AND channel_id = :channel",
                choices=_json(choices),
                guild=guild,
                channel=channel,
            )


def _rows(query: str, **values: object) -> list[tuple[Any, ...]]:
    return [tuple(row) for row in op.get_bind().execute(sa.text(query), values)]


def _run(statement: str, **values: object) -> None:
    op.get_bind().execute(sa.text(statement), values)


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
