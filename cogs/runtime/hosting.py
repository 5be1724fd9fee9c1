"""The chores of a hosted bot: a heartbeat and daily backups. Only `storyfate run` adds this."""

import asyncio
import logging
from contextlib import suppress

from discord.ext import commands

from bot.host import heartbeat
from bot.store.admin.backups import back_up_daily
from bot.store.errors import StorageError
from cogs.runtime.client import StoryfateBot
from cogs.runtime.clock import repeat

log = logging.getLogger(__name__)

_BACKUP_SECONDS = 3600


class Hosting(commands.Cog):
    def __init__(self, bot: StoryfateBot) -> None:
        self._bot = bot
        self._path = bot.database.path
        self._connected: set[int] = set()
        # Held while the heartbeat is written, so that the latest news is the last to land.
        self._writing = asyncio.Lock()
        self._failing = False
        self._unloaded = False
        self._chores: list[asyncio.Task[None]] = []

    async def cog_load(self) -> None:
        self._chores = [
            repeat(self._beat, heartbeat.BEAT_SECONDS),
            repeat(self._back_up, _BACKUP_SECONDS),
        ]

    async def cog_unload(self) -> None:
        async with self._writing:
            self._unloaded = True
            for chore in self._chores:
                chore.cancel()
            with suppress(StorageError):
                heartbeat.clear_heartbeat(self._path)

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def shard_up(self, shard: int) -> None:
        log.info("Shard %d is connected", shard)
        self._connected.add(shard)
        await self._beat()

    @commands.Cog.listener("on_shard_disconnect")
    async def shard_down(self, shard: int) -> None:
        if shard in self._connected:
            log.info("Shard %d lost its connection", shard)
        self._connected.discard(shard)
        await self._beat()

    async def problems(self) -> list[str]:
        problems = [
            f"Shard {shard} is not connected to Discord's gateway."
            for shard in self._bot.shard_ids or range(self._bot.shard_count or 1)
            if shard not in self._connected
        ]
        if self._bot.storage_failing:
            problems.append("The latest write to the database failed. The log says why.")
        try:
            await self._bot.database.ping()
        except StorageError as error:
            problems.append(str(error))
        return problems

    async def _beat(self) -> None:
        async with self._writing:
            if not self._unloaded:
                await self._write_heartbeat()

    async def _write_heartbeat(self) -> None:
        try:
            await asyncio.to_thread(heartbeat.write_heartbeat, self._path, await self.problems())
            self._failing = False
        except StorageError as error:
            if not self._failing:
                log.warning("Cannot write the heartbeat. %s", error)
            self._failing = True

    async def _back_up(self) -> None:
        """The files' names are the schedule, so a restart neither skips a day nor repeats one."""
        await self._bot.wait_until_ready()
        try:
            if backup := await asyncio.to_thread(back_up_daily, self._path, self._bot.clock.read()):
                log.info("Backed up to %s", backup)
        except StorageError as error:
            log.error("The daily backup failed, and is tried again in an hour. %s", error)
