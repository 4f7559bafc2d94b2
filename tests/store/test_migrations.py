import asyncio
import shutil
import stat
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from bot.store import migrate as migrations
from bot.store.migrate import NEWEST_REVISION, maintenance, migrate
from bot.store.tables import metadata
from rules.errors import Refusal
from tests.databases import every_row, needs_postgres, sql, sqlite_only

SCRIPTS = Path(__file__).parents[2] / "migrations"


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """Adds a migration with these lines."""

    def release(*lines):
        scripts = shutil.copytree(SCRIPTS, tmp_path / "scripts")
        head = (
            f"from alembic import op\nrevision = 'next'\ndown_revision = '{NEWEST_REVISION}'\ndef upgrade():"
        )
        (scripts / "versions/next.py").write_text("\n    ".join([head, *lines]))
        monkeypatch.setattr(migrations, "SCRIPTS", str(scripts))
        monkeypatch.setattr(migrations, "NEWEST_REVISION", "next")

    return release


def test_the_newest_revision_is_the_last_migration():
    assert ScriptDirectory(SCRIPTS).get_heads() == [NEWEST_REVISION]


async def test_the_migrations_match_the_models(database_url):
    await migrate(database_url)
    async with maintenance(database_url, writes=False) as connection:
        assert not await connection.run_sync(
            lambda sync: compare_metadata(MigrationContext.configure(sync), metadata)
        )


@sqlite_only
async def test_the_migrations_keep_the_ids_that_are_never_reissued(database_url):
    await migrate(database_url)
    found = await sql(database_url, "SELECT name FROM sqlite_master WHERE sql LIKE '%AUTOINCREMENT%'")
    counted = {t.name for t in metadata.sorted_tables if t.dialect_options["sqlite"]["autoincrement"]}
    assert {name for (name,) in found} == counted


@sqlite_only
async def test_a_migration_is_backed_up_first_and_keeps_child_rows(table, next_release, tmp_path):
    await table.fight()
    before = await every_row(table.url)
    assert not list(tmp_path.glob("*schema*"))
    next_release("with op.batch_alter_table('encounters', recreate='always'): pass")
    await migrate(table.url)
    assert await sql(table.url, "SELECT * FROM alembic_version") == [("next",)]
    assert await every_row(table.url) == before

    (backup,) = tmp_path.glob(f"killroll-schema-{NEWEST_REVISION}-*")
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert await every_row(f"sqlite:///{backup}") == before
    assert await sql(f"sqlite:///{backup}", "SELECT * FROM alembic_version") == [(NEWEST_REVISION,)]


async def test_a_migration_that_fails_changes_nothing(table, next_release):
    await table.fight()
    before = await every_row(table.url)
    next_release("op.drop_table('journal')", "1 / 0")
    with pytest.raises(ZeroDivisionError):
        await migrate(table.url)
    assert await every_row(table.url) == before


@sqlite_only
async def test_a_migration_that_orphans_rows_is_refused(table, next_release):
    await table.fight()
    next_release("op.execute('DELETE FROM encounters')")
    with pytest.raises(Refusal, match="without their parents"):
        await migrate(table.url)
    assert await table.gm.combatants()


@needs_postgres
async def test_migrations_at_the_same_moment_take_turns(database_url):
    await asyncio.gather(*(migrate(database_url) for _ in range(3)))
    assert await sql(database_url, "SELECT * FROM alembic_version") == [(NEWEST_REVISION,)]
