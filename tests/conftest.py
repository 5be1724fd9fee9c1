import logging
import os

import pytest

from bot.host.settings import NAMES
from bot.store.admin.audit import audit
from cogs.messaging import delivery
from tests.support.fights import fight
from tests.support.harness import open_world
from tests.support.remembered import check_recent_turns
from tests.support.servers import add_manager


@pytest.fixture
async def world(tmp_path, caplog):
    """A server with no table yet. A test fails if the bot logs an error or a pool goes astray."""
    async with open_world(tmp_path / "storyfate.db") as world:
        world.expects_errors = False
        yield world
        assert await audit(world.env.bot.database.reader) == []
        await check_recent_turns(world.env.bot.desk.referee.store)
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert world.expects_errors or not errors


@pytest.fixture
async def table(world):
    """The same, in mid-session with three characters seated: see `World.seat_party`."""
    await world.seat_party()
    return world


@pytest.fixture
def slow(table, monkeypatch):
    """The same, but no interaction is answered before it has been deferred."""
    send = delivery.Delivery.send

    async def send_late(self, reply):
        if self._deferral is None:
            self._defer()
        return await send(self, reply)

    monkeypatch.setattr(delivery.Delivery, "send", send_late)
    return table


@pytest.fixture
def no_real_settings(tmp_path, monkeypatch):
    """Keeps the developer's own token and .env away from a test."""
    monkeypatch.chdir(tmp_path)
    for name in os.environ.keys() & NAMES:
        monkeypatch.delenv(name)


@pytest.fixture
async def battle(table):
    """The card of the battle that `fight` starts."""
    return await fight(table)


@pytest.fixture
def manager(world):
    """A member with Manage Server."""
    return add_manager(world)
