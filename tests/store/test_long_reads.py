"""Long reads."""

import asyncio
import threading

import pytest

from bot.store.database import Database
from bot.store.store import Store

LONG = "WITH n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1e6) SELECT max(i) FROM n"


@pytest.mark.parametrize("slow", [False, True])
async def test_a_long_read_steps_aside_for_one_behind_it(tmp_path, slow):
    database = await Database.open(tmp_path / "game.db")
    store, answered = Store(database), []

    async def read(sql):
        answered.append(await store.read(sql, slow=slow))

    # Holds the connection until both reads are queued.
    queued = threading.Event()
    connection = database.history_reader if slow else database.reader
    try:
        await connection.create_function("wait", 0, queued.wait)
        reads = asyncio.gather(
            connection.execute_fetchall("SELECT wait()"), read(LONG), read("SELECT 0")
        )
        await asyncio.sleep(0)
        queued.set()
        await reads
    finally:
        await database.close()
    assert answered == [[(0,)], [(10**6,)]]
