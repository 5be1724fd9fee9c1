"""What the heartbeat reports."""

from types import SimpleNamespace

import pytest

from bot.store.database import Database
from cogs.runtime.hosting import Hosting


@pytest.fixture
async def bot(tmp_path):
    database = await Database.open(tmp_path / "game.db")
    yield SimpleNamespace(database=database, shard_count=4, shard_ids=[1, 3], storage_failing=False)
    await database.close()


@pytest.fixture
async def hosting(bot):
    hosting = Hosting(bot)
    for shard in bot.shard_ids:
        await hosting.shard_up(shard)
    return hosting


async def test_any_one_shard_down_is_a_problem(hosting):
    assert await hosting.problems() == []
    await hosting.shard_down(3)
    assert await hosting.problems() == ["Shard 3 is not connected to Discord's gateway."]
    await hosting.shard_up(3)
    assert await hosting.problems() == []


async def test_a_failed_write_is_a_problem(hosting, bot):
    bot.storage_failing = True
    (problem,) = await hosting.problems()
    assert "write to the database failed" in problem


async def test_an_unreadable_database_is_a_problem(hosting, bot):
    await bot.database.writer.execute("DROP TABLE host")
    (problem,) = await hosting.problems()
    assert "game.db" in problem
