"""Changes too large for one transaction: importing a table, deleting one, and erasure.

Each is done in slices, between which other servers commit, and takes effect by one small write in
its action's own transaction. Afterwards, or after a crash, the file says whether that write
landed, and so whether the work is to be finished or cleared away.
"""

import asyncio
import logging
from collections.abc import Iterable
from weakref import WeakValueDictionary

from bot.model.records import Table
from bot.store import detached, rewrites
from bot.store.database import Database
from bot.store.errors import StorageError
from bot.store.layouts import Write
from bot.store.slices import Stored
from bot.store.writer import Writer

log = logging.getLogger(__name__)

# Of table :id. "ready", "behind" until `catch_up`, or null if there is none within reach.
STANDING = """
SELECT CASE WHEN id IN (SELECT table_id FROM due_rewrites) THEN 'behind' ELSE 'ready' END
FROM tables WHERE id = :id AND server_id IS NOT NULL"""

_INTERRUPTED = """
SELECT coalesce(server_id, 0), id FROM tables WHERE server_id IS NULL
UNION SELECT coalesce(server_id, 0), id FROM tables
WHERE id IN (SELECT table_id FROM rewrites UNION SELECT table_id FROM due_rewrites)"""


class Backlog:
    """Hold a server's lock from the start of any of its work until `settle` returns."""

    def __init__(self, reader: Database, writer: Writer) -> None:
        self._reader = reader
        self._writer = writer
        self._unsettled: dict[int, set[int]] = {}
        self._catching_up: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def add_table(self, table: Table, contents: Iterable[Stored]) -> Write:
        self._note(table.server_id, table.id)
        return await detached.fill(self._writer, table, contents)

    def delete_table(self, server_id: int, table_id: int) -> Write:
        self._note(server_id, table_id)
        return detached.detach(table_id)

    async def rewrite(self, table: Table, values: Iterable[Stored]) -> Write:
        """Hold the table's lock too, until the write is committed."""
        await self._settle_table(table.id)
        self._note(table.server_id, table.id)
        return await rewrites.set_aside(self._writer, table.id, values)

    async def catch_up(self, table_id: int) -> None:
        """Apply the table's rewrites if they are due. It needs no other lock."""
        async with self._catching_up.setdefault(table_id, asyncio.Lock()):
            await rewrites.apply_if_due(self._reader, self._writer, table_id)

    async def settle(self, server_id: int) -> None:
        """Finish what was committed and clear away what was not. After a fault, call it again."""
        for table_id in sorted(self._unsettled.get(server_id, ())):
            await self._settle_table(table_id)
            self._unsettled[server_id].remove(table_id)
        self._unsettled.pop(server_id, None)

    async def recover(self) -> None:
        """Settle whatever the last process left. Call it before any other work begins."""
        for server_id, table_id in await self._reader.read(_INTERRUPTED):
            self._note(server_id, table_id)
        if self._unsettled:
            log.info("Tidying up after an import, a deletion or an erasure that was cut short")
        for server_id in list(self._unsettled):
            try:
                await self.settle(server_id)
            except StorageError as error:
                # Every other table can play meanwhile.
                log.error("That is left for later. %s", error)

    def _note(self, server_id: int, table_id: int) -> None:
        self._unsettled.setdefault(server_id, set()).add(table_id)

    async def _settle_table(self, table_id: int) -> None:
        await self.catch_up(table_id)
        await rewrites.discard(self._reader, self._writer, table_id)
        await detached.sweep(self._reader, self._writer, table_id)
