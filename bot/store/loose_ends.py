"""Closed rolls whose cards still offer the GM something to do."""

from bot.model import limits
from bot.model.records import Roll
from bot.store.store import Store


async def left_to_the_gm(store: Store, table_id: int, session: int) -> list[Roll]:
    """A session's latest saved attacks that are not resolved, and its blasts."""
    # Rolls are numbered in order, so the search covers this session and no more.
    return await store.select(
        Roll,
        table_id,
        "id > coalesce((SELECT id FROM rolls WHERE table_id = ?1 AND session < ?2 "
        "ORDER BY id DESC LIMIT 1), 0) AND session = ?2 AND closed IS NOT NULL "
        "AND (json_extract(strike, '$.resolved') = 0 OR (blast AND counts)) "
        "ORDER BY id DESC LIMIT ?3",
        session,
        limits.OPEN_ROLLS_PER_TABLE,
    )
