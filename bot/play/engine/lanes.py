"""Sharing the event loop: one member's work goes single file, and rests as long as it ran."""

import asyncio
import time
import types
from collections.abc import Callable, Coroutine, Generator, Hashable
from typing import Any, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")

# Shorter rests would cost more than they give, since the loop's timers go by milliseconds.
STINT_SECONDS = 0.02


class _Lane:
    def __init__(self) -> None:
        self.lock = asyncio.Lock()
        self.worked = 0.0
        self.queued = 0


class Lanes:
    """A lane lasts only while work waits in it, so whoever awaits each answer never rests."""

    def __init__(self, clock: Callable[[], float] = time.perf_counter) -> None:
        self._clock = clock
        self._lanes: WeakValueDictionary[Hashable, _Lane] = WeakValueDictionary()

    async def run(self, key: Hashable, work: Callable[[], Coroutine[Any, Any, T]]) -> T:
        lane = self._lanes.get(key) or self._lanes.setdefault(key, _Lane())
        lane.queued += 1
        try:
            async with lane.lock:
                rest = lane.worked if lane.worked >= STINT_SECONDS else 0
                lane.worked -= rest
                # Even a rest of 0 lets all that came in the same batch line up behind this.
                await asyncio.sleep(rest)
                return await self._timed(work(), lane)
        finally:
            lane.queued -= 1

    def queued(self, key: Hashable) -> int:
        return lane.queued if (lane := self._lanes.get(key)) else 0

    @types.coroutine
    def _timed(self, work: Coroutine[Any, Any, T], lane: _Lane) -> Generator[Any, None, T]:
        """Awaits `work`, counting the time for which it holds the loop and not what it waits."""
        thrown: BaseException | None = None
        while True:
            began = self._clock()
            try:
                awaited = work.send(None) if thrown is None else work.throw(thrown)
            except StopIteration as finished:
                result: T = finished.value
                return result
            finally:
                lane.worked += self._clock() - began
            try:
                thrown = yield awaited
            except BaseException as error:
                thrown = error
