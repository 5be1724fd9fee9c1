"""The life of the bot under `storyfate run`, from checking its database to closing it."""

import asyncio
import gc
import logging
import sys

from bot.host.heartbeat import clear_heartbeat
from bot.host.settings import Settings
from bot.store.admin.shards import claim_layout
from bot.store.database import Database
from cogs.runtime import network
from cogs.runtime.client import create_bot
from cogs.runtime.hosting import Hosting

log = logging.getLogger(__name__)


async def serve(settings: Settings, token: str) -> None:
    """Run until cancelled, then finish what was accepted."""
    await _prepare_database(settings)
    network.use_api_base(settings.api_base)
    bot = create_bot(
        settings.database,
        shard_count=settings.shard_count,
        shard_ids=settings.shard_ids,
        dev_guild=settings.dev_guild,
    )
    gateway = None
    try:
        with network.explained_connection(settings):
            await bot.login(token)
            await bot.add_cog(Hosting(bot))
            await network.prepare_gateway(bot)
            _tune_interpreter()
            # Shielded, because discord.py swallows a cancellation that lands in a reconnect.
            gateway = asyncio.create_task(bot.connect())
            await asyncio.shield(gateway)
    finally:
        await bot.remove_cog(Hosting.__cog_name__)
        await bot.close()
        if gateway:
            gateway.cancel()
            await asyncio.gather(gateway, return_exceptions=True)


def _tune_interpreter() -> None:
    # Code and commands live for good, and a rush of interactions frees itself with no collection.
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 2, 2)
    # The database's thread needs the interpreter after each statement, and would wait 5 ms for it.
    sys.setswitchinterval(0.0003)


async def _prepare_database(settings: Settings) -> None:
    """Find storage faults before connecting, so that a restart loop costs Discord nothing."""
    database = await Database.open(settings.database)
    try:
        await claim_layout(database, settings.shard_count, settings.shard_ids)
        # A killed bot leaves its last heartbeat, which must not vouch for this one.
        clear_heartbeat(settings.database)
    finally:
        await database.close()
    log.info("Using the database %s", settings.database)
