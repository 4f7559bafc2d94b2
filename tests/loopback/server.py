"""A Discord on loopback, for tests and benchmarks of the real process.

    async with Discord() as discord:
        table, gm = discord.add_channel(), User("GM")
        bot = await discord.start_bot("run")
        answer = await discord.slash(table, gm, "encounter add", name="Kobold", count=2)
        await bot.kill()

A user's action is sent at once and gives an `Answer`. Await it then, later or never.
"""

import asyncio
import sys
import tempfile
import time
from pathlib import Path

from aiohttp import web

from tests.loopback import interactions
from tests.loopback.api import ROUTES, Api, ApiError, Fault, remove
from tests.loopback.gateway import Gateway
from tests.loopback.interactions import Answer
from tests.loopback.process import BotProcess
from tests.loopback.world import Channel, Guild, Role, snowflake, walk

TOKEN = "loopback.test.token"
KILLROLL = "tests.loopback.launcher"
IDLE_BOT = "tests.loopback.idle_bot"


class Discord:
    def __init__(self, *, shard_count=1, record=True, deadline=3, python=sys.executable):
        """Without `record` it logs no requests and forgets old interactions and messages, to stay small.

        A first response that takes more than `deadline` seconds is refused, as on Discord.
        """
        self.deadline, self.python = deadline, python
        self.guilds = []
        self.api = Api(TOKEN, shard_count, record)
        self.gateway = Gateway(TOKEN, self.guilds)
        self.counts = self.api.counts
        self.requests = self.api.requests
        self._bots = []

    async def __aenter__(self):
        app = web.Application(client_max_size=25 * 2**20)
        app.add_routes([web.get("/gateway", self.gateway.serve), *self.api.routes()])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        self._folder = tempfile.TemporaryDirectory(prefix="killroll-")
        self.home = Path(self._folder.name)  # Each bot's home and working folder.
        return self

    async def __aexit__(self, *exception):
        await asyncio.gather(*(bot.kill() for bot in self._bots))
        await self._runner.cleanup()
        self._folder.cleanup()

    # Processes

    async def launch(self, *args, env=None, module=KILLROLL):
        """Starts a process and does not wait for it."""
        log = self.home / f"bot-{snowflake()}.log"
        bot = await BotProcess.start(
            self.python, module, (self.port, *args), {"DISCORD_TOKEN": TOKEN} | (env or {}), log
        )
        self._bots.append(bot)
        return bot

    async def start_bot(self, *args, env=None, module=KILLROLL, shards=None):
        """Waits until commands are known and the bot's `shards` (all, by default) are connected.

        Start bots one after another.
        """
        wanted = self.gateway.identifies + (shards or self.api.shard_count)
        bot = await self.launch(*args, env=env, module=module)

        def is_ready():
            assert bot.returncode is None, f"The bot exited with {bot.returncode}:\n{bot.output}"
            return self.gateway.identifies >= wanted and self.api.tree

        try:
            await self.until(is_ready, seconds=60)
        except TimeoutError:
            raise TimeoutError(f"The bot did not connect and sync:\n{bot.output}") from None
        return bot

    @staticmethod
    async def until(condition, seconds=10):
        """Waits for `condition()` to be true, and gives its value."""
        give_up = time.monotonic() + seconds
        while not (value := condition()):
            if time.monotonic() > give_up:
                raise TimeoutError(f"Still not so after {seconds} seconds")
            await asyncio.sleep(0.005)
        return value

    # Places

    def add_guild(self, *, installed=True, id=None):
        """Servers take the shards in turn. One that is not `installed` sees only user installs."""
        milliseconds = (self.guilds[-1].id >> 22) + 1 if self.guilds else (snowflake() >> 22) // 5040 * 5040
        guild = Guild(id or milliseconds << 22, installed)
        self.guilds.append(guild)
        self._announce(guild, "GUILD_CREATE", guild.json())
        return guild

    def remove_guild(self, guild, *, unavailable=False):
        """The bot is removed from the server or, if `unavailable`, the server has an outage."""
        self._announce(
            guild, "GUILD_DELETE", {"id": str(guild.id)} | ({"unavailable": True} if unavailable else {})
        )
        guild.installed, guild.available = unavailable, not unavailable

    def restore_guild(self, guild):
        after_outage = {} if guild.available else {"unavailable": False}
        guild.installed = guild.available = True
        self._announce(guild, "GUILD_CREATE", guild.json() | after_outage)

    def add_channel(self, guild=None, *, id=None, **fields):
        """In a new server, unless one is given."""
        channel = Channel(guild or self.add_guild(), id=id or snowflake(), **fields)
        channel.guild.channels.append(channel)
        self.api.channels[channel.id] = channel
        self._announce(channel.guild, "CHANNEL_CREATE", channel.json())
        return channel

    def add_dm(self, *, with_bot=True):
        channel = Channel(None, with_bot)
        self.api.channels[channel.id] = channel
        return channel

    def add_role(self, guild, name):
        role = Role(name)
        guild.roles.append(role)
        self._announce(guild, "GUILD_ROLE_CREATE", {"guild_id": str(guild.id), "role": role.json()})
        return role

    # What users do

    def slash(self, channel, user, command, /, **options):
        """An option's value is a str, int, float or bool, or a User, Role, Channel or Upload."""
        return self._command(interactions.COMMAND, channel, user, command, options)

    def autocomplete(self, channel, user, command, /, **options):
        """The last option is the one being typed."""
        return self._command(interactions.AUTOCOMPLETE, channel, user, command, options, [*options][-1])

    def click(self, message, user, label):
        answer = Answer(message.channel, user, interactions.COMPONENT, self.deadline, message)
        return self._send(answer, interactions.button_data(message, label))

    def select(self, message, user, *labels):
        answer = Answer(message.channel, user, interactions.COMPONENT, self.deadline, message)
        return self._send(answer, interactions.select_data(message, labels))

    def select_member(self, message, user, member):
        (menu,) = (component for component in walk(message.components) if component["type"] == 5)
        data = {"component_type": 5, "custom_id": menu["custom_id"], "values": [str(member.id)]}
        return self._send(Answer(message.channel, user, interactions.COMPONENT, self.deadline, message), data)

    def submit(self, form, typed):
        """`form` is the Answer that opened a modal, and `typed` maps its labels to text."""
        answer = Answer(form.channel, form.user, interactions.MODAL_SUBMIT, self.deadline, form.source)
        return self._send(answer, interactions.form_data(form.first, typed))

    delete_message = staticmethod(remove)

    # What goes wrong

    def redeliver(self, answer):
        self.gateway.dispatch(answer.channel.guild, "INTERACTION_CREATE", answer.event)

    def drop_sockets(self, *, resumable=True):
        """Cuts each gateway connection. If `resumable`, what is sent meanwhile is replayed."""
        self.gateway.drop_sockets(resumable)

    def inject(self, route, *, code=0, status=None, delay=0, drop=False, applied=False, times=1):
        """Delays the next request to one of ROUTES, fails it with `code` or `status`, or drops it.

        With `applied` it takes effect first, so that only the response is lost.
        """
        error = ApiError(code, status) if code or status else None
        if route not in ROUTES:
            raise LookupError(f"No route {route!r} among {list(ROUTES)}")
        if applied and not (error or drop):
            raise ValueError("`applied` needs a code, a status or `drop`")
        self.api.faults[route].extend([Fault(error, delay, drop, applied)] * times)

    def _command(self, kind, channel, user, command, options, focused=None):
        answer = Answer(channel, user, kind, self.deadline)
        url = f"http://127.0.0.1:{self.port}"
        return self._send(
            answer, interactions.command_data(self.api.tree, command, options, answer, url, focused)
        )

    def _send(self, answer, data):
        answer.event = answer.event_json(data)
        self.api.expect(answer)
        self.redeliver(answer)
        return answer

    def _announce(self, guild, name, data):
        if guild.installed:
            self.gateway.dispatch(guild, name, data)
