"""A bounded cache of states, and the locks under which they change."""

import asyncio
from collections.abc import Awaitable, Callable
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.model.state import State


class StateCache:
    def __init__(self, load: Callable[[int], Awaitable[State]], size: int) -> None:
        self._load = load
        self._states: LRUCache[int, State] = LRUCache(size)
        self._loads: dict[int, object] = {}
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def lock(self, id: int) -> asyncio.Lock:
        """It lives for as long as someone holds it or waits for it."""
        lock = self._locks.get(id)
        if lock is None:
            lock = self._locks[id] = asyncio.Lock()
        return lock

    async def get(self, id: int) -> State:
        if (state := self._states.get(id)) is not None:
            return state
        ticket = self._loads.setdefault(id, object())
        try:
            state = await self._load(id)
            # A commit during the load tears up the ticket: what was read may be out of date.
            if self._loads.get(id) is ticket:
                self.put(state)
        finally:
            if self._loads.get(id) is ticket:
                del self._loads[id]
        return self._states.get(id, state)

    def put(self, state: State) -> None:
        self._loads.pop(state.id, None)
        self._states[state.id] = state

    def drop(self, id: int) -> None:
        self._loads.pop(id, None)
        self._states.pop(id, None)
