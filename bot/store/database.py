"""The open database: its lock and its connections."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any, Self

import aiosqlite

from bot.store.admin.migrate import migrate
from bot.store.errors import explained
from bot.store.identity import BUSY_SECONDS, read_only_uri
from bot.store.layouts import Row
from bot.store.lock import exclusive, real_path

Parameters = Sequence[Any] | dict[str, Any]

_MOST_READS_APART = 16
_WRITER_SETTINGS = """
PRAGMA synchronous = FULL;
PRAGMA foreign_keys = ON;
PRAGMA cache_size = -1000;
PRAGMA secure_delete = ON;
-- A long read lets the WAL grow; this gives the space back afterwards.
PRAGMA journal_size_limit = 67108864;
"""


class Database:
    """One process's hold on one file. Transactions on `writer` are the caller's to begin."""

    def __init__(
        self,
        path: Path,
        writer: aiosqlite.Connection,
        reader: aiosqlite.Connection,
        resources: AsyncExitStack,
    ) -> None:
        self.path = path
        self.writer = writer
        self.reader = reader
        self._apart = asyncio.Semaphore(_MOST_READS_APART)
        self._resources = resources
        self._closing: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path) -> Self:
        """Lock, create or migrate, and connect. Raises `StorageError`, having harmed nothing."""
        async with AsyncExitStack() as resources:
            resources.enter_context(exclusive(path))
            migration = asyncio.create_task(asyncio.to_thread(migrate, path))
            try:
                await asyncio.shield(migration)
            finally:
                # A thread cannot be cancelled, and the lock has to outlast it.
                await asyncio.wait([migration])
            with explained(path):
                writer = await resources.enter_async_context(
                    aiosqlite.connect(real_path(path), timeout=BUSY_SECONDS, isolation_level=None)
                )
                await writer.executescript(_WRITER_SETTINGS)
                # The writer joins the WAL now, so that closing it last folds the WAL in.
                await writer.execute_fetchall("PRAGMA user_version")
                reader = await resources.enter_async_context(_read_only(path))
            return cls(path, writer, reader, resources.pop_all())

    async def write(self, work: Callable[[sqlite3.Connection], None]) -> None:
        """Run `work` on the writer's thread in one trip, for which aiosqlite has no public call."""
        await self.writer._execute(work, self.writer._conn)  # type: ignore[no-untyped-call]

    async def read(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        """On the connection that every server shares, so only for what is sure to be quick."""
        with explained(self.path):
            return list(await self.reader.execute_fetchall(sql, parameters))

    async def read_apart(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        """On a connection of its own, where it holds up nobody however long it takes."""
        with explained(self.path):
            async with self._apart, _read_only(self.path) as connection:
                return list(await connection.execute_fetchall(sql, parameters))

    def snapshot(self) -> AbstractAsyncContextManager[aiosqlite.Connection]:
        """A connection for several long reads, which all see one moment."""
        return snapshot(self.path)

    async def ping(self) -> None:
        """Raise `StorageError` unless the file is still there and can be read."""
        with explained(self.path):
            # A new connection, as an open one goes on reading a file that was deleted.
            async with self.snapshot() as connection:
                await connection.execute_fetchall("SELECT * FROM host")

    async def close(self) -> None:
        """Finish queued statements, then let go of the file. Safe to call again."""
        if self._closing is None:
            self._closing = asyncio.create_task(self._resources.aclose())
        await asyncio.shield(self._closing)


@asynccontextmanager
async def snapshot(path: Path) -> AsyncIterator[aiosqlite.Connection]:
    """A new read-only connection that sees the file as it is now, whatever is committed later."""
    async with AsyncExitStack() as resources:
        with explained(path):
            connection = await resources.enter_async_context(_read_only(path))
            await connection.execute("BEGIN")
            # A transaction takes its snapshot at the first read, not at BEGIN.
            await connection.execute_fetchall("SELECT count(*) FROM sqlite_master")
        yield connection


@asynccontextmanager
async def _read_only(path: Path) -> AsyncIterator[aiosqlite.Connection]:
    async with aiosqlite.connect(
        read_only_uri(path), uri=True, timeout=BUSY_SECONDS, isolation_level=None
    ) as connection:
        # Live state is cached above SQLite, and the system caches the file below it.
        await connection.executescript("PRAGMA query_only = ON; PRAGMA cache_size = -500")
        yield connection
