"""Questions that the cached state of one table cannot answer."""

import json

from bot.model import limits
from bot.model.records import Card, Character, Roll, Session, Table
from bot.store.layouts import LAYOUTS
from bot.store.store import Store

# Rolls are numbered in order, so this searches one session and no more.
_OF_SESSION = (
    "id > coalesce((SELECT id FROM rolls WHERE table_id = ?1 AND session < ?2 "
    "ORDER BY id DESC LIMIT 1), 0) AND session = ?2"
)
_UNRESOLVED = "resolution IS 'awaited'"
_UNTOLD = "json_extract(story, '$.narration') = ''"
# A card further back than this many rolls is redrawn only when someone uses it.
_LOOKED_AT = 2_000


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


async def tables_having(store: Store, server_id: int, character: Character) -> set[int]:
    """The table that imported a character, or else those that they were entrusted to."""
    if character.only_at:
        return {character.only_at}
    rows = await store.read(
        "SELECT tables.id FROM tables JOIN seats ON seats.table_id = tables.id "
        "WHERE server_id = ? AND character_id = ? AND entrusted",
        (server_id, character.id),
    )
    return {row[0] for row in rows}


async def has_rolled_in(store: Store, table_id: int, channel: int) -> bool:
    sql = "SELECT 1 FROM rolls WHERE table_id = ? AND channel = ? LIMIT 1"
    return bool(await store.search(table_id, sql, (table_id, channel)))


async def roll_from(store: Store, table_id: int, source: str) -> Roll | None:
    rolls = await store.select(Roll, table_id, "source = ?", source)
    return rolls[0] if rolls else None


async def story_rolls(store: Store, table_id: int, owners: list[str], most: int) -> list[Roll]:
    """The latest of those who have these keys, newest first."""
    layout = LAYOUTS[Roll]
    sql = (
        f"SELECT {layout.json} FROM rolls WHERE table_id = ? AND story IS NOT NULL "
        "AND json_extract(owner, '$.key') IN (SELECT value FROM json_each(?)) "
        "ORDER BY id DESC LIMIT ?"
    )
    rows = await store.search(table_id, sql, (table_id, json.dumps(owners), most))
    return [layout.decode(row[0]) for row in rows]


async def rolls_of_action(store: Store, table_id: int, action: int) -> list[Roll]:
    return await store.select(Roll, table_id, '"action" = ?', action)


async def typed_lately(
    store: Store, table_id: int, member_id: str, after: int, *, as_player: bool = False
) -> list[str]:
    """What a member gave `/roll` since roll number `after`, the latest first and each once."""
    # What a GM types for a foe can hold a hidden name or number, even on a public roll.
    only = "AND json_extract(owner, '$.key') LIKE 'pc:%' AND NOT secret " * as_player
    rows = await store.read(
        "SELECT typed FROM rolls WHERE table_id = ? AND id > ? AND typed != '' "
        f"AND json_extract(\"by\", '$.id') = ? {only}GROUP BY typed ORDER BY max(id) DESC",
        (table_id, after, member_id),
    )
    return [row[0] for row in rows]


async def recent_rolls(store: Store, table_id: int, session: int, count: int) -> list[Roll]:
    """The session's share of the table's last `count` rolls, newest first."""
    rolls = await store.select(Roll, table_id, "1 ORDER BY id DESC LIMIT ?", count)
    return [roll for roll in rolls if roll.session == session]


async def unfinished_rolls(store: Store, table_id: int, session: int) -> list[Roll]:
    """A session's saved attacks that are not resolved, and Story rolls that are not narrated."""
    where = f"{_OF_SESSION} AND ({_UNRESOLVED} OR {_UNTOLD}) ORDER BY id"
    return await store.select(Roll, table_id, where, session)


async def left_to_the_gm(store: Store, table_id: int, session: int) -> list[Roll]:
    """A session's latest closed rolls that are unresolved saved attacks, or blasts."""
    where = (
        f"{_OF_SESSION} AND closed IS NOT NULL AND ({_UNRESOLVED} OR (blast AND counts)) "
        "ORDER BY id DESC LIMIT ?3"
    )
    return await store.select(Roll, table_id, where, session, limits.OPEN_ROLLS_PER_TABLE)


async def waiting_rolls(store: Store, table_id: int) -> list[Roll]:
    """Any session's unfinished rolls that have a card, newest first."""
    # Counted in rows, since a restore leaves a gap in the numbers.
    where = (
        "id > coalesce((SELECT id FROM rolls WHERE table_id = ?1 "
        "ORDER BY id DESC LIMIT 1 OFFSET ?2), 0) "
        f"AND card IS NOT NULL AND ({_UNRESOLVED} OR {_UNTOLD}) ORDER BY id DESC"
    )
    return await store.select(Roll, table_id, where, _LOOKED_AT)


async def last_session(store: Store, table_id: int) -> int:
    sql = "SELECT coalesce(max(id), 0) FROM sessions WHERE table_id = ?"
    return int((await store.read(sql, (table_id,)))[0][0])


async def last_board(store: Store, table_id: int) -> Card | None:
    found = await store.select(Session, table_id, "card IS NOT NULL ORDER BY id DESC LIMIT 1")
    return found[0].card if found else None


async def sessions_like(store: Store, table_id: int, text: str, most: int) -> list[Session]:
    """The latest, and the latest of those whose number or name holds the text."""
    latest = await store.select(Session, table_id, "1 ORDER BY id DESC LIMIT ?", most)
    where = "instr(lower(id || ' ' || name), lower(?)) ORDER BY id DESC LIMIT ?"
    return list(dict.fromkeys(latest + await store.select(Session, table_id, where, text, most)))


async def server_removals(store: Store) -> dict[int, int | None]:
    """Every server with data, and when it removed the bot."""
    return {row[0]: row[1] for row in await store.read("SELECT id, removed_at FROM servers")}
