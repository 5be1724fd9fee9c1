"""The loopback gateway: identify, heartbeats, shards, and resuming with a replay."""

import asyncio
import contextlib
import zlib
from collections import deque

from aiohttp import WSMsgType, web
from msgspec import json

from tests.wire.world import APPLICATION, BOT_USER, Guild, Json, snowflake

DISPATCH, HEARTBEAT, IDENTIFY, RESUME = 0, 1, 2, 6
INVALID_SESSION, HELLO, HEARTBEAT_ACK = 9, 10, 11
AUTHENTICATION_FAILED = 4004
REPLAY_LIMIT = 10_000


class Connection:
    """One socket. Sending only queues, so that a caller can fire many events at once."""

    def __init__(self, request: web.Request, socket: web.WebSocketResponse) -> None:
        self._request = request
        self._socket = socket
        self._outbox: asyncio.Queue[bytes] = asyncio.Queue()

    def send(self, frame: bytes) -> None:
        self._outbox.put_nowait(frame)

    def cut(self) -> None:
        if self._request.transport:
            self._request.transport.abort()

    async def write(self) -> None:
        compressed = self._request.query.get("compress") == "zlib-stream"
        stream = zlib.compressobj(1)
        with contextlib.suppress(ConnectionError):
            while True:
                frame = await self._outbox.get()
                if compressed:
                    frame = stream.compress(frame) + stream.flush(zlib.Z_SYNC_FLUSH)
                    await self._socket.send_bytes(frame)
                else:
                    await self._socket.send_str(frame.decode())


class Session:
    def __init__(self, connection: Connection, shard: int, shard_count: int) -> None:
        self.id = str(snowflake())
        self.shard = shard
        self.shard_count = shard_count
        self.connection: Connection | None = connection
        self.rewind = 0
        self._sequence = 0
        self._sent: deque[tuple[int, bytes]] = deque(maxlen=REPLAY_LIMIT)

    def serves(self, guild: Guild) -> bool:
        return guild.shard(self.shard_count) == self.shard

    def dispatch(self, event: str, data: Json) -> None:
        self._sequence += 1
        frame = json.encode({"op": DISPATCH, "t": event, "s": self._sequence, "d": data})
        if event not in ("READY", "RESUMED"):
            self._sent.append((self._sequence, frame))
        if self.connection:
            self.connection.send(frame)

    def resume(self, connection: Connection, last_seen: int) -> None:
        self.connection = connection
        for sequence, frame in self._sent:
            if sequence > last_seen - self.rewind:
                connection.send(frame)
        self.rewind = 0
        self.dispatch("RESUMED", {})


class Gateway:
    def __init__(self, token: str, guilds: dict[int, Guild]) -> None:
        self.token = token
        self.url = ""
        self.sessions: dict[int, Session] = {}
        self.identifies: list[Json] = []
        self.resumes = 0
        self._guilds = guilds
        self._connections: set[Connection] = set()

    @property
    def connected(self) -> set[int]:
        return {shard for shard, session in self.sessions.items() if session.connection}

    def dispatch(self, guild: Guild, event: str, data: Json) -> None:
        """Sends an event to the guild's shard. With no session there it is lost, as on Discord."""
        for session in self.sessions.values():
            if session.serves(guild):
                session.dispatch(event, data)

    def drop(self, *, rewind: int = 0) -> None:
        """Cuts every socket. A resume also repeats the last `rewind` events that the bot saw."""
        for session in self.sessions.values():
            session.rewind = rewind
            session.connection = None
        for connection in self._connections:
            connection.cut()

    def invalidate(self) -> None:
        """Ends every session, so that the bot must identify again."""
        for session in self.sessions.values():
            if session.connection:
                session.connection.send(json.encode({"op": INVALID_SESSION, "d": False}))
        self.sessions.clear()

    async def handle(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        connection = Connection(request, socket)
        self._connections.add(connection)
        writer = asyncio.create_task(connection.write())
        connection.send(json.encode({"op": HELLO, "d": {"heartbeat_interval": 41_250}}))
        try:
            async for message in socket:
                if message.type is not WSMsgType.TEXT:
                    break
                frame = json.decode(message.data)
                op, data = frame["op"], frame["d"]
                if op == HEARTBEAT:
                    connection.send(json.encode({"op": HEARTBEAT_ACK}))
                elif op in (IDENTIFY, RESUME) and data["token"] != self.token:
                    await socket.close(code=AUTHENTICATION_FAILED)
                elif op == IDENTIFY:
                    self._identify(connection, data)
                elif op == RESUME:
                    self._resume(connection, data)
        finally:
            writer.cancel()
            self._connections.discard(connection)
            for session in self.sessions.values():
                if session.connection is connection:
                    session.connection = None
        return socket

    def _identify(self, connection: Connection, data: Json) -> None:
        self.identifies.append(data)
        shard, count = data.get("shard", (0, 1))
        session = self.sessions[shard] = Session(connection, shard, count)
        guilds = [
            guild for guild in self._guilds.values() if guild.has_bot and session.serves(guild)
        ]
        ready = {
            "v": 10,
            "user": BOT_USER,
            "application": APPLICATION,
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": [shard, count],
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            session.dispatch("GUILD_CREATE", guild.payload() | {"unavailable": False})

    def _resume(self, connection: Connection, data: Json) -> None:
        for session in self.sessions.values():
            if session.id == data["session_id"]:
                self.resumes += 1
                session.resume(connection, data["seq"])
                return
        connection.send(json.encode({"op": INVALID_SESSION, "d": False}))
