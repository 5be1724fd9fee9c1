"""Editing earlier messages in the background: after replies, and no faster than Discord allows."""

import asyncio
import logging
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable
from typing import Literal

log = logging.getLogger(__name__)

Job = Callable[[], Awaitable[None]]
# A board always gets its turn. Another card may not, if the bot is swamped: the reply showed the
# change, and the card's next press redraws it. A cosmetic edit is the first to be shed.
Urgency = Literal["board", "card", "cosmetic"]

# Discord allows a bot 50 requests a second in all. discord.py keeps to each channel's own limit.
GAP_SECONDS = 1 / 40
MOST_WAITING = {"card": 2_000, "cosmetic": 100}
# If Discord hangs, edits that no limit paces would pile up without end.
MOST_UNDER_WAY = 200
# A pass of the event loop that takes longer than this has served someone.
_IDLE_PASS_SECONDS = 0.001
# How many turns an edit gives up to replies at most, and how many can then be made up.
_TURNS_OF_SLACK = 5
_CLOSING_SECONDS = 2


class _Queue:
    """Jobs that wait, oldest first. Boards and other cards take turns, so neither starves."""

    def __init__(self) -> None:
        self.boards: OrderedDict[Hashable, Job] = OrderedDict()
        self.cards: OrderedDict[Hashable, Job] = OrderedDict()
        self.worker: asyncio.Task[None] | None = None
        self._is_boards_turn = True

    def __bool__(self) -> bool:
        return bool(self.boards or self.cards)

    def add(self, key: Hashable, job: Job, urgency: Urgency) -> bool:
        """Whether a job had to be shed."""
        if urgency == "board" or key in self.boards:
            self.cards.pop(key, None)
            self.boards[key] = job
            return False
        is_full = key not in self.cards and len(self.cards) >= MOST_WAITING[urgency]
        if is_full and urgency == "card":
            self.cards.popitem(last=False)
        if not (is_full and urgency == "cosmetic"):
            self.cards[key] = job
        return is_full

    def remove(self, key: Hashable) -> bool:
        return bool(self.boards.pop(key, None) or self.cards.pop(key, None))

    def take(self) -> tuple[Hashable, Job]:
        queue = self.boards if self.boards and self._is_boards_turn else self.cards or self.boards
        self._is_boards_turn = queue is self.cards
        return queue.popitem(last=False)


class Editor:
    """Changes that come while a message waits for its turn all go out in one edit."""

    def __init__(self) -> None:
        self._limited, self._exempt = _Queue(), _Queue()
        # Messages being edited, and the job that each has to do next.
        self._editing: dict[Hashable, asyncio.Task[None]] = {}
        self._again: dict[Hashable, tuple[Job, Urgency, bool]] = {}
        self._one_is_done = asyncio.Event()
        self._next_turn = 0.0
        self._shed = 0

    def schedule(self, key: Hashable, job: Job, urgency: Urgency, exempt: bool = False) -> None:
        """`job` must read the state when it runs, since it replaces any that is waiting.

        An `exempt` job makes no request that counts towards Discord's global limit.
        """
        if key in self._editing:
            if urgency == "cosmetic" and key in self._again:
                urgency = self._again[key][1]
            self._again[key] = job, urgency, exempt
            return
        lane, other = (self._exempt, self._limited) if exempt else (self._limited, self._exempt)
        if other.remove(key) and urgency == "cosmetic":
            urgency = "card"
        self._shed += lane.add(key, job, urgency)
        if lane.worker is None:
            lane.worker = asyncio.create_task(self._work(lane))

    @property
    def has_time_for_cosmetics(self) -> bool:
        return len(self._exempt.cards) < MOST_WAITING["cosmetic"]

    def is_busy(self, key: Hashable) -> bool:
        return key in self._editing

    async def close(self) -> None:
        """Give the edits that are due a moment, and drop the rest."""
        deadline = time.monotonic() + _CLOSING_SECONDS
        while (due := self._tasks()) and (left := deadline - time.monotonic()) > 0:
            await asyncio.wait(due, timeout=left)
        self._again.clear()
        tasks = self._tasks()
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _tasks(self) -> list[asyncio.Task[None]]:
        tasks = (*self._editing.values(), self._limited.worker, self._exempt.worker)
        return [task for task in tasks if task and not task.done()]

    async def _work(self, lane: _Queue) -> None:
        try:
            while lane:
                await (self._find_room() if lane is self._exempt else self._pace())
                await _give_way()
                if lane:
                    key, job = lane.take()
                    self._editing[key] = asyncio.create_task(self._edit(key, job))
        finally:
            lane.worker = None
        if self._shed:
            log.info("The bot was too busy to correct %d earlier messages", self._shed)
            self._shed = 0

    async def _pace(self) -> None:
        # Counted from when the last turn was due, or each late wake-up would lower the rate.
        earliest = time.monotonic() - _TURNS_OF_SLACK * GAP_SECONDS
        self._next_turn = max(self._next_turn + GAP_SECONDS, earliest)
        await asyncio.sleep(max(self._next_turn - time.monotonic(), 0))

    async def _find_room(self) -> None:
        while len(self._editing) >= MOST_UNDER_WAY:
            self._one_is_done.clear()
            await self._one_is_done.wait()

    async def _edit(self, key: Hashable, job: Job) -> None:
        try:
            await job()
        except Exception:
            log.exception("Could not bring a card up to date")
        finally:
            del self._editing[key]
            self._one_is_done.set()
            if key in self._again:
                self.schedule(key, *self._again.pop(key))


async def _give_way() -> None:
    """Wait for a moment when no reply is being worked on. With none, edits only trickle."""
    latest = time.monotonic() + _TURNS_OF_SLACK * GAP_SECONDS
    while True:
        began = time.monotonic()
        await asyncio.sleep(0)
        now = time.monotonic()
        if now - began < _IDLE_PASS_SECONDS or now >= latest:
            return
