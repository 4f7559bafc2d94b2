import sys

import discord
from discord.http import HTTPClient

from bot.transport import discord_internals as rate_limits
from bot.transport.discord_internals import let_go_of


async def test_only_limits_that_say_nothing_are_forgotten():
    http = HTTPClient(None)
    spent, exhausted, busy = (http.get_ratelimit(key) for key in ("spent", "exhausted", "busy"))
    now = spent._loop.time()
    spent.expires, exhausted.expires = now - 1, now + 600
    await busy.acquire()
    for limit in (spent, exhausted, busy):
        limit._last_request = now - 60
    rate_limits.forget_spent_limits(http)
    http.get_ratelimit("new")
    assert set(http._buckets) == {"exhausted", "busy", "new"}


async def test_the_library_still_calls_the_sweep_that_is_replaced():
    http, calls = HTTPClient(None), []
    http._try_clear_expired_ratelimits = lambda: calls.append("swept")
    http.get_ratelimit("new")
    assert calls == ["swept"]


async def test_roles_are_read_as_discord_sent_them(table):
    role = table.guild.create_role("GM")
    member = table.person("Member", roles=[role])
    await table.gm.do("settings", gm_role=role)
    assert "Saved" in (await member.do("settings", open_numbers=True)).text


def test_an_interaction_that_is_let_go_of_is_in_no_cycle():
    interaction = object.__new__(discord.Interaction)
    alone = sys.getrefcount(interaction)
    assert interaction.response and sys.getrefcount(interaction) > alone
    let_go_of(interaction)
    assert sys.getrefcount(interaction) == alone
