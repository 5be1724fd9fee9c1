"""Tables that belong to no server. Nobody can reach one, so it can fill or empty in slices."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.model.records import Table
from bot.store import slices
from bot.store.database import Database
from bot.store.layouts import LAYOUTS, Write, select_rows
from bot.store.writer import Writer

_TABLES = LAYOUTS[Table]
_DETACH = f"UPDATE tables SET server_id = NULL WHERE id IN ({select_rows(1)})"
# Asked of the schema, so that a new kind of row cannot be forgotten.
_PARTS_OF_A_TABLE = """
SELECT part.name FROM sqlite_master AS part, pragma_foreign_key_list(part.name) AS parent
WHERE part.type = 'table' AND parent."table" = 'tables' AND parent."from" = 'table_id'
    AND EXISTS (SELECT 1 FROM pragma_table_info(part.name) WHERE name = 'id')
"""


async def fill(writer: Writer, table: Table, contents: Iterable[slices.Stored]) -> Write:
    """Store a new table out of reach. The write that is returned gives it to its server."""
    row = _TABLES.row(table.id, replace(table, server_id=None))
    await writer.commit([Write(_TABLES.rank, _TABLES.insert(), [row])])
    async for layout, values in slices.slices(contents):
        await writer.commit([layout.put(table.id, values)])
    return _TABLES.put(table.id, [table])


def detach(table_id: int) -> Write:
    """It ranks before the deletion of a server, which would take the table along."""
    return Write(-1, _DETACH, [(table_id,)])


async def sweep(reader: Database, writer: Writer, table_id: int) -> None:
    """Delete a table if it is detached."""
    sql = "SELECT 1 FROM tables WHERE id = ? AND server_id IS NULL"
    if not await reader.read(sql, (table_id,)):
        return
    for (part,) in await reader.read(_PARTS_OF_A_TABLE):
        cut = f"SELECT id FROM {part} WHERE table_id = ? ORDER BY id LIMIT 1 OFFSET ?"
        delete = f"""
            WITH cut (table_id, id) AS ({select_rows(2)})
            DELETE FROM {part} WHERE (table_id, id) IN (
                SELECT part.table_id, part.id FROM cut CROSS JOIN {part} AS part
                WHERE part.table_id = cut.table_id AND part.id < cut.id)"""
        while found := await reader.read(cut, (table_id, slices.SLICE_ROWS)):
            await writer.commit([Write(_TABLES.rank, delete, [(table_id, found[0][0])])])
    # The last slice of each part goes with it.
    await writer.commit([Write(_TABLES.rank, _TABLES.delete, [(table_id,)])])
