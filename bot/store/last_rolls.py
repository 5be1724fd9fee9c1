"""Each roller's last roll, once it has closed and so left the cache."""

from bot.model.records import Roll
from bot.store.layouts import LAYOUTS
from bot.store.store import Store

_LAYOUT = LAYOUTS[Roll]
# Rolls are numbered in order, so this covers one session and no more.
_SQL = f"""
SELECT {_LAYOUT.json} FROM rolls WHERE table_id = ?1 AND id IN (
    SELECT max(id) FROM rolls WHERE table_id = ?1 AND closed IS NOT NULL AND id > coalesce((
        SELECT id FROM rolls WHERE table_id = ?1 AND id > ?3 AND session < ?2
        ORDER BY id DESC LIMIT 1), ?3)
    GROUP BY json_extract(owner, '$.key'), CASE WHEN secret THEN json_extract("by", '$.id') END)
ORDER BY id DESC
"""


async def last_closed(store: Store, table_id: int, session: int, after: int) -> list[Roll]:
    """Newest first. A secret roll is listed apart, so that it hides no public one."""
    rows = await store.read(_SQL, (table_id, session, after))
    return [_LAYOUT.decode(row[0]) for row in rows]
