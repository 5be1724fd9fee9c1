"""The one writer: everything that is waiting goes into one transaction, with no timer."""

import asyncio
import sqlite3
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import msgspec

from bot.store.database import Database
from bot.store.errors import explain
from bot.store.layouts import Row, Write

# Encoding holds the GIL, so it is done this many rows at a time. A roll's can be 40 kB.
_ROWS_AT_ONCE = 100


class AlreadyStored(Exception):
    """The ledger holds this interaction already, so it is a replay."""


class _Commit(NamedTuple):
    writes: Sequence[Write]
    done: asyncio.Future[None]


class Writer:
    """Commits in one batch must not touch the same rows. The tables' locks see to that.

    The exception is a roll's first card, whose write ranks before all others.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[_Commit] = []
        self._task: asyncio.Task[None] | None = None
        self.failing = False

    async def commit(self, writes: Sequence[Write]) -> None:
        """Store all of `writes` or none. Even if cancelled, it returns only once that is known."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append(_Commit(writes, done))
        if self._task is None:
            self._task = asyncio.create_task(self._drain())
        task = self._task
        try:
            await done
        except asyncio.CancelledError:
            await asyncio.wait([task])
            raise

    async def finish(self) -> None:
        if self._task is not None:
            await asyncio.wait([self._task])

    async def _drain(self) -> None:
        batch: list[_Commit] = []
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                await self._settle(batch)
        finally:
            self._task = None
            for commit in (*batch, *self._waiting):
                commit.done.cancel()
            self._waiting = []

    async def _settle(self, batch: list[_Commit]) -> None:
        try:
            await self._database.write(partial(_transact, batch))
        except Exception as error:
            # Each retry would wait out the same lock, so those fail together.
            if len(batch) > 1 and not _is_locked(error):
                for commit in batch:
                    await self._settle([commit])
                return
            failure = self._explain(error)
            for commit in batch:
                if not commit.done.done():
                    commit.done.set_exception(failure)
        else:
            self.failing = False
            for commit in batch:
                if not commit.done.done():
                    commit.done.set_result(None)

    def _explain(self, error: Exception) -> Exception:
        if isinstance(error, sqlite3.IntegrityError):
            return AlreadyStored() if "ledger.interaction_id" in str(error) else error
        if isinstance(error, sqlite3.DatabaseError):
            self.failing = True
            return explain(error, self._database.path)
        return error


def _transact(batch: list[_Commit], connection: sqlite3.Connection) -> None:
    merged: dict[tuple[int, str], list[Row]] = {}
    for commit in batch:
        for rank, sql, rows in commit.writes:
            merged.setdefault((rank, sql), []).extend(rows)
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for (_, sql), rows in sorted(merged.items()):
            for start in range(0, len(rows), _ROWS_AT_ONCE):
                text = msgspec.json.encode(rows[start : start + _ROWS_AT_ONCE]).decode()
                connection.execute(sql, {"rows": text})


def _is_locked(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
