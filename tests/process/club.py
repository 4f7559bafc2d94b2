"""The real `killroll run`, a loopback Discord, and fights in which every hit can be counted."""

import asyncio
from contextlib import asynccontextmanager

from tests.databases import sql
from tests.loopback.server import KILLROLL, Discord
from tests.loopback.world import User

FOLLOWED_IN_PUBLIC = "-# 🔒"
FULL_HP = 9999
PATIENCE = 60  # Seconds, so that a busy machine fails nothing.


class Club:
    def __init__(self, discord, url):
        self.discord, self.url = discord, url
        self.gm = User("GM")
        self.gms = {}  # By channel, where another runs its fight.
        self.env = {"KILLROLL_DATABASE_URL": url}

    async def start(self, shard=None, hurried=False):
        env = self.env if shard is None else self.env | self.shard_settings(shard)
        module = "tests.process.hurried" if hurried else KILLROLL
        return await self.discord.start_bot(
            "run", env=env, module=module, shards=None if shard is None else 1
        )

    def shard_settings(self, shard):
        return {"KILLROLL_SHARD_COUNT": self.discord.api.shard_count, "KILLROLL_SHARD_IDS": shard}

    async def command(self, *args, **env):
        """Runs `killroll ARGS` to its end. Gives the exit code and the output, which has no traceback."""
        process = await self.discord.launch(*args, env=self.env | env)
        code = await process.wait(PATIENCE)
        assert "Traceback" not in process.output, process.output
        return code, process.output

    async def until(self, condition):
        return await self.discord.until(condition, PATIENCE)

    async def until_stored(self, query, rows):
        async with asyncio.timeout(PATIENCE):
            while True:
                if await sql(self.url, query) == rows:
                    return
                await asyncio.sleep(0.02)

    async def do(self, channel, command, user=None, **options):
        answer = await self.discord.slash(channel, user or self.gms.get(channel, self.gm), command, **options)
        await self.until(lambda: answer.text != "…" or answer.followups)
        assert not answer.text.startswith(("🚫", "⚠️")), answer.text
        await self.until(lambda: not answer.text.startswith(FOLLOWED_IN_PUBLIC) or answer.followups)
        return answer

    async def fight(self, channel=None, gm=None):
        """Against a giant whose hit points the tracker shows."""
        channel = channel or self.discord.add_channel()
        self.gms[channel] = gm or self.gm
        await self.do(channel, "encounter start", system="classic")
        await self.do(channel, "encounter add", name="Giant", stats=f"AC 4, HD 9, hp {FULL_HP}", side="party")
        return channel

    def hit(self, channel):
        return self.discord.slash(
            channel, self.gms.get(channel, self.gm), "damage", targets="Giant", amount="1"
        )

    async def hits(self):
        """How many are stored, by channel."""
        query = (
            "SELECT channel_id, hp FROM combatants JOIN encounters ON encounters.id = encounter_id "
            "WHERE combatants.name = 'Giant'"
        )
        return {channel_id: FULL_HP - hp for channel_id, hp in await sql(self.url, query)}

    async def tracker_shows(self, channel, hits):
        """Waits for the channel to have just one tracker, pinned and current."""

        def current():
            found = trackers(channel)
            return len(found) == 1 and found[0].pinned and f"{FULL_HP - hits}/" in found[0].text and found[0]

        return await self.until(current)

    async def tracker_is_settled(self, channel):
        """Waits until the bot has no more to do for the tracker, and gives the message id that it keeps."""
        query = f"SELECT tracker_id FROM encounters WHERE channel_id = {channel.id} AND tracker_step = step"
        async with asyncio.timeout(PATIENCE):
            while True:
                if rows := await sql(self.url, query):
                    return rows[0][0]
                await asyncio.sleep(0.02)


def lose_hp(points):
    """SQL that leaves the giant so many hit points down, behind the bot's back."""
    left = FULL_HP - points
    return (
        f"""UPDATE combatants SET hp = {left}, creature = replace(creature, '"hp":' || hp, '"hp":{left}')"""
    )


def trackers(channel):
    return [message for message in channel.messages if message.embeds]


def announcements(channel):
    """The public replies to hits."""
    return [m for m in channel.messages if not m.ephemeral and "1 damage" in m.content]


@asynccontextmanager
async def open_club(url, **options):
    async with Discord(**{"deadline": PATIENCE} | options) as discord:
        yield Club(discord, url)


def boards(channel):
    """The public messages that have a fight's buttons."""
    return [message for message in channel.messages if "Next" in message.buttons and not message.ephemeral]
