"""The running bot's clocks, and work that is repeated without trusting the host's."""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable, Callable

import discord

from bot.model.snowflakes import milliseconds
from bot.store.admin.ages import ClockReading

log = logging.getLogger(__name__)

_RETRY_SECONDS = 3600


class Clock:
    def __init__(self) -> None:
        self._run = secrets.token_hex(8)
        self._started = time.monotonic()
        self.latest_interaction = 0

    def read(self) -> ClockReading:
        return ClockReading(
            host=int(discord.utils.utcnow().timestamp() * 1000),
            run=self._run,
            uptime=int((time.monotonic() - self._started) * 1000),
            heard=self.latest_interaction and milliseconds(self.latest_interaction),
        )


def repeat(chore: Callable[[], Awaitable[float]]) -> asyncio.Task[None]:
    """Until cancelled. `chore` returns the seconds until it is due again.

    `tasks.loop` goes by the host's clock, and would sleep for a year if that were put back a year.
    """

    async def keep_on() -> None:
        while True:
            try:
                seconds = await chore()
            except Exception:
                log.exception("%s failed, and is tried again in an hour", chore.__qualname__)
                seconds = _RETRY_SECONDS
            await asyncio.sleep(seconds)

    return asyncio.create_task(keep_on())
