"""A connection that every server reads through, and that no long read can hog."""

import asyncio
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import Any

import aiosqlite

from bot.store.errors import explained

# Of SQLite's virtual machine: some tens of milliseconds, and far more than a usual read takes.
_STEPS_BEFORE_YIELDING = 200_000
_MOST_SET_ASIDE = 16


class SharedReader:
    """A long read that has others waiting behind it starts again on a connection of its own."""

    def __init__(
        self,
        path: Path,
        connection: aiosqlite.Connection,
        connect: Callable[[], AbstractAsyncContextManager[aiosqlite.Connection]],
    ) -> None:
        self._path = path
        self._connection = connection
        self._connect = connect
        self._reads = 0
        self._aside = asyncio.Semaphore(_MOST_SET_ASIDE)

    async def start(self) -> None:
        await self._connection.set_progress_handler(lambda: self._reads > 1, _STEPS_BEFORE_YIELDING)

    async def read(
        self, sql: str, parameters: Sequence[Any] | dict[str, Any] = ()
    ) -> list[Sequence[Any]]:
        with explained(self._path):
            self._reads += 1
            try:
                return list(await self._connection.execute_fetchall(sql, parameters))
            except sqlite3.OperationalError as error:
                if getattr(error, "sqlite_errorcode", 0) != sqlite3.SQLITE_INTERRUPT:
                    raise
            finally:
                self._reads -= 1
            async with self._aside, self._connect() as own:
                return list(await own.execute_fetchall(sql, parameters))
