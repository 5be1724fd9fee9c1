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


def repeat(chore: Callable[[], Awaitable[None]], seconds: float) -> asyncio.Task[None]:
    """At once, and then after each rest of `seconds`, until cancelled.

    `tasks.loop` goes by the host's clock, and would sleep for a year if that were put back a year.
    """

    async def keep_on() -> None:
        while True:
            try:
                await chore()
            except Exception:
                log.exception("%s failed, and is tried again in %d s", chore.__qualname__, seconds)
            await asyncio.sleep(seconds)

    return asyncio.create_task(keep_on())
