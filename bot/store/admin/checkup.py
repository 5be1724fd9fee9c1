"""The full examination behind `storyfate check`. It only reads, so a bot may be running."""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import aiosqlite

from bot.store.admin.audit import audit
from bot.store.admin.shards import check_layout
from bot.store.database import snapshot
from bot.store.errors import StorageError, damaged, explained
from bot.store.identity import check_writable, connect_read_only, latest_version, schema_version


async def examine(path: Path, shard_count: int | None, shard_ids: Sequence[int] | None) -> str:
    """Say what was found sound, or raise `StorageError` with what was not."""
    with explained(path):
        check_writable(path)
        if not path.exists():
            return "There is no database yet. The first start creates it."
        with closing(connect_read_only(path)) as probe:
            version = schema_version(probe, path)
        if not version:
            return "The database is empty. The next start sets it up."
        async with snapshot(path) as connection:
            await _check_structure(connection, path)
            await check_layout(connection, path, shard_count, shard_ids)
            if version < latest_version():
                return "The file is sound. The next start upgrades it; check its pools after that."
            if differences := await audit(connection):
                raise _inconsistent(
                    path, "hit points or pools that differ from the ledger", differences
                )
    return "The file is sound, its references are whole, and every pool equals its ledger."


async def _check_structure(connection: aiosqlite.Connection, path: Path) -> None:
    ((verdict,),) = await connection.execute_fetchall("PRAGMA integrity_check(1)")
    if verdict != "ok":
        raise damaged(path, verdict.splitlines()[-1])
    rows = await connection.execute_fetchall("PRAGMA foreign_key_check")
    if orphans := Counter((table, parent) for table, _, parent, _ in rows):
        lines = [f"{n} in {table}, missing from {parent}" for (table, parent), n in orphans.items()]
        raise _inconsistent(path, "rows with a broken foreign key", lines)


def _inconsistent(path: Path, what: str, lines: list[str]) -> StorageError:
    listed = "".join(f"  {line}\n" for line in lines)
    return StorageError(
        f"{path} has {what}:\n{listed}"
        "If it was edited by hand, undo that. Otherwise go back to a backup with "
        "`storyfate restore PATH`."
    )
