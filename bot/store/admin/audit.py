"""Checking every pool against the ledger."""

import aiosqlite

_DIFFERENCES = """
SELECT table_id, pool, sum(held), sum(moved) FROM (
    SELECT table_id, id AS pool, dice AS held, 0 AS moved FROM pools
    UNION ALL
    SELECT table_id, json_extract(value, '$.pool'), 0, json_extract(value, '$.change')
    FROM ledger, json_each(ledger.movements)
)
WHERE table_id NOT IN (SELECT id FROM tables WHERE server_id IS NULL)
GROUP BY table_id, pool HAVING sum(held) != sum(moved)
"""


async def audit(connection: aiosqlite.Connection) -> list[str]:
    """A line for each pool that is not the sum of its movements, at tables that are in use."""
    return [
        f"Table {table_id}: pool {pool} holds {held} dice, but its ledger adds up to {moved}."
        for table_id, pool, held, moved in await connection.execute_fetchall(_DIFFERENCES)
    ]
