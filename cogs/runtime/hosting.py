"""The chores of a hosted bot: a heartbeat and daily backups. Only `storyfate run` adds this."""

import asyncio
import logging
from contextlib import suppress
from datetime import UTC, datetime

from discord.ext import commands

from bot import health
from bot.store.admin.backups import back_up_daily
from bot.store.errors import StorageError
from cogs.runtime.client import StoryfateBot

log = logging.getLogger(__name__)

_BACKUP_CHECK_SECONDS = 3600


class Hosting(commands.Cog):
    def __init__(self, bot: StoryfateBot) -> None:
        self._bot = bot
        self._path = bot.database.path
        self._connected: set[int] = set()
        self._changed = asyncio.Event()
        self._tasks: list[asyncio.Task[None]] = []

    async def cog_load(self) -> None:
        self._tasks = [asyncio.create_task(self._beat()), asyncio.create_task(self._back_up())]

    async def cog_unload(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.wait(self._tasks)
        with suppress(StorageError):
            health.clear_heartbeat(self._path)

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def shard_up(self, shard: int) -> None:
        log.info("Shard %d is connected", shard)
        self._connected.add(shard)
        self._changed.set()

    @commands.Cog.listener("on_shard_disconnect")
    async def shard_down(self, shard: int) -> None:
        if shard in self._connected:
            log.info("Shard %d lost its connection", shard)
        self._connected.discard(shard)
        self._changed.set()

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
        failing = False
        while True:
            self._changed.clear()
            try:
                await asyncio.to_thread(health.write_heartbeat, self._path, await self.problems())
                failing = False
            except StorageError as error:
                if not failing:
                    log.warning("Cannot write the heartbeat. %s", error)
                failing = True
            with suppress(TimeoutError):
                async with asyncio.timeout(health.BEAT_SECONDS):
                    await self._changed.wait()

    async def _back_up(self) -> None:
        await self._bot.wait_until_ready()
        # The files' names are the schedule, so a restart neither skips a day nor repeats one.
        while True:
            try:
                today = datetime.now(UTC).date()
                if backup := await asyncio.to_thread(back_up_daily, self._path, today):
                    log.info("Backed up to %s", backup)
            except StorageError as error:
                log.error("The daily backup failed, and is tried again in an hour. %s", error)
            await asyncio.sleep(_BACKUP_CHECK_SECONDS)
