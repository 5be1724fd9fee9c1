"""Copies of the database: on request, daily, before an upgrade, and back again.

Everything here blocks, so a running bot calls it in a thread.
"""

import errno
import os
import shutil
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from bot.store.admin import ages, expiry
from bot.store.errors import StorageError, damaged, explained
from bot.store.identity import connect_read_only, schema_version
from bot.store.lock import exclusive, lock_path, real_path

_JOURNALS = ("-wal", "-shm", "-journal")


def backup_folder(database: Path) -> Path:
    """Named after the database, so that processes sharing a folder keep their backups apart."""
    return Path(f"{real_path(database)}.backups")


def dated_name(database: Path) -> str:
    return f"{database.stem}-{_now()}.db"


def back_up(database: Path, target: Path) -> Path:
    """Copy the database, even while a bot writes to it, and return the copy's path.

    A folder as the target gets a dated file. Only an earlier backup is ever overwritten.
    """
    with explained(target):
        if target.is_dir():
            target /= dated_name(database)
        target = real_path(target)
        _check_target(database, target)
    with _checked_copy(database, target) as copy:
        _move(copy, target)
    return target


def back_up_daily(database: Path, now: ages.ClockReading) -> Path | None:
    """Take today's backup unless it has one, and delete those whose time has passed.

    The caller holds the database's lock.
    """
    today = datetime.fromtimestamp(now.host / 1000, UTC).date()
    folder = backup_folder(database)
    target = folder / f"daily-{today.isoformat()}.db"
    with explained(folder):
        expiry.delete_abandoned(database, folder)
        try:
            taken = None if target.exists() else back_up(database, target)
        except StorageError:
            # While the database is damaged, its backups are all that there is.
            _check_sound(database)
            expiry.delete_expired(database, target, now)
            raise
        expiry.delete_expired(database, target, now)
    return taken


def back_up_before_upgrade(database: Path, version: int) -> Path:
    """With no date in its name, since a failing upgrade in a restart loop would fill the disk."""
    folder = backup_folder(database)
    with explained(folder):
        expiry.delete_abandoned(database, folder)
    return back_up(database, folder / f"before-upgrade-from-{version}.db")


def restore(database: Path, backup: Path) -> Path | None:
    """Put a backup in the database's place. Returns where the replaced file went, if any."""
    database = real_path(database)
    if real_path(backup) == database:
        raise StorageError(f"{backup} is the live database. Name a backup of it.")
    with exclusive(database), _checked_copy(backup, database) as copy:
        kept = _set_aside(database)
        _move(copy, database)
    return kept


def _check_target(database: Path, target: Path) -> None:
    live = real_path(database)
    taken = [lock_path(live), *(Path(f"{live}{suffix}") for suffix in ("", *_JOURNALS))]
    if target in taken or (target.exists() and live.exists() and target.samefile(live)):
        raise StorageError(f"{target} is the live database, or part of it. Choose another name.")
    if target.exists() and not _is_replaceable(target):
        raise StorageError(f"{target} exists and is not a Storyfate backup. Choose another name.")


def _is_replaceable(path: Path) -> bool:
    """Whether a file is empty or an earlier backup. Any bot's live database is in WAL mode."""
    try:
        with closing(connect_read_only(path)) as connection:
            schema_version(connection, path)
            return bool(connection.execute("PRAGMA journal_mode").fetchone()[0] != "wal")
    except (sqlite3.Error, StorageError):
        return False


def _check_sound(source: Path) -> None:
    with closing(connect_read_only(source)) as connection, explained(source):
        if not schema_version(connection, source):
            raise StorageError(f"{source} is empty: it holds no Storyfate data.")
        (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise damaged(source, verdict.splitlines()[-1])


@contextmanager
def _checked_copy(source: Path, target: Path) -> Iterator[Path]:
    """A copy of `source`, if that is sound, under a temporary name beside `target`."""
    _check_sound(source)
    with closing(connect_read_only(source)) as original, explained(target):
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Failing now is better than filling the disk under a running bot.
        if shutil.disk_usage(target.parent).free < source.stat().st_size:
            raise OSError(errno.ENOSPC, "no room for a copy of the database")
        descriptor, name = tempfile.mkstemp(".partial", f".{target.name}.", target.parent)
        os.close(descriptor)
        try:
            # Reads one snapshot without blocking commits. Unlike a page-by-page copy it
            # leaves out free pages, where erased text may linger, and makes a single file.
            original.execute("VACUUM INTO ?", (name,))
            yield Path(name)
        finally:
            for suffix in ("", *_JOURNALS):
                Path(name + suffix).unlink(missing_ok=True)


def _set_aside(database: Path) -> Path | None:
    """Rename the database and its journals without opening them, as they may be corrupt."""
    present = [suffix for suffix in ("", *_JOURNALS) if Path(f"{database}{suffix}").exists()]
    if not present:
        return None
    stem = f"{database}.replaced-{_now()}"
    names = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
    kept = next(name for name in names if not any(Path(name + s).exists() for s in present))
    for suffix in present:
        Path(f"{database}{suffix}").rename(kept + suffix)
    return Path(kept + present[0])


def _move(copy: Path, target: Path) -> None:
    _sync(copy, os.O_RDWR)
    copy.replace(target)
    # The new name outlasts a power cut only once its folder is synced too.
    if sys.platform != "win32":
        _sync(target.parent, os.O_RDONLY)


def _sync(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _now() -> str:
    return f"{datetime.now(UTC):%Y-%m-%d-%H%M%S}"
