"""The loopback REST API, and the faults that can be put in its way."""

import asyncio
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from aiohttp import BodyPartReader, web
from msgspec import json

from tests.wire.gateway import Gateway
from tests.wire.interactions import Interaction
from tests.wire.rate_limits import OLD_SECONDS, TOO_MANY_OLD_EDITS, RateLimits
from tests.wire.world import (
    APPLICATION,
    APPLICATION_ID,
    BOT_USER,
    ApiError,
    Channel,
    Json,
    Message,
    snowflake,
)

FILE_LIMIT = 10 * 1024 * 1024
# discord.py reads JSON only under this exact type.
HEADERS = {"Content-Type": "application/json"}
# With this, it sends the same request up to five times after a 429. Without, it gives up at once.
VIA = {"Via": "1.1 loopback"}
_CHANNEL_EDIT = re.compile(r"PATCH /channels/\d+/messages/(\d+)")


@dataclass
class Call:
    """A request that the bot made, and how it ended."""

    method: str
    path: str
    body: Any = None
    files: dict[str, bytes] = field(default_factory=dict)
    status: int = 200
    code: int = 0
    at: float = field(default_factory=time.perf_counter)


@dataclass
class Fault:
    pattern: re.Pattern[str]
    status: int
    times: int
    applied: bool
    body: Json
    via: bool


@dataclass
class Hold:
    pattern: re.Pattern[str]
    calls: list[Call] = field(default_factory=list)
    released: asyncio.Event = field(default_factory=asyncio.Event)


class Rest:
    def __init__(self, gateway: Gateway, shard_count: int) -> None:
        self.channels: dict[int, Channel] = {}
        self.messages: dict[int, Message] = {}
        self.interactions: dict[str, Interaction] = {}
        self.commands: dict[str, Json] = {}
        self.uploads: dict[str, bytes] = {}
        self.users: dict[int, Json] = {APPLICATION_ID: BOT_USER}
        self.calls: list[Call] = []
        # How long the answer to each request takes to come back.
        self.delay = 0.0
        self.limits = RateLimits()
        self._holds: list[Hold] = []
        # For each channel, the interaction whose answer last failed or hung.
        self._let_down: dict[Channel, Interaction] = {}
        self._faults: list[Fault] = []
        self._gateway = gateway
        self._shard_count = shard_count
        webhook = r"/webhooks/\d+/([^/]+)"
        messages = r"/channels/(\d+)/messages"
        routes: dict[str, Callable[..., Any]] = {
            r"POST /interactions/\d+/([^/]+)/callback": self._callback,
            rf"POST {webhook}": self._follow_up,
            rf"(?:GET|PATCH|DELETE) {webhook}/messages/([^/]+)": self._webhook_message,
            rf"POST {messages}": self._send,
            rf"(?:GET|PATCH|DELETE) {messages}/(\d+)": self._channel_message,
            rf"(?:PUT|DELETE) {messages}/pins/(\d+)": self._pin,
            r"GET /channels/(\d+)": lambda _, channel: self._channel(channel).payload(),
            r"GET /users/@me": lambda _: BOT_USER,
            r"GET /users/(\d+)": self._user,
            r"GET (?:/oauth2)?/applications/@me": lambda _: APPLICATION,
            r"GET /gateway(?:/bot)?": self._describe_gateway,
            r"(?:GET|PUT) /applications/\d+(?:/guilds/\d+)?/commands": self._sync,
        }
        self._routes = [(re.compile(route), handler) for route, handler in routes.items()]

    def fail(
        self,
        pattern: str,
        status: int,
        *,
        times: int = 1,
        retry_after: float = 0.1,
        applied: bool = False,
        code: int = 0,
        message: str = "Injected fault",
        via: bool = True,
    ) -> None:
        """Fails the next requests whose "METHOD /path" holds `pattern`.

        With `applied` the request takes effect all the same, as when only its reply is lost.
        """
        body = {"code": code, "message": message, "retry_after": retry_after}
        self._faults.append(Fault(re.compile(pattern), status, times, applied, body, via))

    def limit_old_edits(self, channel: Channel, *, times: int = 1, via: bool = True) -> None:
        """Refuses the next edits by the channel's route, as if its messages were an hour old."""
        text = "Maximum number of edits to messages older than 1 hour reached."
        route = f"PATCH /channels/{channel.id}/"
        self.fail(route, 429, times=times, code=TOO_MANY_OLD_EDITS, message=text, via=via)

    @contextmanager
    def holding(self, pattern: str) -> Iterator[list[Call]]:
        """Requests that match hang until the block ends. Gives those that have come so far."""
        hold = Hold(re.compile(pattern))
        self._holds.append(hold)
        try:
            yield hold.calls
        finally:
            self._holds.remove(hold)
            hold.released.set()

    async def handle(self, request: web.Request) -> web.Response:
        call = await read_call(request)
        self.calls.append(call)
        line = f"{call.method} {call.path}"
        limits, refusal = self.limits.judge(
            call.method, call.path, edits_old_message=self._edits_old_message(line)
        )
        if refusal:
            call.status, call.code = 429, refusal.get("code", 0)
            response = web.Response(status=429, body=json.encode(refusal), headers=HEADERS | VIA)
        else:
            response = await self._answer(request, call, line)
        response.headers.update(limits)
        if self.delay:
            await asyncio.sleep(self.delay)
        return response

    def _edits_old_message(self, line: str) -> bool:
        edit = _CHANNEL_EDIT.fullmatch(line)
        message = self.messages.get(int(edit[1])) if edit else None
        return message is not None and time.perf_counter() - message.sent_at > OLD_SECONDS

    async def _answer(self, request: web.Request, call: Call, line: str) -> web.Response:
        if hold := next((h for h in self._holds if h.pattern.search(line)), None):
            hold.calls.append(call)
            self._expect_channel_post(call)
            await hold.released.wait()
        fault = next((f for f in self._faults if f.times and f.pattern.search(line)), None)
        result = None
        try:
            if not fault or fault.applied:
                self._authorise(request, call)
                result = self._route(line, call)
        except ApiError as error:
            call.status, call.code = error.status, error.code
            result = {"code": error.code, "message": str(error)}
        if fault:
            fault.times -= 1
            call.status, call.code = fault.status, fault.body["code"]
            result = fault.body
        if call.status != 200:
            self._expect_channel_post(call)
        echo = request.query.get("with_response") in ("1", "true")
        if result is None or (call.status == 200 and call.path.endswith("/callback") and not echo):
            call.status = 204
            return web.Response(status=204)
        headers = HEADERS if fault and not fault.via else HEADERS | VIA
        return web.Response(status=call.status, body=json.encode(result), headers=headers)

    def _expect_channel_post(self, call: Call) -> None:
        """Such a post does not say what it answers, so it is taken for the latest that failed."""
        for part in call.path.split("/"):
            if interaction := self.interactions.get(part):
                self._let_down[interaction.channel] = interaction

    def _authorise(self, request: web.Request, call: Call) -> None:
        if call.path.startswith(("/interactions/", "/webhooks/")) or call.path == "/gateway":
            return
        if request.headers.get("Authorization") != f"Bot {self._gateway.token}":
            raise ApiError(401, 0, "401: Unauthorized")

    def _route(self, line: str, call: Call) -> Any:
        if any(len(data) > FILE_LIMIT for data in call.files.values()):
            raise ApiError(413, 40005, "Request entity too large")
        for pattern, handler in self._routes:
            if match := pattern.fullmatch(line):
                return handler(call, *match.groups())
        raise ApiError(404, 0, "404: Not Found")

    def _describe_gateway(self, _: Call) -> Json:
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return {"url": self._gateway.url, "shards": self._shard_count, "session_start_limit": limit}

    def _sync(self, call: Call) -> list[Json]:
        if call.method == "PUT":
            common = {"application_id": str(APPLICATION_ID), "description": "", "version": "1"}
            self.commands = {
                command["name"]: common | command | {"id": str(snowflake())}
                for command in call.body
            }
        return list(self.commands.values())

    def _user(self, _: Call, user_id: str) -> Json:
        if int(user_id) not in self.users:
            raise ApiError(404, 10013, "Unknown User")
        return self.users[int(user_id)]

    def _interaction(self, token: str) -> Interaction:
        if token not in self.interactions:
            raise ApiError(404, 10062, "Unknown interaction")
        return self.interactions[token]

    def _callback(self, call: Call, token: str) -> Json:
        data = call.body.get("data") or {}
        return self._interaction(token).acknowledge(call.body["type"], data, call.files)

    def _follow_up(self, call: Call, token: str) -> Json:
        return self._interaction(token).follow_up(call.body, call.files).payload()

    def _webhook_message(self, call: Call, token: str, name: str) -> Json | None:
        interaction = self._interaction(token)
        if call.method == "PATCH":
            interaction.channel.require_open()
            return interaction.edit(name, call.body, call.files).payload()
        return read_or_delete(call, interaction.find(name))

    def _channel(self, channel_id: str) -> Channel:
        if int(channel_id) not in self.channels:
            raise ApiError(404, 10003, "Unknown Channel")
        channel = self.channels[int(channel_id)]
        if not (channel.admits_bot and channel.guild.has_bot):
            raise ApiError(403, 50001, "Missing Access")
        return channel

    def _message(self, channel_id: str, message_id: str) -> Message:
        channel, message = self._channel(channel_id), self.messages.get(int(message_id))
        if not message or message.deleted or message.channel is not channel:
            raise ApiError(404, 10008, "Unknown Message")
        return message

    def _send(self, call: Call, channel_id: str) -> Json:
        message = Message(channel := self._channel(channel_id))
        if channel.archived:
            channel.archived = False
            self.update(channel)
        message.fill(call.body, call.files)
        self.messages[message.id] = message
        message.channel.messages.append(message)
        if interaction := self._let_down.pop(message.channel, None):
            interaction.answer_in_channel(message)
        return message.payload()

    def _channel_message(self, call: Call, channel_id: str, message_id: str) -> Json | None:
        message = self._message(channel_id, message_id)
        if call.method == "PATCH":
            message.channel.require_open()
            message.fill(call.body, call.files)
            message.edits += 1
        return read_or_delete(call, message)

    def _pin(self, call: Call, channel_id: str, message_id: str) -> None:
        message = self._message(channel_id, message_id)
        message.channel.require_open()
        message.pinned = call.method == "PUT"

    def update(self, channel: Channel) -> None:
        """Tells the bot that a channel or thread has changed, if Discord would."""
        if channel.guild.has_bot and (channel.admits_bot or not channel.parent):
            event = "THREAD_UPDATE" if channel.parent else "CHANNEL_UPDATE"
            self._gateway.dispatch(channel.guild, event, channel.on_gateway())


def read_or_delete(call: Call, message: Message) -> Json | None:
    message.deleted = call.method == "DELETE"
    return None if message.deleted else message.payload()


async def read_call(request: web.Request) -> Call:
    call = Call(request.method, request.path.removeprefix("/api/v10"))
    if request.headers.get("Content-Type", "").startswith("multipart/"):
        async for part in await request.multipart():
            assert isinstance(part, BodyPartReader)
            data = bytes(await part.read())
            if part.filename:
                call.files[part.filename] = data
            else:
                call.body = json.decode(data)
    elif data := await request.read():
        call.body = json.decode(data)
    return call
