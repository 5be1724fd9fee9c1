"""Editing earlier messages in the background, no faster than Discord takes it."""

import asyncio
import logging
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable
from typing import Literal, NamedTuple

log = logging.getLogger(__name__)

Job = Callable[[], Awaitable[None]]
# A board always gets its turn. Another card may not, if the bot is swamped: the reply showed the
# change, and the card's next press redraws it. A cosmetic edit is skipped as soon as others queue.
Urgency = Literal["board", "card", "cosmetic"]

# Discord allows a bot 50 requests a second in all. discord.py keeps to each channel's own limit.
GAP_SECONDS = 1 / 40
MOST_WAITING = {"card": 500, "cosmetic": 20}
_CLOSING_SECONDS = 2


class Lookup(NamedTuple):
    """The key of a job that only finds out what to edit, and so uses none of Discord's limit."""

    subject: Hashable


class Editor:
    """Changes that come while a message waits for its turn all go out in one edit."""

    def __init__(self) -> None:
        self._boards: OrderedDict[Hashable, Job] = OrderedDict()
        self._cards: OrderedDict[Hashable, Job] = OrderedDict()
        # Messages being edited, and the job that each has to do next.
        self._editing: dict[Hashable, asyncio.Task[None]] = {}
        self._again: dict[Hashable, tuple[Job, Urgency]] = {}
        self._pacer: asyncio.Task[None] | None = None
        self._next_turn = 0.0

    def schedule(self, key: Hashable, job: Job, urgency: Urgency) -> None:
        """`job` must read the state when it runs, since it replaces any that is waiting."""
        if key in self._editing:
            if urgency == "cosmetic" and key in self._again:
                urgency = self._again[key][1]
            self._again[key] = job, urgency
            return
        queue = self._boards if urgency == "board" else self._cards
        if urgency != "board" and key not in queue and len(queue) >= MOST_WAITING[urgency]:
            if urgency == "cosmetic":
                return
            queue.popitem(last=False)
        queue[key] = job
        if self._pacer is None:
            self._pacer = asyncio.create_task(self._pace())

    @property
    def has_time_for_cosmetics(self) -> bool:
        return len(self._cards) < MOST_WAITING["cosmetic"]

    def is_busy(self, key: Hashable) -> bool:
        return key in self._editing

    async def close(self) -> None:
        """Give the edits that are due a moment, and drop the rest."""
        deadline = time.monotonic() + _CLOSING_SECONDS
        while (due := self._tasks()) and (left := deadline - time.monotonic()) > 0:
            await asyncio.wait(due, timeout=left)
        for waiting in (self._boards, self._cards, self._again):
            waiting.clear()
        tasks = self._tasks()
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _tasks(self) -> list[asyncio.Task[None]]:
        return [task for task in (*self._editing.values(), self._pacer) if task and not task.done()]

    async def _pace(self) -> None:
        try:
            while self._boards or self._cards:
                # In turns, so that neither kind starves the other.
                for queue in (self._boards, self._cards):
                    if queue:
                        await asyncio.sleep(max(self._next_turn - time.monotonic(), 0))
                        key, job = queue.popitem(last=False)
                        if not isinstance(key, Lookup):
                            self._next_turn = time.monotonic() + GAP_SECONDS
                        self._editing[key] = asyncio.create_task(self._edit(key, job))
        finally:
            self._pacer = None

    async def _edit(self, key: Hashable, job: Job) -> None:
        try:
            await job()
        except Exception:
            log.exception("Could not bring a card up to date")
        finally:
            del self._editing[key]
            if key in self._again:
                self.schedule(key, *self._again.pop(key))
