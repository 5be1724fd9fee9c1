"""Editing earlier messages in the background, no faster than Discord takes it."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Hashable

from bot.play.throttle import Throttle

log = logging.getLogger(__name__)

Job = Callable[[], Awaitable[None]]

# Discord allows a bot 50 requests a second in all, and about one edit a second in a channel.
GAP_SECONDS = 1 / 40
EDITS_PER_MESSAGE = 60
REST_SECONDS = 6
_BACKLOG = 20
_CLOSING_SECONDS = 2


class Editor:
    """Changes that come while a message waits for its turn all go out in one edit."""

    def __init__(self) -> None:
        self._wanted: dict[Hashable, Job] = {}
        self._tasks: dict[Hashable, asyncio.Task[None]] = {}
        self._resting: set[Hashable] = set()
        self._allowance = Throttle(EDITS_PER_MESSAGE, per_second=1)
        self._next_turn = 0.0

    def schedule(self, key: Hashable, job: Job, *, cosmetic: bool = False) -> None:
        """`job` must read the state when it runs. A cosmetic one is dropped when others queue."""
        if key not in self._tasks:
            if cosmetic and len(self._tasks) > _BACKLOG:
                return
            self._tasks[key] = asyncio.create_task(self._keep_up(key))
        self._wanted[key] = job

    def is_busy(self, key: Hashable) -> bool:
        return key in self._tasks

    async def close(self) -> None:
        if due := [task for key, task in self._tasks.items() if key not in self._resting]:
            await asyncio.wait(due, timeout=_CLOSING_SECONDS)
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _keep_up(self, key: Hashable) -> None:
        try:
            while key in self._wanted:
                await self._wait_for_turn(key)
                try:
                    await self._wanted.pop(key)()
                except Exception:
                    log.exception("Could not bring a card up to date")
        finally:
            del self._tasks[key]

    async def _wait_for_turn(self, key: Hashable) -> None:
        if self._allowance.wait(key):
            self._resting.add(key)
            await asyncio.sleep(REST_SECONDS)
            self._resting.discard(key)
        now = time.monotonic()
        turn = max(now, self._next_turn)
        self._next_turn = turn + GAP_SECONDS
        await asyncio.sleep(turn - now)
