"""Whether a file is a database that this release may use."""

import errno
import os
import sqlite3
from pathlib import Path

import migrations
from bot.store.errors import StorageError, explain, explained
from bot.store.lock import real_path

APPLICATION_ID = int.from_bytes(b"StFt")
BUSY_SECONDS = 2.0


def read_only_uri(path: Path) -> str:
    return f"{real_path(path).as_uri()}?mode=ro"


def connect_read_only(path: Path) -> sqlite3.Connection:
    """Open an existing file without the power to change it. Safe while a bot runs."""
    with explained(path):
        if not path.exists():
            raise StorageError(f"There is no database at {path}. Check the path.")
        if not path.is_file():
            raise StorageError(f"{path} is not a file. Name a database file.")
        return sqlite3.connect(read_only_uri(path), uri=True, timeout=BUSY_SECONDS)


def check_writable(path: Path) -> None:
    """Raise `StorageError` naming the file or folder that this user may not write.

    Ask before connecting: SQLite would give its side files the same permissions, and they would
    keep the database read-only after the host had put it right.
    """
    file = real_path(path)
    with explained(path):
        folder = next((parent for parent in file.parents if parent.exists()), file.parent)
        if not folder.is_dir():
            raise StorageError(f"{path} cannot be created, because {folder} is not a folder.")
        for place in (folder, file, Path(f"{file}-wal"), Path(f"{file}-shm")):
            if not os.access(place, os.W_OK) and place.exists():
                raise explain(OSError(errno.EACCES, "Permission denied"), place)


def latest_version() -> int:
    return len(migrations.MIGRATIONS)


def schema_version(connection: sqlite3.Connection, path: Path) -> int:
    """How many migrations the file has had. Refuses another program's file, or a newer one."""
    owner, version, objects = connection.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if owner != APPLICATION_ID and (owner or version or objects):
        raise StorageError(
            f"{path} is another program's database, not Storyfate's. It was left as it is. "
            "Check the path."
        )
    if version > latest_version():
        raise StorageError(
            f"{path} was written by a newer Storyfate (schema {version}; this release knows "
            f"{latest_version()}). It was left as it is. Upgrade Storyfate, or restore a backup "
            "from before the upgrade."
        )
    return int(version)
