"""Parts absence from harm, and stores what secrecy, deletion and late announcements need."""

import json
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


def _add_columns() -> None:
    op.add_column("combatants", sa.Column("absence", sa.Text()))
    op.add_column("combatants", sa.Column("waiting", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("encounters", sa.Column("seen", sa.Text(), nullable=False, server_default="[]"))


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


def _rows(query: str) -> list[tuple[Any, ...]]:
    return [tuple(row) for row in op.get_bind().execute(sa.text(query))]


def _run(statement: str, **values: object) -> None:
    op.get_bind().execute(sa.text(statement), values)


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
