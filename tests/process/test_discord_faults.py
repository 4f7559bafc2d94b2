"""Whatever Discord does to a request, a move is applied once and the channel hears of it once."""

import asyncio

import pytest
import pytest_asyncio
from discord import ChannelType

from tests.databases import fresh_database, sql
from tests.process.club import announcements, open_club, trackers

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def club(tmp_path_factory):
    with fresh_database(tmp_path_factory.mktemp("club")) as url:
        async with open_club(url) as club:
            club.bot = await club.start(hurried=True)
            yield club
            assert "Traceback" not in club.bot.output, club.bot.output


@pytest_asyncio.fixture(loop_scope="module")
async def channel(club):
    channel = await club.fight()
    await club.tracker_shows(channel, 0)
    yield channel
    assert not any(club.discord.api.faults.values()), "an injected fault was never met"


async def settles_at_one_hit(club, channel):
    await club.tracker_shows(channel, 1)
    assert (await club.hits())[channel.id] == 1


def notes(channel):
    return "\n".join(message.content for message in channel.messages if "⚠️" in message.content)


@pytest.mark.parametrize(
    "fault",
    [
        *({"code": code} for code in (10062, 10015, 50027, 40094, 50083, 99999)),
        {"drop": True},
        {"drop": True, "applied": True},
        {"status": 429},
        {"status": 429, "applied": True},  # discord.py's own retry then meets 40060.
    ],
    ids=str,
)
async def test_a_saved_move_reaches_the_channel_once(club, channel, fault):
    club.discord.inject("callback", **fault)
    club.hit(channel)
    await settles_at_one_hit(club, channel)
    (announced,) = await club.until(lambda: announcements(channel))
    assert announced.buttons and announced.allowed_mentions["parse"] == []


@pytest.mark.parametrize(
    "faults",
    [
        [("callback", {"drop": True, "times": 4})],
        [("callback", {"code": 10062}), ("send", {"status": 503})],
        [("callback", {"code": 10062}), ("send", {"drop": True, "times": 9})],
        [("callback", {"delay": 3.5, "drop": True})],
    ],
    ids=str,
)
async def test_a_move_is_announced_however_long_discord_stumbles(club, channel, faults):
    for route, fault in faults:
        club.discord.inject(route, **fault)
    club.hit(channel)
    await settles_at_one_hit(club, channel)
    (announced,) = await club.until(lambda: announcements(channel))
    undone = await club.discord.click(announced, club.gm, "Undo")
    assert "undid" in (await club.until(lambda: undone.followups))[0].text


async def test_the_tracker_does_not_wait_for_a_reply_that_hangs(club, channel):
    club.discord.inject("callback", delay=3.5, drop=True, times=2)
    club.hit(channel)
    await settles_at_one_hit(club, channel)
    assert not announcements(channel)
    await club.until(lambda: announcements(channel))


@pytest.mark.parametrize("fault", [None, {"code": 10062}, {"drop": True, "applied": True}], ids=str)
async def test_a_stat_line_is_never_on_a_public_first_response(club, channel, fault):
    if fault:
        club.discord.inject("callback", **fault)
    answer = club.discord.slash(channel, club.gm, "encounter add", name="Shaman", stats="AC 5, HD 3")
    (told,) = await club.until(lambda: [m for m in channel.messages if "Shaman** enters" in m.content])
    assert told is not answer.original and not told.ephemeral and told.buttons
    assert not answer.original or answer.original.ephemeral


@pytest.mark.parametrize(
    ("code", "words", "private"),
    [
        (50035, "turned away part", False),
        (50006, "turned away part", False),
        (200000, "filter blocked", False),
        (240000, "filter blocked", False),
        (50001, "View Channel", True),
        (50013, "Send Messages", True),
        (160005, "locked", True),
    ],
)
async def test_a_reply_that_is_turned_away_has_a_stand_in(club, channel, code, words, private):
    club.discord.inject("callback", code=code)
    answer = await club.hit(channel)
    assert words in answer.text and answer.ephemeral == private
    assert ("Giant" in answer.text) == ("filter" not in words)
    assert answer.message.buttons or "turned away" in words
    await settles_at_one_hit(club, channel)


@pytest.mark.parametrize("code", [40005, 50045, 400001])
async def test_a_refused_upload_is_explained(club, channel, code):
    club.discord.inject("callback", code=code)
    answer = await club.discord.slash(channel, club.gm, "encounter export")
    assert "refused the file" in answer.text and not answer.message.files


@pytest.mark.parametrize("command", ["encounter export", "encounter log", "odds dice"])
async def test_a_file_is_uploaded_after_a_deferral(club, channel, command):
    answer = await club.do(channel, command, **{"dice": "3d6"} if command == "odds dice" else {})
    assert answer.deferred and answer.message.files


async def test_a_private_save_that_is_answered_late_is_told_in_the_channel(club, channel):
    club.discord.inject("callback", code=10062)
    club.discord.slash(channel, club.gm, "macro save", name="ambush", dice="2d6")
    (told,) = await club.until(lambda: [m for m in channel.messages if "went through" in m.content])
    assert f"<@{club.gm.id}>" in told.content and "ambush" not in told.content
    assert "ambush" in (await club.do(channel, "macro list")).text


async def test_a_nul_is_dropped(club, channel):
    await club.do(channel, "encounter add", name="Ko\0bold", stats="AC 7,\0 HD 1")
    await club.until(lambda: any("**Kobold** enters" in message.content for message in channel.messages))


async def test_a_private_reply_that_is_too_late_never_goes_public(club, channel):
    club.discord.inject("callback", code=10062)
    club.discord.slash(channel, club.gm, "encounter add", name="Lurker", stats="AC 4, HD 1", hidden=True)
    await club.until(lambda: not club.discord.api.faults["callback"])
    await club.hit(channel)
    await settles_at_one_hit(club, channel)
    assert not any("Lurker" in message.text for message in channel.messages)


async def test_a_repeated_event_is_applied_and_answered_once(club, channel):
    answer = club.hit(channel)
    club.discord.redeliver(answer)
    await settles_at_one_hit(club, channel)
    club.discord.redeliver(answer)
    await club.hit(channel)
    assert (answer.callbacks, len(announcements(channel)), (await club.hits())[channel.id]) == (1, 2, 2)


async def test_of_racing_taps_one_counts(club, channel):
    message = (await club.hit(channel)).message
    taps = await asyncio.gather(*(club.discord.click(message, club.gm, "Undo") for _ in range(5)))
    assert sorted("earlier turn" in tap.text for tap in taps) == [False, True, True, True, True]
    assert (await club.hits())[channel.id] == 0


async def test_a_resume_applies_what_is_still_awaited_and_not_what_the_user_saw_fail(club, channel):
    club.discord.drop_sockets()
    failed, awaited = club.hit(channel), club.hit(channel)
    failed.expires_at = 0
    await awaited
    await settles_at_one_hit(club, channel)
    assert (failed.callbacks, len(announcements(channel))) == (1, 1)
    assert not any(message.content == "…" for message in channel.messages)


@pytest.mark.parametrize(
    ("fault", "reposted"),
    [
        ({"code": 30046, "times": 5}, True),
        ({"code": 50083}, True),
        ({"drop": True}, False),
        ({"status": 503}, False),
    ],
    ids=str,
)
async def test_the_tracker_recovers(club, channel, fault, reposted):
    (old,) = trackers(channel)
    club.discord.inject("edit", **fault)
    await club.hit(channel)
    assert (await club.tracker_shows(channel, 1) is not old) == reposted


@pytest.mark.parametrize(("route", "applied"), [("send", True), ("send", False), ("pin", False)])
async def test_a_deleted_tracker_is_posted_again_once_through_dropped_connections(
    club, channel, route, applied
):
    club.discord.delete_message(*trackers(channel))
    club.discord.inject(route, drop=True, applied=applied, times=2)
    await club.hit(channel)
    await settles_at_one_hit(club, channel)


@pytest.mark.parametrize(
    ("code", "words"), [(50001, "View Channel"), (50013, "Send Mess"), (160005, "unlocked")]
)
async def test_a_forbidden_tracker_is_explained_once_and_not_tried_again(club, channel, code, words):
    club.discord.inject("edit", code=code)
    await club.hit(channel)
    await club.until(lambda: words in notes(channel))
    await club.hit(channel)
    await club.tracker_is_settled(channel)
    assert notes(channel).count("⚠️") == 1 and "9999/" in trackers(channel)[0].text
    await club.do(channel, "encounter status")
    await club.tracker_shows(channel, 2)


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        (ChannelType.text, "View Channel, Send Messages and"),
        (ChannelType.public_thread, "View Channel, Send Messages in Threads"),
        (ChannelType.private_thread, "adding to this thread"),
        (ChannelType.voice, "Connect"),
    ],
    ids=str,
)
async def test_the_advice_fits_the_kind_of_channel(club, kind, words):
    channel = club.discord.add_channel(type=kind)
    club.discord.inject("send", code=50001)
    await club.fight(channel)
    assert words in await club.until(lambda: notes(channel))


async def test_a_voice_channels_tracker_is_not_pinned(club):
    channel = await club.fight(club.discord.add_channel(type=ChannelType.voice))
    await club.tracker_is_settled(channel)
    assert not trackers(channel)[0].pinned and not notes(channel)


async def test_a_tracker_that_is_days_old_is_edited_where_it_is(club, channel):
    (old,) = trackers(channel)
    await club.tracker_is_settled(channel)
    aged_id = old.id - (3 * 86_400_000 << 22)
    channel.by_id[aged_id], old.id = channel.by_id.pop(old.id), aged_id
    await sql(club.url, f"UPDATE encounters SET tracker_id = {aged_id} WHERE channel_id = {channel.id}")
    await club.hit(channel)
    assert await club.tracker_shows(channel, 1) is old


@pytest.mark.parametrize("code", [10003, 10004, 10007])
async def test_a_place_that_is_gone_is_forgotten(club, channel, code):
    club.discord.inject("edit", code=code)
    await club.hit(channel)
    assert await club.tracker_is_settled(channel) is None


@pytest.mark.parametrize("code", [200000, 240000, 50035])
async def test_a_filtered_tracker_goes_on_without_the_names(club, channel, code):
    club.discord.inject("edit", code=code)
    await club.hit(channel)
    await club.tracker_is_settled(channel)
    (tracker,) = trackers(channel)
    assert "Giant" not in tracker.text and "Join" in tracker.buttons


async def test_with_the_pins_full_the_tracker_goes_on_unpinned(club):
    club.discord.inject("pin", code=30003)
    channel = await club.fight()
    await club.hit(channel)
    await club.tracker_is_settled(channel)
    (tracker,) = trackers(channel)
    assert "9998/" in tracker.text and not tracker.pinned and not notes(channel)
