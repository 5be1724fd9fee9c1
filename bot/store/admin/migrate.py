"""Creates the schema, or brings it forward."""

import logging
import sqlite3
from contextlib import closing, suppress
from importlib import resources
from pathlib import Path

import migrations
from bot.store.admin.backups import back_up_before_upgrade
from bot.store.errors import StorageError, explained
from bot.store.identity import (
    APPLICATION_ID,
    BUSY_SECONDS,
    check_writable,
    latest_version,
    schema_version,
)

log = logging.getLogger(__name__)

# Nothing says how many rolls, battles and so on were numbered after the backup. The gap is
# random, so that restoring the same backup again lands somewhere else.
_SKIP_LOST_ROLLS = """
UPDATE tables SET roll_floor = last_roll + 100000 + abs(random() % 800000),
    restored_to = (SELECT coalesce(max(id), 0) FROM ledger WHERE table_id = tables.id)
WHERE last_roll < 900000000"""


def migrate(path: Path) -> None:
    """Leave a writable database of the latest schema at `path`. The caller holds its lock."""
    _check_sqlite()
    check_writable(path)
    with (
        explained(path),
        closing(sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)) as connection,
    ):
        # Asked first, because even the switch to WAL rewrites a stranger's file.
        version = schema_version(connection, path)
        # A live database is in WAL mode, and no backup is.
        is_backup = connection.execute("PRAGMA journal_mode").fetchone()[0] != "wal"
        connection.execute("PRAGMA synchronous = FULL")
        # SQLite opens a read-only file without complaint, so only a write can tell.
        connection.execute(f"PRAGMA user_version = {version}")
        if 0 < version < latest_version():
            backup = back_up_before_upgrade(path, version)
            log.info("Upgrading the database. Its previous state is kept in %s", backup)
        if version < latest_version():
            _apply(connection, path, migrations.MIGRATIONS[version:])
        if is_backup:
            connection.execute(_SKIP_LOST_ROLLS)
        # Last, so that a start which is cut short still finds a backup.
        connection.execute("PRAGMA journal_mode = WAL").fetchall()


def _check_sqlite() -> None:
    with closing(sqlite3.connect(":memory:")) as connection, suppress(sqlite3.OperationalError):
        connection.execute("SELECT * FROM json_each('[]')")
        if sqlite3.sqlite_version_info >= (3, 33):
            return
    raise StorageError(
        f"This Python has SQLite {sqlite3.sqlite_version}, and Storyfate needs 3.33 or newer with "
        "its JSON functions. Use a newer Python, or the Docker image."
    )


def _apply(connection: sqlite3.Connection, path: Path, names: tuple[str, ...]) -> None:
    """Run all of the scripts or none, so that the old release still works after a failure."""
    scripts = [_read(name) for name in names]
    # Off, so that a script may rebuild a table without cascading; checked before the commit.
    connection.execute("PRAGMA foreign_keys = OFF")
    # executescript commits whatever came before it, so BEGIN has to be part of the script.
    # On any error, closing the connection rolls back.
    connection.executescript("\n;\n".join(["BEGIN IMMEDIATE", *scripts]))
    if orphan := connection.execute("PRAGMA foreign_key_check").fetchone():
        raise StorageError(
            f"Upgrading {path} would leave rows of {orphan[0]} without their {orphan[2]}. "
            "Nothing was changed. Go back to the previous release and run `storyfate check`."
        )
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {latest_version()}")
    connection.execute("COMMIT")


def _read(name: str) -> str:
    return resources.files(migrations).joinpath(name).read_text(encoding="utf-8")
