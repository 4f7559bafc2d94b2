"""The writer: actions that share a commit do not share a fate."""

import asyncio
import time
from unittest.mock import patch

import pytest
from sqlalchemy import insert, select, text

from bot.store import expiry, facts, tables
from bot.store.batch import SHARE_SECONDS, AlreadyApplied, Sender
from bot.store.migrate import maintenance
from bot.store.store import Unavailable
from rules.errors import Refusal
from tests.databases import needs_postgres, sqlite_only


def remembering(name):
    return lambda tx: facts.remember(tx, name, "yes")


async def names(store):
    return {row.name for row in await store.read(lambda tx: tx.rows(select(tables.facts)))}


def refuses(tx):
    raise Refusal("No.")


FAILURES = {
    "a refusal": refuses,
    "a bug": lambda tx: 1 / 0,
    "a refusal after a read": lambda tx: (facts.recall(tx, "bad"), refuses(tx)),
    "a broken constraint": lambda tx: tx.execute(insert(tables.facts), {"name": "x", "value": None}),
    "a broken constraint, sent later": lambda tx: facts.remember(tx, "x", None),
    "a number too large": lambda tx: tx.upsert(tables.departures, {"guild_id": 1, "left_at": 2**70}),
    "text that is not Unicode": lambda tx: facts.remember(tx, "x", "\ud800"),
    "bad SQL": lambda tx: tx.rows(text("SELECT nothing FROM nowhere")),
}


@pytest.mark.parametrize("failure", FAILURES)
async def test_one_failing_action_leaves_nothing_and_never_fails_its_neighbours(store, failure):
    def fails(tx):
        facts.remember(tx, "bad", "yes")
        FAILURES[failure](tx)

    actions = [*map(remembering, "abc"), fails, *map(remembering, "de")]
    outcomes = await asyncio.gather(
        *(store.write(action, interaction_id=id_) for id_, action in enumerate(actions, 1)),
        return_exceptions=True,
    )
    assert [isinstance(outcome, Exception) for outcome in outcomes] == [action is fails for action in actions]
    assert not isinstance(outcomes[3], Unavailable)
    assert await names(store) == set("abcde")


async def test_each_action_sees_those_before_it_in_the_batch(store):
    def count(tx):
        facts.remember(tx, "count", str(int(facts.recall(tx, "count") or 0) + 1))

    await asyncio.gather(*(store.write(count) for _ in range(250)))
    assert await store.read(lambda tx: facts.recall(tx, "count")) == "250"


async def test_an_interaction_acts_once_even_if_it_was_refused(store):
    writes = (store.write(remembering(name), interaction_id=1) for name in "ab")
    _, second = await asyncio.gather(*writes, return_exceptions=True)
    assert isinstance(second, AlreadyApplied)
    with pytest.raises(Refusal):
        await store.write(refuses, interaction_id=2)
    for id_ in (1, 2):
        assert store.take_credit(id_)
        with pytest.raises(AlreadyApplied):
            await store.write(remembering("c"), interaction_id=id_)
        assert not store.take_credit(id_)
    assert await names(store) == {"a"}


@sqlite_only
async def test_a_full_database_is_an_outage_that_passes(store):
    await store.write(lambda tx: tx.rows(text("PRAGMA max_page_count = 1")))
    with pytest.raises(Unavailable, match="full") as raised:
        await store.write(lambda tx: (facts.remember(tx, "big", "x" * 100_000), tx.flush()), interaction_id=1)
    assert raised.type is Unavailable
    await store.write(remembering("small"), interaction_id=1)
    assert await names(store) == {"small"}


async def test_a_member_with_slow_actions_gives_way_to_others(store):
    order = []

    def write(user_id, seconds):
        def action(tx):
            time.sleep(seconds)
            order.append(user_id)

        return store.write(action, sender=Sender(user_id, lambda: True))

    await asyncio.gather(*(write(1, 2 * SHARE_SECONDS) for _ in range(4)), write(2, 0))
    assert order == [1, 2, 1, 1, 1]


@needs_postgres
async def test_one_servers_lock_holds_up_no_other(store):
    async with maintenance(store.url, writes=True) as frozen:
        await frozen.exec_driver_sql("SELECT pg_advisory_xact_lock(1)")
        waiting = asyncio.create_task(store.write(remembering("locked"), guild_id=1))
        await store.write(remembering("free"), guild_id=2)
        assert await names(store) == {"free"} and not waiting.done()
    await waiting
    assert await names(store) == {"free", "locked"}


@sqlite_only
async def test_wipes_that_wait_together_are_one(store):
    with patch.object(store, "_rewrite_file", wraps=store._rewrite_file) as rewrite:
        await store.write(expiry.ask_for_wipe)
        assert all(await asyncio.gather(*(store.wipe_deleted() for _ in range(8))))
    assert rewrite.call_count == 1


@sqlite_only
async def test_closing_waits_for_a_read_whose_caller_was_cancelled(store):
    ran = []
    caller = asyncio.create_task(store.read(ran.append))
    await asyncio.sleep(0)
    caller.cancel()
    await store.close()
    assert len(ran) == 1 and caller.cancelled()
