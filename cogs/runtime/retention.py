"""Deleting a server's data 30 days after it removes the bot. An outage is not a removal."""

import asyncio
import logging
from typing import TypeVar

import discord
from discord.ext import commands

from bot.play.amend import retention
from bot.play.engine.caller import Caller
from bot.play.engine.referee import Request
from bot.store.admin import ages
from cogs.answering.desk import DeskBot
from cogs.commands.shared.base import Cog
from cogs.runtime.clock import Clock, repeat

log = logging.getLogger(__name__)

T = TypeVar("T")

_SWEEP_SECONDS = 3600


class Retention(Cog):
    def __init__(self, bot: DeskBot, clock: Clock) -> None:
        super().__init__(bot)
        self._clock = clock
        # The count of days has one writer at a time.
        self._sweeping = asyncio.Lock()

    async def cog_load(self) -> None:
        self._sweeps = repeat(self.sweep, _SWEEP_SECONDS)

    async def cog_unload(self) -> None:
        # The database closes next, and a listener may be in the middle of a sweep.
        async with self._sweeping:
            self._sweeps.cancel()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.sweep()

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._run(guild.id, retention.note_presence(True))

    @commands.Cog.listener("on_ready")
    async def sweep(self) -> None:
        """Removals while the bot was offline send no event, so compare with what Discord lists."""
        await self.bot.wait_until_ready()
        async with self._sweeping:
            await self._delete_overdue(await self._absences())

    async def _absences(self) -> list[retention.Absence]:
        absences = []
        for server_id, removed_at in (await self._run(0, retention.removals())).items():
            # A server in an outage is still listed, as unavailable.
            present = self.bot.get_guild(server_id) is not None
            if not self._is_ours(server_id) or (present and removed_at is None):
                continue
            before = await self._run(server_id, retention.absence())
            await self._run(server_id, retention.note_presence(present))
            if absence := await self._run(server_id, retention.absence()):
                absences.append(absence)
            if bool(absence) != bool(before):
                news = "is back" if present else "has removed the bot; its data goes in 30 days"
                log.warning("Server %s %s", server_id, news)
        return absences

    async def _delete_overdue(self, absences: list[retention.Absence]) -> None:
        path = self.bot.desk.referee.store.database.path
        waiting = {each.key: ages.Age(began_by=each.heard_at) for each in absences}
        counted = await asyncio.to_thread(ages.count, path, "servers", waiting, self._clock.read())
        for each in absences:
            reached = each.since + counted[each.key]
            if reached < each.due:
                continue
            if await self._run(each.server_id, retention.delete_if_overdue(), at=reached):
                log.info("Deleted the data of server %s, which has left", each.server_id)

    def _is_ours(self, server_id: int) -> bool:
        shard = (server_id >> 22) % (self.bot.shard_count or 1)
        return self.bot.shard_ids is None or shard in self.bot.shard_ids

    async def _run(self, server_id: int, request: Request[T], at: int | None = None) -> T:
        caller = Caller(server_id, at=at or self._clock.read().host)
        return (await self.bot.desk.referee.run(caller, request))[1]
