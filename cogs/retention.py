"""Deleting a server's data 30 days after it removes the bot. An outage is not a removal."""

import asyncio
import logging
from typing import TypeVar

import discord
from discord.ext import commands

from bot.play import upkeep
from bot.play.caller import Caller
from bot.play.referee import Request
from cogs.base import Cog

log = logging.getLogger(__name__)

T = TypeVar("T")

_RETRY_SECONDS = 3600


class Retention(Cog):
    _watch: asyncio.Task[None] | None = None

    @commands.Cog.listener("on_ready")
    async def review(self) -> None:
        """Removals while the bot was offline send no event, so compare with what Discord lists."""
        await self.cog_unload()
        self._watch = asyncio.create_task(self._keep_watch())

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.review()

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._run(guild.id, upkeep.note_presence(True))

    async def cog_unload(self) -> None:
        if self._watch is not None:
            self._watch.cancel()

    async def _keep_watch(self) -> None:
        while True:
            try:
                seconds = await self._sweep()
            except Exception:
                log.exception("Could not review removed servers")
                seconds = _RETRY_SECONDS
            if seconds is None:
                return
            await asyncio.sleep(seconds)

    async def _sweep(self) -> float | None:
        """The seconds until the next deletion is due, if any is."""
        await self.bot.wait_until_ready()
        waits = []
        for server_id, removed_at in (await self._run(0, upkeep.removals())).items():
            if not self._is_ours(server_id):
                continue
            # A server in an outage is still listed, as unavailable.
            present = self.bot.get_guild(server_id) is not None
            if present != (removed_at is None):
                await self._run(server_id, upkeep.note_presence(present))
                news = "is back" if present else "has removed the bot; its data goes in 30 days"
                log.warning("Server %s %s", server_id, news)
            if present:
                continue
            if await self._run(server_id, upkeep.delete_if_overdue()):
                log.info("Deleted the data of server %s, which removed the bot", server_id)
            else:
                waits.append(upkeep.deletion_due(removed_at or _now()) - _now())
        return max(min(waits) / 1000, 0) + 1 if waits else None

    def _is_ours(self, server_id: int) -> bool:
        shard = (server_id >> 22) % (self.bot.shard_count or 1)
        return self.bot.shard_ids is None or shard in self.bot.shard_ids

    async def _run(self, server_id: int, request: Request[T]) -> T:
        return (await self.bot.desk.referee.run(Caller(server_id, at=_now()), request))[1]


def _now() -> int:
    return int(discord.utils.utcnow().timestamp() * 1000)
