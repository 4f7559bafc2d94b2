"""Users, servers, channels and messages, and the JSON that Discord gives for each."""

import itertools
import time
from collections import deque
from dataclasses import dataclass, field

from discord import ChannelType, MessageFlags, Permissions
from discord.utils import DISCORD_EPOCH, snowflake_time

USUAL_PERMISSIONS = Permissions.text() & ~Permissions(manage_messages=True) | Permissions(view_channel=True)
EPHEMERAL = MessageFlags.ephemeral.flag
LOADING = MessageFlags.loading.flag

_increment = itertools.count()


def snowflake():
    return (time.time_ns() // 1_000_000 - DISCORD_EPOCH) << 22 | next(_increment) % 2**22


@dataclass(eq=False)
class User:
    """`permissions` and `roles` hold in every server, and can be changed between commands."""

    name: str
    permissions: Permissions = USUAL_PERMISSIONS
    roles: list = field(default_factory=list)
    id: int = field(default_factory=snowflake)

    def json(self):
        return {"id": str(self.id), "username": self.name, "discriminator": "0", "avatar": None}

    def member_json(self):
        return {
            "user": self.json(),
            "roles": [str(role.id) for role in self.roles],
            "permissions": str(self.permissions.value),
            "flags": 0,
        }


BOT = User("Killroll", id=1_200_000_000_000_000_000)  # Its id is also the application's.
BOT_JSON = BOT.json() | {"bot": True}


@dataclass(eq=False)
class Role:
    name: str
    id: int = field(default_factory=snowflake)

    def json(self):
        return {"id": str(self.id), "name": self.name, "permissions": str(USUAL_PERMISSIONS.value)}


@dataclass(eq=False)
class Guild:
    id: int
    installed: bool  # False: the bot is no member, and is reached through users' own installs.
    available: bool = True
    channels: list = field(default_factory=list, repr=False)
    roles: list = field(default_factory=list)

    def json(self):
        return {
            "id": str(self.id),
            "name": "Server",
            "member_count": 2,
            "members": [BOT.member_json()],
            "roles": [role.json() for role in (Role("@everyone", self.id), *self.roles)],
            "channels": [channel.json() for channel in self.channels],
        }


@dataclass(eq=False)
class Channel:
    guild: Guild | None  # None: a direct message.
    with_bot: bool = True  # False: a direct message between other people.
    bot_permissions: Permissions = USUAL_PERMISSIONS
    type: ChannelType = ChannelType.text
    id: int = field(default_factory=snowflake)
    by_id: dict = field(default_factory=dict, repr=False)
    recent_posts: deque = field(default_factory=deque, repr=False)  # Sent or edited by a channel route.

    @property
    def messages(self):
        """Oldest first, ephemeral ones included."""
        return list(self.by_id.values())

    @property
    def has_bot(self):
        return self.guild.installed if self.guild else self.with_bot

    def json(self):
        if not self.guild:
            return {"id": str(self.id), "type": 1}
        place = {"id": str(self.id), "guild_id": str(self.guild.id), "name": "table", "position": 0}
        thread = {"parent_id": "1", "owner_id": "1", "message_count": 0, "member_count": 0}
        archive = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": "2020-01-01T00:00:00"}
        extra = {"bitrate": 8000, "user_limit": 0, "thread_metadata": archive, **thread}
        return place | {"type": self.type.value} | ({} if self.type is ChannelType.text else extra)


@dataclass
class Upload:
    """The value of an attachment option."""

    name: str
    data: bytes


@dataclass(eq=False, slots=True)
class Message:
    """A message of the bot's, as it stands now: edits change it in place."""

    channel: Channel = field(repr=False)
    id: int = field(default_factory=snowflake)
    content: str = ""
    embeds: list = field(default_factory=list)
    components: list = field(default_factory=list)
    files: dict = field(default_factory=dict, repr=False)  # Name to bytes.
    allowed_mentions: dict | None = None  # As on Discord, the latest request's alone.
    flags: int = 0
    nonce: str | None = None
    pinned: bool = False
    deleted: bool = False

    @property
    def ephemeral(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def text(self):
        """The content, the embeds' words and the text displays, a line each."""
        lines = [self.content]
        for embed in self.embeds:
            lines += [embed.get("author", {}).get("name"), embed.get("title"), embed.get("description")]
            lines += [entry[part] for entry in embed.get("fields", ()) for part in ("name", "value")]
            lines.append(embed.get("footer", {}).get("text"))
        lines += [component.get("content") for component in walk(self.components)]
        return "\n".join(filter(None, lines))

    @property
    def buttons(self):
        """By label."""
        return {
            component.get("label"): component for component in walk(self.components) if "style" in component
        }

    def write(self, body, files):
        for part, empty in (("content", ""), ("embeds", []), ("components", [])):
            if part in body:
                setattr(self, part, body[part] or empty)
        if "attachments" in body:
            kept = {attachment.get("filename") for attachment in body["attachments"]}
            self.files = {name: data for name, data in self.files.items() if name in kept}
        self.files |= files
        self.allowed_mentions = body.get("allowed_mentions")
        self.flags = (self.flags | body.get("flags", 0) & ~EPHEMERAL) & ~LOADING  # Privacy never changes.

    def json(self):
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 0,
            "author": BOT_JSON,
            "timestamp": snowflake_time(self.id),
            "edited_timestamp": None,
            "content": self.content,
            "embeds": self.embeds,
            "components": self.components,
            "attachments": [
                attachment_json(self.id + index, name, data, url="")
                for index, (name, data) in enumerate(self.files.items())
            ],
            "flags": self.flags,
            "pinned": self.pinned,
        }


def attachment_json(attachment_id, name, data, url):
    return {"id": str(attachment_id), "filename": name, "size": len(data), "url": url, "proxy_url": url}


def walk(components):
    """Every component, however deeply it is nested."""
    for component in components:
        yield component
        yield from walk(component.get("components", ()))
        yield from walk([component[key] for key in ("accessory", "component") if key in component])
