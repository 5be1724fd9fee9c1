"""A small Discord on 127.0.0.1 that a real bot process can log in to.

async with DiscordServer() as discord:
    gm = discord.member(discord.add_guild().channels[0], "Gwen")
    async with BotProcess(discord, folder):
        started = await gm.slash("session start")
        print(started.reply.text)

Faults: `rest.fail`, `rest.holding`, `gateway.drop`, `gateway.invalidate`, `Interaction.expire`,
`pass_time`, `hide`, `set_archived`, `Channel.admits_bot`, and a new `gateway.token` to reject the
bot's. Rate limits hold until `rest.limits.enforced` is turned off.
"""

import asyncio
import socket
from collections.abc import Callable
from typing import Self

from aiohttp import web

from tests.wire.gateway import Gateway
from tests.wire.interactions import PATIENCE
from tests.wire.members import Member
from tests.wire.rest import FILE_LIMIT, Rest
from tests.wire.world import Channel, Guild, snowflake, user_payload

TOKEN = "loopback.bot-token.that-no-log-may-hold"
FIRST_GUILD = 1 << 37


class DiscordServer:
    def __init__(self, *, shard_count: int = 1) -> None:
        """`shard_count` is what the API recommends to a bot that asks."""
        self.url = ""
        self.guilds: dict[int, Guild] = {}
        self.gateway = Gateway(TOKEN, self.guilds)
        self.rest = Rest(self.gateway, shard_count)
        self._guilds_made = 0

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=20 * FILE_LIMIT)
        app.router.add_route("*", "/{path:.*}", self._handle)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        listener = socket.create_server(("127.0.0.1", 0))
        await web.SockSite(self._runner, listener, backlog=4096).start()
        address = f"127.0.0.1:{listener.getsockname()[1]}"
        self.url = f"http://{address}"
        self.gateway.url = f"ws://{address}/"
        return self

    async def __aexit__(self, *_: object) -> None:
        self.gateway.drop()
        await self._runner.cleanup()

    @property
    def api_base(self) -> str:
        return f"{self.url}/api/v10"

    def add_guild(self, *, channels: int = 1, has_bot: bool = True) -> Guild:
        """Adds the bot to a server. Ids are the same in every run, and take shards in turn."""
        guild = Guild((FIRST_GUILD + self._guilds_made) << 22, has_bot=has_bot)
        self._guilds_made += 1
        guild.channels = [Channel(guild.id + 1 + index, guild) for index in range(channels)]
        self.guilds[guild.id] = guild
        self.rest.channels.update({channel.id: channel for channel in guild.channels})
        if has_bot:
            self.gateway.dispatch(guild, "GUILD_CREATE", guild.payload())
        return guild

    def add_channel(self, guild: Guild) -> Channel:
        channel = Channel(snowflake(), guild, name="another")
        guild.channels.append(channel)
        self.rest.channels[channel.id] = channel
        self.gateway.dispatch(guild, "CHANNEL_CREATE", channel.payload())
        return channel

    def add_thread(self, parent: Channel) -> Channel:
        thread = Channel(snowflake(), parent.guild, name="thread", parent=parent)
        parent.guild.channels.append(thread)
        self.rest.channels[thread.id] = thread
        self.rest.update(thread)
        return thread

    def set_archived(self, thread: Channel, archived: bool = True) -> None:
        thread.archived = archived
        self.rest.update(thread)

    def hide(self, channel: Channel) -> None:
        """Takes View Channel from the bot."""
        channel.admits_bot = False
        self.rest.update(channel)

    def remove_guild(self, guild: Guild) -> None:
        del self.guilds[guild.id]
        if guild.has_bot:
            self.gateway.dispatch(guild, "GUILD_DELETE", {"id": str(guild.id)})

    def begin_outage(self, guild: Guild) -> None:
        self.gateway.dispatch(guild, "GUILD_DELETE", {"id": str(guild.id), "unavailable": True})

    def pass_time(self, seconds: float) -> None:
        """Ages every token and message. The bot's own clock does not move."""
        for each in (*self.rest.interactions.values(), *self.rest.messages.values()):
            each.sent_at -= seconds

    def member(self, channel: Channel, name: str, user_id: int | None = None) -> Member:
        member = Member(self, channel, user_id or snowflake(), name)
        self.rest.users[member.id] = user_payload(member.id, name)
        return member

    async def _handle(self, request: web.Request) -> web.StreamResponse:
        if request.headers.get("Upgrade", "").lower() == "websocket":
            return await self.gateway.handle(request)
        if request.path in self.rest.uploads:
            return web.Response(body=self.rest.uploads[request.path])
        try:
            return await self.rest.handle(request)
        except ConnectionError:
            # A killed bot leaves requests half sent.
            return web.Response(status=400)


async def until(condition: Callable[[], object], seconds: float = PATIENCE) -> None:
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.01)
