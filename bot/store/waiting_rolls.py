"""Closed rolls whose cards still ask for something, in any session."""

from bot.model.records import Roll, Table
from bot.store.store import Store

# A card further back than this many rolls is redrawn only when someone uses it.
_LOOKED_AT = 2_000


async def waiting_rolls(store: Store, table: Table) -> list[Roll]:
    """Story rolls with no narration and saved attacks that are not resolved, newest first."""
    where = (
        "id > ? AND card IS NOT NULL AND (json_extract(story, '$.narration') = '' "
        "OR json_extract(strike, '$.resolved') = 0) ORDER BY id DESC"
    )
    return await store.select(Roll, table.id, where, table.last_roll - _LOOKED_AT)
