"""The store as use cases see it: cached live states, single records, and commits."""

import asyncio
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from weakref import WeakValueDictionary

from msgspec.structs import replace

from bot.game.game import lines_in
from bot.model.records import SERVER_KINDS, TABLE_KINDS, Card, Record, Roll
from bot.model.spelling import spell_name
from bot.model.state import Draft, R, State
from bot.store.backlog import STANDING, Backlog
from bot.store.cache import StateCache
from bot.store.database import Database, Parameters
from bot.store.layouts import LAYOUTS, Row, Write, place_card
from bot.store.recent_turns import RecentTurns
from bot.store.slices import Breather
from bot.store.writer import Writer

# Enough for 600 tables that only count dice, or 100 in a fight. Any other is read again when used.
CACHED_OF_TABLES, CACHED_OF_SERVERS = 22_000, 7_000


def _live_records_sql(kinds: Sequence[type[Record]]) -> str:
    """One statement is one trip to the database's thread, and sees one moment."""
    selects = []
    for index, kind in enumerate(kinds):
        layout = LAYOUTS[kind]
        # Left to itself, SQLite would walk the table's whole history by its primary key.
        index_hint = "" if layout.live == "1" else f"INDEXED BY live_{layout.table}"
        selects.append(
            f"SELECT {index}, {layout.json} FROM {layout.table} {index_hint} "
            f"WHERE {layout.owner} = :id AND {layout.live}"
        )
    return " UNION ALL ".join(selects)


_LOAD_SERVER = _live_records_sql(SERVER_KINDS)
_LOAD_TABLE = f"""
SELECT -1, ({STANDING})
UNION ALL SELECT -1, coalesce(max(id), 0) FROM ledger WHERE table_id = :id
UNION ALL {_live_records_sql(TABLE_KINDS)}"""


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.writer = Writer(database)
        self.servers = StateCache(self._load_server, CACHED_OF_SERVERS)
        self.tables = StateCache(self._load_table, CACHED_OF_TABLES)
        self.recent_turns = RecentTurns()
        self.backlog = Backlog(database, self.writer)
        # Large exports and imports take turns, which bounds the memory that they use.
        self.bulk_work = asyncio.Lock()
        self._searches: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._card_settled: WeakValueDictionary[int, asyncio.Event] = WeakValueDictionary()

    async def read(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        return await self.database.read(sql, parameters)

    async def search(self, table_id: int, sql: str, parameters: Parameters) -> list[Row]:
        """A read that may go through the whole of a table's history."""
        async with self.searching(table_id):
            return await self.database.read_apart(sql, parameters)

    def searching(self, table_id: int) -> asyncio.Lock:
        """A table has one search at a time, so that a flood of them holds up only itself."""
        return self._searches.setdefault(table_id, asyncio.Lock())

    def room_for_bulk(self, *, large: bool) -> AbstractAsyncContextManager[None]:
        """Small jobs need little memory, and so never wait for a large one."""
        return self.bulk_work if large else nullcontext()

    async def fetch(self, kind: type[R], table_id: int, id: int | str) -> R | None:
        """One of a table's records, live or not."""
        found = await self.select(kind, table_id, "id = ?", id)
        return found[0] if found else None

    async def select(self, kind: type[R], table_id: int, where: str, *values: object) -> list[R]:
        layout = LAYOUTS[kind]
        sql = f"SELECT {layout.json} FROM {layout.table} WHERE {layout.owner} = ? AND {where}"
        found, breather = [], Breather()
        for (text,) in await self.read(sql, (table_id, *values)):
            found.append(layout.decode(text))
            await breather.after(text)
        return found

    async def commit(
        self, writes: Sequence[Write], server: Draft | None, tables: Sequence[Draft]
    ) -> None:
        """Store `writes`, and only then let the cache show the drafts. Hold their locks."""
        drafts = [(self.tables, table) for table in tables]
        if server is not None:
            drafts.append((self.servers, server))
        try:
            await self.writer.commit(writes)
        except BaseException:
            # After an I/O error, only the database knows whether the commit landed.
            for cache, draft in drafts:
                cache.drop(draft.id)
            self.recent_turns.forget(table.id for table in tables)
            raise
        for cache, draft in drafts:
            cache.put(draft.finish())

    async def place_card(self, table_id: int, roll: Roll, card: Card, *rest: Roll) -> bool:
        """Give an open roll, and the `rest` of its action, a first card, unless any has changed.

        Only here does the cache run ahead of the disk. No die depends on a message's id, and
        the table's next action would otherwise wait out this commit before making its own.
        """
        lines = {each.id: each for each in (*rest, roll)}
        if any(each.card for each in lines.values()):
            return False
        async with self.tables.lock(table_id):
            draft = Draft(await self.tables.get(table_id))
            if _lines_now(draft, roll) != lines:
                return False
            for each in lines.values():
                draft.put(replace(each, card=card))
            self.tables.put(draft.finish())
        try:
            await self._commit_card(table_id, [place_card(table_id, id, card) for id in lines])
        except Exception:
            # Under the lock, since the next action may be about to cache the card again.
            async with self.tables.lock(table_id):
                self.tables.drop(table_id)
            raise
        return True

    async def _commit_card(self, table_id: int, writes: Sequence[Write]) -> None:
        settled = self._card_settled[table_id] = asyncio.Event()
        try:
            await self.writer.commit(writes)
        finally:
            settled.set()

    async def _load_server(self, id: int) -> State:
        return await _state(id, SERVER_KINDS, await self.read(_LOAD_SERVER, {"id": id}))

    async def _load_table(self, id: int) -> State:
        # Read any sooner, the roll would be cached without its card.
        if settled := self._card_settled.get(id):
            await settled.wait()
        while True:
            (_, standing), (_, last_entry), *rows = await self.read(_LOAD_TABLE, {"id": id})
            if standing is None:
                return State(id)
            if standing == "ready":
                return await _state(id, TABLE_KINDS, rows, last_entry)
            await self.backlog.catch_up(id)


def _lines_now(state: State, roll: Roll) -> dict[int, Roll | None]:
    if roll.action is None:
        return {roll.id: state.find(Roll, roll.id)}
    return {each.id: each for each in lines_in(state, roll.action)}


async def _state(
    id: int, kinds: Sequence[type[Record]], rows: Sequence[Row], last_entry: int = 0
) -> State:
    """A large state is decoded in slices, so that other servers are served meanwhile."""
    records: list[Record] = []
    breather = Breather()
    for index, text in rows:
        records.append(record := LAYOUTS[kinds[index]].decode(text))
        if name := getattr(record, "name", ""):
            spell_name(name)  # Cached now, it costs the first search nothing.
        await breather.after(text)
    return State(id, records, last_entry)
