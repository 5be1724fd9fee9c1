import logging

import pytest

from bot.store.audit import audit
from cogs.ui import editor
from tests.harness import open_world


@pytest.fixture
async def world(tmp_path, monkeypatch, caplog):
    """A server with no table yet. A test fails if the bot logs an error or a pool goes astray."""
    monkeypatch.setattr(editor, "GAP_SECONDS", 0)
    async with open_world(tmp_path / "storyfate.db") as world:
        world.expects_errors = False
        yield world
        assert await audit(world.env.bot.database.reader) == []
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert world.expects_errors or not errors


@pytest.fixture
async def table(world):
    """The same, in mid-session with three characters seated: see `World.seat_party`."""
    await world.seat_party()
    return world
