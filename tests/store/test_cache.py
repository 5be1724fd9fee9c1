import asyncio
import sys

import pytest

from bot.model.records import Member, Party, Roll
from bot.model.state import State
from bot.store.cache import StateCache


async def test_the_least_recently_used_state_is_evicted():
    loads = []

    async def load(id):
        loads.append(id)
        return State(id)

    cache = StateCache(load, size=2)
    for id in (1, 2, 1, 3, 1, 2):
        await cache.get(id)
    assert loads == [1, 2, 3, 2]


async def test_a_load_that_a_commit_overtook_is_not_cached():
    stored, gate = [1], asyncio.Event()

    async def load(id):
        state = State(id, last_entry=stored[0])
        await gate.wait()
        return state

    cache = StateCache(load, size=1)
    slow = asyncio.create_task(cache.get(1))
    await asyncio.sleep(0)
    stored[0] = 2
    cache.put(State(1, last_entry=2))
    cache.put(State(9))
    gate.set()
    await slow
    assert (await cache.get(1)).last_entry == 2


@pytest.mark.parametrize("how", ["replaced", "evicted", "dropped"])
async def test_many_rolls_are_freed_a_few_at_a_time(monkeypatch, how):
    timers, owner = [], Party("mob:orc", "Orc")
    cache = StateCache(None, size=1)
    cache.put(State(1, (Roll(id, 1, 0, owner, Member("1", "Gail"), 5) for id in range(1, 501))))
    with monkeypatch.context() as patch:
        patch.setattr(asyncio.get_running_loop(), "call_later", lambda _, f: timers.append(f))
        cache.drop(1) if how == "dropped" else cache.put(State(1 if how == "replaced" else 2))
    freed = []
    for timer in timers:
        before = sys.getrefcount(owner)
        timer()
        freed.append(before - sys.getrefcount(owner))
    assert sum(freed) == 500
    assert max(freed) <= 50
