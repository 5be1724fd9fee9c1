"""Undoing entries that an earlier release made, whose traces lack the newer fields."""

import json
import sqlite3
from contextlib import closing

from tests.support.cards import title


def forget_in_traces(world, field):
    with closing(sqlite3.connect(world.path)) as connection, connection:
        for id, trace in connection.execute("SELECT id, trace FROM ledger").fetchall():
            edits, *rest = json.loads(trace)
            kept = [each for each in edits if list(each[2] or ()) != [field]]
            sql = "UPDATE ledger SET trace = ? WHERE id = ?"
            connection.execute(sql, (json.dumps([kept, *rest]), id))


async def test_turns_that_are_taken_back_come_round_again(table):
    await table.do(table.gm, "battle start")
    await table.do(table.gm, "battle initiative", faces=[18, 12, 5])
    for _ in range(3):
        await table.do(table.gm, "battle next")
    forget_in_traces(table, "due_round")

    for _ in range(2):
        await table.do(table.gm, "gm undo")
    assert "Round 1 · Bo's turn" in title(await table.do(table.gm, "battle next"))
