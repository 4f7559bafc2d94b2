"""The real process, in DMs and as a user's own app in a server that it has not joined."""

import pytest
import pytest_asyncio

from tests.loopback.server import TOKEN, Discord
from tests.loopback.world import User

pytestmark = pytest.mark.asyncio(loop_scope="module")

PLACES = {
    "a DM with the bot": lambda discord: discord.add_dm(),
    "a DM between friends": lambda discord: discord.add_dm(with_bot=False),
    "a server without the bot": lambda discord: discord.add_channel(discord.add_guild(installed=False)),
}


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def discord():
    async with Discord(deadline=10) as discord:
        await discord.start_bot("run", env={"DISCORD_TOKEN": TOKEN})
        yield discord


async def test_the_commands_are_offered_everywhere(discord):
    for command in discord.api.tree:
        if command["name"] in ("roll", "macro", "luck"):
            assert (command["contexts"], command["integration_types"]) == ([0, 1, 2], [0, 1])
    assert {"roll", "macro", "luck"} <= {command["name"] for command in discord.api.tree}


@pytest.mark.parametrize("place", PLACES)
async def test_rolling(discord, place):
    channel, user, friend = PLACES[place](discord), User("Roller"), User("Friend")
    await discord.slash(channel, user, "macro save", name="axe", dice="d1+6")
    first = await discord.slash(channel, user, "roll", dice="@axe")
    assert first.text.endswith("= **7**") and not first.ephemeral
    assert (await discord.click(first.message, user, "Roll again")).text.endswith("= **7**")
    assert (await discord.autocomplete(channel, user, "roll", dice="a")).choices == ["@axe"]
    await discord.slash(channel, user, "roll", dice="5d6")
    assert "**d6** × 5" in (await discord.slash(channel, user, "luck", player=user)).text

    secret = await discord.slash(channel, user, "roll", dice="d1+98", secret=True)
    (stub,) = await discord.until(lambda: secret.followups)
    assert secret.ephemeral and not stub.ephemeral
    assert "**99**" not in (await discord.click(stub, friend, "Open")).text
    opened = await discord.click(stub, user, "Open")
    assert opened.text.endswith("= **99**") and opened.ephemeral
    assert not any("**99**" in message.text for message in channel.messages if not message.ephemeral)
    revealing = await discord.click(stub, user, "Reveal")
    [result] = await discord.until(lambda: revealing.followups)
    assert result.text.endswith("= **99**") and not result.ephemeral


async def test_saved_rolls_stay_in_their_server(discord):
    here, there, user = discord.add_channel(), discord.add_channel(), User("Roller")
    await discord.slash(here, user, "macro save", name="axe", dice="d6")
    assert "no saved roll" in (await discord.slash(there, user, "roll", dice="@axe")).text
