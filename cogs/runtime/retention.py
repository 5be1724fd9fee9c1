"""Deleting a server's data 30 days after it removes the bot. An outage is not a removal."""

import logging
from typing import Any, TypeVar

import discord
from discord.ext import commands, tasks

from bot.play.amend import retention
from bot.play.engine.caller import Caller
from bot.play.engine.referee import Request
from cogs.ui.base import Cog

log = logging.getLogger(__name__)

T = TypeVar("T")

_RETRY_SECONDS = 3600
_REVIEW_DAYS = 30


class Retention(Cog):
    _watch: "tasks.Loop[Any] | None" = None

    @commands.Cog.listener("on_ready")
    async def review(self) -> None:
        """Removals while the bot was offline send no event, so compare with what Discord lists."""
        await self.cog_unload()
        # A new loop each time, since `restart` fails if two removals come together.
        self._watch = tasks.loop(seconds=_RETRY_SECONDS)(self._keep_watch)
        self._watch.start()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.review()

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._run(guild.id, retention.note_presence(True))

    async def cog_unload(self) -> None:
        if self._watch is not None:
            self._watch.cancel()

    async def _keep_watch(self) -> None:
        try:
            seconds = await self._sweep()
        except Exception:
            log.exception("Could not review removed servers")
            seconds = _RETRY_SECONDS
        assert self._watch is not None
        self._watch.change_interval(seconds=seconds)

    async def _sweep(self) -> float:
        """The seconds until the next deletion is due, or else until it is time to look again."""
        await self.bot.wait_until_ready()
        waits = [_REVIEW_DAYS * retention.DAY]
        for server_id, removed_at in (await self._run(0, retention.removals())).items():
            # A server in an outage is still listed, as unavailable.
            present = self.bot.get_guild(server_id) is not None
            if not self._is_ours(server_id) or (present and removed_at is None):
                continue
            before = await self._run(server_id, retention.deletion_time())
            await self._run(server_id, retention.note_presence(present))
            due = await self._run(server_id, retention.deletion_time())
            if due != before:
                news = "is back" if present else "has removed the bot; its data goes in 30 days"
                log.warning("Server %s %s", server_id, news)
            if await self._run(server_id, retention.delete_if_overdue()):
                log.info("Deleted the data of server %s, which no longer uses the bot", server_id)
            elif due is not None:
                waits.append(due - _now())
        return max(min(waits) / 1000, 0) + 1

    def _is_ours(self, server_id: int) -> bool:
        shard = (server_id >> 22) % (self.bot.shard_count or 1)
        return self.bot.shard_ids is None or shard in self.bot.shard_ids

    async def _run(self, server_id: int, request: Request[T]) -> T:
        return (await self.bot.desk.referee.run(Caller(server_id, at=_now()), request))[1]


def _now() -> int:
    return int(discord.utils.utcnow().timestamp() * 1000)
