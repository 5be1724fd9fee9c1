"""A whole table, history included: reading it out, writing it in and rewriting it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import aiosqlite

from bot.rules.game import Game
from bot.rules.ledger import Entry
from bot.rules.records import SERVER_KINDS, TABLE_KINDS, Record
from bot.rules.state import State
from bot.store.errors import explained
from bot.store.layouts import LAYOUTS, LEDGER, Layout, V, Write, select_rows
from bot.store.store import Store

# Small enough that decoding one batch never holds up other tables.
_BATCH = 200


class Archive(NamedTuple):
    """`game` holds every record, live or not."""

    game: Game
    ledger: list[Entry]


async def read_archive(store: Store, server_id: int, table_id: int) -> Archive:
    with explained(store.database.path):
        async with store.database.snapshot() as connection:
            server = await _read_state(connection, SERVER_KINDS, server_id)
            table = await _read_state(connection, TABLE_KINDS, table_id)
            return Archive(Game(server, table), await _read_all(connection, LEDGER, table_id))


def write_history(table_id: int, records: Iterable[Record], ledger: Sequence[Entry]) -> list[Write]:
    """Add or replace records and entries in bulk. New entries get no trace, so no undo."""
    by_kind: dict[type[Record], list[Record]] = {}
    for record in records:
        by_kind.setdefault(type(record), []).append(record)
    writes = [LAYOUTS[kind].put(table_id, values) for kind, values in by_kind.items()]
    return [*writes, LEDGER.put(table_id, ledger)]


def drop_traces(table_id: int, if_naming: str | None = None) -> Write:
    """All or none, since an undo relies on the traces of every later entry."""
    sql = f"""
        WITH wanted (id, needle) AS ({select_rows(2)})
        UPDATE ledger SET trace = NULL WHERE trace IS NOT NULL AND table_id IN (
            SELECT id FROM wanted WHERE EXISTS (
                SELECT 1 FROM ledger WHERE table_id = wanted.id AND instr(trace, needle)))"""
    return Write(LEDGER.rank, sql, [(table_id, f'"{if_naming}"' if if_naming else "[")])


async def places_naming(
    store: Store, member_id: str, server_id: int | None
) -> dict[int, list[int]]:
    """The servers, each with its tables, that may hold something of a member. None means any."""
    on_server = "1" if server_id is None else "server_id = :server"
    sql = f"""
        SELECT server_id, NULL FROM characters WHERE {on_server} AND player = :member
        UNION SELECT server_id, id FROM tables WHERE {on_server} AND (
            instr(gms, :quoted)
            OR EXISTS (
                SELECT 1 FROM seats JOIN characters ON characters.id = seats.character_id
                WHERE table_id = tables.id AND characters.server_id = tables.server_id
                    AND player = :member)
            OR EXISTS (
                SELECT 1 FROM ledger
                WHERE table_id = tables.id
                    AND (instr("by", :quoted) OR instr(member, :quoted) OR instr(trace, :quoted)))
            -- Undoing a character's arrival leaves its name, and no seat.
            OR EXISTS (
                SELECT 1 FROM characters CROSS JOIN ledger INDEXED BY ledger_undos
                WHERE characters.server_id = tables.server_id AND player = :member
                    AND table_id = tables.id AND undoes IS NOT NULL
                    AND instr(who, json_quote(characters.name)))
        )"""
    values = {"server": server_id, "member": member_id, "quoted": f'"{member_id}"'}
    with explained(store.database.path):
        async with store.database.snapshot() as connection:
            rows = await connection.execute_fetchall(sql, values)
    places: dict[int, list[int]] = {}
    for server, table in rows:
        places.setdefault(server, []).extend([table] if table else [])
    return places


async def _read_state(
    connection: aiosqlite.Connection, kinds: Sequence[type[Record]], id: int
) -> State:
    records: list[Record] = []
    for kind in kinds:
        records += await _read_all(connection, LAYOUTS[kind], id)
    return State(id, records)


async def _read_all(connection: aiosqlite.Connection, layout: Layout[V], owner: int) -> list[V]:
    sql = f"SELECT {layout.json} FROM {layout.table} WHERE {layout.owner} = ? ORDER BY id"
    values: list[V] = []
    async with connection.execute(sql, (owner,)) as cursor:
        while rows := await cursor.fetchmany(_BATCH):
            values += (layout.decode(row[0]) for row in rows)
    return values
