"""A bounded cache of states, and the locks under which they change."""

import asyncio
from collections.abc import Awaitable, Callable
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.model.records import Character, Health, Monster, Npc, Roll
from bot.model.state import State

# However large they are, so that two huge tables do not keep pushing each other out.
_FEWEST_KEPT = 10


class StateCache:
    def __init__(self, load: Callable[[int], Awaitable[State]], records: int) -> None:
        """It holds about so many `records`, since a fight has several times a quiet table's."""
        self._load = load
        most = max(records // _FEWEST_KEPT, 1)
        self._states = LRUCache[int, State](records, lambda state: min(_weight(state), most))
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


def _weight(state: State) -> int:
    """In small records, of which some 2,000 take a MiB. A roll is three, and six blows are one."""
    holders: list[Character | Npc | Monster]
    holders = [*state.all(Character), *state.all(Npc), *state.all(Monster)]
    named_rolls = sum(len(each.sheet.rolls) for each in holders if each.sheet)
    blows = sum(len(each.blows) for each in state.all(Health))
    rolls = 2 * state.count(Roll) + 3 * len(state.closed_rolls.by_id)
    return 1 + state.size + named_rolls + rolls + (blows + 3 * len(state.cast)) // 6
