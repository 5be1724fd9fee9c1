"""Storage faults, in words that tell the host what to do."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple


class StorageError(Exception):
    """A fault of the database or its disk.

    The message is for the host. `cause` names no path, so players may see it.
    """

    def __init__(self, message: str, cause: str = "its database is unavailable") -> None:
        super().__init__(message)
        self.cause = cause


class _Fault(NamedTuple):
    cause: str
    message: str


_FULL = _Fault(
    "its disk is full",
    "The disk that holds {path} is full. Free some space, then try again.",
)
_READ_ONLY = _Fault(
    "its database is read-only",
    "Cannot write to {path}: it is read-only for this user. Give the user that runs Storyfate "
    "write access to the file and its folder, or choose another path.",
)
_LOCKED = _Fault(
    "its database is locked by another program",
    "{path} is locked by another program, such as a database browser. Close that program, "
    "then try again.",
)
_CORRUPT = _Fault(
    "its database is damaged",
    "{path} is corrupt, or is not a database. Check the path. If it is right, go back to a good "
    "backup with `storyfate restore PATH`; daily ones are in the folder beside the database.",
)
_IO = _Fault(
    "its disk reported an error",
    "The disk reported an I/O error on {path}. Check that it is healthy, is not full, and is not "
    "a network share.",
)
_CANNOT_OPEN = _Fault(
    "its database cannot be opened",
    "Cannot open {path}. Check that it names a file, in a folder that the user running Storyfate "
    "may read and write.",
)
_OTHER = _Fault("its database reported an error", "Cannot use {path}.")

_BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_PERM: _READ_ONLY,
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_LOCKED: _LOCKED,
    sqlite3.SQLITE_PROTOCOL: _LOCKED,
    sqlite3.SQLITE_CORRUPT: _CORRUPT,
    sqlite3.SQLITE_NOTADB: _CORRUPT,
    sqlite3.SQLITE_IOERR: _IO,
    sqlite3.SQLITE_CANTOPEN: _CANNOT_OPEN,
}
_BY_ERRNO: dict[int | None, _Fault] = {
    errno.ENOSPC: _FULL,
    errno.EDQUOT: _FULL,
    errno.EACCES: _READ_ONLY,
    errno.EPERM: _READ_ONLY,
    errno.EROFS: _READ_ONLY,
    errno.EIO: _IO,
    errno.EFBIG: _IO,
}


def explain(error: sqlite3.Error | OSError, path: Path) -> StorageError:
    """Say what went wrong with the file at `path`, and what to do about it."""
    if isinstance(error, OSError):
        fault = _BY_ERRNO.get(error.errno, _CANNOT_OPEN)
        detail = error.strerror or str(error)
    else:
        # The low byte of an extended code is its primary code.
        fault = _BY_SQLITE_CODE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, _OTHER)
        detail = str(error)
    return StorageError(f"{fault.message.format(path=path)} ({detail})", fault.cause)


def damaged(path: Path, detail: str) -> StorageError:
    """The error for damage that a check found, where SQLite raised nothing."""
    return StorageError(f"{_CORRUPT.message.format(path=path)} ({detail})", _CORRUPT.cause)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn the block's SQLite and system errors into a `StorageError` about `path`."""
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise explain(error, path) from error
