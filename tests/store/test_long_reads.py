"""Long reads."""

import asyncio

import pytest

from bot.store.database import Database
from bot.store.store import Store

LONG = "WITH n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3e6) SELECT max(i) FROM n"


@pytest.mark.parametrize("behind", ["a read", "another table's search"])
async def test_a_long_search_holds_up_nobody_behind_it(tmp_path, behind):
    database = await Database.open(tmp_path / "game.db")
    store, answered = Store(database), []

    async def note(reading):
        answered.append(await reading)

    short = store.read("SELECT 0") if behind == "a read" else store.search(2, "SELECT 0", ())
    try:
        await asyncio.gather(note(store.search(1, LONG, ())), note(short))
    finally:
        await database.close()
    assert answered == [[(0,)], [(3 * 10**6,)]]
