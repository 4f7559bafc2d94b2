"""Everything that is stored about one user, in every server."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import json
from sqlalchemy import ColumnElement, Table, bindparam, delete, func, select, union, update

from bot.store import tables
from bot.store.journal import Entry
from bot.store.tables import as_json, combatants, encounters, journal, rolls
from bot.store.transaction import AnyRow, Tx

OWNER_COLUMNS = (
    tables.characters.c.owner_id,
    tables.party_members.c.gm_id,
    tables.monsters.c.gm_id,
    tables.lineups.c.gm_id,
    tables.macros.c.user_id,
    tables.rolls.c.user_id,
    tables.faces.c.user_id,
    tables.uploads.c.user_id,
    tables.payloads.c.user_id,
)

_REWRITE = update(journal).filter_by(encounter_id=bindparam("fight"), number=bindparam("entry"))


def rows_of(tx: Tx, user_id: int) -> dict[str, list[dict[str, Any]]]:
    """By table. Of fights, only what is theirs: another's monsters are not for them to see."""
    found = {column.table.name: _dicts(tx, column.table, column == user_id) for column in OWNER_COLUMNS}
    run_by_them = encounters.c.gm_ids.contains(str(user_id))
    in_their_fights = combatants.c.encounter_id.in_(select(encounters.c.id).where(run_by_them))
    theirs = (combatants.c.owner_id == user_id) | (in_their_fights & combatants.c.owner_id.is_(None))
    actions = select(journal.c.encounter_id, func.count().label("actions")).filter_by(user_id=user_id)
    return found | {
        "encounters": _dicts(tx, encounters, run_by_them),
        "combatants": _dicts(tx, combatants, theirs),
        "journal": [dict(row._mapping) for row in tx.rows(actions.group_by(journal.c.encounter_id))],
    }


def fights_of(tx: Tx, user_id: int) -> Sequence[AnyRow]:
    """The id and guild_id of each fight that knows of them. It reads every log, so keep it off the writer."""
    ids = union(
        select(combatants.c.encounter_id).filter_by(owner_id=user_id),
        select(journal.c.encounter_id).where(
            (journal.c.user_id == user_id) | journal.c.events.contains(str(user_id))
        ),
    )
    return tx.rows(select(encounters.c.id, encounters.c.guild_id).where(encounters.c.id.in_(ids)))


def delete_rows(tx: Tx, user_id: int) -> None:
    characters = tables.characters
    for guild_id, name in tx.rows(
        select(characters.c.guild_id, characters.c.name).filter_by(owner_id=user_id)
    ):
        # A GM's secret check on a character holds its name, with markdown's backslashes.
        names_it = func.replace(rolls.c.sealed, "\\", "").contains(name.replace("\\", ""), autoescape=True)
        tx.execute(delete(rolls).filter_by(guild_id=guild_id, dice="").where(names_it))
    for column in OWNER_COLUMNS:
        tx.execute(delete(column.table).where(column == user_id))
    for id_, readers in tx.rows(
        select(rolls.c.id, rolls.c.reader_ids).where(rolls.c.reader_ids.contains(str(user_id)))
    ):
        others = [reader for reader in json.decode(readers) if reader != user_id]
        tx.execute(update(rolls).filter_by(id=id_).values(reader_ids=as_json(others)))


def rewrite_journal(tx: Tx, encounter_id: int, entries: Iterable[Entry]) -> None:
    for entry in entries:
        values = {
            "user_id": entry.user_id,
            "events": as_json(entry.events),
            "changes": as_json(entry.changes),
        }
        tx.later(_REWRITE, values | {"fight": encounter_id, "entry": entry.number})


def _dicts(tx: Tx, table: Table, condition: ColumnElement[bool]) -> list[dict[str, Any]]:
    return [
        {str(name): value for name, value in row._mapping.items()}
        for row in tx.rows(select(table).where(condition))
    ]
