"""Who can open a secret roll, and that it never turns public by itself."""

import asyncio

from discord import ChannelType

from bot.transport import delivery
from tests.table import labels, plain

SECRET = {"dice": "d1+4321", "label": "Pick a pocket", "secret": True}
RESULT = "1d1 + 4321 · Pick a pocket\n[1] + 4321 = 4322"


async def stub_of(person, **options):
    answer = await person.do("roll", **SECRET, **options)
    assert RESULT in answer.text and "pocket" not in answer.public and "1d1" not in answer.public
    return answer.posted


async def can_open(person, stub):
    answer = await person.try_tap("Open", stub)
    assert answer.private and (RESULT in answer.text) != answer.refused
    return not answer.refused


async def test_only_the_roller_and_the_gm_open_it_even_after_a_restart(table):
    await table.fight(players=2)
    stub = await stub_of(table.player)
    assert f"Only they and <@{table.gm.id}>" in stub.content
    await table.restart()
    assert await can_open(table.player, stub) and await can_open(table.gm, stub)
    assert not await can_open(table.players[1], stub)
    assert (await table.players[1].try_tap("Reveal", stub)).refused


async def test_either_reveals_it_once(table):
    await table.fight()
    for revealer in (table.player, table.gm):
        stub = await stub_of(table.player)
        answer = await revealer.tap("Reveal", stub)
        assert RESULT in answer.public and f"<@{revealer.id}> revealed" in answer.public
        assert labels(answer.messages[0]) == ["Open"]
        assert await can_open(table.players[1], stub)


async def test_a_later_gm_gains_no_old_secrets(table):
    stranger = table.players[3]
    before_any_fight = await stub_of(table.player)
    assert "No one else" in before_any_fight.content
    await table.fight()
    during = await stub_of(table.player)
    await table.gm.do("encounter end")
    await stranger.do("encounter start")
    assert not await can_open(stranger, during) and not await can_open(stranger, before_any_fight)
    assert not await can_open(table.gm, before_any_fight)
    assert await can_open(table.gm, during)


async def test_between_fights_the_reader_is_the_gm_whose_party_you_joined(table):
    stranger = table.players[3]
    await table.fight()
    await table.gm.do("encounter end")
    await stranger.do("encounter start")
    await stranger.do("encounter end")
    stub = await stub_of(table.player)
    assert await can_open(table.gm, stub) and not await can_open(stranger, stub)


async def test_the_gm_role_reads_where_no_one_runs_fights(table):
    role = table.guild.create_role("Referee")
    referee = table.person("Referee", roles=[role])
    await table.gm.do("settings", gm_role=role)
    stub = await stub_of(table.player)
    assert f"<@&{role.id}>" in stub.content and await can_open(referee, stub)
    await table.fight()
    assert not await can_open(referee, await stub_of(table.player))


async def test_roll_again_stays_secret_even_after_a_reveal(table):
    first = await table.player.do("roll", **SECRET)
    await table.player.tap("Reveal", first.posted)
    again = await table.player.tap("Roll again", first.messages[0])
    assert RESULT in again.text and "pocket" not in again.public and "in secret" in again.public


async def test_a_slow_answer_stays_secret(table, monkeypatch):
    write = table.bot.store.write

    async def slow_write(*arguments):
        await asyncio.sleep(0.05)
        return await write(*arguments)

    monkeypatch.setattr(delivery, "DEFER_AFTER_SECONDS", 0)
    monkeypatch.setattr(table.bot.store, "write", slow_write)
    await table.player.attempt("roll", **SECRET)
    seen = {
        person: plain("\n".join(m.content for m in table.channel.history(viewer=person.member)))
        for person in table.players[:2]
    }
    assert RESULT in seen[table.player]
    assert "in secret" in seen[table.players[1]] and "pocket" not in seen[table.players[1]]


async def test_a_thread_has_its_channels_gm(table):
    await table.fight()
    channel = table.bot.get_channel(table.channel.id)
    await channel.create_thread(name="Scouting ahead", type=ChannelType.public_thread)
    (thread,) = table.channel.threads
    assert await can_open(table.gm, await stub_of(table.player, channel=thread))
