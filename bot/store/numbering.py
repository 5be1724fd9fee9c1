"""When a number was given to whatever has it now. A restore can give one out twice."""

from bot.model.ledger import Entry
from bot.model.records import Character, Record, Roll, Table
from bot.store.layouts import LAYOUTS, LEDGER
from bot.store.store import Store


async def numbered_at(
    store: Store, server_id: int, table_id: int, kind: type[Record] | type[Entry], number: int
) -> int:
    """0 if nothing has the number, or if it is from before such times were kept."""
    layout, column = (LAYOUTS[kind], "numbered_at") if issubclass(kind, Record) else (LEDGER, "at")
    sql = f"SELECT {column} FROM {layout.table} WHERE {layout.owner} = ? AND id = ?"
    rows = await store.read(sql, (server_id if kind is Character else table_id, number))
    return int(rows[0][0]) if rows else 0


async def is_newly_restored(store: Store, table: Table) -> bool:
    """From a restore, until a session starts after the first roll that is made since."""
    if not table.roll_floor:
        return False
    first = await store.select(Roll, table.id, "id > ? ORDER BY id LIMIT 1", table.roll_floor)
    return not first or first[0].session == table.last_session
