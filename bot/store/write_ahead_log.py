"""Emptying the write-ahead log, so that neither it nor the file keeps an erased page."""

import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from bot.store.lock import real_path

_TRIES = 20
_PAUSE_SECONDS = 0.05


def empty(path: Path) -> None:
    """It blocks, so give it a thread. It never waits on a lock, which would hold up every write.

    While a long read goes on this does nothing, and later play overwrites the log.
    """
    uri = f"{real_path(path).as_uri()}?mode=rw"
    with suppress(sqlite3.Error), closing(sqlite3.connect(uri, timeout=0, uri=True)) as connection:
        for _ in range(_TRIES):
            # This does the copying, beside any writer.
            connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
            ((is_busy, _, _),) = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
            if not is_busy:
                return
            time.sleep(_PAUSE_SECONDS)
