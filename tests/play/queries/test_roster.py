"""`/server roster`."""

import re
import sqlite3
from contextlib import closing

import pytest

from bot.model import limits
from bot.model.records import PLAYED_STRIDE
from bot.store import attendance
from tests.support.cards import labels, text
from tests.support.durations import DAY
from tests.support.erasure import forget
from tests.support.servers import another_channel, another_server, second_table
from tests.support.transfers import restore

_MORE_ROLLS = """
    WITH RECURSIVE more (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM more WHERE n < ?)
    INSERT INTO ledger
        (table_id, id, session, at, kind, "by", who, movements, text, detail, secret, faces, turned)
    SELECT table_id, id + n, session, at, kind, "by", who, movements, text, detail, secret, faces, 0
    FROM (SELECT * FROM ledger ORDER BY id DESC LIMIT 1), more"""


async def last_played(world):
    listing = text(await world.do(world.ana, "server roster"))
    return {name: int(at) for name, at in re.findall(r"(\w+) · level.*\n.*<t:(\d+):R>", listing)}


async def test_anyone_sees_the_servers_characters_in_private_from_any_channel(table):
    lobby = await another_channel(table, "lobby")
    await lobby.do(table.bo, "character create", name="abe", level=2, ecl=4)
    await table.do(table.gm, "npc add", name="Lurker", level=5, alignment="LE", hidden=True)
    listing = await lobby.do(table.member("Dee"), "server roster")
    assert listing.response.ephemeral and not labels(listing)
    assert re.sub(r"<t:\d+:R>", "lately", text(listing)).splitlines() == [
        "Roster: 4 characters",
        *("abe · level 2, ECL 4", "↳ Blair · not played yet"),
        *("Ana · level 3", "↳ Alex · played lately"),
        *("Bo · level 7", "↳ Blair · played lately"),
        *("Cy · level 12", "↳ Casey · played lately"),
    ]
    other = await another_server(table)
    assert "Nobody has a character" in text(await other.do(other.ana, "server roster"))


async def test_the_latest_play_at_any_table_counts_unless_secret_or_undone(table):
    began = await last_played(table)
    await table.env.advance_time(3 * DAY)
    await second_table(table, table.ana)
    await table.do(table.bo, "roll", dice="1d20", secret=True)
    await table.do(table.cy, "roll", dice="1d20")
    await table.do(table.gm, "gm undo")
    await table.do(table.gm, "gm level-up")
    later = await last_played(table)
    assert {name: (later[name] - began[name]) // DAY for name in began} == {
        "Ana": 3,
        "Bo": 0,
        "Cy": 0,
    }


async def test_the_deleted_and_forgotten_go_and_imported_copies_are_marked(table):
    await table.do(table.bo, "character delete", character="Bo")
    await forget(table, table.cy)
    await restore(await another_channel(table), await table.download())
    lines = text(await table.do(table.ana, "server roster")).splitlines()
    assert lines[1::2] == ["Ana · level 3", "Ana · level 3 · imported"]


async def test_forty_players_with_long_names_are_all_on_its_pages(world):
    names = [f"{n:02}".ljust(limits.NAME_LENGTH, "*") for n in range(41)]
    for name in names:
        await world.do(world.ana, "character create", name=name)
    page = await world.do(world.bo, "server roster")
    await world.restart()
    seen = text(page)
    while "Next" in labels(page):
        page = await world.press(world.bo, page, "Next")
        seen += text(page)
    assert re.findall(r"^(\d\d)\\?\*", seen, re.MULTILINE) == [name[:2] for name in names]
    assert labels(page) == ["Previous"] and "Page 3 of 3" in text(page)


def steps_to_list(world):
    """How much work SQLite does for the roster, in tens of its instructions."""
    steps = 0

    def count():
        nonlocal steps
        steps += 1

    with closing(sqlite3.connect(world.path)) as connection:
        connection.set_progress_handler(count, 10)
        rows = connection.execute(attendance._LAST_PLAYED, (world.guild.id, "[1, 2, 3]")).fetchall()
    assert [bool(at) for _, at in rows] == [True] * 3
    return steps


@pytest.mark.parametrize("imported", [False, True])
async def test_the_latest_play_is_found_however_long_ago_it_was(table, imported):
    began = await last_played(table)
    for _ in range(PLAYED_STRIDE // 2 + 5):
        await table.env.advance_time(DAY)
        await table.do(table.ana, "roll", dice="1d20")
        await table.do(table.gm, "roll", dice="1d20")
    if imported:
        there = await another_server(table)
        await restore(there, await table.download())
        listing = text(await there.do(there.gm, "server roster"))
        later = dict(zip(began, map(int, re.findall(r"<t:(\d+):R>", listing)), strict=True))
    else:
        later = await last_played(table)
    assert [(later[x] - began[x]) // DAY for x in began] == [PLAYED_STRIDE // 2 + 5, 0, 0]


async def test_a_longer_ledger_makes_the_roster_no_more_work(table):
    await table.do(table.gm, "roll", dice="1d20")
    costs = []
    for more in (1_500, 30_000):
        with closing(sqlite3.connect(table.path)) as connection, connection:
            connection.execute(_MORE_ROLLS, (more,))
        costs.append(steps_to_list(table))
    assert costs[1] <= costs[0] + 1
