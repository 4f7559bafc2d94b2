"""Makes simcord's page act more like Discord: a whole typed command runs, and replies scroll into view.

simcord has no hooks for these, so this is the one file that uses what is private in it. It is pinned.
"""

from collections.abc import Callable, Mapping
from typing import Any

import discord
import simcord

from bot.transport.reply import refused
from rules.errors import Refusal

Reader = Callable[[str], tuple[str, dict[str, Any]]]  # From a line to a command's name and options.


def run_typed_commands(preview: simcord.Preview, read: Reader) -> None:
    """Runs each line of a message that starts with a slash. If any cannot be read, none is run."""
    inner: Any = preview
    prepare = inner._prepare_action

    def prepare_typed(page: Any, kind: str, body: Mapping[str, Any]) -> Any:
        as_chat = prepare(page, kind, body)  # It also checks the message, and who may send it.
        if kind != "send_message" or not body["content"].lstrip().startswith("/"):
            return as_chat

        async def run(action: Any, cursor: int) -> Any:
            try:
                commands = [read(line) for line in body["content"].splitlines() if line.strip()]
            except Refusal as refusal:
                _tell(preview, page.viewer, refused(refusal).text)
                failed = inner._finish_action(page, action, "failed", cursor)  # The text stays, to be mended.
                inner._publish_message_pages()
                return failed
            running = _in_turn(page.viewer, preview.channel, commands)
            return await inner._run_interaction_action(page, action, cursor, running, republish_all=True)

        return run

    inner._prepare_action = prepare_typed


def follow_replies(preview: simcord.Preview) -> None:
    """Scrolls to each new message that an action brings. The page would leave it below the fold."""
    inner: Any = preview
    publish = inner._publish
    followed: dict[str, int] = {}  # The newest message that each page has been taken to.

    def publish_newest(page: Any, *, reason: str = "action") -> None:
        if reason == "action" and (history := preview.channel.history(viewer=page.viewer)):
            if followed.get(page.id) != history[-1].id:
                page.target_id, page.window_end_id = history[-1].id, None
            followed[page.id] = history[-1].id
        publish(page, reason=reason)

    inner._publish = publish_newest


async def _in_turn(
    member: simcord.MemberActor, channel: simcord.ChannelHandle, commands: list[tuple[str, dict[str, Any]]]
) -> simcord.InteractionResult:
    """Gives the last one's result, from which the page opens any form."""
    return [await member.slash(channel, name, **options) for name, options in commands][-1]


def _tell(preview: simcord.Preview, member: simcord.MemberActor, text: str) -> None:
    """Says something in private, as the bot, with no interaction to answer."""
    backend = preview.env.backend
    user = {"id": str(member.id), "username": member.name, "discriminator": "0", "avatar": None}
    backend.create_message(
        preview.channel.id,
        backend.bot_user.id,
        text,
        flags=discord.MessageFlags(ephemeral=True).value,
        interaction_metadata={"id": "0", "type": discord.InteractionType.component.value, "user": user},
        broadcast=False,
    )
