"""A whole table, history included: reading it out, writing it in and rewriting it."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple, cast

import aiosqlite

from bot.game.game import Game
from bot.model.ledger import Entry
from bot.model.records import TABLE_KINDS, Character, Record, Server
from bot.model.state import State
from bot.store.backlog import STANDING
from bot.store.errors import explained
from bot.store.layouts import LAYOUTS, LEDGER, Layout, V
from bot.store.store import Store

_SEATED = "id IN (SELECT character_id FROM seats WHERE table_id = ?)"
# A few megabytes in memory.
LONG_LEDGER = 5_000


class Archive(NamedTuple):
    """`game` holds every record, live or not."""

    game: Game
    ledger: list[Entry]


async def read_archive(
    store: Store, server_id: int, table_id: int, beside: Sequence[Character] = ()
) -> Archive:
    """The table at one moment, which is never in the middle of an erasure or a deletion.

    Of the server's characters it holds those who have a seat there, and `beside`.
    """
    with explained(store.database.path):
        while True:
            async with store.database.snapshot() as connection:
                ((standing,),) = await connection.execute_fetchall(
                    f"SELECT ({STANDING})", {"id": table_id}
                )
                records: list[Record] = list(beside)
                await _read_into(records, connection, LAYOUTS[Server], server_id)
                await _read_into(
                    records, connection, LAYOUTS[Character], server_id, _SEATED, table_id
                )
                server = State(server_id, records)
                if standing is None:
                    return Archive(Game(server, State(table_id)), [])
                if standing == "ready":
                    table = await _read_state(connection, TABLE_KINDS, table_id)
                    ledger: list[Entry] = []
                    await _read_into(ledger, connection, LEDGER, table_id)
                    return Archive(Game(server, table), ledger)
            await store.backlog.catch_up(table_id)


async def places_naming(
    store: Store, member_id: str, server_id: int | None
) -> dict[int, list[int]]:
    """The servers, each with its tables, that may hold something of a member. None means any."""
    on_server = "server_id IS NOT NULL" if server_id is None else "server_id = :server"
    sql = f"""
        SELECT server_id, NULL FROM characters WHERE {on_server} AND :member IN (player, made_by)
        UNION SELECT server_id, NULL FROM bestiaries WHERE {on_server} AND keeper = :member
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
                    AND (instr(who, json_quote(characters.name))
                        OR instr(trace, '"character_id":' || characters.id || ',')))
        )"""
    values = {"server": server_id, "member": member_id, "quoted": f'"{member_id}"'}
    with explained(store.database.path):
        async with store.database.snapshot() as connection:
            rows = await connection.execute_fetchall(sql, values)
    places: dict[int, list[int]] = {}
    for server, table in rows:
        places.setdefault(server, []).extend([table] if table else [])
    return places


async def traces_name(store: Store, table_id: int, member_id: str) -> bool:
    sql = "SELECT 1 FROM ledger WHERE table_id = ? AND instr(trace, ?) LIMIT 1"
    return bool(await store.search(table_id, sql, (table_id, f'"{member_id}"')))


async def undone_seats(store: Store, table_id: int) -> dict[int, int]:
    """The character in each seat whose taking was undone. Only traces remember them."""
    sql = """
        SELECT json_extract(edit.value, '$[1]'),
            json_extract(edit.value, '$[2].character_id') AS character
        FROM ledger INDEXED BY ledger_undos, json_each(trace, '$[0]') AS edit
        WHERE table_id = ? AND undoes IS NOT NULL AND json_extract(edit.value, '$[0]') = 'Seat'
            AND character IS NOT NULL"""
    return {row[0]: row[1] for row in await store.search(table_id, sql, (table_id,))}


async def _read_state(
    connection: aiosqlite.Connection, kinds: Sequence[type[Record]], id: int
) -> State:
    records: list[Record] = []
    for kind in kinds:
        await _read_into(records, connection, LAYOUTS[kind], id)
    return await asyncio.to_thread(State, id, records)


async def _read_into(
    values: list[V],
    connection: aiosqlite.Connection,
    layout: Layout[V],
    owner: int,
    where: str = "1",
    *parameters: object,
) -> None:
    sql = (
        f"SELECT {layout.json} FROM {layout.table} WHERE {layout.owner} = ? AND {where} ORDER BY id"
    )
    # Decoded on the connection's thread, so that each kind costs the loop one trip.
    connection.row_factory = lambda _, row: layout.decode(row[0])  # type: ignore[assignment]
    values += cast(list[V], await connection.execute_fetchall(sql, (owner, *parameters)))
