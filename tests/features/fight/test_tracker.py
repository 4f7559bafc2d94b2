"""The tracker message."""

import pytest

from bot.transport.text import size
from tests.table import KOBOLD


async def test_it_shows_the_round_the_order_the_turn_and_the_wound_dice(table):
    gm = table.gm
    await table.fight(monsters=3, name="Warren")
    await gm.do("encounter edit", combatant="Morwulf", wounds=9)
    await gm.do("encounter edit", combatant="Kobold 1", wounds=3)
    await gm.do("encounter edit", combatant="Kobold 3", state="fled")
    await gm.do("encounter effect", combatant="Kobold 2", name="prone")
    await gm.do("encounter next", rolled="4 6 1")
    await gm.do("pass")
    assert table.tracker().splitlines()[:5] == [
        "⚔️ Warren · Round 1",
        "☑️ 6 Kobold 1 🟩 3 wounds",
        "👉 4 Morwulf 🔴 9 wounds",
        "▫️ 1 Kobold 2 🟩 unhurt · prone",
        "🏳️ Kobold 3 🟩 fled",
    ]


async def test_it_is_pinned_while_the_fight_lasts(table):
    await table.fight()
    assert len(table.channel.pinned_messages()) == 1
    await table.gm.do("encounter end")
    assert not table.channel.pinned_messages()
    await table.gm.do("encounter undo")
    assert len(table.channel.pinned_messages()) == 1


async def test_a_deleted_one_is_reposted_and_status_reposts_it(table):
    await table.fight()
    await table.channel.pinned_messages()[0].delete()
    await table.gm.do("encounter next", rolled="6 1")
    (reposted,) = table.channel.pinned_messages()
    assert "Morwulf to act" in (await table.player.do("encounter status")).text
    (again,) = table.channel.pinned_messages()
    assert again.id > reposted.id
    assert sum(bool(message.embeds) for message in table.channel.history()) == 1


@pytest.mark.parametrize(
    ("method", "path", "missing"),
    [("PUT", "/channels/*/pins/*", "Pin Messages"), ("POST", "/channels/*/messages", "Send Messages")],
)
async def test_a_missing_permission_is_named_once_and_play_goes_on(table, method, path, missing):
    table.env.inject_error(method, path, status=403, code=50013, times=None)
    await table.fight()
    await table.restart()
    await table.gm.do("encounter next", rolled="6 1")
    await table.player.tap("Pass")
    assert sum(missing in message.content for message in table.channel.history()) == 1


@pytest.mark.parametrize(
    ("system", "stats", "harm"),
    [("explore", KOBOLD, {"wounds": 9999}), ("classic", "AC 1, hp 9999", {"hp": 1000})],
)
@pytest.mark.parametrize("letter", ["*", "🐉"])
async def test_a_hundred_long_names_with_effects_fit(table, system, stats, harm, letter):
    gm = table.gm
    await gm.do("encounter start", name=letter * 60, system=system)
    await gm.do("encounter add", name=letter * 60, stats=stats, count=100, side="party")
    await gm.do("encounter edit", combatant="party", **harm)
    await gm.do("encounter next")
    for number in range(10):
        await gm.do("encounter effect", combatant="party", name=f"{letter * 58} {number}", rounds=9)
    (tracker,) = table.channel.pinned_messages()
    assert sum(size(f"{e.title or ''}{e.description}{e.footer.text or ''}") for e in tracker.embeds) <= 6000
    assert table.tracker().count("🔴") == 100 and table.tracker().count("✨") == 100
    await gm.do("encounter status")
    await gm.do("damage", targets="party", amount="1")
    await gm.do("encounter end")
