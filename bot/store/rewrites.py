"""Rewriting a table's history in slices, all or nothing.

The new rows are first set aside, where they change nothing. One small write then makes them due.
From that moment they must be applied, by this process or the next, before the table is used.
"""

import asyncio
from collections.abc import Iterable

import msgspec

from bot.store import slices
from bot.store.database import Database
from bot.store.layouts import LAYOUTS, LEDGER, Write, select_rows
from bot.store.writer import Writer

_BY_TARGET = {layout.table: layout for layout in (*LAYOUTS.values(), LEDGER)}
_RANK = LEDGER.rank
_SET_ASIDE = f"INSERT INTO rewrites (table_id, target, records) {select_rows(3)}"
_NEXT = "SELECT id, target, records FROM rewrites WHERE table_id = ? ORDER BY id LIMIT 1"
_DONE_WITH = f"DELETE FROM rewrites WHERE id IN ({select_rows(1)})"
_MAKE_DUE = f"INSERT INTO due_rewrites {select_rows(1)}"
_FINISHED = f"DELETE FROM due_rewrites WHERE table_id IN ({select_rows(1)})"
_DROP_TRACES = f"""
WITH span (table_id, after, upto) AS ({select_rows(3)})
UPDATE ledger SET trace = NULL WHERE rowid IN (
    SELECT entry.rowid FROM span CROSS JOIN ledger AS entry
    WHERE entry.table_id = span.table_id AND entry.id > after AND entry.id <= upto
        AND entry.trace IS NOT NULL)"""


async def set_aside(writer: Writer, table_id: int, values: Iterable[slices.Stored]) -> Write:
    """The write that is returned makes them due."""
    async for layout, run in slices.slices(values):
        await writer.commit([Write(_RANK, _SET_ASIDE, [(table_id, layout.table, run)])])
    return Write(_RANK, _MAKE_DUE, [(table_id,)])


async def apply_if_due(reader: Database, writer: Writer, table_id: int) -> None:
    """Every trace goes too, since undo keeps old values and relies on every later trace."""
    if not await reader.read("SELECT 1 FROM due_rewrites WHERE table_id = ?", (table_id,)):
        return
    while found := await reader.read(_NEXT, (table_id,)):
        ((id, target, records),) = found
        rewrite = await asyncio.to_thread(_as_write, table_id, target, records)
        await writer.commit([rewrite, Write(_RANK, _DONE_WITH, [(id,)])])
    ((last,),) = await reader.read("SELECT max(id) FROM ledger WHERE table_id = ?", (table_id,))
    for after in range(0, last or 0, slices.SLICE_ROWS):
        span = (table_id, after, after + slices.SLICE_ROWS)
        await writer.commit([Write(_RANK, _DROP_TRACES, [span])])
    await writer.commit([Write(_RANK, _FINISHED, [(table_id,)])])


async def discard(reader: Database, writer: Writer, table_id: int) -> None:
    """What was set aside and never made due."""
    for row in await reader.read("SELECT id FROM rewrites WHERE table_id = ?", (table_id,)):
        await writer.commit([Write(_RANK, _DONE_WITH, [row])])


def _as_write(table_id: int, target: str, records: str) -> Write:
    layout, rows = _BY_TARGET[target], msgspec.json.decode(records, type=list[msgspec.Raw])
    return layout.put(table_id, [layout.decode(raw) for raw in rows])
