"""One bot per database: a second one would act on its own stale cache and spend dice twice."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import lock_descriptor

from bot.store.errors import StorageError, explained


def _lock(descriptor: int) -> bool:
    # A few tries, because `is_held` takes the lock for an instant.
    for _ in range(5):
        if lock_descriptor(descriptor, blocking=False):
            return True
        time.sleep(0.05)
    return False


def real_path(path: Path) -> Path:
    """The path with links followed, so that every name for a database shares its side files."""
    return Path(os.path.realpath(path))


def lock_path(database: Path) -> Path:
    return Path(f"{real_path(database)}.lock")


def is_held(database: Path) -> bool:
    """Whether a living process has the database."""
    try:
        with lock_path(database).open("rb") as file:
            return not lock_descriptor(file.fileno(), blocking=False)
    except FileNotFoundError:
        return False


@contextmanager
def exclusive(database: Path) -> Iterator[None]:
    """Create the database's folder and hold its lock, which the system frees if we are killed.

    The lock file is never deleted: two processes could then each lock a different one.
    """
    if os.path.isdir(database):  # noqa: PTH112 (Path.is_dir raises when access is denied)
        raise StorageError(
            f"{database} is a folder. Set STORYFATE_DATABASE to a file, such as "
            f"{database / 'storyfate.db'}."
        )
    path = lock_path(database)
    with explained(database):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # `FileLock` would need to write to it, which another user's file may not allow.
        descriptor = os.open(path, os.O_RDONLY | os.O_CREAT, 0o644)
    try:
        with explained(database):
            locked = _lock(descriptor)
        if not locked:
            raise StorageError(
                f"Another Storyfate process is already running on {database}. Stop it first, or "
                "give this one its own STORYFATE_DATABASE.",
                "another copy of it is running",
            )
        yield
    finally:
        os.close(descriptor)
