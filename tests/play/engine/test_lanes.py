"""One member's flood shares the event loop, checked on a clock that only the work moves."""

import asyncio
from functools import partial

import pytest

from bot.play.engine import lanes
from bot.play.engine.lanes import Lanes


class Stage:
    def __init__(self, monkeypatch):
        self.now, self.events, sleep = 0.0, [], asyncio.sleep
        self.lanes = Lanes(lambda: self.now)

        async def rest(seconds):
            self.events += [round(seconds, 3)] if seconds else []
            await sleep(0)

        monkeypatch.setattr(lanes.asyncio, "sleep", rest)

    def run(self, member, seconds):
        async def work():
            await asyncio.sleep(0)
            self.now += seconds
            self.events.append(member)

        return self.lanes.run(member, work)


@pytest.fixture
def stage(monkeypatch):
    return Stage(monkeypatch)


async def test_a_flood_rests_as_long_as_it_ran_and_others_do_not_queue_behind_it(stage):
    await asyncio.gather(*(stage.run("Ana", 0.1) for _ in range(3)), stage.run("Bo", 0.1))
    assert stage.events == ["Ana", "Bo", 0.1, "Ana", 0.1, "Ana"]


async def test_cheap_work_rests_only_once_it_adds_up(stage):
    await asyncio.gather(*(stage.run("Ana", 0.008) for _ in range(5)))
    assert stage.events == ["Ana", "Ana", "Ana", 0.024, "Ana", "Ana"]


async def test_whoever_awaits_each_answer_never_rests(stage):
    for _ in range(3):
        await stage.run("Ana", 1)
    assert stage.events == ["Ana"] * 3


async def test_waiting_is_not_counted_and_a_cancelled_job_frees_its_lane(stage):
    never, tidied = asyncio.Event(), []

    async def wait(event):
        try:
            await event.wait()
        finally:
            tidied.append(True)

    waiting = asyncio.create_task(stage.lanes.run("Ana", partial(wait, never)))
    behind = asyncio.create_task(stage.run("Ana", 0))
    await stage.run("Bo", 5)
    waiting.cancel()
    await behind
    assert waiting.cancelled() and tidied and stage.events == ["Bo", "Ana"]


async def test_it_counts_what_waits_so_that_deferrals_can_be_spread(stage):
    flood = asyncio.gather(*(stage.run("Ana", 0) for _ in range(3)))
    await asyncio.sleep(0)
    assert (stage.lanes.queued("Ana"), stage.lanes.queued("Bo")) == (3, 0)
    await flood
    assert stage.lanes.queued("Ana") == 0
