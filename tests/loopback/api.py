"""Discord's HTTP routes. Each is counted, logged and sabotaged under the name of its method."""

import asyncio
import time
from collections import Counter, OrderedDict, defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass

import orjson
from aiohttp import web

from tests.loopback.interactions import DEFERRED_REPLY, DEFERRED_UPDATE, REPLY, UPDATE
from tests.loopback.world import BOT, BOT_JSON, EPHEMERAL, LOADING, Message, snowflake

# Method, path, and whether it needs the bot's token.
ROUTES = {
    "login": ("GET", "/users/@me", True),
    "application": ("GET", "/oauth2/applications/@me", True),
    "gateway": ("GET", "/gateway/bot", True),
    "sync": ("PUT", "/applications/{app}/commands", True),
    "commands": ("GET", "/applications/{app}/commands", True),
    "callback": ("POST", "/interactions/{interaction}/{token}/callback", False),
    "followup": ("POST", "/webhooks/{app}/{token}", False),
    "get_reply": ("GET", "/webhooks/{app}/{token}/messages/{message}", False),
    "edit_reply": ("PATCH", "/webhooks/{app}/{token}/messages/{message}", False),
    "delete_reply": ("DELETE", "/webhooks/{app}/{token}/messages/{message}", False),
    "send": ("POST", "/channels/{channel}/messages", True),
    "get": ("GET", "/channels/{channel}/messages/{message}", True),
    "edit": ("PATCH", "/channels/{channel}/messages/{message}", True),
    "delete": ("DELETE", "/channels/{channel}/messages/{message}", True),
    "pin": ("PUT", "/channels/{channel}/messages/pins/{message}", True),
    "unpin": ("DELETE", "/channels/{channel}/messages/pins/{message}", True),
    "download": ("GET", "/uploads/{token}/{upload}", False),
}
# What is kept while recording is off.
RECENT_INTERACTIONS = 10_000
RECENT_POSTS = 10

_STATUSES = {50001: 403, 50007: 403, 50013: 403, 160005: 403, 50027: 401, 40005: 413, 30046: 429}


class ApiError(Exception):
    def __init__(self, code, status=None):
        self.code = code
        self.status = status or _STATUSES.get(code, 404 if 10_000 < code < 20_000 else 400)

    def response(self):
        body = {"code": self.code, "message": f"Loopback error {self.code}", "retry_after": 0.05}
        # Without Via, discord.py takes a 429 for a ban.
        return _json(body, status=self.status, headers={"Via": "loopback"})


@dataclass
class Fault:
    error: ApiError | None = None
    delay: float = 0
    drop: bool = False
    applied: bool = False


@dataclass(slots=True)
class Request:
    route: str
    path: dict
    body: dict | list | None
    files: dict
    host: str
    status: int | None = None  # None: under way, or dropped.
    code: int | None = None


class Api:
    def __init__(self, token, shard_count, record):
        self.token, self.shard_count, self.record = token, shard_count, record
        self.tree = []
        self.start_limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        self.channels = {}
        self.answers = OrderedDict()
        self.faults = defaultdict(deque)
        self.counts = Counter()
        self.requests = []

    def routes(self):
        return [
            web.route(method, f"/api{path}", self._handler(name, needs_token))
            for name, (method, path, needs_token) in ROUTES.items()
        ]

    def expect(self, answer):
        self.answers[str(answer.id)] = answer
        if not self.record and len(self.answers) > RECENT_INTERACTIONS:
            _, old = self.answers.popitem(last=False)
            for message in (old.original, *old.followups):
                if message and message is not old.source and message not in old.channel.recent_posts:
                    self._forget(message)

    def login(self, request):
        return BOT_JSON

    def application(self, request):
        return {"id": str(BOT.id), "name": BOT.name, "description": "", "icon": None, "verify_key": ""} | {
            "owner": BOT_JSON,
            "bot_public": True,
            "bot_require_code_grant": False,
        }

    def gateway(self, request):
        return {
            "url": f"ws://{request.host}/gateway",
            "shards": self.shard_count,
            "session_start_limit": self.start_limit,
        }

    def sync(self, request):
        ids = {command["name"]: command["id"] for command in self.tree}
        self.tree = [
            {"id": ids.get(each["name"], str(snowflake())), "application_id": str(BOT.id), "description": ""}
            | {"version": str(snowflake())}
            | each
            for each in request.body
        ]
        return self.tree

    def commands(self, request):
        return self.tree

    def callback(self, request):
        answer = self.answers.get(request.path["token"])
        if not answer:
            raise ApiError(10062)
        answer.callbacks += 1
        now = time.perf_counter()
        if answer.response:
            raise ApiError(40060)
        if now > answer.expires_at:
            raise ApiError(10062)
        response, data = request.body["type"], request.body.get("data") or {}
        if response == REPLY:
            answer.original = _create(answer.channel, data, request.files)
        elif response == DEFERRED_REPLY:
            answer.original = Message(answer.channel, flags=data.get("flags", 0) | LOADING)
            answer.channel.by_id[answer.original.id] = answer.original
        elif response == UPDATE:
            answer.original = _write(answer.source, data, request.files)
        elif response == DEFERRED_UPDATE:
            answer.original = answer.source
        answer.response, answer.first, answer.seconds = response, data, now - answer.sent_at
        if not answer.deferred:
            answer.settled.set()
        result = {"interaction": {"id": str(answer.id), "type": answer.kind}, "resource": {"type": response}}
        if message := answer.original:
            result["interaction"] |= {
                "response_message_id": str(message.id),
                "response_message_loading": response == DEFERRED_REPLY,
                "response_message_ephemeral": message.ephemeral,
            }
            result["resource"]["message"] = message.json()
        return result

    def followup(self, request):
        answer = self._acknowledged(request)
        if answer.original and answer.original.flags & LOADING and not answer.original.deleted:
            return self._edit_reply(answer, answer.original, request)
        if not answer.channel.has_bot and len(answer.followups) == 5:
            raise ApiError(40094)
        answer.followups.append(_create(answer.channel, request.body, request.files))
        answer.followed.set()
        answer.settled.set()
        return answer.followups[-1].json()

    def get_reply(self, request):
        return self._reply(request).json()

    def edit_reply(self, request):
        return self._edit_reply(self._acknowledged(request), self._reply(request), request)

    def delete_reply(self, request):
        remove(self._reply(request))
        self._acknowledged(request).settled.set()

    def send(self, request):
        channel, nonce = self._channel(request), request.body.get("nonce")
        message = next((post for post in channel.recent_posts if nonce and post.nonce == nonce), None)
        message = message or _create(channel, request.body, request.files)
        message.nonce = nonce
        return self._touch(message).json()

    def get(self, request):
        return self._post(request).json()

    def edit(self, request):
        return self._touch(_write(self._post(request), request.body, request.files)).json()

    def delete(self, request):
        remove(self._post(request))

    def pin(self, request):
        self._post(request).pinned = True

    def unpin(self, request):
        message = self._post(request)
        message.pinned = False
        self._touch(message)

    def download(self, request):
        return self.answers[request.path["token"]].uploads[request.path["upload"]]

    def _handler(self, name, needs_token):
        route = getattr(self, name)

        async def handle(http):
            request = Request(name, http.match_info, *await _read(http), http.host)
            self.counts[name] += 1
            if self.record:
                self.requests.append(request)
            try:
                if needs_token and http.headers.get("Authorization") != f"Bot {self.token}":
                    raise ApiError(0, 401)
                if self.faults[name]:
                    fault = self.faults[name].popleft()
                    await asyncio.sleep(fault.delay)
                    if fault.applied:
                        with suppress(ApiError):
                            route(request)
                    if fault.drop:
                        if http.transport:
                            http.transport.abort()
                        return web.Response()
                    if fault.error:
                        raise fault.error
                response = _response(route(request))
            except ApiError as error:
                request.code, response = error.code, error.response()
            request.status = response.status
            return response

        return handle

    def _acknowledged(self, request):
        answer = self.answers.get(request.path["token"])
        if not answer or not answer.response:
            raise ApiError(10015)
        return answer

    def _reply(self, request):
        answer, wanted = self._acknowledged(request), request.path["message"]
        message = answer.original if wanted == "@original" else answer.channel.by_id.get(int(wanted))
        if not message or message.deleted:
            raise ApiError(10008)
        return message

    def _edit_reply(self, answer, message, request):
        _write(message, request.body, request.files)
        answer.edits.append(request.body)
        answer.settled.set()
        return message.json()

    def _channel(self, request):
        channel = self.channels.get(int(request.path["channel"]))
        if not channel or not channel.has_bot:
            raise ApiError(50001 if channel else 10003)
        return channel

    def _post(self, request):
        message = self._channel(request).by_id.get(int(request.path["message"]))
        if not message or message.ephemeral:
            raise ApiError(10008)
        return message

    def _touch(self, message):
        recent = message.channel.recent_posts
        if message in recent:
            recent.remove(message)
        recent.append(message)
        if len(recent) > RECENT_POSTS:
            self._forget(recent.popleft())
        return message

    def _forget(self, message):
        if not self.record and not message.pinned:
            message.channel.by_id.pop(message.id, None)


def remove(message):
    message.deleted = True
    message.channel.by_id.pop(message.id, None)


def _create(channel, body, files):
    if not (files or any(body.get(part) for part in ("content", "embeds", "components"))):
        raise ApiError(50006)
    message = _write(Message(channel, flags=body.get("flags", 0) & EPHEMERAL), body, files)
    channel.by_id[message.id] = message
    return message


def _write(message, body, files):
    if len(body.get("content") or "") > 2000:
        raise ApiError(50035)
    message.write(body, files)
    return message


async def _read(http):
    """The JSON body, and files by name."""
    if not http.body_exists:
        return None, {}
    if http.content_type != "multipart/form-data":
        return orjson.loads(await http.read()), {}
    parts = {part.filename: bytes(await part.read()) async for part in await http.multipart()}
    return orjson.loads(parts.pop(None)), parts


def _response(result):
    if result is None:
        return web.Response(status=204)
    return web.Response(body=result) if isinstance(result, bytes) else _json(result)


def _json(body, **options):
    # discord.py takes a content type with a charset for text.
    return web.Response(body=orjson.dumps(body), content_type="application/json", **options)
