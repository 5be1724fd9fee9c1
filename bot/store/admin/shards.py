"""Which shards a database serves. A process never hears of a server on another's shard."""

import math
import re
from collections.abc import Sequence
from pathlib import Path

import aiosqlite

from bot.store.database import Database
from bot.store.errors import StorageError, explained

_ALL = "all shards"


async def claim_layout(database: Database, count: int | None, ids: Sequence[int] | None) -> None:
    """Record the layout, or raise `StorageError` if it would hide a server's tables."""
    layout = describe_layout(count, ids)
    with explained(database.path):
        recorded = await _recorded(database.writer)
        # Unchanged, it has only ever stored its own servers, so a usual start reads none.
        if recorded == layout:
            return
        await check_layout(database.writer, database.path, count, ids)
        await database.writer.execute("REPLACE INTO host VALUES ('shards', ?)", (layout,))


async def check_layout(
    connection: aiosqlite.Connection, path: Path, count: int | None, ids: Sequence[int] | None
) -> None:
    """Raise `StorageError` if the layout leaves out a stored server, or takes on another's."""
    if count is not None and ids is not None:
        await _check_stored_servers(connection, path, count, ids)
    recorded = await _recorded(connection)
    if recorded and recorded != _ALL and _adds_servers(recorded, count or 1, ids):
        raise StorageError(
            f"{path} last served {recorded}. Running {describe_layout(count, ids)} would take on "
            "servers whose tables are in another process's database, and hide them. Set "
            "STORYFATE_SHARD_COUNT and STORYFATE_SHARD_IDS back, or see Shards in the hosting "
            "guide if this is meant."
        )


def _adds_servers(recorded: str, count: int, ids: Sequence[int] | None) -> bool:
    *old_ids, old_count = map(int, re.findall(r"[0-9]+", recorded))
    return any(
        (ids is None or shard % count in ids) and shard % old_count not in old_ids
        for shard in range(math.lcm(count, old_count))
    )


async def _check_stored_servers(
    connection: aiosqlite.Connection, path: Path, count: int, ids: Sequence[int]
) -> None:
    rows = await connection.execute_fetchall(
        "SELECT (id >> 22) % ?, count(*) FROM servers GROUP BY 1 ORDER BY 1", (count,)
    )
    if hidden := {shard: servers for shard, servers in rows if shard not in ids}:
        raise StorageError(
            f"Running {describe_layout(count, ids)} would hide the tables of "
            f"{sum(hidden.values())} server(s) in {path}, which are on "
            f"{describe_layout(count, list(hidden))}. It last served "
            f"{await _recorded(connection) or _ALL}. Set STORYFATE_SHARD_COUNT and "
            "STORYFATE_SHARD_IDS back, or give these shards their own STORYFATE_DATABASE."
        )


def describe_layout(count: int | None, ids: Sequence[int] | None) -> str:
    """The same text for any two layouts that cover every server, since their count is free."""
    if count is None or ids is None or len(set(ids)) == count:
        return _ALL
    return f"shard{'s' * (len(ids) > 1)} {','.join(map(str, sorted(ids)))} of {count}"


async def _recorded(connection: aiosqlite.Connection) -> str | None:
    rows = await connection.execute_fetchall("SELECT value FROM host WHERE name = 'shards'")
    return next((str(value) for (value,) in rows), None)
