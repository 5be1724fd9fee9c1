"""The upgrade reads from an older ledger what each seat now records as it happens."""

import sqlite3
from contextlib import closing
from importlib.resources import files

from tests.support.servers import second_table

_NOTED = "SELECT standing, entrusted FROM seats UNION ALL SELECT name, made_by FROM characters"
_FORGET = """
    UPDATE seats SET standing = 'given', entrusted = 0, played_near = 0;
    UPDATE characters SET made_by = ''"""


def backfill():
    (migration,) = (f for f in files("migrations").iterdir() if f.name.startswith("0009"))
    statements = migration.read_text().split(";\n")
    return ";".join(each for each in statements if "made_by" in each and "ALTER" not in each)


async def test_it_finds_who_chose_each_seat_and_whom_a_gm_made(table):
    await table.do(table.gm, "character create", name="Dara", player=table.member("Dee"))
    await table.do(table.bo, "session leave")
    await table.do(table.gm, "session leave", character="Cy")
    there = await second_table(table)
    for name in ("Ana", "Bo", "Dara"):
        await there.do(there.gm, "session join", character=name)
    await there.do(table.bo, "roll", dice="1d20")
    await there.do(there.gm, "roll", dice="1d20", character="Ana")
    await there.do(table.ana, "character edit", character="Ana", level=4)

    with closing(sqlite3.connect(table.path)) as live, closing(sqlite3.connect(":memory:")) as copy:
        live.backup(copy)
        copy.executescript(f"{_FORGET}; {backfill()}")
        found = copy.execute(_NOTED).fetchall()
        assert found == live.execute(_NOTED).fetchall()
    assert found[:7] == [
        *[("chose", 1), ("left", 1), ("unseated", 1), ("given", 1)],
        *[("given", 0), ("chose", 1), ("given", 0)],
    ]
    assert found[-1] == ("Dara", str(table.gm.id))
