"""How every command, button and form gets from Discord to an action, and back as a reply."""

import asyncio
import inspect
import logging
import os
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any, Protocol, TypeVar

import discord
from discord.ext import commands

from bot.context import Context, Stamp
from bot.store.batch import AlreadyApplied, NotBegun, Saved, Sender
from bot.store.encounters import Encounter
from bot.store.store import Store, Unavailable, Unconfirmed, read_apart
from bot.store.transaction import Tx
from bot.transport.delivery import Delivery, DiscordClock
from bot.transport.discord_internals import let_go_of, role_ids
from bot.transport.members import Members
from bot.transport.messages import PostedBoard
from bot.transport.options import hold_secrets, refuse_misplaced, refuse_overlong
from bot.transport.reply import Form, Reply, refused, superseding, veiled
from bot.transport.workers import Workers
from rules.dice.source import CountedDice, Dice, RandomDice
from rules.errors import Refusal

T = TypeVar("T")
U = TypeVar("U")
Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])
Work = Callable[[Context], T]
View = Callable[[T], Reply | Form | Awaitable[Reply]]

TRACKER_WAITS_SECONDS = 1  # For the reply, which should come first.

NOT_SAVED = "⚠️ I cannot reach my database, so that was not saved. Try again in a moment."
UNCONFIRMED = (
    "⚠️ I lost my database while saving that, so it may or may not have counted. "
    "Check with /encounter status or /sheet show before you try again."
)
OUR_FAULT = "⚠️ Something went wrong on my side. /encounter status shows where a fight stands."

log = logging.getLogger(__name__)


class Followers(Protocol):
    """Keeps the channels of fights current."""

    def refresh(
        self, encounter: Encounter, interaction: Any = None, repost: bool = False, is_as_saved: bool = False
    ) -> None: ...

    async def owe(self, moved: Encounter) -> None: ...

    def note_boards(self, posted: Sequence[PostedBoard], rewritten_id: int = 0) -> None: ...


class BaseBot(commands.AutoShardedBot):
    """The parts of the bot that cogs use."""

    store: Store
    trackers: Followers
    workers: Workers
    finish_deletion: Callable[[int], Awaitable[tuple[int, int]]]
    dice: Dice
    under_way: dict[int, asyncio.Task[Any] | None]  # By interaction.
    members: Members
    clock: DiscordClock
    command_ids: dict[str, int]  # Discord's, by top-level name. Empty until they are fetched.
    shards_away: set[int]  # Those that are disconnected, or are still being told what they missed.

    def shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % (self.shard_count or 1)

    def serves(self, guild_id: int) -> bool:
        """Whether this process holds the server's shard."""
        return self.shard_ids is None or self.shard_of(guild_id) in self.shard_ids


Interaction = discord.Interaction[BaseBot]


def _context_for(
    interaction: Interaction, stamp: Stamp | None = None
) -> Callable[[Tx, CountedDice], Context]:
    """The transaction and the dice are given afresh each time that an action is run."""
    return partial(
        Context,
        id=interaction.id,
        guild_id=interaction.guild_id or 0,
        channel_id=interaction.channel_id or 0,
        user_id=interaction.user.id,
        parent_id=getattr(interaction.channel, "parent_id", None),
        manages_server=interaction.permissions.manage_guild or interaction.permissions.administrator,
        role_ids=role_ids(interaction),
        stamp=stamp,
    )


async def act(
    interaction: Interaction,
    action: Work[T],
    view: View[T],
    stamp: Stamp | None = None,
    in_fight: bool = True,
) -> None:
    """Commits the action, then replies, then updates the tracker of any fight that it changed.

    `in_fight` is a hint: with it, the channel's fight is loaded in bulk with others.
    """
    client = interaction.client
    changed: list[Encounter] = []
    following: asyncio.TimerHandle | None = None

    def follow(is_told: bool = False) -> None:
        for encounter in changed:
            client.trackers.refresh(encounter, interaction, is_as_saved=is_told)

    async def work() -> Reply | Form:
        nonlocal following
        saved = await _commit(interaction, action, stamp, in_fight)
        if saved.encounters:
            changed.extend(saved.encounters)
            following = asyncio.get_running_loop().call_later(TRACKER_WAITS_SECONDS, follow)
        shown = await _rendered(view, saved.result)
        as_gm = any(interaction.user.id in encounter.fight.gm_ids for encounter in changed)
        return veiled(shown) if isinstance(shown, Reply) and hold_secrets(interaction, as_gm) else shown

    if not (is_told := await answer(interaction, work())):
        for encounter in changed:
            await client.trackers.owe(encounter)
    if following:
        following.cancel()
        follow(is_told and asyncio.get_running_loop().time() < following.when())


async def look(interaction: Interaction, action: Work[T], view: View[T], stamp: Stamp | None = None) -> None:
    """For an action that only reads."""

    async def work() -> Reply | Form:
        return await _rendered(view, await read(interaction, action, stamp))

    await answer(interaction, work())


async def say(interaction: Interaction, view: Callable[[], Reply]) -> None:
    """For a reply that needs nothing stored."""
    await answer(interaction, _rendered(lambda _: view(), None))


async def fail(interaction: Interaction, error: Exception) -> None:
    """For what goes wrong before any handler runs."""
    await say(interaction, lambda: _explained(interaction, error))


async def read(interaction: Interaction, action: Work[T], stamp: Stamp | None = None) -> T:
    client, context = interaction.client, _context_for(interaction, stamp)
    async with client.members.reading(interaction.user.id):
        return await client.store.read(lambda tx: action(context(tx, CountedDice(client.dice))))


async def write(interaction: Interaction, action: Work[T]) -> T:
    """For the last step of slow work that is given to `answer`. The action must change no fight."""
    return (await _commit(interaction, action, None, in_fight=False)).result


async def read_in_worker(interaction: Interaction, action: Work[T], then: Callable[[T], U]) -> U:
    """For an action that reads a great deal. `then` runs while that is being streamed. All must pickle."""
    client, job = interaction.client, partial(_chained, action, _context_for(interaction), then)
    return await client.workers.run(interaction.user.id, partial(read_apart, client.store.url, job))


async def look_in_worker(interaction: Interaction, action: Work[T], view: Callable[[T], Reply]) -> None:
    await answer(interaction, read_in_worker(interaction, action, view))


def tapped(name: str) -> Callable[[Handler], Handler]:
    """Marks a cog's method as the handler of the buttons, menus or form whose route has this name.

    It is given the route's arguments and then a menu's value, as annotated; a form's fields come as keywords.
    """

    def mark(handler: Handler) -> Handler:
        handler.route_name = name  # type: ignore[attr-defined]
        return handler

    return mark


def in_place_of(interaction: Interaction, view: Callable[[T], Reply]) -> Callable[[T], Reply]:
    """For a view whose public reply takes over from the card that was tapped."""

    def show(result: T) -> Reply:
        reply, card = view(result), interaction.message
        return reply if reply.private or not card else superseding(card.content, card.flags.ephemeral, reply)

    return show


def off_loop(interaction: Interaction, view: Callable[[T], Reply]) -> View[T]:
    """For a view that is slow. It, and what it is given, must pickle."""
    return lambda result: interaction.client.workers.run(interaction.user.id, partial(view, result))


def _chained(action: Work[T], context: Callable[..., Context], then: Callable[[T], U], tx: Tx) -> U:
    """Runs the action, and passes its result on. Unlike a lambda, a `partial` of it can be pickled."""
    return then(action(context(tx, CountedDice(RandomDice(os.urandom)))))


async def _commit(interaction: Interaction, action: Work[T], stamp: Stamp | None, in_fight: bool) -> Saved[T]:
    """Applies the action only while its sender still waits. One who saw it fail will send it again."""
    client, context = interaction.client, _context_for(interaction, stamp)
    delivery: Delivery = interaction.extras["delivery"]
    commit = partial(
        client.store.write,
        lambda tx: action(context(tx, CountedDice(client.dice))),
        interaction.guild_id or 0,
        interaction.channel_id if in_fight else None,
        interaction.id,
        Sender(interaction.user.id, delivery.is_surely_awaited),
    )
    try:
        saved: Saved[T] = await commit()
    except NotBegun:
        if not await delivery.is_in_time():
            log.warning("Dropped %s, which came too late.", _named(interaction))
            raise
        saved = await commit()
    delivery.went_through = True
    return saved


async def answer(interaction: Interaction, work: Awaitable[Reply | Form]) -> bool:
    """Replies with what the work gives, or with its failure. Says False if the channel is still owed that."""
    client = interaction.client
    if interaction.id in client.under_way:  # Discord may deliver an event twice.
        _abandon(work)
        return True
    client.under_way[interaction.id] = asyncio.current_task()
    replayed = client.shard_of(interaction.guild_id or 0) in client.shards_away
    interaction.extras["delivery"] = delivery = Delivery(interaction, client.clock, replayed)
    try:
        reply = await _outcome(interaction, work)
        return await delivery.send(reply, settled_here=client.store.take_credit(interaction.id))
    finally:
        client.trackers.note_boards(delivery.boards, delivery.rewritten_id)
        del client.under_way[interaction.id], interaction.extras["delivery"]
        let_go_of(interaction)


async def _outcome(interaction: Interaction, work: Awaitable[Reply | Form]) -> Reply | Form | None:
    try:
        with interaction.client.members.queueing(interaction.user.id):
            refuse_overlong(interaction)
            refuse_misplaced(interaction)
            return await work
    except (AlreadyApplied, NotBegun):
        return None
    except Exception as error:
        _abandon(work)
        return _explained(interaction, error)


def _explained(interaction: Interaction, error: Exception) -> Reply:
    """The one place where failures become private replies."""
    if isinstance(error, Refusal):
        error.__traceback__ = None  # Its frames point back at it, and hold all that the action loaded.
        return refused(error)
    if isinstance(error, Unavailable):
        log.warning("The database failed %s: %s", _named(interaction), error)
        return Reply(UNCONFIRMED if isinstance(error, Unconfirmed) else NOT_SAVED, private=True)
    log.error("A fault in %s", _named(interaction), exc_info=error)
    return Reply(OUR_FAULT, private=True)


def _abandon(work: Awaitable[object]) -> None:
    if inspect.iscoroutine(work):
        work.close()


def _named(interaction: Interaction) -> str:
    """For the log, which holds nothing that users typed."""
    data: Any = interaction.data
    what = f"/{interaction.command.qualified_name}" if interaction.command else data.get("custom_id", "")
    return f"{what.partition(':')[0]} (interaction {interaction.id}, channel {interaction.channel_id})"


async def _rendered(view: View[T], result: T) -> Reply | Form:
    shown = view(result)
    return await shown if inspect.isawaitable(shown) else shown
