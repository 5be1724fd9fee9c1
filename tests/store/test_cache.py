import asyncio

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
