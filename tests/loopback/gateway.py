"""Discord's gateway: sessions that each hold a shard, and outlive their sockets."""

import asyncio
from collections import deque
from contextlib import suppress

import orjson
from aiohttp import WSMsgType, web

from tests.loopback.world import BOT, BOT_JSON, snowflake

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
LONGEST_REPLAY = 5000


class Session:
    def __init__(self, shard, shard_count):
        self.id = str(snowflake())
        self.shard, self.shard_count = shard, shard_count
        self.sequence = 0
        self.history = deque(maxlen=LONGEST_REPLAY)
        self.outbox = self.transport = None

    def holds(self, guild):
        return (guild.id >> 22 if guild else 0) % self.shard_count == self.shard

    def send(self, name, data):
        self.sequence += 1
        frame = orjson.dumps({"op": DISPATCH, "s": self.sequence, "t": name, "d": data})
        self.history.append(frame)
        if self.outbox:
            self.outbox.put_nowait(frame)


class Gateway:
    def __init__(self, token, guilds):
        self.token, self.guilds = token, guilds
        self.sessions = {}
        self.identifies = self.resumes = 0
        self.close_code = None  # If set, each identify is refused with it.

    def dispatch(self, guild, name, data):
        for session in self.sessions.values():
            if session.holds(guild):
                session.send(name, data)

    def drop_sockets(self, resumable):
        for session in self.sessions.values():
            if session.outbox:
                session.transport.abort()
                session.outbox = None
        if not resumable:
            self.sessions.clear()

    async def serve(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        outbox = asyncio.Queue()
        outbox.put_nowait(orjson.dumps({"op": HELLO, "d": {"heartbeat_interval": 41_250}}))
        writer = asyncio.create_task(_write(socket, outbox))
        session = None
        try:
            async for frame in socket:
                if frame.type is not WSMsgType.TEXT:
                    break
                message = orjson.loads(frame.data)
                op, data = message["op"], message["d"]
                if op == HEARTBEAT:
                    outbox.put_nowait(orjson.dumps({"op": HEARTBEAT_ACK}))
                elif op in (IDENTIFY, RESUME) and data["token"] != self.token:
                    await socket.close(code=4004)
                elif op == IDENTIFY and self.close_code:
                    self.identifies += 1
                    await socket.close(code=self.close_code)
                elif op == IDENTIFY:
                    session = self._identify(data, request, outbox)
                elif op == RESUME:
                    session = self._resume(data, request, outbox)
        finally:
            writer.cancel()
            if session and session.outbox is outbox:
                session.outbox = None
        return socket

    def _identify(self, data, request, outbox):
        session = Session(*data.get("shard", (0, 1)))
        session.outbox, session.transport = outbox, request.transport
        # A dead process never resumes, and its session would go on collecting events.
        self.sessions = {
            id: old for id, old in self.sessions.items() if old.outbox or old.shard != session.shard
        }
        self.sessions[session.id] = session
        guilds = [guild for guild in self.guilds if guild.installed and session.holds(guild)]
        ready = {
            "user": BOT_JSON,
            "application": {"id": str(BOT.id), "flags": 0},
            "session_id": session.id,
            "resume_gateway_url": f"ws://{request.host}/gateway",
            "shard": [session.shard, session.shard_count],
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
        }
        session.send("READY", ready)
        for guild in guilds:
            if guild.available:
                session.send("GUILD_CREATE", guild.json() | {"unavailable": False})
        self.identifies += 1
        return session

    def _resume(self, data, request, outbox):
        session = self.sessions.get(data["session_id"])
        if not session or (missed := session.sequence - data["seq"]) > len(session.history):
            outbox.put_nowait(orjson.dumps({"op": INVALID_SESSION, "d": False}))
            return None
        session.outbox, session.transport = outbox, request.transport
        for frame in list(session.history)[len(session.history) - missed :]:
            outbox.put_nowait(frame)
        session.send("RESUMED", {})
        self.resumes += 1
        return session


async def _write(socket, outbox):
    with suppress(ConnectionError):
        while True:
            await socket.send_frame(await outbox.get(), WSMsgType.TEXT)
