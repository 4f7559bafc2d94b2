"""SQLite's pipeline, which leans on what is private in aiosqlite."""

import sqlite3

import aiosqlite
import pytest
from sqlalchemy import func, insert, select
from sqlalchemy.exc import IntegrityError

from bot.store.migrate import migrate
from bot.store.store import Store
from bot.store.tables import faces, interactions

REMEMBER = insert(interactions)


@pytest.fixture
async def store(tmp_path):
    await migrate(url := f"sqlite:///{tmp_path}/a.db")
    yield (store := Store(url))
    await store.close()


def count(tx):
    return tx.rows(select(func.count()).select_from(interactions))[0][0]


def remember(*ids):
    return lambda tx: [tx.later(REMEMBER, {"id": id_, "created_at": 0}) for id_ in ids]


async def test_a_command_that_reads_once_and_writes_takes_three_hops(store, monkeypatch):
    await store.write(count)
    hops, execute = [], aiosqlite.Connection._execute
    monkeypatch.setattr(aiosqlite.Connection, "_execute", lambda *call: hops.append(call) or execute(*call))
    await store.write(remember(1, 2), fight_in=7, interaction_id=3)
    assert len(hops) == 3
    monkeypatch.undo()
    assert await store.read(count) == 3


async def test_a_write_that_waited_for_the_commit_fails_there_and_leaves_nothing(store):
    with pytest.raises(IntegrityError) as failure:
        await store.write(remember(1, 2, 1))
    assert isinstance(failure.value.orig, sqlite3.IntegrityError)
    await store.write(remember(5))
    assert await store.read(count) == 1


@pytest.mark.parametrize("many", [2, 3, 64, 65, 199])
async def test_rows_that_share_a_statement_all_count_even_where_their_keys_repeat(store, many):
    def tally(tx):
        for number in range(many):
            row = {
                "guild_id": 1,
                "channel_id": 2,
                "user_id": 3,
                "sides": 6,
                "face": number % 2,
                "times": number,
            }
            tx.upsert(faces, row, add_to="times")

    await store.write(remember(*range(many)))
    await store.write(tally)
    assert await store.read(count) == many
    times = await store.read(lambda tx: tx.rows(select(faces.c.times).order_by(faces.c.face)))
    assert times == [(sum(range(face, many, 2)),) for face in (0, 1)]
