"""All that reaches into what is private in discord.py."""

import time
from contextlib import suppress
from typing import Any

import discord
from discord.http import HTTPClient

SWEEP_SECONDS = 5


def forget_spent_limits(http: HTTPClient) -> None:
    """discord.py keeps each channel's limits for five minutes, and goes through them all to add one.

    That makes a tracker's cost grow with the number of fights. A limit whose window has passed says nothing.
    """
    next_sweep = 0.0

    def sweep() -> None:
        nonlocal next_sweep
        if time.monotonic() < next_sweep:
            return
        next_sweep = time.monotonic() + SWEEP_SECONDS
        for key, limit in list(http._buckets.items()):
            idle = limit._loop.time() - limit._last_request >= SWEEP_SECONDS
            unused = not limit.outgoing and not limit._pending_requests
            if idle and unused and (limit.expires is None or limit.is_expired()):
                del http._buckets[key]

    http._try_clear_expired_ratelimits = sweep  # type: ignore[method-assign]


def role_ids(interaction: discord.Interaction[Any]) -> tuple[int, ...]:
    """Gives the member's roles as Discord sent them. The public `roles` lists only those in the cache."""
    return tuple(interaction.user._roles) if isinstance(interaction.user, discord.Member) else ()


def let_go_of(interaction: discord.Interaction[Any]) -> None:
    """Its cached response points back at it, so only a garbage collection would free the two."""
    with suppress(AttributeError):
        del interaction._cs_response  # type: ignore[attr-defined]
