"""Questions that the cached state of one table cannot answer."""

from bot.rules.records import Roll, Session, Table
from bot.store.layouts import LAYOUTS
from bot.store.store import Store


async def tables_on(store: Store, server_id: int) -> list[Table]:
    layout = LAYOUTS[Table]
    sql = f"SELECT {layout.json} FROM tables WHERE server_id = ? ORDER BY id"
    return [layout.decode(row[0]) for row in await store.read(sql, (server_id,))]


async def tables_seating(store: Store, server_id: int, character_ids: list[int]) -> list[int]:
    """The tables that have ever seated one of these characters."""
    rows = await store.read(
        "SELECT DISTINCT tables.id FROM tables JOIN seats ON seats.table_id = tables.id "
        "WHERE server_id = ? AND character_id IN (SELECT value FROM json_each(?)) ORDER BY 1",
        (server_id, str(character_ids)),
    )
    return [row[0] for row in rows]


async def roll_from(store: Store, table_id: int, source: str) -> Roll | None:
    rolls = await store.select(Roll, table_id, "source = ?", source)
    return rolls[0] if rolls else None


async def recent_rolls(store: Store, table_id: int, session: int, count: int) -> list[Roll]:
    """The session's share of the table's last `count` rolls, newest first."""
    rolls = await store.select(Roll, table_id, "1 ORDER BY id DESC LIMIT ?", count)
    return [roll for roll in rolls if roll.session == session]


async def rolls_awaiting_gm(store: Store, table_id: int, session: int) -> list[Roll]:
    """Saved attacks not yet resolved, and Story 1s not yet narrated."""
    return await store.select(
        Roll,
        table_id,
        "session = ? AND (json_extract(strike, '$.resolved') = 0 "
        "OR (base = 1 AND json_extract(story, '$.narration') = '')) ORDER BY id",
        session,
    )


async def sessions_of(store: Store, table_id: int) -> list[Session]:
    return await store.select(Session, table_id, "1 ORDER BY id DESC")


async def server_removals(store: Store) -> dict[int, int | None]:
    """Every server with data, and when it removed the bot."""
    return {row[0]: row[1] for row in await store.read("SELECT id, removed_at FROM servers")}
