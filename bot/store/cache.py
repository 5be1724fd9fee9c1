"""A bounded cache of states, and the locks under which they change."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from weakref import WeakValueDictionary

from bot.model.records import Roll
from bot.model.state import State

_NOTHING = State(0)
_ROLLS_AT_ONCE = 50
# By then the command that closed them has let go of them.
_HELD_SECONDS = 5
_TURN_SECONDS = 0.1


class StateCache:
    def __init__(self, load: Callable[[int], Awaitable[State]], size: int) -> None:
        self._load = load
        self._size = size
        self._states: OrderedDict[int, State] = OrderedDict()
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
            self._states.move_to_end(id)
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
        _free_in_turns(self._states.pop(state.id, _NOTHING), state)
        self._states[state.id] = state
        if len(self._states) > self._size:
            _free_in_turns(self._states.popitem(last=False)[1], _NOTHING)

    def drop(self, id: int) -> None:
        self._loads.pop(id, None)
        _free_in_turns(self._states.pop(id, _NOTHING), _NOTHING)


def _free_in_turns(old: State, new: State) -> None:
    """Hundreds of rolls, each with hundreds of spends, are too slow to free all at once."""
    if old.count(Roll) - new.count(Roll) <= _ROLLS_AT_ONCE:
        return
    gone = [roll for roll in old.all(Roll) if new.find(Roll, roll.id) is None]
    for turn, start in enumerate(range(0, len(gone), _ROLLS_AT_ONCE)):
        held = gone[start : start + _ROLLS_AT_ONCE]
        asyncio.get_running_loop().call_later(_HELD_SECONDS + turn * _TURN_SECONDS, held.clear)
