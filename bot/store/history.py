"""Reading a table's ledger."""

from collections.abc import AsyncIterator, Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from bot.model.entry_kinds import Kind
from bot.model.ledger import Entry, Trace
from bot.store.layouts import LEDGER, Row
from bot.store.slices import Breather
from bot.store.store import Store

_decode_trace = msgspec.json.Decoder(Trace).decode
_UNDONE = (
    "EXISTS (SELECT 1 FROM ledger AS undo "
    "WHERE undo.table_id = ledger.table_id AND undo.undoes = ledger.id)"
)
_SELECT = f"""
SELECT {LEDGER.json}, {_UNDONE}, rolls.secret, json_extract(rolls."by", '$.id'), ledger.trace
FROM ledger LEFT JOIN rolls
    ON ledger.secret AND rolls.table_id = ledger.table_id AND rolls.id = ledger.roll
WHERE ledger.table_id = ?
"""


class Logged(NamedTuple):
    """An entry and what has become of it. `entry.secret` is off once its roll is revealed."""

    entry: Entry
    undone: bool
    roller: str | None
    raw_trace: str | None

    @property
    def trace(self) -> Trace | None:
        return _decode_trace(self.raw_trace) if self.raw_trace else None

    @property
    def stands(self) -> bool:
        return not self.undone and self.entry.kind != "undo"


async def scan(
    store: Store,
    table_id: int,
    *,
    beyond: int | None = None,
    oldest_first: bool = False,
    session: int | None = None,
    kinds: Sequence[Kind] = (),
    key: str | None = None,
    batch: int = 500,
) -> AsyncIterator[Logged]:
    """Entries past the one numbered `beyond`, read a batch at a time as they are wanted."""
    filters = ""
    values: list[object] = []
    if session is not None:
        filters += " AND ledger.session = ?"
        values.append(session)
    if kinds:
        filters += f" AND ledger.kind IN ({', '.join('?' * len(kinds))})"
        values += kinds
    if key is not None:
        filters += " AND instr(ledger.who, ?)"
        values.append(f'"key":{msgspec.json.encode(key).decode()}')
    past, order = (">", "ASC") if oldest_first else ("<", "DESC")
    sql = f"{_SELECT} AND ledger.id {past} ?{filters} ORDER BY ledger.id {order} LIMIT {batch}"
    cursor = beyond if beyond is not None else 0 if oldest_first else 2**62
    breather = Breather()
    while True:
        wanted = (table_id, cursor, *values)
        rows = await (store.search(table_id, sql, wanted) if filters else store.read(sql, wanted))
        for row in rows:
            logged = _logged(row)
            cursor = logged.entry.id
            yield logged
            await breather.after(row[0], logged.raw_trace or "")
        if len(rows) < batch:
            return


async def find_entry(store: Store, table_id: int, entry_id: int) -> Logged | None:
    rows = await store.read(f"{_SELECT} AND ledger.id = ?", (table_id, entry_id))
    return _logged(rows[0]) if rows else None


async def was_rolled(store: Store, table_id: int, post: str) -> bool:
    """By the ledger, since a post that gives an effect or ends a turn leaves no roll."""
    sql = (
        "SELECT 1 FROM ledger WHERE table_id = ? AND json_extract(facts, '$.post') = ? "
        f"AND kind NOT IN ('narrate', 'award') AND NOT {_UNDONE}"
    )
    return bool(await store.read(sql, (table_id, post)))


def _logged(row: Row) -> Logged:
    text, undone, roll_is_secret, roller, trace = row
    entry = LEDGER.decode(text)
    if roll_is_secret == 0:
        entry = replace(entry, secret=False)
    return Logged(entry, bool(undone), roller, trace)
