"""A change of shards may not hide a server's tables."""

import pytest

from bot.store.admin.shards import claim_layout
from bot.store.database import Database
from bot.store.errors import StorageError


@pytest.fixture
async def database(tmp_path):
    """Serves shard 0 of 2, and holds servers on shards 0 and 2 of 4."""
    database = await Database.open(tmp_path / "game.db")
    await claim_layout(database, 2, [0])
    await database.writer.executemany(
        "INSERT INTO servers (id) VALUES (?)", [(1000 << 22 | 1,), (1002 << 22 | 1,)]
    )
    yield database
    await database.close()


async def recorded(database):
    ((layout,),) = await database.reader.execute_fetchall(
        "SELECT value FROM host WHERE name = 'shards'"
    )
    return layout


@pytest.mark.parametrize(
    ("count", "ids", "layout"),
    [
        (2, [0], "shard 0 of 2"),
        (4, [0, 2], "shards 0,2 of 4"),
        (8, [0, 2], "shards 0,2 of 8"),
    ],
)
async def test_a_layout_that_hides_nothing_is_recorded(database, count, ids, layout):
    await claim_layout(database, count, ids)
    assert await recorded(database) == layout


@pytest.mark.parametrize(("count", "ids", "hidden"), [(2, [1], 2), (4, [0, 1], 1), (3, [0], 1)])
async def test_a_layout_that_would_hide_tables_is_refused(database, count, ids, hidden):
    with pytest.raises(StorageError, match=rf"tables of {hidden} server.*served shard 0 of 2"):
        await claim_layout(database, count, ids)
    assert await recorded(database) == "shard 0 of 2"


@pytest.mark.parametrize(("count", "ids"), [(2, [0, 1]), (4, [0, 1, 2]), (7, None), (None, None)])
async def test_taking_on_another_processes_shards_is_refused_until_meant(database, count, ids):
    with pytest.raises(StorageError, match="another process's database"):
        await claim_layout(database, count, ids)
    await database.writer.execute("DELETE FROM host WHERE name = 'shards'")
    await claim_layout(database, count, ids)
    assert await recorded(database) != "shard 0 of 2"


@pytest.mark.parametrize(("count", "ids"), [(2, [0, 1]), (7, None), (None, None)])
async def test_one_process_may_run_all_of_any_number_of_shards(database, count, ids):
    await database.writer.execute("UPDATE host SET value = 'all shards'")
    await claim_layout(database, count, ids)
    assert await recorded(database) == "all shards"


async def test_an_unchanged_layout_reads_no_servers(database):
    statements = []
    await database.writer.set_trace_callback(statements.append)
    await claim_layout(database, 2, [0])
    assert statements
    assert not any("servers" in statement for statement in statements)
