import asyncio

from bot.model.records import Pool
from bot.model.state import State
from bot.store.cache import StateCache


async def test_the_least_recently_used_state_is_evicted():
    loads = []

    async def load(id):
        loads.append(id)
        return State(id)

    cache = StateCache(load, records=2)
    for id in (1, 2, 1, 3, 1, 2):
        await cache.get(id)
    assert loads == [1, 2, 3, 2]


async def test_a_load_that_a_commit_overtook_is_not_cached():
    stored, gate = [1], asyncio.Event()

    async def load(id):
        state = State(id, last_entry=stored[0])
        await gate.wait()
        return state

    cache = StateCache(load, records=1)
    slow = asyncio.create_task(cache.get(1))
    await asyncio.sleep(0)
    stored[0] = 2
    cache.put(State(1, last_entry=2))
    cache.put(State(9))
    gate.set()
    await slow
    assert (await cache.get(1)).last_entry == 2


async def test_larger_states_leave_room_for_fewer_but_a_huge_one_is_kept_too():
    async def kept(pools):
        loads = []

        async def load(id):
            loads.append(id)
            return State(id, [Pool(str(n), 1) for n in range(pools)])

        cache = StateCache(load, records=1_000)
        for id in (*range(200), *reversed(range(200))):
            await cache.get(id)
        return 400 - len(loads)

    assert [await kept(pools) for pools in (4, 19, 5_000)] == [200, 50, 10]
