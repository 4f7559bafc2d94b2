"""What a user did, as Discord tells it to the bot, and what the bot answered."""

import asyncio
import time

from discord import AppCommandOptionType as OptionType

from tests.loopback.world import BOT, attachment_json, snowflake, walk

COMMAND, COMPONENT, AUTOCOMPLETE, MODAL_SUBMIT = 2, 3, 4, 5
REPLY, DEFERRED_REPLY, DEFERRED_UPDATE, UPDATE, CHOICES, MODAL = 4, 5, 6, 7, 8, 9
LONGEST_DEFERRAL = 30

_PYTHON_TYPES = {
    OptionType.string: (str,),
    OptionType.integer: (int,),
    OptionType.boolean: (bool,),
    OptionType.number: (int, float),
}


class Unanswered(AssertionError):
    pass


class Answer:
    """One interaction. Await it for the first response and, after a deferral, for what comes next."""

    def __init__(self, channel, user, kind, deadline, source=None):
        self.id = snowflake()
        self.channel, self.user, self.kind = channel, user, kind
        self.source = source  # The message that was clicked.
        self.event = None
        self.uploads = {}
        self.sent_at = time.perf_counter()
        self.expires_at = self.sent_at + deadline

        self.seconds = None  # To the first response.
        self.callbacks = 0  # Attempts at a first response, refused ones included.
        self.response = None  # The first one's type, such as REPLY or UPDATE.
        self.first = None  # Its data, as sent.
        self.original = None  # The message that it made or updated.
        self.edits = []  # Bodies, as sent.
        self.followups = []
        self.settled = asyncio.Event()
        self.followed = asyncio.Event()

    def __repr__(self):
        return f"Answer(response={self.response}, message={self.message})"

    def __await__(self):
        return self._wait().__await__()

    @property
    def deferred(self):
        return self.response in (DEFERRED_REPLY, DEFERRED_UPDATE)

    @property
    def message(self):
        """The message in which the user finds the answer."""
        if self.response == DEFERRED_UPDATE and not self.edits:
            return self.followups[0] if self.followups else None
        return self.original

    @property
    def text(self):
        return self.message.text

    @property
    def ephemeral(self):
        return self.message.ephemeral

    @property
    def choices(self):
        return [choice["name"] for choice in self.first["choices"]]

    def event_json(self, data):
        channel, guild = self.channel, self.channel.guild
        install = {"0": str(guild.id if guild else 0)} if channel.has_bot else {"1": str(self.user.id)}
        event = {
            "id": str(self.id),
            "application_id": str(BOT.id),
            "token": str(self.id),
            "type": self.kind,
            "version": 1,
            "data": data,
            "channel": channel.json(),
            "channel_id": str(channel.id),
            "context": 0 if guild else 1 if channel.has_bot else 2,
            "authorizing_integration_owners": install,
            "app_permissions": str(channel.bot_permissions.value),
            "attachment_size_limit": 10 * 2**20,
            "locale": "en-GB",
        }
        if guild:
            event |= {"guild_id": str(guild.id), "member": self.user.member_json()}
        else:
            event["user"] = self.user.json()
        if self.source:
            event["message"] = self.source.json()
        return event

    async def _wait(self):
        if not await self._settles_within(self.expires_at - time.perf_counter()):
            if self.response is None:
                raise Unanswered(f"No answer in time to {self.event['data']}")
            if not await self._settles_within(LONGEST_DEFERRAL):
                raise Unanswered(f"Nothing followed the deferral of {self.event['data']}")
        return self

    async def _settles_within(self, seconds):
        try:
            async with asyncio.timeout(seconds):
                return await self.settled.wait()
        except TimeoutError:
            return self.settled.is_set()


def command_data(tree, path, values, answer, url, focused=None):
    """Refuses what Discord's own client would not send. `focused` names the option being typed."""
    top, *groups = path.split()
    node = command = _named(tree, top)
    for name in groups:
        node = _named(node["options"], name)
    missing = [
        each["name"] for each in node["options"] if each.get("required") and each["name"] not in values
    ]
    if missing and not focused:
        raise ValueError(f"/{path} needs {missing}")
    resolved = {}
    options = []
    for name, value in values.items():
        option = _named(node["options"], name)
        if name != focused:
            value = _option_value(option, value, resolved, answer, url)
        options.append({"name": name, "type": option["type"], "value": value, "focused": name == focused})
    for depth, name in enumerate(reversed(groups)):
        options = [{"name": name, "type": depth + 1, "options": options}]  # 1: a subcommand. 2: its group.
    return {"id": command["id"], "name": top, "type": 1, "options": options, "resolved": resolved}


def button_data(message, label):
    button = message.buttons.get(label)
    if not button or button.get("disabled"):
        raise LookupError(f"No live button {label!r} among {list(message.buttons)}")
    return {"component_type": 2, "custom_id": button["custom_id"]}


def select_data(message, labels):
    for menu in walk(message.components):
        values = {option["label"]: option["value"] for option in menu.get("options", ())}
        if values and values.keys() >= set(labels) and not menu.get("disabled"):
            picked = [values[label] for label in labels]
            return {"component_type": 3, "custom_id": menu["custom_id"], "values": picked}
    raise LookupError(f"No live menu offers {labels}")


def form_data(modal, typed):
    """Text inputs that `typed` leaves out keep what the form came with."""
    typed = dict(typed)
    rows = []
    for row in modal["components"]:
        for box in (component for component in walk([row]) if component["type"] == 4):
            value = typed.pop(row.get("label") or box["label"], box.get("value", ""))
            filled = {"type": 4, "custom_id": box["custom_id"], "value": value}
            rows.append(
                {"type": 18, "component": filled} if "label" in row else row | {"components": [filled]}
            )
    if typed:
        raise LookupError(f"The form has no text input labelled {list(typed)}")
    return {"custom_id": modal["custom_id"], "components": rows}


def _named(nodes, name):
    for node in nodes:
        if node["name"] == name:
            return node
    raise LookupError(f"No {name!r} among {[node['name'] for node in nodes]}")


def _option_value(option, value, resolved, answer, url):
    kind = OptionType(option["type"])
    if kind in _PYTHON_TYPES:
        if type(value) not in _PYTHON_TYPES[kind]:
            raise TypeError(f"{option['name']} is of type {kind.name}, and {value!r} is not")
        if choices := option.get("choices"):
            return value if value in [each["value"] for each in choices] else _named(choices, value)["value"]
        bound, size = ("length", len(value)) if kind is OptionType.string else ("value", value)
        if not option.get(f"min_{bound}", size) <= size <= option.get(f"max_{bound}", size):
            raise ValueError(f"{value!r} is out of range for {option['name']}")
        return value
    if kind is OptionType.attachment:
        key = str(snowflake())
        answer.uploads[key] = value.data
        link = f"{url}/api/uploads/{answer.id}/{key}"
        found = {"attachments": attachment_json(key, value.name, value.data, link)}
    else:
        key = str(value.id)
        found = {f"{kind.name}s": value.json() | {"permissions": str(answer.user.permissions.value)}}
        if kind is OptionType.user and answer.channel.guild:
            found["members"] = value.member_json()
    for group, payload in found.items():
        resolved.setdefault(group, {})[key] = payload
    return key
