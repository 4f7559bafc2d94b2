import signal

import pytest
import pytest_asyncio
from discord import Permissions
from discord.utils import snowflake_time, utcnow

from tests.loopback import api
from tests.loopback.interactions import Unanswered
from tests.loopback.launcher import require_loopback
from tests.loopback.server import IDLE_BOT, Discord
from tests.loopback.world import Upload, User

pytestmark = pytest.mark.asyncio(loop_scope="module")

SAMPLE_BOT = "tests.loopback.sample_bot"
GM = User("GM")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def discord():
    async with Discord(shard_count=2, deadline=10) as discord:
        await discord.start_bot(module=SAMPLE_BOT)
        yield discord


async def test_each_shard_answers_and_ids_tell_the_time(discord):
    channels = [discord.add_channel(), discord.add_channel()]
    assert {(channel.guild.id >> 22) % 2 for channel in channels} == {0, 1}
    for channel in channels:
        before = utcnow().replace(microsecond=0)
        answer = await discord.slash(channel, GM, "ping")
        assert (answer.text, answer.ephemeral, answer.callbacks) == ("Pong", False, 1)
        assert answer.seconds > 0
        assert before <= snowflake_time(answer.message.id) <= utcnow()


async def test_options_go_in_and_the_whole_reply_comes_out(discord):
    table = discord.add_channel()
    role = discord.add_role(table.guild, "Referee")
    answer = await discord.slash(table, GM, "sample options", name="Orc", count=2, member=GM, role=role)
    assert answer.text == "Orc 2 party GM Referee\nTitle\nField\nValue"
    assert (answer.ephemeral, answer.message.allowed_mentions) == (True, {"parse": []})
    assert (await discord.autocomplete(table, GM, "sample options", count=3, name="Kob")).choices == [
        "Kobold 3"
    ]


@pytest.mark.parametrize("options", [{}, {"name": 1}, {"name": "a", "count": 10}, {"name": "a", "side": "b"}])
async def test_what_discord_would_not_send_is_not_sent(discord, options):
    with pytest.raises((LookupError, TypeError, ValueError)):
        discord.slash(discord.add_channel(), GM, "sample options", **options)


async def test_menus_buttons_and_forms(discord):
    panel = (await discord.slash(discord.add_channel(), GM, "sample options", name="Orc")).message
    await discord.select(panel, GM, "Kobold 2")
    assert (panel.content, panel.ephemeral) == ("Picked ['2']", True)
    form = await discord.click(panel, GM, "Edit")
    assert (await discord.submit(form, {"Stats": "P14"})).text == "Kobold: P14"


async def test_files_deferrals_and_follow_ups(discord):
    answer = await discord.slash(discord.add_channel(), GM, "sample shout", file=Upload("a.txt", b"orc"))
    assert (answer.deferred, answer.text, answer.message.files) == (True, "Done", {"a.txt": b"ORC"})
    [followup] = await discord.until(lambda: answer.followups)
    assert (followup.text, followup.ephemeral) == ("And more", True)


async def test_permissions_installs_and_direct_messages(discord):
    table = discord.add_channel()
    manager = User("Manager", Permissions(manage_guild=True), [discord.add_role(table.guild, "Referee")])
    for channel, user, seen in [
        (table, manager, "[server cached manager roles]"),
        (discord.add_channel(discord.add_guild(installed=False)), GM, "[server user-install]"),
        (discord.add_dm(), GM, "[]"),
        (discord.add_dm(with_bot=False), GM, "[user-install]"),
    ]:
        assert (await discord.slash(channel, user, "sample where")).text == seen


async def test_channel_messages_are_stored_and_requests_counted(discord):
    table, before = discord.add_channel(), discord.counts.copy()
    await discord.slash(table, GM, "sample post")
    assert [(each.text, each.pinned) for each in table.messages] == [("Round 2", True), ("Posted", False)]
    assert discord.counts - before == {"send": 2, "edit": 1, "pin": 1, "delete": 1, "callback": 1}


@pytest.mark.parametrize(
    ("route", "fault", "texts"),
    [
        ("pin", {"code": 50013}, ["Draft", "Round 2", "403 50013"]),
        ("send", {"drop": True}, ["Dropped"]),
        ("send", {"drop": True, "applied": True}, ["Draft", "Dropped"]),
        ("send", {"status": 429, "applied": True}, ["Round 2", "Posted"]),
    ],
)
async def test_an_injected_fault_hits_one_request(discord, route, fault, texts):
    table = discord.add_channel()
    discord.inject(route, **fault)
    await discord.slash(table, GM, "sample post")
    assert [message.text for message in table.messages] == texts
    assert (await discord.slash(table, GM, "sample post")).text == "Posted"


async def test_a_late_answer_is_refused(discord, monkeypatch):
    monkeypatch.setattr(discord, "deadline", 0.05)
    discord.inject("callback", delay=0.1)
    with pytest.raises(Unanswered):
        await discord.slash(discord.add_channel(), GM, "ping")
    await discord.until(lambda: discord.requests[-1].code == 10062)


async def test_a_repeated_interaction_gets_40060(discord):
    table = discord.add_channel()
    answer = await discord.slash(table, GM, "ping")
    discord.redeliver(answer)
    await discord.until(lambda: answer.callbacks == 2)
    assert (discord.requests[-1].code, len(table.messages)) == (40060, 1)


async def test_a_resume_replays_only_what_was_missed(discord):
    table, identifies = discord.add_channel(), discord.gateway.identifies
    earlier = await discord.slash(table, GM, "ping")
    discord.drop_sockets()
    missed = await discord.slash(table, GM, "ping")
    await discord.until(lambda: discord.gateway.resumes == 2)
    assert (earlier.callbacks, missed.callbacks, discord.gateway.identifies) == (1, 1, identifies)

    discord.drop_sockets(resumable=False)
    await discord.until(lambda: discord.gateway.identifies == identifies + 2)
    assert (await discord.slash(table, GM, "ping")).text == "Pong"


async def test_overlapping_processes_share_events_and_see_servers_come_and_go():
    async with Discord(deadline=10) as discord:
        table = discord.add_channel()
        old, new = await discord.start_bot(module=IDLE_BOT), await discord.start_bot(module=SAMPLE_BOT)
        shared = await discord.slash(table, GM, "ping")
        await discord.until(lambda: shared.callbacks == 2)
        assert await old.terminate() == -signal.SIGTERM

        discord.remove_guild(table.guild, unavailable=True)
        discord.restore_guild(table.guild)
        assert (await discord.slash(table, GM, "sample where")).text == "[server cached]"
        assert "guild_unavailable" in new.output
        assert "guild_remove" not in new.output
        discord.remove_guild(table.guild)
        await discord.until(lambda: f"guild_remove {table.guild.id}" in new.output)
        assert await new.kill() == -signal.SIGKILL


async def test_a_wrong_token_is_rejected():
    async with Discord() as discord:
        with pytest.raises(AssertionError, match="LoginFailure"):
            await discord.start_bot(module=IDLE_BOT, env={"DISCORD_TOKEN": "wrong"})
        assert [(request.route, request.status) for request in discord.requests] == [("login", 401)]


async def test_without_recording_only_recent_messages_are_kept(monkeypatch):
    monkeypatch.setattr(api, "RECENT_INTERACTIONS", 5)
    async with Discord(record=False, deadline=10) as discord:
        table = discord.add_channel()
        await discord.start_bot(module=IDLE_BOT)
        for _ in range(20):
            await discord.slash(table, GM, "ping")
        assert (len(table.messages), len(discord.api.answers), discord.requests) == (5, 5, [])
        assert discord.counts["callback"] == 20


async def test_the_launcher_accepts_only_loopback_hosts():
    for host in ("localhost", "127.0.0.1", "::1"):
        require_loopback(host)
    with pytest.raises(PermissionError, match="loopback only"):
        require_loopback("any other name")
