"""Which shards a database serves. A process never hears of a server on another's shard."""

import logging
from collections.abc import Sequence
from pathlib import Path

import aiosqlite

from bot.store.database import Database
from bot.store.errors import StorageError, explained

log = logging.getLogger(__name__)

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
    if recorded not in (None, _ALL):
        log.warning(
            "This database served %s and now serves %s. Tables that another process kept stay "
            "in its database.",
            recorded,
            layout,
        )


async def check_layout(
    connection: aiosqlite.Connection, path: Path, count: int | None, ids: Sequence[int] | None
) -> None:
    """Raise `StorageError` if a stored server is on a shard outside the layout."""
    if count is None or ids is None:
        return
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
