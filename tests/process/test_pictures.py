"""The real process uploads its pictures, and shows them in replies and trackers."""

import base64

import pytest

from bot.features.pictures.images import image
from bot.transport.pictures import STAND_INS
from tests.loopback.api import ROUTES, Api, Fault
from tests.loopback.server import Discord
from tests.loopback.world import snowflake
from tests.process.club import Club


@pytest.fixture
def uploads(monkeypatch):
    """Gives the loopback Discord an application's emoji."""
    held = []

    def upload(_, request):
        held.append({"id": str(snowflake()), **request.body})
        return held[-1]

    routes = {"emoji": ("GET", lambda *_: {"items": held}), "upload_emoji": ("POST", upload)}
    for name, (method, handler) in routes.items():
        monkeypatch.setitem(ROUTES, name, (method, "/applications/{app}/emojis", True))
        monkeypatch.setattr(Api, name, handler, raising=False)
    return held


async def test_a_kill_halfway_and_a_rate_limit_leave_one_of_each(uploads, database_url):
    async with Discord() as discord:
        club, channel = Club(discord, database_url), discord.add_channel()
        discord.api.faults["upload_emoji"].extend([Fault()] * 20)
        discord.inject("upload_emoji", delay=3600)
        first = await club.start()
        await club.until(lambda: discord.counts["upload_emoji"] == 21)
        assert "<:d20_7:" in (await club.do(channel, "roll", dice="d20", rolled="7")).text
        assert "[4]" in (await club.do(channel, "roll", dice="d4", rolled="4")).text
        await first.kill()

        discord.inject("upload_emoji", status=429)
        second = await club.start()
        await club.until(lambda: f"Uploaded {len(STAND_INS) - 20} dice pictures" in second.output)
        assert [each["name"] for each in uploads] == list(STAND_INS)
        assert base64.b64decode(uploads[0]["image"].partition(",")[2]) == image("d20_1")
        await club.do(channel, "encounter start", system="classic")
        await club.do(channel, "encounter add", name="Ogre")
        await club.until(lambda: any("<:monsters_hp8:" in str(each.body) for each in discord.requests))
        assert await second.terminate() == 0
