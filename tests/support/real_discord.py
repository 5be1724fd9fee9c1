"""Where Discord differs from SimCord: hidden channels, archived threads, commands with no bot.

A test module imports `real_discord`, which is the `discord` fixture. It outlasts `world.restart`.
"""

from contextlib import ExitStack
from unittest.mock import patch

import pytest
from discord import Permissions
from simcord.backend import serializers
from simcord.backend.errors import BackendError
from simcord.backend.models import Overwrite
from simcord.http import router

WITHHELD = "___hidden___"
OBFUSCATED = 1 << 17
MEMBER_OVERWRITE = 1


class RealDiscord:
    """`refused` lists each request that one of these rules has turned away."""

    def __init__(self, world):
        self._world, self._backend = world, world.env.backend
        self._dispatch, self._restart = router.dispatch, world.restart
        self._hidden = []
        self._has_bot = True
        self.refused = []

    async def hide(self, channel):
        """The bot loses View Channel. Only interactions still have the channel's name."""
        backend = self._backend
        stored = backend.get_channel(channel.id)
        view = Permissions.view_channel.flag
        stored.overwrites.append(Overwrite(backend.bot_user.id, MEMBER_OVERWRITE, 0, view))
        self._hidden.append(stored)
        payload = serializers.channel_payload(backend, stored)
        backend.emit("CHANNEL_UPDATE", {**payload, "name": WITHHELD, "flags": OBFUSCATED})
        await self._world.env.settle()

    async def archive(self, thread, *, locked=False, heard=True):
        """The gateway tells the bot nothing of a private thread that it is not in."""
        self._set_thread(thread.id, heard, archived=True, locked=locked)
        await self._world.env.settle()

    async def reopen(self, thread, *, heard=True):
        self._set_thread(thread.id, heard, archived=False, locked=False)
        await self._world.env.settle()

    async def keep_only_commands(self):
        """As after Add App: the bot is sent no server, roles or channels, and reaches none."""
        self._has_bot = False
        await self.restart()

    async def restart(self):
        backend = self._backend
        guild = backend.guilds[self._world.guild.id]
        active = [
            id for id in guild.thread_ids if not backend.channels[id].thread_metadata.archived
        ]
        with ExitStack() as unsent:
            unsent.enter_context(patch.object(guild, "thread_ids", active))
            for channel in self._hidden:
                unsent.enter_context(patch.object(channel, "name", WITHHELD))
            if not self._has_bot:
                unsent.enter_context(patch.dict(backend.guilds))
                del backend.guilds[guild.id]
            await self._restart()

    def dispatch(self, backend, method, path, **request):
        _, route, id, *rest = [*path.split("/"), ""]
        channel = None
        if route == "channels":
            channel = backend.channels.get(int(id))
        elif route == "webhooks" and rest[0] in backend.interaction_tokens:
            channel = backend.channels.get(backend.interaction_by_token(rest[0]).channel_id)
        thread = channel and channel.thread_metadata
        if route in ("channels", "guilds") and not self._has_bot:
            self._refuse(method, path, 403, 50001, "Missing Access")
        if thread and thread.archived and method != "GET":
            if method != "POST":
                self._refuse(method, path, 400, 50083, "Thread is archived")
            if thread.locked:
                self._refuse(method, path, 403, 160005, "Thread is locked")
            self._set_thread(channel.id, True, archived=False)
        return self._dispatch(backend, method, path, **request)

    def _refuse(self, method, path, *error):
        self.refused.append(f"{method} {path}")
        raise BackendError(*error)

    def _set_thread(self, id, heard, **state):
        for name, value in state.items():
            setattr(self._backend.get_channel(id).thread_metadata, name, value)
        if heard:
            self._backend.announce_channel_update(id)


@pytest.fixture(name="discord")
def real_discord(world, monkeypatch):
    discord = RealDiscord(world)
    monkeypatch.setattr(router, "dispatch", discord.dispatch)
    monkeypatch.setattr(world, "restart", discord.restart)
    return discord
